package classfile

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
)

// Patch puts code into a method, and gives that code one variable of its own.
type Patch struct {
	// Variable is the class of that variable. Enter must leave its value on the stack.
	Variable string
	Enter    func(*Writer)
	// Before writes what goes before an instruction, and reports whether that takes its place.
	// A jump to the instruction lands on what it wrote.
	Before func(*Writer, Instruction, State) (replaces bool)
}

// ErrTooLong means that a patched method would not fit the format. The method is then as it was.
var ErrTooLong = errors.New("the method is too long")

// patchStack is the most slots that a patch may put on top of the method's own.
const patchStack = 3

// Patch changes one of the class's methods.
func (c *Class) Patch(m Member, patch Patch) error {
	code, first := m.Code, c.firstFrame(m)
	frames := readFrames(code.frames.data, first)
	w := &Writer{class: c, variable: code.MaxLocals}
	patch.Enter(w)
	w.access(istore, Type{tag: objectType}, w.variable)
	w.pad(0)

	landing, moved := map[int]int{}, map[int]int{}
	state, ahead := first.state(code.MaxLocals), frames
	for in := range code.Instructions() {
		if len(ahead) > 0 && ahead[0].offset == in.Offset {
			state, ahead = ahead[0].state(code.MaxLocals), ahead[1:]
		}
		landing[in.Offset] = len(w.out)
		if patch.Before(w, in, state) {
			w.pad(in.Offset + len(in.bytes))
		} else {
			w.pad(in.Offset)
			moved[in.Offset] = len(w.out)
			w.out = append(w.out, in.bytes...)
		}
		state.step(c.Pool, in)
	}
	if landing[len(code.bytes)] = len(w.out); len(w.out) > math.MaxInt16 {
		return ErrTooLong
	}

	for i, f := range frames {
		unused := code.MaxLocals - slotsIn(f.locals)
		frames[i].offset = landing[f.offset]
		frames[i].locals = slices.Concat(f.locals, make([]Type, unused), []Type{{objectType, c.addClass(patch.Variable)}})
	}
	if frames != nil {
		code.frames.data = writeFrames(frames, moved)
	}
	code.move(w.out, landing, moved)
	code.MaxLocals, code.MaxStack = code.MaxLocals+1+code.MaxStack, code.MaxStack+patchStack
	return nil
}

func slotsIn(types []Type) (n int) {
	for _, t := range types {
		n += len(t.slots())
	}
	return n
}

// move gives a method its patched bytes, and points its jumps, handlers and lines at their new offsets.
func (c *Code) move(out []byte, landing, moved map[int]int) {
	for in := range c.Instructions() {
		for _, j := range in.jumps() {
			distance := binary.BigEndian.AppendUint32(nil, uint32(landing[in.target(j)]-moved[in.Offset]))
			copy(out[moved[in.Offset]+j.at:], distance[4-j.size:])
		}
	}
	for i, h := range c.Handlers {
		c.Handlers[i] = Handler{landing[h.from], landing[h.to], landing[h.Offset], h.Catches}
	}
	for at := 2; at < len(c.lines.data); at += 4 {
		// What Enter wrote belongs to the first line.
		if from := int(binary.BigEndian.Uint16(c.lines.data[at:])); from > 0 {
			binary.BigEndian.PutUint16(c.lines.data[at:], uint16(landing[from]))
		}
	}
	c.bytes = out
}

// Writer writes the instructions of a patch. It has no jumps, so they need no frames.
type Writer struct {
	class    *Class
	variable int
	out      []byte
}

// pad keeps the next byte where it was within its four, so that a switch's own padding stays right.
func (w *Writer) pad(oldOffset int) {
	for (len(w.out)-oldOffset)%4 != 0 {
		w.out = append(w.out, nop)
	}
}

// CallStatic calls a static method.
func (w *Writer) CallStatic(method Ref) { w.write(invokestatic, w.class.addMethod(method)) }

// Call calls a method of a class on an object.
func (w *Writer) Call(method Ref) { w.write(invokevirtual, w.class.addMethod(method)) }

// PushNumber puts an int on the stack.
func (w *Writer) PushNumber(n int16) { w.write(sipush, int(n)) }

// PushClass puts a Class on the stack.
func (w *Writer) PushClass(name string) { w.write(ldcW, w.class.addClass(name)) }

// PushVariable puts the patch's own variable on the stack.
func (w *Writer) PushVariable() { w.Push(Value{Type{tag: objectType}, w.variable}) }

// Duplicate copies the object on top of the stack.
func (w *Writer) Duplicate() { w.out = append(w.out, dup) }

// Drop removes the object on top of the stack.
func (w *Writer) Drop() { w.out = append(w.out, pop) }

// Value is something that is in a variable.
type Value struct {
	Type
	index int
}

// Push puts a value on the stack.
func (w *Writer) Push(v Value) { w.access(iload, v.Type, v.index) }

// WithValues moves the operands into spare variables for as long as use runs. It gives
// use every variable and operand that can be passed to a method.
func (w *Writer) WithValues(s State, use func([]Value)) {
	var operands, readable []Value
	for i, t := range s.Stack {
		if t.tag != topType {
			operands = append(operands, Value{t, w.variable + 1 + i})
		}
	}
	for _, v := range slices.Backward(operands) {
		w.access(istore, v.Type, v.index)
	}
	for i, t := range s.Locals {
		readable = append(readable, Value{t, i})
	}
	use(slices.DeleteFunc(append(readable, operands...), func(v Value) bool { return v.Descriptor() == "" }))
	for _, v := range operands {
		w.Push(v)
	}
}

func (w *Writer) write(op byte, operand int) { w.out = appendU2(append(w.out, op), operand) }

// access writes a load or a store, given the opcode of the one for an int.
func (w *Writer) access(op byte, t Type, index int) {
	op += byte(strings.IndexByte(variableKinds, (t.Descriptor() + "L")[0]))
	if index > math.MaxUint8 {
		w.out = append(w.out, wide)
		w.write(op, index)
	} else {
		w.out = append(w.out, op, byte(index))
	}
}
