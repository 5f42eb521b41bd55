package java

import (
	"regexp"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/classfile"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// maxFrame bounds a method's locals and operands, so that Frame's limit on depth also bounds a stack's bytes.
const maxFrame = 500

// reservedClass matches the names that would pass for the JDK's or the runtime's.
var reservedClass = regexp.MustCompile(`^(java|javax|jdk|sun|com/sun|com/google/common|locklab|org/springframework|org/slf4j|cn/hutool|redis/clients|io/lettuce|org/redisson|org/apache/commons)/`)

// inspection holds one class up to the allow-list, after its names have been changed to the stand-ins'.
type inspection struct {
	allowList
	class    *classfile.Class
	declared int // the line of the class's declaration, which a class file does not have
	problems source.Problems
}

func (in *inspection) run() {
	if reservedClass.MatchString(in.class.Name()) {
		in.report(in.declared, "java.reserved", "name", javaName(in.class.Name()))
	}
	for i, parent := range in.class.Parents() {
		if in.checkClass(in.declared, parent) && i == 0 && !in.allowsExtending(parent) {
			in.report(in.declared, "java.extends", "name", javaName(parent))
		}
	}
	for _, m := range in.class.Methods {
		ref := in.class.Ref(m)
		switch {
		case m.Access&classfile.Native != 0, ref.Name == "finalize" && ref.Descriptor == "()V":
			in.report(in.declared, "java.method-kind", "name", ref.Name)
		case m.Code != nil:
			in.checkCode(m.Code)
		}
	}
}

func (in *inspection) checkCode(code *classfile.Code) {
	if code.MaxLocals+code.MaxStack > maxFrame {
		in.report(code.Line(0), "java.too-complex")
	}
	for _, handler := range code.Handlers {
		if handler.Catches != 0 {
			in.checkClass(code.Line(handler.Offset), in.class.Pool.Class(handler.Catches))
		}
	}
	for instruction := range code.Instructions() {
		constant, line := instruction.Constant(), code.Line(instruction.Offset)
		if class := in.class.Pool.Class(constant); class != "" {
			in.checkClass(line, class)
		}
		if ref := in.class.Pool.Ref(constant); ref.Class != "" {
			in.checkMember(line, ref)
		}
		if instruction.Opcode() == classfile.InvokeDynamic {
			for _, ref := range in.class.Captured(constant) {
				in.checkMember(line, ref)
			}
		}
	}
}

func (in *inspection) checkClass(line int, class string) (allowed bool) {
	refused := in.refusedClass(class)
	if refused != "" {
		in.problems = append(in.problems, refusal(in.class.SourceFile(), line, javaName(refused)))
	}
	return refused == ""
}

func (in *inspection) checkMember(line int, ref classfile.Ref) {
	if in.checkClass(line, ref.Class) && !in.allowsMember(ref) {
		name := javaName(ref.Class) + "." + ref.Name
		if ref.Name == "<init>" {
			name = "new " + javaName(ref.Class)
		}
		in.problems = append(in.problems, refusal(in.class.SourceFile(), line, name))
	}
}

func (in *inspection) report(line int, key string, pairs ...string) {
	in.problems = append(in.problems, source.At(in.class.SourceFile(), line, 0, key, pairs...))
}

// javaName writes a class's name as the student did.
func javaName(class string) string {
	for original, standIn := range standIns {
		if class == standIn {
			class = original
		}
	}
	return strings.NewReplacer("/", ".", "$", ".").Replace(class)
}
