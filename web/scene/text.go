package scene

import (
	"golang.org/x/text/width"
)

// font is how a text is set.
type font struct {
	size       int
	bold, code bool
}

// smallest is the size below which a text is cut short, and not shrunk.
const smallest = 9

// The server cannot know the reader's font, so it measures with the widest of the common ones,
// DejaVu. These are in hundredths of the font's size.
var letterWidths = func() (widths [128]int) {
	for i := range widths {
		widths[i] = 64
	}
	for width, letters := range map[int]string{
		28: "ijl'", 33: " .,:;IJ/|", 40: "frt()-![]", 47: `"`, 55: "cszL?_*", 61: "aeokvxyFPT",
		70: "ABCKRVXYZ", 78: "DGHNOQU&", 84: "w=+<>#~^M", 100: "mW%@",
	} {
		for _, letter := range letters {
			widths[letter] = width
		}
	}
	return widths
}()

func (f font) measure(text string) int {
	total := 0
	for _, r := range text {
		total += f.widthOf(r)
	}
	return (total*f.size + 99) / 100
}

func (f font) widthOf(r rune) int {
	switch {
	case r < 128 && f.code:
		return 61
	case r < 128 && f.bold:
		return letterWidths[r] * 116 / 100
	case r < 128:
		return letterWidths[r]
	case r > 0xFFFF:
		return 130 // an emoji
	}
	if kind := width.LookupRune(r).Kind(); f.code && kind != width.EastAsianWide && kind != width.EastAsianFullwidth {
		return 62
	}
	return 101
}

// choose returns the long way to say something if that fits, or nearly does.
func (f font) choose(w words, room int) string {
	if f.size = max(f.size-1, smallest); f.measure(w.long) <= room {
		return w.long
	}
	return w.short
}

// fit makes a text fit: by shrinking it, and at last by cutting it short.
func (f font) fit(text string, room int) (font, string) {
	for f.size > smallest && f.measure(text) > room {
		f.size--
	}
	if f.measure(text) <= room {
		return f, text
	}
	used := f.measure("…")
	for i, r := range text {
		if used += f.measure(string(r)); used > room {
			return f, text[:i] + "…"
		}
	}
	return f, text
}

// wrap fills at most some lines with words. Those that are left over become an ellipsis.
func (f font) wrap(words []string, room, most int) (lines []string) {
	for _, word := range words {
		switch last := len(lines) - 1; {
		case last >= 0 && f.measure(lines[last]+" "+word) <= room:
			lines[last] += " " + word
		case len(lines) < most:
			lines = append(lines, word)
		case last >= 0:
			if f.size = smallest; f.measure(lines[last]+" "+word+" …") <= room {
				lines[last] += " " + word
			} else {
				lines[last] += " …"
				return lines
			}
		}
	}
	return lines
}
