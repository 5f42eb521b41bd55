package classfile

import (
	"encoding/binary"
	"slices"
)

// Code is a method's body.
type Code struct {
	MaxStack, MaxLocals int
	Handlers            []Handler

	name   int
	bytes  []byte
	lines  attribute // LineNumberTable
	frames attribute // StackMapTable, which a method with no jump lacks
}

// Handler is a catch or a finally.
type Handler struct {
	from, to int
	Offset   int
	Catches  int // a class's constant, or 0 for anything
}

// readCode drops the names of local variables, which only a debugger uses.
func readCode(pool Pool, a attribute) *Code {
	r := reader(a.data)
	c := &Code{name: a.name, MaxStack: r.u2(), MaxLocals: r.u2(), bytes: r.bytes(r.s4())}
	for range r.u2() {
		c.Handlers = append(c.Handlers, Handler{r.u2(), r.u2(), r.u2(), r.u2()})
	}
	for _, a := range readAttributes(&r) {
		switch pool.text(a.name) {
		case "LineNumberTable":
			c.lines = a
		case "StackMapTable":
			c.frames = a
		}
	}
	return c
}

func (c *Code) attribute() attribute {
	out := binary.BigEndian.AppendUint32(appendU2(nil, c.MaxStack, c.MaxLocals), uint32(len(c.bytes)))
	out = appendU2(append(out, c.bytes...), len(c.Handlers))
	for _, h := range c.Handlers {
		out = appendU2(out, h.from, h.to, h.Offset, h.Catches)
	}
	tables := slices.DeleteFunc([]attribute{c.lines, c.frames}, func(a attribute) bool { return a.data == nil })
	return attribute{c.name, appendAttributes(out, tables)}
}

// Line returns the source line of the instruction at an offset, or 0.
func (c *Code) Line(offset int) (line int) {
	nearest := -1
	for r := reader(c.lines.data[min(2, len(c.lines.data)):]); len(r) > 0; {
		if from, number := r.u2(), r.u2(); from <= offset && from > nearest {
			nearest, line = from, number
		}
	}
	return line
}
