package goeval

import "math"

// cell is the unit of all values. A number, string, pointer, slice, map, channel, function
// or interface takes one, and a struct, array or tuple takes those of its parts,
// one after another. The zero cell is the zero value of every type.
//
//	integer, bool, float   n has its bits
//	string                 ref is the string, or nil if it is empty
//	pointer                ref is an *object, and n an offset in it
//	slice                  ref is an *object, and n packs offset, length and capacity
//	map, func, interface   ref is a *table, *closure or *box
//	channel                ref is a *channel
//	handle                 ref is a value of the host's, which the code cannot open
type cell struct {
	n   int64
	ref any
}

// object is a variable, or the array behind a slice.
type object struct {
	mark
	cells []cell
}

// box is the content of an interface. It never changes.
type box struct {
	mark
	typ   *rtype
	cells []cell
}

// closure is a function with the variables that it captured.
type closure struct {
	mark
	fn   *function
	free []cell
}

func boolCell(b bool) cell {
	if b {
		return cell{n: 1}
	}
	return cell{}
}

func intCell(n int) cell       { return cell{n: int64(n)} }
func floatCell(f float64) cell { return cell{n: int64(math.Float64bits(f))} }

func stringCell(s string) cell {
	if s == "" {
		return cell{}
	}
	return cell{ref: s}
}

func (c cell) float() float64 { return math.Float64frombits(uint64(c.n)) }

func (c cell) text() string {
	s, _ := c.ref.(string)
	return s
}

// box returns what an interface holds, or nil.
func (c cell) box() *box {
	b, _ := c.ref.(*box)
	return b
}

// table returns a map's entries, or nil for a nil map.
func (c cell) table() *table {
	m, _ := c.ref.(*table)
	return m
}

// pointee returns the first size cells that a pointer other than nil leads to.
func (c cell) pointee(size int) []cell { return c.ref.(*object).cells[c.n:][:size] }

const (
	sliceBits = 21
	maxSlice  = 1<<sliceBits - 1
)

// slice is a slice's cell, unpacked. The offset counts cells, and the others elements.
type slice struct {
	array            *object
	offset, len, cap int
}

func (c cell) slice() slice {
	array, _ := c.ref.(*object)
	return slice{array, int(c.n >> (2 * sliceBits)), int(c.n >> sliceBits & maxSlice), int(c.n & maxSlice)}
}

func (s slice) cell() cell {
	if s.array == nil {
		return cell{}
	}
	return cell{int64(s.offset)<<(2*sliceBits) | int64(s.len)<<sliceBits | int64(s.cap), s.array}
}

// cells returns the elements, each of which takes size cells.
func (s slice) cells(size int) []cell {
	if s.array == nil {
		return nil
	}
	return s.array.cells[s.offset:][:s.len*size]
}

func (s slice) bytes() []byte {
	bytes := make([]byte, s.len)
	for i, c := range s.cells(1) {
		bytes[i] = byte(c.n)
	}
	return bytes
}
