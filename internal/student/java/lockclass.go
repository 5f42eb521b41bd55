package java

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/java/classfile"
	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// lockClass is the class of a program that the sale makes its locks from.
type lockClass struct {
	name        string
	constructor string // its descriptor
	bean        bool   // the service has one object of it
	methods     process.Methods
}

const (
	// beanType matches the clients of Spring's that a lock of our own shape may be given.
	beanType   = `Lorg/springframework/data/redis/\w+/((String)?RedisTemplate|RedisConnectionFactory|RedisMessageListenerContainer);`
	stringType = `Ljava/lang/String;`
)

var usableConstructor = regexp.MustCompile(`^\((` + beanType + `|` + stringType + `)*\)V$`)

const (
	lockInterface      = "java/util/concurrent/locks/Lock"
	readWriteInterface = "java/util/concurrent/locks/ReadWriteLock"
)

// findLock picks the adapter, or the one class that implements ReadWriteLock, or else Lock.
func (a allowList) findLock(main string, declarationOf func(*classfile.Class) *syntax.Node) (lockClass, *source.Problem) {
	declared := func(class *classfile.Class) int { return lineOf(declarationOf(class)) }
	for _, name := range slices.Sorted(maps.Keys(a.own)) {
		class := a.own[name]
		base := map[string]string{source.JavaAdapter: "locklab/Adapter", source.JavaEntry: "locklab/Entry"}[class.SourceFile()]
		if _, canBeMade := class.Find("<init>", "()V"); canBeMade && class.Parents()[0] == base && class.Access&classfile.Abstract == 0 {
			return lockClass{name: name, constructor: "()V", methods: a.calledBy(class)}, nil
		}
	}
	locks := a.implementers(readWriteInterface)
	if len(locks) == 0 {
		locks = a.implementers(lockInterface)
	}
	switch {
	case len(locks) == 0:
		return lockClass{}, source.At(main, 0, 0, "java.no-lock")
	case len(locks) > 1:
		return lockClass{}, source.At(locks[1].SourceFile(), declared(locks[1]), 0, "java.two-locks", "one", javaName(locks[0].Name()), "other", javaName(locks[1].Name()))
	}

	class := locks[0]
	found := lockClass{name: class.Name(), methods: process.Methods{Lock: a.lineOf(class, "lock"), Unlock: a.lineOf(class, "unlock")}}
	if writer := a.lineOf(class, "writeLock"); found.methods.Lock.File == "" {
		found.methods = process.Methods{Lock: writer, Unlock: writer}
	}
	for _, m := range class.Methods {
		ref := class.Ref(m)
		if ref.Name == "<init>" && usableConstructor.MatchString(ref.Descriptor) &&
			strings.Count(ref.Descriptor, stringType) <= 2 && len(ref.Descriptor) > len(found.constructor) {
			found.constructor = ref.Descriptor
		}
	}
	if found.constructor == "" {
		return found, source.At(class.SourceFile(), declared(class), 0, "java.constructor", "name", javaName(class.Name()))
	}
	// Spring cannot make a bean whose constructor takes a lock's name.
	found.bean = declarationOf(class).IsComponent() && !strings.Contains(found.constructor, stringType)
	return found, nil
}

// calledBy returns the methods with which an adapter takes and releases the lock.
func (a allowList) calledBy(adapter *classfile.Class) process.Methods {
	var calls []classfile.Ref
	for i := range adapter.Pool {
		if ref := adapter.Pool.Ref(i); a.own[ref.Class] != nil && a.own[ref.Class] != adapter && strings.HasPrefix(ref.Descriptor, "(") && ref.Name != "<init>" {
			calls = append(calls, ref)
		}
	}
	if locks := slices.DeleteFunc(a.implementers(lockInterface), func(c *classfile.Class) bool { return c == adapter }); len(locks) > 0 {
		calls = append(calls, classfile.Ref{Class: locks[0].Name(), Name: "lock", Descriptor: "()"}, classfile.Ref{Class: locks[0].Name(), Name: "unlock", Descriptor: "()"})
	}
	var found process.Methods
	for _, call := range calls {
		line := a.lineOfCall(a.own[call.Class], call)
		if _, releases := shape.ReleaseRank(call.Name); releases {
			found.Unlock = cmp.Or(found.Unlock, line)
		} else if _, takes := shape.TakeRank(call.Name); takes || found.Lock.File == "" {
			found.Lock = line
		}
	}
	found.Lock = cmp.Or(found.Lock, a.lineOf(adapter, "prepare"))
	found.Unlock = cmp.Or(found.Unlock, found.Lock)
	return found
}

// implementers returns the classes of an interface that no other extends. It passes over nested ones, if there are others.
func (a allowList) implementers(wanted string) (classes []*classfile.Class) {
	for _, name := range slices.Sorted(maps.Keys(a.own)) {
		if class := a.own[name]; class.Access&classfile.Abstract == 0 && a.implements(name, wanted) && !a.isExtended(name) {
			classes = append(classes, class)
		}
	}
	if topLevel := slices.DeleteFunc(slices.Clone(classes), func(c *classfile.Class) bool { return strings.Contains(c.Name(), "$") }); len(topLevel) > 0 {
		return topLevel
	}
	return classes
}

func (a allowList) implements(name, wanted string) bool {
	class := a.known(name)
	return name == wanted || class != nil && slices.ContainsFunc(class.Parents(), func(parent string) bool { return a.implements(parent, wanted) })
}

func (a allowList) isExtended(name string) bool {
	for _, class := range a.own {
		if class.Parents()[0] == name {
			return true
		}
	}
	return false
}

// lineOf returns the first statement of a method that takes nothing, in a class or one that it extends.
func (a allowList) lineOf(class *classfile.Class, method string) process.Line {
	return a.lineOfCall(class, classfile.Ref{Name: method, Descriptor: "()"})
}

// lineOfCall is lineOf for a method whose descriptor begins as a call's does.
func (a allowList) lineOfCall(class *classfile.Class, call classfile.Ref) process.Line {
	for ; class != nil; class = a.own[class.Parents()[0]] {
		for _, m := range class.Methods {
			if ref := class.Ref(m); ref.Name == call.Name && strings.HasPrefix(ref.Descriptor, call.Descriptor) && m.Code != nil && m.Access&classfile.Synthetic == 0 {
				return process.Line{File: class.SourceFile(), Number: m.Code.Line(0)}
			}
		}
	}
	return process.Line{}
}
