package classfile

import (
	"slices"
	"strings"
)

// Type is what a variable or an operand holds, as the verifier knows it.
type Type struct {
	tag  int
	data int // the constant of an object's class, or the offset of the instruction that made an uninitialized one
}

// The tags of a Type, as a StackMapTable has them.
const (
	topType = iota // nothing that can be read, such as the second half of a long
	intType
	floatType
	doubleType
	longType
	nullType
	uninitializedThis
	objectType
	uninitializedType
)

// Descriptor returns the type that a method must take, to be given the value. It is empty if none can be.
func (t Type) Descriptor() string {
	return [...]string{
		intType: "I", floatType: "F", doubleType: "D", longType: "J",
		nullType: "Ljava/lang/Object;", objectType: "Ljava/lang/Object;", uninitializedType: "",
	}[t.tag]
}

// slots returns what a value takes among the variables or on the stack.
func (t Type) slots() []Type {
	if t.tag == longType || t.tag == doubleType {
		return []Type{t, {}}
	}
	return []Type{t}
}

// slotsOf returns the slots of the type that a descriptor begins with. It leaves out an object's class.
func slotsOf(descriptor string) []Type {
	switch descriptor[0] {
	case 'V':
		return nil
	case 'F':
		return Type{tag: floatType}.slots()
	case 'D':
		return Type{tag: doubleType}.slots()
	case 'J':
		return Type{tag: longType}.slots()
	case 'L', '[':
		return Type{tag: objectType}.slots()
	}
	return Type{tag: intType}.slots()
}

// splitMethod returns the descriptors of a method's parameters and of its result.
func splitMethod(descriptor string) (parameters []string, result string) {
	rest, result, _ := strings.Cut(descriptor[1:], ")")
	for rest != "" {
		end := len(rest) - len(strings.TrimLeft(rest, "["))
		if rest[end] == 'L' {
			end = strings.Index(rest, ";")
		}
		parameters, rest = append(parameters, rest[:end+1]), rest[end+1:]
	}
	return parameters, result
}

// State has the types of a method's variables and operands, a slot at a time, before an instruction.
type State struct{ Locals, Stack []Type }

// effects has what each instruction does to the stack, in rows of 16 opcodes: how many slots it
// takes, and the descriptor of what it leaves. One with a star depends on more than its opcode.
var effects = strings.Fields(`
	0V 0L 0I 0I 0I 0I 0I 0I 0I 0J 0J 0F 0F 0F 0D 0D
	0I 0I *  *  *  *  *  *  *  *  *  *  *  *  *  *
	*  *  *  *  *  *  *  *  *  *  *  *  *  *  2I 2J
	2F 2D 2L 2I 2I 2I *  *  *  *  *  *  *  *  *  *
	*  *  *  *  *  *  *  *  *  *  *  *  *  *  *  3V
	4V 3V 4V 3V 3V 3V 3V 1V 2V *  *  *  *  *  *  *
	2I 4J 2F 4D 2I 4J 2F 4D 2I 4J 2F 4D 2I 4J 2F 4D
	2I 4J 2F 4D 1I 2J 1F 2D 2I 3J 2I 3J 2I 3J 2I 4J
	2I 4J 2I 4J 0V 1J 1F 1D 2I 2F 2D 1I 1J 1D 2I 2J
	2F 1I 1I 1I 4I 2I 2I 4I 4I 1V 1V 1V 1V 1V 1V 2V
	2V 2V 2V 2V 2V 2V 2V 0V 0V 0V 1V 1V 1V 2V 1V 2V
	1V 0V *  *  *  *  *  *  *  *  *  *  1L 1L 1I 1V
	1L 1I 1V 1V *  *  1V 1V 0V 0V`)

// step changes the state as an instruction does. After a jump it is wrong, but a frame then follows.
func (s *State) step(pool Pool, in Instruction) {
	switch op := in.Opcode(); {
	case effects[op] != "*":
		s.pop(int(effects[op][0] - '0'))
		s.push(slotsOf(effects[op][1:]))
	case op >= ldc && op <= ldc2W:
		s.push(slotsOf(pool.descriptorOf(in.Constant())))
	case op >= dup && op < swap:
		copied, under := 1+int(op-dup)/3, int(op-dup)%3
		s.Stack = slices.Insert(s.Stack, len(s.Stack)-copied-under, slices.Clone(s.Stack[len(s.Stack)-copied:])...)
	case op == swap:
		slices.Reverse(s.Stack[len(s.Stack)-2:])
	case op >= getstatic && op <= putfield:
		s.field(op, slotsOf(pool.Ref(in.Constant()).Descriptor))
	case in.IsCall():
		s.call(pool, in)
	case op == newObject:
		s.push([]Type{{uninitializedType, in.Offset}})
	case op == multianewarray:
		s.pop(int(in.bytes[3]))
		s.push(slotsOf("["))
	default:
		s.variable(in)
	}
}

func (s *State) push(slots []Type) { s.Stack = append(s.Stack, slots...) }

func (s *State) pop(n int) []Type {
	popped := s.Stack[len(s.Stack)-n:]
	s.Stack = s.Stack[:len(s.Stack)-n]
	return popped
}

func (s *State) field(op byte, value []Type) {
	if op == getfield || op == putfield {
		s.pop(1)
	}
	if op == getstatic || op == getfield {
		s.push(value)
	} else {
		s.pop(len(value))
	}
}

func (s *State) call(pool Pool, in Instruction) {
	name, descriptor := pool.nameAndType(in.Constant())
	parameters, result := splitMethod(descriptor)
	for _, parameter := range parameters {
		s.pop(len(slotsOf(parameter)))
	}
	if op := in.Opcode(); op != invokestatic && op != InvokeDynamic {
		if receiver := s.pop(1)[0]; name == "<init>" {
			for _, slots := range [][]Type{s.Locals, s.Stack} {
				for i := range slots {
					if slots[i] == receiver {
						slots[i] = Type{tag: objectType}
					}
				}
			}
		}
	}
	s.push(slotsOf(result))
}

// variable follows a load or a store, in any of its three forms.
func (s *State) variable(in Instruction) {
	var index int
	op := in.Opcode()
	switch {
	case op == wide:
		op, index = in.bytes[1], int(in.bytes[2])<<8|int(in.bytes[3])
	case op >= istore0:
		op, index = istore+(op-istore0)/4, int(op-istore0)%4
	case op >= iload0 && op < istore:
		op, index = iload+(op-iload0)/4, int(op-iload0)%4
	default:
		index = int(in.bytes[1])
	}
	switch {
	case op == iinc:
	case op < istore:
		s.push(s.Locals[index].slots())
	default:
		if index > 0 && len(s.Locals[index-1].slots()) == 2 {
			s.Locals[index-1] = Type{}
		}
		copy(s.Locals[index:], s.pop(len(slotsOf(variableKinds[op-istore:]))))
	}
}

// variableKinds has the descriptors of the five loads, and of the five stores, in the order of their opcodes.
const variableKinds = "IJFDL"
