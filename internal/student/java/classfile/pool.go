package classfile

import (
	"cmp"
	"strings"
)

// Pool is a class's constants, by index. Entry 0 is empty, and so is the one after a long or a double.
type Pool []constant

// constant is one entry. Most kinds are one or two indexes of other entries.
type constant struct {
	tag           int
	first, second int
	data          string // a text, or a number's bytes
}

const (
	textTag            = 1
	integerTag         = 3
	floatTag           = 4
	longTag            = 5
	doubleTag          = 6
	classTag           = 7
	stringTag          = 8
	fieldTag           = 9
	methodTag          = 10
	interfaceMethodTag = 11
	nameAndTypeTag     = 12
	handleTag          = 15
	methodTypeTag      = 16

	staticHandle = 6 // the kind of handle that calls a static method
)

// Ref names a field or a method.
type Ref struct{ Class, Name, Descriptor string }

func readPool(r *reader) Pool {
	pool := make(Pool, r.u2())
	for i := 1; i < len(pool); i++ {
		c := &pool[i]
		switch c.tag = r.u1(); c.tag {
		case textTag:
			c.data = string(r.bytes(r.u2()))
		case integerTag, floatTag:
			c.data = string(r.bytes(4))
		case longTag, doubleTag:
			c.data = string(r.bytes(8))
			i++
		case classTag, stringTag, methodTypeTag:
			c.first = r.u2()
		case handleTag:
			c.first, c.second = r.u1(), r.u2()
		default:
			c.first, c.second = r.u2(), r.u2()
		}
	}
	return pool
}

func (p Pool) appendTo(out []byte) []byte {
	out = appendU2(out, len(p))
	for _, c := range p {
		if c.tag == 0 {
			continue
		}
		switch out = append(out, byte(c.tag)); c.tag {
		case textTag:
			out = append(appendU2(out, len(c.data)), c.data...)
		case integerTag, floatTag, longTag, doubleTag:
			out = append(out, c.data...)
		case classTag, stringTag, methodTypeTag:
			out = appendU2(out, c.first)
		case handleTag:
			out = appendU2(append(out, byte(c.first)), c.second)
		default:
			out = appendU2(out, c.first, c.second)
		}
	}
	return out
}

func (p Pool) text(index int) string { return p[index].data }

// Class returns the class that a constant names, or "" for any other kind of constant.
func (p Pool) Class(index int) string {
	if p[index].tag != classTag {
		return ""
	}
	return p.text(p[index].first)
}

// Ref returns the member that a constant names, or the zero Ref for any other kind of constant.
func (p Pool) Ref(index int) Ref {
	c := p[index]
	if c.tag < fieldTag || c.tag > interfaceMethodTag {
		return Ref{}
	}
	name, descriptor := p.nameAndType(index)
	return Ref{p.Class(c.first), name, descriptor}
}

// nameAndType takes the constant of a member, or of an invokedynamic.
func (p Pool) nameAndType(index int) (name, descriptor string) {
	pair := p[p[index].second]
	return p.text(pair.first), p.text(pair.second)
}

// descriptorOf returns how the descriptor of a constant that can be loaded begins.
func (p Pool) descriptorOf(index int) string {
	return cmp.Or(map[int]string{integerTag: "I", floatTag: "F", longTag: "J", doubleTag: "D"}[p[index].tag], "L")
}

// add returns the index of a constant. It adds each only once, since a pool has room for only so many.
func (c *Class) add(entry constant) int {
	if c.added == nil {
		c.added = map[constant]int{}
	}
	if c.added[entry] == 0 {
		c.added[entry], c.Pool = len(c.Pool), append(c.Pool, entry)
	}
	return c.added[entry]
}

func (c *Class) addText(text string) int { return c.add(constant{tag: textTag, data: text}) }

func (c *Class) addClass(name string) int {
	return c.add(constant{tag: classTag, first: c.addText(name)})
}

func (c *Class) addMethod(ref Ref) int {
	member := c.add(constant{tag: nameAndTypeTag, first: c.addText(ref.Name), second: c.addText(ref.Descriptor)})
	return c.add(constant{tag: methodTag, first: c.addClass(ref.Class), second: member})
}

// Rename gives classes new names wherever they are mentioned. It goes by whole
// names, since a prefix of java/lang/Thread would also catch ThreadDeath.
func (c *Class) Rename(names map[string]string) {
	for i := range c.Pool {
		entry := &c.Pool[i]
		if entry.tag != textTag {
			continue
		}
		for from, to := range names {
			if entry.data == from {
				entry.data = to
			}
			entry.data = strings.ReplaceAll(entry.data, "L"+from+";", "L"+to+";")
		}
	}
}

// Repoint makes every use of one method call a static one in its place. If the old
// method has a receiver, the new one must take that as its first argument.
func (c *Class) Repoint(from, to Ref) {
	for index := range c.Pool {
		if c.Pool.Ref(index) != from {
			continue
		}
		added := c.addMethod(to)
		c.Pool[index] = c.Pool[added]
		for i, entry := range c.Pool {
			if entry.tag == handleTag && entry.second == index {
				c.Pool[i].first = staticHandle
			}
		}
		for _, m := range c.Methods {
			for in := range m.Code.Instructions() {
				if in.Constant() == index {
					in.bytes[0] = invokestatic
				}
			}
		}
	}
}
