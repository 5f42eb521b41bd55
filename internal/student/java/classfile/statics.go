package classfile

import "slices"

const final = 0x0010

// HasStaticState reports whether the class has a static initializer, or a static field that is no constant.
func (c *Class) HasStaticState() bool {
	return slices.ContainsFunc(c.Fields, c.isStaticVariable) ||
		slices.ContainsFunc(c.Methods, func(m Member) bool { return c.Ref(m).Name == "<clinit>" })
}

func (c *Class) isStaticVariable(field Member) bool {
	return field.Access&Static != 0 && !c.has(field, "ConstantValue")
}

// ExposeInitializer turns the static initializer into a method that can be called again and again.
// The fields that it sets can then no longer be final.
func (c *Class) ExposeInitializer(name string) {
	for i, field := range c.Fields {
		if c.isStaticVariable(field) {
			c.Fields[i].Access &^= final
		}
	}
	for i, m := range c.Methods {
		if c.Ref(m).Name == "<clinit>" {
			c.Methods[i].name = c.addText(name)
		}
	}
}
