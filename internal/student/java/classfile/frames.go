package classfile

import "slices"

// The kinds of frame in a StackMapTable. Those below oneItemExtended have their distance in the kind.
const (
	oneItem         = 64
	oneItemExtended = 247
	sameExtended    = 251 // the three kinds below it drop locals, and the three above add them
	fullFrame       = 255
)

// frame tells the verifier the types at a jump's target. A long or a double is one of its types, and two slots.
type frame struct {
	offset        int
	locals, stack []Type
}

// state returns the frame's slots, with room for all of a method's variables.
func (f frame) state(maxLocals int) State {
	var s State
	for _, t := range f.locals {
		s.Locals = append(s.Locals, t.slots()...)
	}
	for _, t := range f.stack {
		s.push(t.slots())
	}
	s.Locals = append(s.Locals, make([]Type, maxLocals-len(s.Locals))...)
	return s
}

// firstFrame returns the types that a method begins with, which its table leaves out.
func (c *Class) firstFrame(m Member) frame {
	f, ref := frame{offset: -1}, c.Ref(m)
	switch {
	case ref.Name == "<init>":
		f.locals = []Type{{tag: uninitializedThis}}
	case m.Access&Static == 0:
		f.locals = []Type{{objectType, c.this}}
	}
	parameters, _ := splitMethod(ref.Descriptor)
	for _, parameter := range parameters {
		t := slotsOf(parameter)[0]
		if parameter[0] == 'L' {
			parameter = parameter[1 : len(parameter)-1]
		}
		if t.tag == objectType {
			t.data = c.addClass(parameter)
		}
		f.locals = append(f.locals, t)
	}
	return f
}

// readFrames returns a table's frames, each whole. The table gives most as a change to the last.
func readFrames(table reader, last frame) (frames []frame) {
	if table == nil {
		return nil
	}
	types := func(n int) (types []Type) {
		for range n {
			t := Type{tag: table.u1()}
			if t.tag == objectType || t.tag == uninitializedType {
				t.data = table.u2()
			}
			types = append(types, t)
		}
		return types
	}
	for range table.u2() {
		kind := table.u1()
		distance := kind % oneItem
		if kind >= oneItemExtended {
			distance = table.u2()
		}
		last.offset, last.stack = last.offset+1+distance, nil
		switch {
		case kind < oneItem:
		case kind <= oneItemExtended:
			last.stack = types(1)
		case kind <= sameExtended:
			last.locals = last.locals[:len(last.locals)-(sameExtended-kind)]
		case kind < fullFrame:
			last.locals = slices.Concat(last.locals, types(kind-sameExtended))
		default:
			last.locals = types(table.u2())
			last.stack = types(table.u2())
		}
		frames = append(frames, last)
	}
	return frames
}

// writeFrames writes each frame whole. moved has the new offset of each instruction.
func writeFrames(frames []frame, moved map[int]int) []byte {
	out, last := appendU2(nil, len(frames)), -1
	for _, f := range frames {
		out, last = appendU2(append(out, fullFrame), f.offset-last-1), f.offset
		for _, types := range [][]Type{f.locals, f.stack} {
			out = appendU2(out, len(types))
			for _, t := range types {
				switch out = append(out, byte(t.tag)); t.tag {
				case objectType:
					out = appendU2(out, t.data)
				case uninitializedType:
					out = appendU2(out, moved[t.data])
				}
			}
		}
	}
	return out
}
