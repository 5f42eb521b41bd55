package java

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/student/java/classfile"
	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// uses returns the members that some classes call or read, and those that they may override.
func uses(classes []*classfile.Class) (refs []classfile.Ref) {
	for _, class := range classes {
		useStandIns(class)
		for i := range class.Pool {
			refs = append(refs, class.Pool.Ref(i))
		}
		for _, m := range class.Methods {
			for _, parent := range class.Parents() {
				refs = append(refs, classfile.Ref{Class: parent, Name: class.Ref(m).Name, Descriptor: class.Ref(m).Descriptor})
			}
		}
	}
	return refs
}

var objectType = regexp.MustCompile(`L[^;]+;`)

// reaches reports whether a use may be of a stand-in's member: by its own class, a subclass or an interface.
func (a allowList) reaches(use, member classfile.Ref) bool {
	switch {
	case use.Name != member.Name:
		return false
	case use.Class == member.Class, use.Name != "<init>" && a.implements(use.Class, member.Class):
		return use.Descriptor == member.Descriptor
	}
	// An interface has Object where a class has its type argument.
	return use.Name != "<init>" && a.implements(member.Class, use.Class) &&
		objectType.ReplaceAllString(use.Descriptor, "L") == objectType.ReplaceAllString(member.Descriptor, "L")
}

func TestEveryStandInMemberHasACaseOnTheRealLibrary(t *testing.T) {
	toolchain, err := Start(shop.Source)
	if IsMissing(err) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	testkit.Must(t, err)
	names, err := filepath.Glob(testkit.Path("e2e/spring/src/main/java/cases/*.java"))
	testkit.Must(t, err)
	var files []source.File
	for _, name := range names {
		text, err := os.ReadFile(name)
		testkit.Must(t, err)
		files = append(files, source.File{Name: filepath.Base(name), Text: string(text)})
	}
	trees, err := toolchain.Parse(t.Context(), files...)
	testkit.Must(t, err)
	// A group at a time, so that a busy machine answers within its limit.
	base := slices.IndexFunc(files, func(f source.File) bool { return f.Name == "Cases.java" })
	var cases []*classfile.Class
	for _, group := range slices.Delete(slices.Clone(trees), base, base+1) {
		classes, err := toolchain.javac(t.Context(), []*syntax.File{trees[base], group}, javacOptions)
		testkit.Must(t, err)
		cases = append(cases, classes...)
	}

	list, used, members := allowList{runtime: toolchain.classes}, uses(cases), 0
	for name, class := range toolchain.classes {
		if list.known(name) == nil || class.Access&classfile.Public == 0 || filepath.Dir(name) == "locklab" || strings.Contains(name, "$") {
			continue
		}
		for _, m := range slices.Concat(class.Fields, class.Methods) {
			member := class.Ref(m)
			if !isOffered(class, m) || m.Access&classfile.Synthetic != 0 || list.refusedIn(member.Descriptor) != "" ||
				class.Parents()[0] == "java/lang/Enum" && (member.Name == "values" || member.Name == "valueOf") {
				continue
			}
			// javac copies a constant's value, so only a case's text shows that it is used.
			isNamed := member.Descriptor == stringType && slices.ContainsFunc(files, func(f source.File) bool {
				return strings.Contains(f.Text, filepath.Base(name)+"."+member.Name)
			})
			if members++; !isNamed && !slices.ContainsFunc(used, func(use classfile.Ref) bool { return list.reaches(use, member) }) {
				t.Errorf("%s.%s%s has no case in e2e/spring", javaName(name), member.Name, member.Descriptor)
			}
		}
	}
	if t.Logf("%d members", members); members == 0 {
		t.Error("no stand-in was found")
	}
}
