package java

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/locklab-dev/locklab/internal/student/java/classfile"
)

//go:embed allowed.txt
var allowedText string

// allowedJDK has the members of each class in allowed.txt.
var allowedJDK = sync.OnceValue(func() map[string][]string {
	classes := map[string][]string{}
	for line := range strings.Lines(allowedText) {
		if words := strings.Fields(line); len(words) > 0 && words[0] != "#" {
			classes[words[0]] = words[1:]
		}
	}
	return classes
})

var (
	exceptionClass = regexp.MustCompile(`^java/(io|lang|util|util/concurrent)/\w*(Exception|Error)$`)
	functionClass  = regexp.MustCompile(`^java/util/function/\w+$`)
	// mentioned finds the classes in a descriptor, or in the name of an array.
	mentioned = regexp.MustCompile(`L([^;]+);`)
	// standInClass is the part of the runtime that is meant for a lock.
	standInClass = regexp.MustCompile(`^(org/|com/|cn/|io/|redis/|locklab/jdk/|locklab/[\w$]+$)`)
)

// allowList decides what one program's classes may refer to.
type allowList struct {
	own, runtime map[string]*classfile.Class
}

func jdkMembers(class string) (members []string, allowed bool) {
	if exceptionClass.MatchString(class) || functionClass.MatchString(class) {
		return []string{"*"}, true
	}
	members, allowed = allowedJDK()[class]
	return members, allowed
}

// known returns one of the program's classes or a stand-in, or else nil.
func (a allowList) known(class string) *classfile.Class {
	if a.own[class] == nil && standInClass.MatchString(class) {
		return a.runtime[class]
	}
	return a.own[class]
}

// refusedClass returns the class that may not be used, of a class or an array of them, or "".
func (a allowList) refusedClass(class string) string {
	if strings.HasPrefix(class, "[") {
		return a.refusedIn(class)
	}
	if _, allowed := jdkMembers(class); allowed || a.known(class) != nil {
		return ""
	}
	return class
}

func (a allowList) refusedIn(descriptor string) string {
	for _, match := range mentioned.FindAllStringSubmatch(descriptor, -1) {
		if refused := a.refusedClass(match[1]); refused != "" {
			return refused
		}
	}
	return ""
}

func (a allowList) allowsMember(ref classfile.Ref) bool {
	return strings.HasPrefix(ref.Class, "[") || a.refusedIn(ref.Descriptor) == "" && a.has(ref.Class, ref)
}

// has reports whether a class declares or inherits a member that may be used.
func (a allowList) has(name string, ref classfile.Ref) bool {
	class := a.known(name)
	if class == nil {
		members, _ := jdkMembers(name)
		// A star would let in what every object or collection has, and a JDK method cannot take a stand-in.
		return !slices.Contains([]string{"wait", "notify", "notifyAll", "parallelStream"}, ref.Name) && !strings.Contains(ref.Descriptor, standInFolder) &&
			(slices.Contains(members, ref.Name) || slices.Contains(members, "*") && !slices.Contains(members, "-"+ref.Name))
	}
	if m, declared := class.Find(ref.Name, ref.Descriptor); declared {
		return a.own[name] != nil || isOffered(class, m)
	}
	// A stand-in's interfaces may promise more than it has, so only its own classes are asked.
	parents := class.Parents()
	if a.own[name] == nil && strings.HasPrefix(name, standInFolder) {
		parents = parents[:1]
	}
	return ref.Name != "<init>" && slices.ContainsFunc(parents, func(parent string) bool { return a.has(parent, ref) })
}

// isOffered reports whether a stand-in's member is meant for a lock. The only annotation that one may have is Refused.java.
func isOffered(class *classfile.Class, m classfile.Member) bool {
	return m.Access&(classfile.Public|classfile.Protected) != 0 && !class.IsAnnotated(m)
}

// allowsExtending keeps a subclass from reaching a refused method through an interface of its own.
func (a allowList) allowsExtending(class string) bool {
	return a.known(class) != nil || exceptionClass.MatchString(class) ||
		slices.Contains([]string{"java/lang/Object", "java/lang/Enum", "java/lang/Record"}, class)
}
