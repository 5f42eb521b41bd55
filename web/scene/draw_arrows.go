package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// apart is half the distance between a command's line and its reply's.
const apart = 4

// route is the way from a thread to a key: level under the labels, and then up or down in the bend.
type route struct {
	x, y     int // at the thread
	turn     int
	toX, toY int // at the key
}

// beside returns the route moved sideways, so that a command and its reply run side by side without crossing.
func (r route) beside(by int) route {
	if r.toY > r.y {
		r.turn -= by
	} else {
		r.turn += by
	}
	r.y, r.toY = r.y+by, r.toY+by
	return r
}

// path writes the route from one end to the other.
func (r route) path(fromX, fromY, toX, toY int) string {
	radius := min(5, max(toY-fromY, fromY-toY)/2)
	across, down := radius, radius
	if toX < fromX {
		across = -radius
	}
	if toY < fromY {
		down = -radius
	}
	return fmt.Sprintf("M%d %dH%dq%d 0 %[4]d %dV%dq0 %[5]d %[4]d %[5]dH%[7]d", fromX, fromY, r.turn-across, across, down, toY-down, toX)
}

func (d *drawing) drawExchanges() {
	for _, x := range d.exchanges {
		d.group(func() { d.drawExchange(x) }, "data-fate", fateNames[x.fate])
	}
}

var fateNames = [...]string{
	answered: "answered", refused: "refused", failed: "failed", harmful: "harmful",
	neverRan: "never-ran", replyLost: "reply-lost", delivered: "delivered", messageLost: "message-lost",
}

func (d *drawing) routeOf(x exchange) route {
	worker := sim.WorkerOf(x.thread)
	card := d.cards[worker]
	to, found := d.ports[port{x.node, x.key}]
	if !found {
		to = d.ports[port{x.node, ""}]
	}
	r := route{x: card.right() + 1, y: card.y + d.labelLines*d.labelLine + apart + 2, toX: to.x - 1, toY: to.middle()}
	r.turn = card.right() + d.lane - d.bend/2 - 2
	if d.inside != nil {
		r.x += d.gap / 2
	}
	// A background thread's arrow leaves from its own row.
	if thread := d.threads[slices.IndexFunc(d.threads, func(c threadCard) bool { return c.name == worker })]; worker != x.thread {
		r.y = max(r.y, min(card.y+d.head+len(thread.rows)*d.row+d.row/2+d.pad/2, card.bottom()-d.labelLine-apart))
	}
	if max(r.toY-r.y, r.y-r.toY) < to.h/2-apart {
		r.toY = r.y // it can go straight
	}
	return r
}

func (d *drawing) drawExchange(x exchange) {
	r, tone := d.routeOf(x), toneOf(x.thread)
	out, back := r.beside(-apart), r.beside(apart)
	labels := box{r.x + 3, 0, d.margin + d.services + d.lane - d.bend - r.x - 3, d.labelLine}
	if x.fate == harmful {
		tone = red
	}
	d.group(func() {
		d.drawCommand(out, x.fate, tone, labels.right())
		d.drawCommandLabel(labels, out.y-2, x, tone)
	}, "class", "out")
	d.group(func() {
		d.drawReply(back, x.fate)
		labels.y = back.y + 3
		d.drawReplyLabel(labels, x)
	}, "class", "back")
}

// travel draws a line that the page's styles can make grow from its start.
func (d *drawing) travel(path string, s stroke) {
	d.open("path").set("class", "travels").set("pathLength", "1").set("d", path).painted(none, s)
}

// tip draws the end of a line, which the page's styles hold back until the line has reached it.
func (d *drawing) tip(path string, fill paint, s stroke) {
	d.open("path").set("class", "tip").set("d", path).painted(fill, s)
}

// arrowhead points right, or with a negative length left.
func (d *drawing) arrowhead(x, y, length int, p paint) {
	d.tip(fmt.Sprintf("M%d %dl%d-4v8z", x, y, -length), p, stroke{})
}

// drawCommand ends in an arrowhead, in a bar if it was refused, or in a cross at lostAt if it never arrived.
func (d *drawing) drawCommand(r route, f fate, tone paint, lostAt int) {
	line := stroke{paint: tone, width: 2}
	switch f {
	case delivered, messageLost:
	case neverRan:
		line.dashed = true
		d.line(fmt.Sprintf("M%d %dH%d", r.x, r.y, lostAt-4), line)
		d.drawBreak(lostAt+4, r.y)
	case refused:
		d.travel(r.path(r.x, r.y, r.toX-3, r.toY), line)
		d.tip(fmt.Sprintf("M%d %dv12", r.toX-3, r.toY-8), none, stroke{paint: tone, width: 3})
	default:
		d.travel(r.path(r.x, r.y, r.toX-5, r.toY), line)
		d.arrowhead(r.toX, r.toY, 8, tone)
	}
}

func (d *drawing) drawReply(r route, f fate) {
	line := stroke{paint: muted, width: 1.2}
	switch f {
	case neverRan:
		return
	case replyLost, messageLost:
		line.dashed = true
		d.line(r.path(r.toX, r.toY, r.x+d.bend+8, r.y), line)
		d.drawBreak(r.x+d.bend, r.y)
		return
	case failed:
		line.paint = red
	case refused:
		line.paint = amber
	case delivered:
		line = stroke{paint: ink, width: 2}
	default:
	}
	d.travel(r.path(r.toX-3, r.toY, r.x+5, r.y), line)
	d.arrowhead(r.x, r.y, -7, line.paint)
}

// drawBreak marks where something was lost on its way.
func (d *drawing) drawBreak(x, y int) {
	d.tip(fmt.Sprintf("M%d %dl8 8m0-8l-8 8", x-4, y-4), none, stroke{paint: red, width: 2.5})
}

// drawCommandLabel writes the command above its line, which is at foot.
func (d *drawing) drawCommandLabel(line box, foot int, x exchange, tone paint) {
	headFont, restFont := font{size: d.label, bold: true, code: true}, font{size: d.label - 1, code: true}
	head := headFont.wrap(x.head, line.w, d.labelLines-min(len(x.rest), 1))
	// A script's name is one word, which may need two lines.
	if cut := strings.LastIndex(head[0], "_") + 1; len(x.head) == 1 && cut > 0 && (font{size: smallest, code: true}).measure(head[0]) > line.w {
		head = []string{head[0][:cut], head[0][cut:]}
	}
	lines := d.labelLines
	if d.isUnderAnother(x) {
		lines = max(lines-1, len(head)+1)
	}
	rest := restFont.wrap(x.rest, line.w, lines-len(head))
	line.y = foot - (len(head)+len(rest))*line.h
	for i, text := range slices.Concat(head, rest) {
		if i < len(head) {
			d.text(line, centre, headFont, tone, text)
		} else {
			d.text(line, centre, restFont, ink, text)
		}
		line.y += line.h
	}
}

// isUnderAnother reports whether the reply of an arrow above reaches into the room for this one's command.
func (d *drawing) isUnderAnother(x exchange) bool {
	y := d.routeOf(x).y
	return slices.ContainsFunc(d.exchanges, func(other exchange) bool {
		gap := y - d.routeOf(other).y
		return gap > 0 && gap < (d.labelLines+2)*d.labelLine+2*apart
	})
}

// drawReplyLabel writes the reply under its line, and under that what it means.
func (d *drawing) drawReplyLabel(line box, x exchange) {
	colour := map[fate]paint{answered: ink, harmful: ink, delivered: ink, refused: amber}[x.fate]
	if colour == "" {
		colour = red
	}
	code := font{size: d.label, code: true}
	most := 2
	if x.remark.long != "" {
		most = 1
	}
	for _, text := range code.wrap(strings.Fields(code.choose(x.reply, line.w*most)), line.w, most) {
		d.text(line, centre, code, colour, text)
		line.y += line.h
	}
	f := font{size: d.label - 1}
	d.text(line, centre, f, colour, f.choose(x.remark, line.w))
}
