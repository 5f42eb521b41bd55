package scene

import (
	"fmt"
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// placeThreads gives each card its box, and returns where the last ends.
func (d *drawing) placeThreads(top int) int {
	y := top
	for i, card := range d.threads {
		if i > 0 && sim.ServiceOf(card.name) != sim.ServiceOf(d.threads[i-1].name) {
			y += d.gap
		}
		// A card is at least as high as the labels of its arrows, so that two cards' labels never meet.
		height := d.head + max(len(card.rows)+len(card.timers), 2)*d.row + d.pad
		d.cards[card.name] = box{d.margin, y, d.services, max(height, (d.labelLines+2)*d.labelLine+6)}
		y = d.cards[card.name].bottom()
	}
	return y
}

func (d *drawing) drawThreads() {
	for _, card := range d.threads {
		holds := ""
		if card.belief != outside {
			holds = []string{holding: "yes", mistaken: "mistaken", unlocked: "no-lock"}[card.belief]
		}
		d.group(func() { d.drawThread(card) }, "data-thread", card.name, "data-holds", holds, "data-pick", card.name)
	}
}

func (d *drawing) drawThread(card threadCard) {
	b, tone := d.cards[card.name], toneOf(card.name)
	shape := d.cardShape(card.name)
	fill, outline := paper, stroke{paint: tone, width: 1.5}
	band, title, sign := washOf(card.name), ink, icon("")
	switch card.belief {
	case holding:
		band, title, sign = tone, paper, padlock
	case unlocked:
		band, title = tone, paper
	case mistaken:
		band, title, sign = redWash, red, unlatched
	default:
	}
	switch card.state {
	case absent:
		band, title, outline = paper, muted, stroke{edge, 1, true}
	case stopped:
		fill = ice
	case dead:
		fill, band, title, outline = ground, hairline, muted, stroke{edge, 1.5, true}
	default:
	}
	d.shape(b, shape, fill, stroke{})
	head := box{b.x, b.y, b.w, d.head}
	d.shape(head, corners{shape[0], shape[1], 0, 0}, band, stroke{})
	d.shape(b, shape, none, outline)

	head = head.inset(d.pad)
	if band == tone {
		head = head.after(d.badge(card.name, head.x, head.middle(), d.row-1, paper, tone, stroke{}) + d.pad)
	} else {
		head = head.after(d.solidBadge(card.name, head.x, head.middle(), d.row-1) + d.pad)
	}
	f := font{size: d.size, bold: true}
	if card.token != "" {
		head.w -= d.text(head, end, f, title, card.token) + 2
	} else if sign != "" {
		d.icon(sign, head.right()-6, head.middle(), title)
		head.w -= 14
	}
	d.text(head, start, f, title, f.choose(card.title, head.w))

	line := d.drawRows(box{b.x, b.y + d.head + d.pad/2, b.w, d.row}.inset(d.pad/2+1), card.rows)
	if len(card.timers) > 0 && card.timers[0] != (row{}) {
		d.line(fmt.Sprintf("M%d %dh%d", line.x+2, line.y, line.w-4), stroke{hairline, 1, false})
	}
	d.drawRows(line, card.timers)
}

// cardShape is square where a card meets another of its service, so that the service looks like one thing.
func (d *drawing) cardShape(thread string) corners {
	shape, i := shapeOf(thread, d.pad+4), slices.IndexFunc(d.threads, func(c threadCard) bool { return c.name == thread })
	if i > 0 && sim.ServiceOf(d.threads[i-1].name) == sim.ServiceOf(thread) {
		shape[0], shape[1] = 0, 0
	}
	if i+1 < len(d.threads) && sim.ServiceOf(d.threads[i+1].name) == sim.ServiceOf(thread) {
		shape[2], shape[3] = 0, 0
	}
	return shape
}
