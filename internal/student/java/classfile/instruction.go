package classfile

import (
	"encoding/binary"
	"iter"
)

// The opcodes that callers look for.
const (
	InvokeDynamic = 0xba
	MonitorEnter  = 0xc2
	MonitorExit   = 0xc3
)

const (
	nop            = 0x00
	sipush         = 0x11
	ldc            = 0x12
	ldcW           = 0x13
	ldc2W          = 0x14
	iload          = 0x15
	iload0         = 0x1a
	istore         = 0x36
	istore0        = 0x3b
	pop            = 0x57
	dup            = 0x59
	swap           = 0x5f
	iinc           = 0x84
	ifeq           = 0x99
	jsr            = 0xa8
	tableswitch    = 0xaa
	lookupswitch   = 0xab
	ireturn        = 0xac
	returnVoid     = 0xb1
	getstatic      = 0xb2
	putstatic      = 0xb3
	getfield       = 0xb4
	putfield       = 0xb5
	invokevirtual  = 0xb6
	invokestatic   = 0xb8
	newObject      = 0xbb
	wide           = 0xc4
	multianewarray = 0xc5
	ifnull         = 0xc6
	ifnonnull      = 0xc7
	gotoW          = 0xc8
)

// lengths has the bytes in each instruction, in rows of 32 opcodes. It is 0 where they vary.
const lengths = "" +
	"11111111111111112323322222111111" +
	"11111111111111111111112222211111" +
	"11111111111111111111111111111111" +
	"11111111111111111111111111111111" +
	"11113111111111111111111113333333" +
	"33333333320011111133333335532311" +
	"3311043355"

// Instruction is one instruction of a method.
type Instruction struct {
	Offset int
	bytes  []byte
}

// Instructions yields a method's instructions. A nil Code has none.
func (c *Code) Instructions() iter.Seq[Instruction] {
	return func(yield func(Instruction) bool) {
		for offset := 0; c != nil && offset < len(c.bytes); {
			in := Instruction{offset, c.bytes[offset:]}
			in.bytes = in.bytes[:in.length()]
			if offset += len(in.bytes); !yield(in) {
				return
			}
		}
	}
}

// Opcode says what the instruction does.
func (in Instruction) Opcode() byte { return in.bytes[0] }

func (in Instruction) length() int {
	switch in.Opcode() {
	case tableswitch, lookupswitch:
		jumps := in.jumps()
		return jumps[len(jumps)-1].at + 4 + in.emptyLookup()
	case wide:
		if in.bytes[1] == iinc {
			return 6
		}
		return 4
	}
	return int(lengths[in.Opcode()] - '0')
}

// emptyLookup returns the bytes that follow the default of a switch with no cases.
func (in Instruction) emptyLookup() int {
	if in.Opcode() == lookupswitch && len(in.jumps()) == 1 {
		return 4
	}
	return 0
}

// Constant returns the index of the constant that the instruction uses, or 0.
func (in Instruction) Constant() int {
	switch in.Opcode() {
	case ldc:
		return int(in.bytes[1])
	case ldcW, ldc2W, getstatic, putstatic, getfield, putfield,
		invokevirtual, 0xb7, invokestatic, 0xb9, InvokeDynamic, // calls
		newObject, multianewarray, 0xbd, 0xc0, 0xc1: // anewarray, checkcast, instanceof
		return int(binary.BigEndian.Uint16(in.bytes[1:]))
	}
	return 0
}

// jump is where an instruction keeps the distance to one of its targets.
type jump struct{ at, size int }

func (in Instruction) jumps() []jump {
	switch op := in.Opcode(); {
	case op >= ifeq && op <= jsr, op == ifnull, op == ifnonnull:
		return []jump{{1, 2}}
	case op == gotoW:
		return []jump{{1, 4}}
	case op != tableswitch && op != lookupswitch:
		return nil
	}
	// A switch's numbers start at a multiple of four, with its default.
	start := 4 - in.Offset%4
	jumps, r := []jump{{start, 4}}, reader(in.bytes[start+4:])
	cases, step := r.s4(), 8
	if in.Opcode() == tableswitch {
		cases, step = r.s4()-cases+1, 4
	}
	for i := range cases {
		jumps = append(jumps, jump{start + 12 + i*step, 4})
	}
	return jumps
}

func (in Instruction) target(j jump) int {
	r := reader(in.bytes[j.at:])
	if j.size == 2 {
		return in.Offset + int(int16(r.u2()))
	}
	return in.Offset + r.s4()
}

// IsCall reports whether the instruction calls a method.
func (in Instruction) IsCall() bool {
	return in.Opcode() >= invokevirtual && in.Opcode() <= InvokeDynamic
}

// IsReturn reports whether the instruction ends its method, other than by an exception.
func (in Instruction) IsReturn() bool { return in.Opcode() >= ireturn && in.Opcode() <= returnVoid }

// UsesStatic reports whether the instruction reads or writes a static field.
func (in Instruction) UsesStatic() bool { return in.Opcode() == getstatic || in.Opcode() == putstatic }

// Size returns the instruction's bytes.
func (in Instruction) Size() int { return len(in.bytes) }

// JumpsBack reports whether the instruction can close a loop.
func (in Instruction) JumpsBack() bool {
	for _, j := range in.jumps() {
		if in.target(j) <= in.Offset {
			return true
		}
	}
	return false
}
