package scene

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// Layout is the measures of a drawing, in its own units.
type Layout struct {
	name   string
	anchor string // where it stands in a box of another shape
	// From the left: a margin for the banner's bracket, the services, the lane and Redis.
	margin, services, lane, redis int
	bend                          int // the lane's end, in which arrows turn towards their keys
	size, head, row, pad, gap     int
	label, labelLine, labelLines  int // the lane's text: its size, its line height, and the most lines of a command
}

// Name is the class of a drawing in the layout.
func (l Layout) Name() string { return l.name }

// The layouts. Narrow is for a phone, and for two scenes side by side.
var (
	Wide = Layout{
		name: "wide", anchor: "xMidYMid", margin: 14, services: 216, lane: 192, redis: 222, bend: 26,
		size: 13, head: 27, row: 20, pad: 7, gap: 9, label: 13, labelLine: 16, labelLines: 2,
	}
	Narrow = Layout{
		name: "narrow", anchor: "xMidYMin", margin: 7, services: 138, lane: 97, redis: 134, bend: 15,
		size: 11, head: 22, row: 16, pad: 4, gap: 6, label: 10, labelLine: 12, labelLines: 3,
	}
)

func (l Layout) width() int { return l.margin + l.services + l.lane + l.redis + 4 }

// drawing is a scene on its way to a canvas.
type drawing struct {
	canvas
	Layout
	*Scene
	// Where arrows begin and end.
	cards map[string]box
	ports map[port]box
}

// port is a key, or with no name the node itself.
type port struct{ node, key string }

// tall is the height beyond which a page should scroll a scene, and not shrink it.
const tall = 560

// SVG draws the scene for a page. id must differ from that of any other scene on the page.
func (s *Scene) SVG(l Layout, id string) string {
	body, height := s.draw(l, id)
	class := l.name
	if height > tall {
		class += " tall"
	}
	return fmt.Sprintf(`<svg class="%s" viewBox="0 0 %d %d" preserveAspectRatio="%s" aria-hidden="true" %s>%s</svg>`, class, l.width(), height, l.anchor, rootAttributes, body)
}

// Size returns a drawing's width and height in its own units. They are the same at every step of a run.
func (s *Scene) Size(l Layout) (width, height int) {
	_, height = s.draw(l, "")
	return l.width(), height
}

// rootAttributes are what all the scene's elements inherit.
const rootAttributes = `stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round" text-rendering="geometricPrecision"`

func (s *Scene) draw(l Layout, id string) (svg string, height int) {
	const usualBytes = 10_000
	d := &drawing{Layout: l, Scene: s, cards: map[string]box{}, ports: map[port]box{}}
	d.svg = make([]byte, 0, usualBytes)
	top := d.head + d.gap/2
	bottom := max(d.placeThreads(top), top+d.serversHeight())
	d.drawServers(box{l.margin + l.services + l.lane, top, l.redis, bottom - top})
	d.drawThreads()
	if d.inside != nil {
		d.group(func() { d.drawInside(bottom) })
	} else {
		d.group(d.drawHeading)
	}
	// A new id makes the page replace the arrows, which starts their motion again.
	d.group(d.drawExchanges, "class", "arrows", "id", id+"-"+l.name+"-"+strconv.Itoa(s.step))
	strip := box{l.margin, bottom + d.gap, l.width() - l.margin - 4, 2 * d.row}
	d.group(func() { d.drawStream(strip) }, "class", "stream")
	return string(d.svg), strip.bottom() + 1
}

// drawHeading has the banner, joined to the threads that it is about, and the clock.
func (d *drawing) drawHeading() {
	line := box{d.margin, 1, d.services + d.lane - d.gap, d.head - 3}
	d.group(func() {
		d.text(box{line.right() + d.gap, line.y, d.redis, line.h}, end, font{size: d.size, bold: true}, ink, d.clock)
	}, "class", "clock")
	if d.banner.threads == nil {
		if d.threads[0].name != sim.Console {
			d.text(line, start, font{size: d.size - 1, bold: true}, muted, d.lang.Say("scene.services"))
		}
		return
	}
	for _, thread := range d.banner.threads {
		if card, drawn := d.cards[thread]; drawn {
			d.line(fmt.Sprintf("M%d %dH3V%dH%d", d.margin, line.middle(), card.y+d.head/2, d.margin), stroke{paint: red, width: 2.5})
		}
	}
	f := font{size: d.size, bold: true}
	line.w = min(line.w, f.measure(f.choose(d.banner.text, line.w-d.row-2*d.pad))+d.row+3*d.pad)
	d.group(func() { d.drawRow(line, row{icon: cross, text: d.banner.text, mood: alarm}) }, "class", "banner")
}

// drawInside walls the services off from Redis.
func (d *drawing) drawInside(bottom int) {
	wall := d.margin + d.services + d.gap/2
	d.rect(box{0, d.head, wall, bottom - d.head + 2}).set("opacity", ".55").painted(paper, stroke{})
	alone := box{d.margin, 1, d.services, d.head - 3}
	d.drawRow(alone, row{icon: paused, text: d.inside.alone, mood: warning})
	frame, tone := box{wall, 1, d.width() - wall - 2, bottom + 2}, toneOf(d.inside.thread)
	d.shape(frame, round(6), none, stroke{paint: tone, width: 2.5})
	title := box{frame.x, frame.y, frame.w, d.head - 3}
	d.shape(title, corners{6, 6, 0, 0}, tone, stroke{})
	title = title.inset(d.pad)
	title = title.after(d.badge(d.inside.thread, title.x, title.middle(), d.row-2, paper, tone, stroke{}) + d.pad)
	f := font{size: d.size, bold: true}
	d.text(title, start, f, paper, f.choose(d.inside.title, title.w))
}

// drawStream fills two lines with the latest entries, the newest last. Inside a script it has the line that is running.
func (d *drawing) drawStream(strip box) {
	line := box{strip.x, strip.y, strip.w, d.row}
	if d.inside != nil {
		d.shape(strip, round(4), washOf(d.inside.thread), stroke{})
		d.text(strip.inset(d.pad), start, font{size: d.label + 1, bold: true, code: true}, ink, d.inside.line)
		return
	}
	for _, entries := range d.streamLines(strip.w) {
		x := line.x
		for _, entry := range entries {
			chip := box{x, line.y + 1, d.chipWidth(entry, strip.w), line.h - 2}
			fill, colour := ground, muted
			if entry.latest {
				fill, colour = hairline, ink
			}
			d.shape(chip, round(4), fill, stroke{})
			x, chip = chip.right()+d.gap/2, chip.inset(2)
			if entry.thread != "" {
				chip = chip.after(d.solidBadge(entry.thread, chip.x, chip.middle(), d.row-5))
			}
			d.text(chip, centre, d.streamFont(entry), colour, entry.text)
		}
		line.y += d.row
	}
}

func (d *drawing) streamFont(entry streamEntry) font {
	return font{size: max(d.size-2, smallest), code: entry.isCommand}
}

func (d *drawing) chipWidth(entry streamEntry, most int) int {
	width := d.streamFont(entry).measure(entry.text) + 2*d.pad + 2
	if entry.thread != "" {
		width += d.row - 4
	}
	return min(width, most)
}

// streamLines returns as many of the latest entries as go in two lines, in the order that they happened.
func (d *drawing) streamLines(width int) (lines [][]streamEntry) {
	for count := len(d.stream); count > 0; count-- {
		entries := slices.Clone(d.stream[:count])
		if count < len(d.stream) {
			entries = append(entries, streamEntry{text: "…"})
		}
		lines = [][]streamEntry{nil}
		used := 0
		for _, entry := range slices.Backward(entries) {
			chip := d.chipWidth(entry, width)
			if used+chip > width {
				lines, used = append(lines, nil), 0
			}
			lines[len(lines)-1], used = append(lines[len(lines)-1], entry), used+chip+d.gap/2
		}
		if len(lines) <= 2 {
			break
		}
	}
	return lines
}
