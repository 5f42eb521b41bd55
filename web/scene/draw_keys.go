package scene

import (
	"cmp"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

func (d *drawing) keyHeight(key keyCard) int {
	if key.compact {
		return d.row + 2
	}
	rows := len(key.rows) + len(key.notes)
	if key.ttl != nil {
		rows++
	}
	return d.head + rows*d.row + d.pad/2
}

func (d *drawing) keyGap(key keyCard) int {
	if key.compact {
		return 3
	}
	return d.pad
}

func (d *drawing) serverHeight(s server) int {
	height := d.head + len(s.notes)*d.row
	for _, key := range s.keys {
		height += d.keyHeight(key) + d.keyGap(key)
	}
	return height
}

func (d *drawing) serversHeight() int {
	height := -d.gap
	for _, s := range d.servers {
		height += d.serverHeight(s) + d.gap
	}
	return height
}

// drawServers stacks the servers. The last is stretched to the column's foot.
func (d *drawing) drawServers(column box) {
	b := column
	for i, s := range d.servers {
		if b.h = d.serverHeight(s); i == len(d.servers)-1 {
			b.h = column.bottom() - b.y
		}
		pick := ""
		if len(s.nodes) > 0 {
			pick = s.nodes[0]
		}
		d.group(func() { d.drawServer(b, s) }, "data-pick", pick)
		b.y = b.bottom() + d.gap
	}
}

func (d *drawing) drawServer(b box, s server) {
	d.shape(b, round(8), ground, stroke{edge, 1, s.down})
	title := box{b.x, b.y + (d.head-d.row)/2, b.w, d.row}.inset(d.pad + 1)
	f := font{size: d.size, bold: true}
	d.group(func() {
		if s.title.tag.long != "" {
			title.w -= d.drawTag(title, s.title, f)
		}
		d.text(title, start, f, ink, f.choose(s.title.text, title.w))
	})
	for _, node := range s.nodes {
		d.ports[port{node, ""}] = box{b.x, b.y, b.w, d.head}
	}
	card := box{b.x, b.y + d.head, b.w, 0}.inset(d.pad)
	for _, key := range s.keys {
		card.h = d.keyHeight(key)
		if !key.hidden {
			d.ports[port{key.node, key.name}] = box{card.x, card.y, card.w, min(card.h, d.head+d.row)}
		}
		if key.compact && key.label == key.node {
			d.ports[port{key.node, ""}] = card
		}
		d.group(func() { d.drawKey(card, key) }, key.attributes()...)
		card.y = card.bottom() + d.keyGap(key)
	}
	d.drawRows(box{card.x, card.y - 1, card.w, d.row}, s.notes)
}

// attributes let scripts and tests find a key.
func (key keyCard) attributes() []string {
	if !key.present {
		return []string{"data-pick", key.node}
	}
	return []string{"data-pick", key.node, "data-key", key.name, "data-owner", key.owner}
}

func (d *drawing) drawKey(b box, key keyCard) {
	if key.hidden {
		return
	}
	fill, outline, shape, name := paper, stroke{paint: edge, width: 1}, round(5), ink
	switch {
	case key.theft:
		outline, name = stroke{red, 2, true}, red
	case !key.present:
		fill, outline, name = ground, stroke{edge, 1, true}, muted
	case key.tinted && key.owner != "":
		fill, outline, shape = washOf(key.owner), stroke{paint: toneOf(key.owner), width: 2}, shapeOf(key.owner, min(d.pad+4, b.h/2))
	}
	d.shape(b, shape, fill, outline)
	if key.compact {
		d.drawCompactKey(b.inset(d.pad), key, name)
		return
	}
	rows := box{b.x, b.y + d.head - 2, b.w, d.row}.inset(d.pad/2 + 1)
	after := rows
	after.y += len(key.rows) * d.row
	// The gauge comes first, so that it stays the same element from step to step, and can drain.
	if key.ttl != nil {
		d.group(func() { d.drawGauge(after.inset(d.pad/2), key, "TTL ") })
		after.y += d.row
	}
	head := box{b.x, b.y, b.w, d.head}.inset(d.pad + 1)
	head.w -= d.drawOwner(head, key)
	if key.figure != "" {
		head.w -= d.text(box{head.x + head.w/3, head.y, head.w - head.w/3, head.h}, end, font{size: d.head * 3 / 4, bold: true}, ink, key.figure) + 3
	}
	d.text(head, start, font{size: d.size + 1, bold: true, code: true}, name, key.label)
	d.drawRows(rows, key.rows)
	d.drawRows(after, key.notes)
}

// drawOwner puts the owner's badge at the end of a key's heading, and returns the width that it took.
func (d *drawing) drawOwner(head box, key keyCard) int {
	if key.owner == "" || !key.tinted {
		return 0
	}
	size := d.row - 1
	x := head.right() - size - (len(sim.WorkerOf(key.owner))-1)%2*size/3
	if key.present {
		d.solidBadge(key.owner, x, head.middle(), size)
	} else {
		d.badge(key.owner, x, head.middle(), size, paper, toneOf(key.owner), stroke{toneOf(key.owner), 1, false})
	}
	phrase := map[bool]string{true: "scene.owner", false: "scene.former-owner"}[key.present]
	if key.figure != "" || (font{size: d.size + 1, code: true}).measure(key.label) > head.w/2 {
		return head.right() - x + 4
	}
	return head.right() - x + 6 + d.text(box{head.x + head.w/3, head.y, x - head.x - head.w/3 - 4, head.h}, end, font{size: d.size - 2}, muted, d.lang.Say(phrase))
}

// drawGauge draws a TTL as a bar that drains, with its figure.
func (d *drawing) drawGauge(line box, key keyCard, prefix string) {
	g, f := key.ttl, font{size: d.size - 1}
	if g.full == 0 {
		if g.text.long != "" {
			d.drawRow(line.inset(-d.pad/2), row{text: g.text, mood: g.mood})
		}
		return
	}
	figure := box{line.x + line.w*2/5, line.y, line.w - line.w*2/5, line.h}
	if prefix == "" {
		figure = line.after(line.w / 3)
	}
	track := box{line.x, line.middle() - 3, figure.x - line.x - 2, 7}
	d.shape(track, round(3), paper, stroke{paint: edge, width: 1})
	left := int(float64(track.w) * g.left.Seconds() / g.full.Seconds())
	if g.left > 0 {
		left = max(left, 2)
	}
	track.w = left
	d.rect(track).number("rx", 3).set("class", "ttl").number("data-ms", int(g.left.Milliseconds())).painted(toneOf(key.owner), stroke{})
	d.text(figure, end, f, moodInks[g.mood], f.choose(words{prefix + g.text.long, prefix + g.text.short}, figure.w))
}

// drawCompactKey draws one of several nodes on one line.
func (d *drawing) drawCompactKey(line box, key keyCard, name paint) {
	f := font{size: d.size - 1, bold: true, code: true}
	label := box{line.x, line.y, min(f.measure(key.label), line.w/2), line.h}
	rest := line.after(label.w + d.pad)
	if key.present {
		rest = rest.after(d.row)
	}
	d.group(func() {
		if key.present && key.ttl != nil {
			d.drawGauge(rest, key, "")
		} else {
			d.drawRow(box{rest.x - 2, rest.y + 1, rest.w + d.pad, d.row}, cmp.Or(key.rows[0], row{text: verbatim(key.figure), code: true}))
		}
	})
	d.text(label, start, f, name, key.label)
	if key.present {
		d.solidBadge(key.owner, label.right()+d.pad/2+1, line.middle(), d.row-4)
	}
}
