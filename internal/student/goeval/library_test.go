package goeval

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// comparablePackages leaves out the one that this module does not depend on.
func comparablePackages() []string {
	return slices.DeleteFunc(Packages(), func(importPath string) bool { return importPath == uuidPath })
}

// realPackages imports what the compiler made of the packages that the library stands in for.
func realPackages(t *testing.T) types.Importer {
	t.Helper()
	arguments := append([]string{"list", "-export", "-f", "{{.ImportPath}}={{.Export}}"}, comparablePackages()...)
	listed, err := exec.CommandContext(t.Context(), "go", arguments...).Output()
	testkit.Must(t, err)
	exports := map[string]string{}
	for line := range strings.Lines(string(listed)) {
		importPath, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[importPath] = file
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(importPath string) (io.ReadCloser, error) { return os.Open(exports[importPath]) })
}

var (
	// parameterName, and then respell, remove what two equal signatures may differ in.
	parameterName = regexp.MustCompile(`([(,] ?)\w+ `)
	respell       = strings.NewReplacer("interface{}", "any", "byte", "uint8", "rune", "int32", "host.", "proto.", "(", "", ")", "")
)

func spell(object types.Object) string {
	text := types.TypeString(object.Type(), (*types.Package).Name)
	switch object := object.(type) {
	case *types.Const:
		text += " = " + object.Val().ExactString()
	case *types.TypeName:
		if underlying := object.Type().Underlying(); !isStruct(underlying) && !types.IsInterface(underlying) {
			text += " " + types.TypeString(underlying, (*types.Package).Name)
		}
	}
	return respell.Replace(parameterName.ReplaceAllString(text, "$1"))
}

func isStruct(t types.Type) bool {
	_, ok := t.(*types.Struct)
	return ok
}

// onlyInV8 are the methods that go-redis has since dropped. Both releases import one package here.
var onlyInV8 = []string{"SetEX", "WithContext", "Context"}

// So a lock that runs here also compiles with the Go toolchain.
func TestTheLibraryDeclaresOnlyWhatTheRealPackagesHave(t *testing.T) {
	compiled := realPackages(t)
	compare := func(name string, ours, theirs types.Object) {
		if theirs == nil {
			t.Errorf("there is no real %s", name)
		} else if spell(ours) != spell(theirs) {
			t.Errorf("%s is %s, and the real one is %s", name, spell(ours), spell(theirs))
		}
	}
	for _, importPath := range comparablePackages() {
		genuine, err := compiled.Import(importPath)
		testkit.Must(t, err)
		scope := library().packages[importPath].types.Scope()
		for _, name := range scope.Names() {
			if !token.IsExported(name) {
				continue
			}
			ours, theirs := scope.Lookup(name), genuine.Scope().Lookup(name)
			compare(importPath+"."+name, ours, theirs)
			named, isNamed := ours.Type().(*types.Named)
			if _, isType := ours.(*types.TypeName); !isType || !isNamed || theirs == nil {
				continue
			}
			if named.TypeParams() == nil && types.Comparable(named) != types.Comparable(theirs.Type()) {
				t.Errorf("only one of %s.%s and the real one can be compared", importPath, name)
			}
			for _, member := range memberNames(named) {
				if token.IsExported(member) && !slices.Contains(onlyInV8, member) {
					ourMember, _, _ := types.LookupFieldOrMethod(named, true, nil, member)
					theirMember, _, _ := types.LookupFieldOrMethod(theirs.Type(), true, nil, member)
					compare(importPath+"."+name+"."+member, ourMember, theirMember)
				}
			}
		}
	}
}
