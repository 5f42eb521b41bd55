package scene

import (
	"fmt"
	"html"
	"strconv"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// paint is a colour of base.css. A scene has its colours in attributes and uses
// no style sheet but for motion, so that it can be saved as a file.
type paint string

const (
	none     paint = "none"
	ink      paint = "var(--ink)"
	muted    paint = "var(--muted)"
	paper    paint = "var(--card)"
	ground   paint = "var(--page)"
	hairline paint = "var(--line)"
	edge     paint = "var(--edge)"
	red      paint = "var(--bad)"
	redWash  paint = "var(--bad-wash)"
	green    paint = "var(--good)"
	amber    paint = "var(--warm)"
	warmWash paint = "var(--warm-wash)"
	ice      paint = "var(--ice)"
)

// toneOf returns a thread's colour, and washOf a pale one of it.
func toneOf(thread string) paint {
	if thread == "" || thread == sim.Console {
		return muted
	}
	return paint("var(--" + sim.ServiceOf(thread) + ")")
}

func washOf(thread string) paint {
	if thread == "" || thread == sim.Console {
		return paper
	}
	return paint("var(--" + sim.ServiceOf(thread) + "-wash)")
}

// icon is a path of strokes, about 11 across, round the origin. They are drawn, since fonts differ in their symbols.
type icon string

const (
	padlock   icon = "M-4.5-1h9v6h-9zM-2.5-1v-2a2.5 2.5 0 0 1 5 0v2"
	unlatched icon = "M-5-1h8v6h-8zM1-1v-2a2.3 2.3 0 0 1 4.6 0v.5"
	cross     icon = "M-3.5-3.5l7 7m0-7l-7 7"
	check     icon = "M-4 0l3 3.5 5-7"
	clock     icon = "M0-4.7a4.7 4.7 0 1 0 .01 0zM0-2.3v2.3h2"
	hourglass icon = "M-3.5-4.5h7l-7 9h7z"
	snowflake icon = "M0-5v10M-4.3-2.5l8.6 5M-4.3 2.5l8.6-5"
	paused    icon = "M-2-4v8M2-4v8"
	forward   icon = "M-3-4l6.5 4-6.5 4z"
	circling  icon = "M4.2 1.2a4.3 4.3 0 1 1-1-4.2M3.8-5.3v2.8h-2.8"
	eye       icon = "M-5.3 0q5.3-7 10.6 0q-5.3 7-10.6 0zM0-.5v1"
	pulse     icon = "M-5 0h2l2-4 2 8 2-4h2"
	caution   icon = "M0-5l5.3 9.5h-10.6zM0-1v2.5"
	envelope  icon = "M-5-3.5h10v7h-10zl5 4 5-4"
	barred    icon = "M0-4.7a4.7 4.7 0 1 0 .01 0zM-3.2-3.2l6.4 6.4"
	differs   icon = "M-4.5-2h9M-4.5 2h9M2-5l-4 10"
)

type box struct{ x, y, w, h int }

func (b box) right() int  { return b.x + b.w }
func (b box) bottom() int { return b.y + b.h }
func (b box) middle() int { return b.y + b.h/2 }

// inset moves a box's left and right sides in.
func (b box) inset(by int) box { return box{b.x + by, b.y, b.w - 2*by, b.h} }

// after cuts some width off a box's left.
func (b box) after(width int) box { return box{b.x + width, b.y, b.w - width, b.h} }

// corners are radii, clockwise from the top left.
type corners [4]int

func round(radius int) corners { return corners{radius, radius, radius, radius} }

// shapeOf gives each service corners of its own, as base.css does, so that colour is not its only sign.
func shapeOf(thread string, full int) corners {
	const sharp = 2
	switch sim.ServiceOf(thread) {
	case "B":
		return round(sharp)
	case "C":
		return corners{full, sharp, full, sharp}
	case "D":
		return corners{sharp, sharp, full, full}
	case "E":
		return corners{full, full, sharp, sharp}
	}
	return round(full)
}

// stroke is an outline. The zero value is none.
type stroke struct {
	paint  paint
	width  float64
	dashed bool
}

// canvas writes SVG. Each step draws some hundred elements, and writing them without fmt halves its cost.
type canvas struct{ svg []byte }

func (c *canvas) write(text string) { c.svg = append(c.svg, text...) }

func (c *canvas) open(tag string) *canvas {
	c.svg = append(append(c.svg, '<'), tag...)
	return c
}

// set adds an attribute, unless its value is empty. The value must need no escaping.
func (c *canvas) set(name, value string) *canvas {
	if value != "" {
		c.svg = append(append(append(append(append(c.svg, ' '), name...), `="`...), value...), '"')
	}
	return c
}

func (c *canvas) number(name string, value int) *canvas {
	c.svg = append(append(append(c.svg, ' '), name...), `="`...)
	c.svg = append(strconv.AppendInt(c.svg, int64(value), 10), '"')
	return c
}

func (c *canvas) rect(b box) *canvas {
	return c.open("rect").number("x", b.x).number("y", b.y).number("width", b.w).number("height", b.h)
}

// painted ends an element, with its fill and its outline.
func (c *canvas) painted(fill paint, s stroke) {
	c.set("fill", string(fill)).set("stroke", string(s.paint))
	if s.width > 0 {
		c.set("stroke-width", strconv.FormatFloat(s.width, 'g', -1, 64))
	}
	if s.dashed {
		c.set("stroke-dasharray", "4 4")
	}
	c.write("/>")
}

// group takes alternating names and values of attributes, and leaves out those that are empty.
func (c *canvas) group(draw func(), attributes ...string) {
	c.open("g")
	for i := 0; i < len(attributes); i += 2 {
		c.set(attributes[i], html.EscapeString(attributes[i+1]))
	}
	c.write(">")
	draw()
	c.write("</g>")
}

func (c *canvas) shape(b box, r corners, fill paint, outline stroke) {
	if r == round(r[0]) {
		c.rect(b).number("rx", r[0]).painted(fill, outline)
		return
	}
	c.open("path").set("d", fmt.Sprintf("M%d %dH%dq%d 0 %[4]d %[4]dV%dq0 %d-%[6]d %[6]dH%dq-%d 0-%[8]d-%[8]dV%dq0-%d %[10]d-%[10]dz",
		b.x+r[0], b.y, b.right()-r[1], r[1], b.bottom()-r[2], r[2], b.x+r[3], r[3], b.y+r[0], r[0])).painted(fill, outline)
}

func (c *canvas) line(path string, s stroke) { c.open("path").set("d", path).painted(none, s) }

func (c *canvas) icon(i icon, x, y int, p paint) {
	c.open("path").set("transform", "translate("+strconv.Itoa(x)+" "+strconv.Itoa(y)+")").set("d", string(i)).painted(none, stroke{paint: p})
}

// align is which end of its box a text keeps to.
type align int

const (
	start align = iota
	centre
	end
)

// text writes one line in a box, made to fit, and returns the width that it takes at most.
func (c *canvas) text(in box, a align, f font, p paint, text string) int {
	if text == "" {
		return 0
	}
	f, text = f.fit(text, in.w)
	c.open("text").number("x", in.x+in.w*int(a)/2).number("y", in.middle()+(f.size*36+50)/100).number("font-size", f.size)
	c.set("fill", string(p)).set("text-anchor", [...]string{centre: "middle", end: "end"}[a])
	if f.bold {
		c.set("font-weight", "700")
	}
	if f.code {
		c.set("font-family", "var(--mono)")
	}
	c.write(">")
	c.write(html.EscapeString(text))
	c.write("</text>")
	return f.measure(text)
}

// badge names a thread by letter, colour and shape, and returns its width.
func (c *canvas) badge(thread string, x, middle, size int, fill, letter paint, outline stroke) int {
	name := sim.WorkerOf(thread)
	if name == sim.Console {
		name = ">"
	}
	f := font{size: max(size*2/3, smallest), bold: true}
	b := box{x, middle - size/2, max(size, f.measure(name)+4), size}
	c.shape(b, shapeOf(thread, size/2), fill, outline)
	c.text(b, centre, f, letter, name)
	return b.w
}

func (c *canvas) solidBadge(thread string, x, middle, size int) int {
	return c.badge(thread, x, middle, size, toneOf(thread), paper, stroke{})
}
