package scene

import (
	"cmp"
	"fmt"
	"html"
	"strings"
	"unicode"
)

// Captioned is a scene with the words that a picture has around it.
type Captioned struct {
	*Scene
	Title, Position string // above it, at either end
	Head, Rest      string // below it: the sentence in bold, and those that follow
	Alarm           bool   // a verdict broke at this step
}

const (
	pictureMargin = 14
	titleHeight   = 26
	// captionHeight has room for most, so that the steps of a run are pictures of one size.
	captionHeight = 66
	// pictureScale is pixels for each unit, so that a program which turns the picture into pixels keeps it sharp on a slide.
	pictureScale = 2
	// A student's own error is quoted in the caption, and can be of any length.
	maxCaptionLines = 8
)

// Picture draws scenes side by side as an SVG document. Its colours and fonts are still
// base.css's variables. It has no styles, script or nested svg, which slide programs draw badly.
func Picture(scenes ...Captioned) string {
	var body canvas
	left, bottom := pictureMargin, 0
	for i, s := range scenes {
		body.group(func() { bottom = max(bottom, s.drawOn(&body, fmt.Sprint("scene", i))) }, "transform", fmt.Sprintf("translate(%d %d)", left, pictureMargin))
		left += Wide.width() + 2*pictureMargin
	}
	width, height := left-pictureMargin, bottom+2*pictureMargin
	var document canvas
	document.write(fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>`+"\n"+
		`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" xml:lang="%s" font-family="var(--sans)" %s>`,
		width*pictureScale, height*pictureScale, width, height, scenes[0].lang.Tag(), rootAttributes))
	var description []string
	for _, s := range scenes {
		description = append(description, s.Sentences()...)
	}
	document.element("title", scenes[0].Title+" · "+scenes[0].Head)
	document.element("desc", strings.Join(description, "\n"))
	document.shape(box{0, 0, width, height}, round(0), paper, stroke{})
	return strings.Map(legalInXML, string(document.svg)+string(body.svg)+"</svg>\n")
}

// legalInXML replaces what a value in Redis may hold and XML may not. One such character would make the whole file unreadable.
func legalInXML(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF {
		return unicode.ReplacementChar
	}
	return r
}

// drawOn returns the height that it took.
func (s Captioned) drawOn(c *canvas, id string) int {
	line, small := box{Wide.margin, 0, Wide.width() - Wide.margin - 4, titleHeight - 8}, font{size: Wide.size - 1}
	taken := c.text(line, end, small, muted, s.Position)
	c.text(box{line.x, line.y, line.w - taken - Wide.gap, line.h}, start, small, muted, s.Title)

	drawing, height := s.draw(Wide, id)
	c.group(func() { c.write(drawing) }, "transform", fmt.Sprintf("translate(0 %d)", titleHeight))

	line.y = titleHeight + height + Wide.gap
	least := line.y + captionHeight
	paragraph := func(f font, p paint, text string) {
		line.h = f.size * 3 / 2
		for _, part := range f.breakLines(oneLine(text), line.w, maxCaptionLines) {
			c.text(line, start, f, p, part)
			line.y += line.h
		}
	}
	headInk := ink
	if s.Alarm {
		headInk = red
	}
	paragraph(font{size: Wide.size + 3, bold: true}, headInk, s.Head)
	paragraph(font{size: Wide.size + 1}, ink, s.Rest)
	return max(line.y, least)
}

// breakLines cuts prose into at most some lines. The last takes all that is left.
func (f font) breakLines(text string, room, most int) (lines []string) {
	for rest := []rune(text); len(rest) > 0; {
		cut := len(rest)
		if len(lines) < most-1 {
			cut = f.lineEnd(rest, room)
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:cut]))), rest[cut:]
	}
	return lines
}

// lineEnd returns how much of a text goes on its first line. A word that is longer than a line is cut.
func (f font) lineEnd(text []rune, room int) int {
	cut := 0
	for i := 1; i < len(text); i++ {
		if mayBreak(text[i-1], text[i]) {
			cut = i
		}
		if f.measure(string(text[:i+1])) > room {
			return cmp.Or(cut, i)
		}
	}
	return len(text)
}

// mayBreak allows a break after a space, and on either side of a Chinese character, but never before a closing mark or after an opening one.
func mayBreak(before, after rune) bool {
	if unicode.In(before, unicode.Ps, unicode.Pi) || unicode.In(after, unicode.Pe, unicode.Pf, unicode.Po) && before != ' ' {
		return false
	}
	return before == ' ' || unicode.Is(unicode.Han, before) || unicode.Is(unicode.Han, after)
}

// element writes one that has only text in it.
func (c *canvas) element(name, text string) {
	c.write("<" + name + ">" + html.EscapeString(text) + "</" + name + ">")
}
