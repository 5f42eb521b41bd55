package recording

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// packed is a text as the parts of it that are new, and copies of what came earlier. unpack.js reads it.
//
// A screen differs from the one before in a few numbers, some 30 KB back. That is beyond the
// window of deflate, the one format that every browser can unpack, hence a format of our own.
type packed struct {
	Fresh string `json:"fresh"`
	// Copies has three numbers for each copy, in the Base64 VLQ of source maps: the bytes to take from
	// Fresh first, how much further back the copy starts than the last one did, and its length.
	Copies string `json:"copies"`
}

const (
	digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

	tableBits = 16
	// Earlier text is found by its next shortKey bytes, and by its next longKey.
	shortKey, longKey = 8, 32
	// drift is how many digits a number may have gained or lost, for the last copy's source to be taken up again.
	drift = 3
)

// packer is greedy LZ77 with no window.
type packer struct {
	text        []byte
	short, long [1 << tableBits]int32 // where each key was last seen
	distance    int                   // of the last copy
}

// pack may also copy from base, which the reader must then have too. Both are valid UTF-8.
func pack(base, text []byte) packed {
	p := &packer{text: append(slices.Clip(base), text...)}
	for i := range base {
		p.note(i)
	}
	var fresh, copies []byte
	done := len(base)
	for at := done; at < len(p.text); {
		best := p.bestCopy(at, done)
		// A copy from far off that begins inside a changed number would lose the longer one that follows it.
		if best.saves <= 0 || p.bestCopy(at+1, done).saves > best.saves+1 {
			p.note(at)
			at++
			continue
		}
		fresh = append(fresh, p.text[done:best.start]...)
		copies = appendVLQ(appendVLQ(appendVLQ(copies, best.start-done), best.distance-p.distance), best.end-best.start)
		p.noteTags(at, best.end)
		at, done, p.distance = best.end, best.end, best.distance
	}
	return packed{string(append(fresh, p.text[done:]...)), string(copies)}
}

// span is text that was also seen a distance back.
type span struct{ start, end, distance, saves int }

// bestCopy returns the copy that covers a position and saves most. It starts no earlier than floor.
func (p *packer) bestCopy(at, floor int) (best span) {
	try := func(distance int) {
		if distance <= 0 || distance > at || at >= len(p.text) || p.text[at] != p.text[at-distance] {
			return
		}
		s := span{start: at, end: at + commonPrefix(p.text[at:], p.text[at-distance:]), distance: distance}
		for s.start > max(floor, distance) && p.text[s.start-1] == p.text[s.start-1-distance] {
			s.start--
		}
		// What is left between two copies must be whole characters.
		for s.start < s.end && !utf8.RuneStart(p.text[s.start]) {
			s.start++
		}
		for s.end > s.start && s.end < len(p.text) && !utf8.RuneStart(p.text[s.end]) {
			s.end--
		}
		s.saves = s.end - s.start - 1 - digitsOf(distance-p.distance) - digitsOf(s.end-s.start)
		if digitsOf(distance-p.distance) > 1 {
			s.saves -= 2 // for the way back
		}
		if s.end > at && s.saves > best.saves {
			best = s
		}
	}
	for change := -drift; change <= drift; change++ {
		try(p.distance + change)
	}
	if at+longKey <= len(p.text) {
		short, long := p.keys(at)
		try(at - int(p.long[long]))
		try(at - int(p.short[short]))
	}
	return best
}

func (p *packer) keys(at int) (short, long uint64) {
	const multiplier = 0x9E3779B97F4A7C15 // Fibonacci hashing
	for i := 0; i < longKey; i += shortKey {
		long = (bits.RotateLeft64(long, 23) ^ binary.LittleEndian.Uint64(p.text[at+i:])) * multiplier
		if i == 0 {
			short = long
		}
	}
	return short >> (64 - tableBits), long >> (64 - tableBits)
}

func (p *packer) note(at int) {
	if at+longKey <= len(p.text) {
		short, long := p.keys(at)
		p.short[short], p.long[long] = int32(at), int32(at)
	}
}

// noteTags notes only where each tag starts, which is enough to find copied HTML again.
func (p *packer) noteTags(from, to int) {
	for at := from; ; at++ {
		next := bytes.IndexByte(p.text[at:to], '<')
		if next < 0 {
			return
		}
		at += next
		p.note(at)
	}
}

// commonPrefix takes a b that is no shorter than a.
func commonPrefix(a, b []byte) (n int) {
	for n+8 <= len(a) && binary.LittleEndian.Uint64(a[n:]) == binary.LittleEndian.Uint64(b[n:]) {
		n += 8
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}

// signed puts a number's sign in its lowest bit.
func signed(n int) uint {
	if n < 0 {
		return uint(-n)<<1 | 1
	}
	return uint(n) << 1
}

func digitsOf(n int) int { return (bits.Len(signed(n)|1) + 4) / 5 }

func appendVLQ(text []byte, n int) []byte {
	left := signed(n)
	for ; left >= 32; left >>= 5 {
		text = append(text, digits[32+left&31])
	}
	return append(text, digits[left])
}
