// Package classfile reads, edits and writes the class files that javac makes. The format is
// chapter 4 of the Java Virtual Machine Specification. Its input is always javac's output,
// so it does not check that a file is well formed.
package classfile

import (
	"encoding/binary"
	"slices"
)

// Access flags.
const (
	Public    = 0x0001
	Protected = 0x0004
	Static    = 0x0008
	Interface = 0x0200
	Native    = 0x0100
	Synthetic = 0x1000
	Abstract  = 0x0400
)

// Class is one class or interface. Names are as the JVM writes them, such as java/lang/String.
type Class struct {
	Pool            Pool
	Access          int
	Fields, Methods []Member

	header      []byte // the magic number and the version
	this, super int
	interfaces  []int
	attributes  []attribute
	added       map[constant]int // to the pool
}

// Member is a field or a method.
type Member struct {
	Access int
	Code   *Code // nil for a field, and for a method with no body

	name, descriptor int
	attributes       []attribute
}

type attribute struct {
	name int
	data []byte
}

// Parse reads a class file.
func Parse(file []byte) *Class {
	r := reader(file)
	c := &Class{header: r.bytes(8), Pool: readPool(&r), Access: r.u2(), this: r.u2(), super: r.u2()}
	for range r.u2() {
		c.interfaces = append(c.interfaces, r.u2())
	}
	c.Fields, c.Methods, c.attributes = c.readMembers(&r), c.readMembers(&r), readAttributes(&r)
	return c
}

func (c *Class) readMembers(r *reader) []Member {
	members := make([]Member, r.u2())
	for i := range members {
		m := Member{Access: r.u2(), name: r.u2(), descriptor: r.u2()}
		for _, a := range readAttributes(r) {
			if c.Pool.text(a.name) == "Code" {
				m.Code = readCode(c.Pool, a)
			} else {
				m.attributes = append(m.attributes, a)
			}
		}
		members[i] = m
	}
	return members
}

func readAttributes(r *reader) []attribute {
	attributes := make([]attribute, r.u2())
	for i := range attributes {
		attributes[i] = attribute{r.u2(), r.bytes(r.s4())}
	}
	return attributes
}

// Name returns the class's own name.
func (c *Class) Name() string { return c.Pool.Class(c.this) }

// Parents returns the class that it extends, and then the interfaces that it implements.
func (c *Class) Parents() []string {
	parents := []string{c.Pool.Class(c.super)}
	for _, index := range c.interfaces {
		parents = append(parents, c.Pool.Class(index))
	}
	return parents
}

// Ref returns how other code refers to one of the class's members.
func (c *Class) Ref(m Member) Ref {
	return Ref{c.Name(), c.Pool.text(m.name), c.Pool.text(m.descriptor)}
}

// Find returns the member that the class itself declares with a name and a descriptor.
func (c *Class) Find(name, descriptor string) (Member, bool) {
	for _, members := range [][]Member{c.Fields, c.Methods} {
		for _, m := range members {
			if c.Pool.text(m.name) == name && c.Pool.text(m.descriptor) == descriptor {
				return m, true
			}
		}
	}
	return Member{}, false
}

// IsAnnotated reports whether a member has an annotation that is kept in its class file, and no further.
func (c *Class) IsAnnotated(m Member) bool { return c.has(m, "RuntimeInvisibleAnnotations") }

func (c *Class) has(m Member, name string) bool {
	return slices.ContainsFunc(m.attributes, func(a attribute) bool { return c.Pool.text(a.name) == name })
}

// SourceFile returns the name of the file that the class was compiled from.
func (c *Class) SourceFile() string {
	r := c.attribute("SourceFile")
	return c.Pool.text(r.u2())
}

// Captured returns the members that an invokedynamic constant makes a lambda of, such as System::exit.
func (c *Class) Captured(constant int) (refs []Ref) {
	r := c.attribute("BootstrapMethods")
	r.u2()
	var arguments reader
	for range c.Pool[constant].first + 1 {
		r.u2()
		arguments = r.bytes(2 * r.u2())
	}
	for len(arguments) > 0 {
		if argument := c.Pool[arguments.u2()]; argument.tag == handleTag {
			refs = append(refs, c.Pool.Ref(argument.second))
		}
	}
	return refs
}

func (c *Class) attribute(name string) reader {
	for _, a := range c.attributes {
		if c.Pool.text(a.name) == name {
			return a.data
		}
	}
	return nil
}

// Bytes writes the class file.
func (c *Class) Bytes() []byte {
	out := appendU2(c.Pool.appendTo(append([]byte{}, c.header...)), c.Access, c.this, c.super, len(c.interfaces))
	out = appendU2(out, c.interfaces...)
	for _, members := range [][]Member{c.Fields, c.Methods} {
		out = appendU2(out, len(members))
		for _, m := range members {
			if m.Code != nil {
				m.attributes = append([]attribute{m.Code.attribute()}, m.attributes...)
			}
			out = appendAttributes(appendU2(out, m.Access, m.name, m.descriptor), m.attributes)
		}
	}
	return appendAttributes(out, c.attributes)
}

func appendAttributes(out []byte, attributes []attribute) []byte {
	out = appendU2(out, len(attributes))
	for _, a := range attributes {
		out = append(binary.BigEndian.AppendUint32(appendU2(out, a.name), uint32(len(a.data))), a.data...)
	}
	return out
}

func appendU2(out []byte, numbers ...int) []byte {
	for _, n := range numbers {
		out = binary.BigEndian.AppendUint16(out, uint16(n))
	}
	return out
}

// reader is what is left to read. Its methods are named after the specification's types.
type reader []byte

func (r *reader) bytes(n int) []byte {
	taken := (*r)[:n:n]
	*r = (*r)[n:]
	return taken
}

func (r *reader) u1() int { return int(r.bytes(1)[0]) }
func (r *reader) u2() int { return int(binary.BigEndian.Uint16(r.bytes(2))) }
func (r *reader) s4() int { return int(int32(binary.BigEndian.Uint32(r.bytes(4)))) }
