package scene

import (
	"fmt"
)

// The colour of a mood's text, and of the ground that it stands on if it has one.
var (
	moodInks    = map[mood]paint{plain: ink, quiet: muted, good: green, warning: amber, bad: red, alarm: paper}
	moodGrounds = map[mood]paint{warning: warmWash, bad: redWash, alarm: red}
)

// drawRow draws a row in a line of a card.
func (d *drawing) drawRow(line box, r row) {
	if r == (row{}) {
		return
	}
	if fill, filled := moodGrounds[r.mood]; filled {
		d.shape(box{line.x, line.y + 1, line.w, line.h - 2}, round(4), fill, stroke{})
	}
	line = line.inset(d.pad / 2)
	switch {
	case r.owner != "":
		line = line.after(d.solidBadge(r.owner, line.x, line.middle(), d.row-4) + 3)
	case r.icon != "":
		d.icon(r.icon, line.x+6, line.middle(), moodInks[r.mood])
		line = line.after(d.row - 1)
	}
	f := font{size: d.size, code: r.code, bold: r.mood == alarm}
	if r.tag.long != "" {
		line.w -= d.drawTag(line, r, f)
	}
	width := d.text(line, start, f, moodInks[r.mood], f.choose(r.text, line.w))
	if r.struck {
		d.line(fmt.Sprintf("M%d %dh%d", line.x, line.middle(), width), stroke{paint: moodInks[r.mood], width: 1})
	}
}

// drawTag returns the width that it took from the end of a line.
func (d *drawing) drawTag(line box, r row, beside font) int {
	fill, filled := moodGrounds[r.tagMood]
	f, colour, padding := font{size: d.size - 1, bold: filled}, moodInks[r.tagMood], 2
	if filled {
		padding = d.pad + 2
	}
	text := f.choose(r.tag, line.w-beside.measure(r.text.short)-padding)
	tag := box{0, line.y + 1, min(f.measure(text)+padding, line.w*3/5), line.h - 2}
	tag.x = line.right() - tag.w
	if filled {
		d.shape(tag, round(4), fill, stroke{paint: colour, width: 1})
		d.text(tag.inset(2), centre, f, colour, text)
	} else {
		d.text(tag, end, f, colour, text)
	}
	return tag.w + 2
}

// drawRows draws rows one under another, and returns the line after them.
func (d *drawing) drawRows(line box, rows []row) box {
	for _, r := range rows {
		d.drawRow(line, r)
		line.y += line.h
	}
	return line
}
