package java

import (
	"math"
	"regexp"
	"slices"
	"unicode/utf16"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/java/classfile"
)

// initializer is what Statics.java calls. No Java source can give a method this name.
const initializer = "static-initializer"

const frameClass = "locklab/run/Frame"

var (
	enterFrame = classfile.Ref{Class: frameClass, Name: "enter", Descriptor: "()L" + frameClass + ";"}
	leaveFrame = classfile.Ref{Class: frameClass, Name: "leave", Descriptor: "()V"}
	noteAt     = classfile.Ref{Class: frameClass, Name: "at", Descriptor: "(I)V"}
	keepAt     = classfile.Ref{Class: frameClass, Name: "keepAt", Descriptor: "(I)L" + frameClass + ";"}
	noteCaught = classfile.Ref{Class: "locklab/run/Guard", Name: "caught", Descriptor: "(Ljava/lang/Throwable;)V"}
	useStatics = classfile.Ref{Class: "locklab/run/Statics", Name: "use", Descriptor: "(Ljava/lang/Class;)V"}
	monitors   = map[byte]classfile.Ref{
		classfile.MonitorEnter: {Class: "locklab/run/Monitor", Name: "enter", Descriptor: "(Ljava/lang/Object;)V"},
		classfile.MonitorExit:  {Class: "locklab/run/Monitor", Name: "exit", Descriptor: "(Ljava/lang/Object;)V"},
	}
)

// transparent matches the JDK's interfaces whose calls go straight to a stand-in or to the program's own code.
var transparent = regexp.MustCompile(`^java/(lang/(Runnable|AutoCloseable)|util/function/\w+|` +
	`util/concurrent/(locks/\w+|\w*Future|Callable|\w*Executor\w*|BlockingQueue))$`)

// place is a call, a jump back or the like. A JVM names it by its index among the program's.
type place struct {
	process.Line
	seed int32 // of the random numbers that are drawn there
}

// instrumenter has each method of a program keep a Frame.java, which counts its work and shows
// where it is and what its variables hold. It also takes over monitors, and the set-up of classes.
type instrumenter struct {
	own, runtime map[string]*classfile.Class
	// setUp has the classes whose static state Statics.java sets up.
	setUp  map[string]bool
	places []place
}

// newInstrumenter numbers its places on from some earlier ones. If the program's static state cannot
// be set up again, it reports false, and leaves that to the JVM: an interface's fields must stay final.
func newInstrumenter(own, runtime map[string]*classfile.Class, earlier []place) (_ *instrumenter, resettable bool) {
	in := &instrumenter{own: own, runtime: runtime, setUp: map[string]bool{}, places: slices.Clip(earlier)}
	for name, class := range own {
		if class.Access&classfile.Interface != 0 && class.HasStaticState() {
			clear(in.setUp)
			return in, false
		}
		for ; class != nil; class = own[class.Parents()[0]] {
			in.setUp[name] = in.setUp[name] || class.HasStaticState()
		}
	}
	return in, true
}

// instrument fails if a method would become too long.
func (in *instrumenter) instrument(class *classfile.Class) error {
	if in.setUp[class.Name()] {
		class.ExposeInitializer(initializer)
	}
	for _, m := range class.Methods {
		if m.Code == nil {
			continue
		}
		// A long method may fit without its values. Its service's memory is then unknown while it is open.
		before := len(in.places)
		if class.Patch(m, in.patch(class, m, true)) != nil {
			in.places = in.places[:before]
			if err := class.Patch(m, in.patch(class, m, false)); err != nil {
				return err
			}
		}
	}
	if len(in.places) > math.MaxInt16 {
		return classfile.ErrTooLong
	}
	return nil
}

func (in *instrumenter) patch(class *classfile.Class, m classfile.Member, keepsValues bool) classfile.Patch {
	seeds := seeder{method: class.Ref(m).Name}
	return classfile.Patch{
		Variable: frameClass,
		Enter: func(w *classfile.Writer) {
			if in.setUp[class.Name()] && (m.Access&classfile.Static != 0 || seeds.method == "<init>") {
				w.PushClass(class.Name())
				w.CallStatic(useStatics)
			}
			w.CallStatic(enterFrame)
		},
		Before: func(w *classfile.Writer, at classfile.Instruction, state classfile.State) bool {
			catches := slices.ContainsFunc(m.Code.Handlers, func(h classfile.Handler) bool { return h.Offset == at.Offset })
			if catches {
				w.Duplicate()
				w.CallStatic(noteCaught)
			}
			ref, locks := class.Pool.Ref(at.Constant()), at.Opcode() == classfile.MonitorEnter
			counts := at.IsCall() || at.JumpsBack() || locks
			line := m.Code.Line(at.Offset)
			seed := seeds.next(at, line, catches, counts)
			number := func() {
				w.PushVariable()
				w.PushNumber(int16(len(in.places)))
				in.places = append(in.places, place{process.Line{File: class.SourceFile(), Number: line}, seed})
			}
			switch {
			case keepsValues && (locks || at.IsCall() && in.seesInto(ref.Class, ref)):
				w.WithValues(state, func(values []classfile.Value) {
					number()
					keep(w, values)
				})
			case counts:
				number()
				w.Call(noteAt)
			case at.IsReturn():
				w.PushVariable()
				w.Call(leaveFrame)
			case at.UsesStatic() && in.setUp[ref.Class] && ref.Class != class.Name():
				number()
				w.Call(noteAt)
				w.PushClass(ref.Class)
				w.CallStatic(useStatics)
			}
			standIn, replaced := monitors[at.Opcode()]
			if replaced {
				w.CallStatic(standIn)
			}
			return replaced
		},
	}
}

func keep(w *classfile.Writer, values []classfile.Value) {
	w.Call(keepAt)
	for _, v := range values {
		w.Push(v)
		w.Call(classfile.Ref{Class: frameClass, Name: "keep", Descriptor: "(" + v.Descriptor() + ")L" + frameClass + ";"})
	}
	w.Drop()
}

// seesInto reports whether a thread that parks within a call has none of the JDK's variables open above it.
func (in *instrumenter) seesInto(name string, ref classfile.Ref) bool {
	class := in.own[name]
	if class == nil {
		class = in.runtime[name]
	}
	if class == nil {
		return transparent.MatchString(name)
	}
	_, declared := class.Find(ref.Name, ref.Descriptor)
	return declared || slices.ContainsFunc(class.Parents(), func(parent string) bool { return in.seesInto(parent, ref) })
}

// seeder gives each instruction of a method the seed of its random numbers. The UUIDs in a
// stored link depend on it, so its arithmetic must never change.
type seeder struct {
	method   string
	position int32
}

func (s *seeder) next(at classfile.Instruction, line int, catches, counts bool) (seed int32) {
	if catches {
		s.position += 4
	}
	if counts {
		s.position += 8
	}
	for _, unit := range utf16.Encode([]rune(s.method)) {
		seed = seed*31 + int32(unit)
	}
	seed = (seed*31+int32(line))*31 + s.position
	if s.position += int32(at.Size()); monitors[at.Opcode()].Name != "" {
		s.position += 4
	}
	return seed
}
