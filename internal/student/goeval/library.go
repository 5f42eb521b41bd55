package goeval

import (
	"cmp"
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// librarySource has each package that a student may import. It is the
// allow-list, together with the declarations generated from bindings.go. Contexts,
// errors and mutexes are evaluated like the student's own code, so that they are
// counted and are part of the state.
//
//go:embed _library/*.go
var librarySource embed.FS

// Packages lists what a student may import. Of those with one name, the one to prefer is first.
func Packages() []string {
	return []string{
		"bytes", "cmp", "context", "embed", "encoding/base64", "encoding/hex", "errors", "fmt", "io", "iter", "log", "maps",
		"math", "math/big", "crypto/rand", "math/rand", "math/rand/v2", "net", "os", "runtime", "slices", "sort", "strconv", "strings",
		"sync", "sync/atomic", "time", uuidPath, redisPath, stagesPath,
	}
}

// otherPackages may be imported too, since projects do. Nobody is advised to.
var otherPackages = []string{
	"github.com/go-redis/redis", "github.com/gomodule/redigo/redis", "github.com/pkg/errors", "github.com/rs/xid", "github.com/satori/go.uuid", labPath,
}

// aliases are the paths of other releases, which get the same package.
var aliases = map[string]string{
	"github.com/go-redis/redis/v7": "github.com/go-redis/redis", "github.com/go-redis/redis/v8": redisPath, "github.com/go-redis/redis/v9": redisPath,
	"github.com/garyburd/redigo/redis": "github.com/gomodule/redigo/redis",
}

// HasPackage reports whether a source may import a path from the library.
func HasPackage(importPath string) bool {
	return slices.Contains(Packages(), importPath) || slices.Contains(otherPackages, importPath) || aliases[importPath] != ""
}

// Offers reports whether one of Packages has a name.
func Offers(importPath, name string) bool {
	return library().packages[importPath].types.Scope().Lookup(name) != nil
}

// filesOf names the files in _library of the packages that do not have just one, named after them.
var filesOf = map[string][]string{
	"math/rand": {"mathrand"}, "math/rand/v2": {"mathrand2"}, "crypto/rand": {"cryptorand"},
	redisPath:                   {"redis", "redis_client", "redis_pipeline", "redis_pubsub"},
	"github.com/go-redis/redis": {"redis6"}, "github.com/gomodule/redigo/redis": {"redigo"},
	"github.com/pkg/errors": {"pkgerrors"}, "github.com/satori/go.uuid": {"satori"},
}

// checkedPackage is a package that has passed the type checker.
type checkedPackage struct {
	types *types.Package
	files []*ast.File
	info  *types.Info
}

// checkedLibrary is only read once it is built, and all programs share it.
type checkedLibrary struct {
	files    *token.FileSet
	packages map[string]*checkedPackage
	order    []*checkedPackage        // each after those that it imports
	real     map[string]reflect.Value // by the name that go/ssa gives its declaration
}

var library = sync.OnceValue(func() *checkedLibrary {
	lib := &checkedLibrary{files: token.NewFileSet(), packages: map[string]*checkedPackage{}, real: map[string]reflect.Value{}}
	for _, importPath := range slices.Concat(Packages(), otherPackages) {
		if _, err := lib.Import(importPath); err != nil {
			panic(err) // the library is embedded, and every test loads it
		}
	}
	return lib
})

func newInfo() *types.Info {
	return &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
	}
}

// checkerConfig makes int 64 bits wide on every machine, so that a link plays alike on all.
func checkerConfig(importer types.Importer) *types.Config {
	return &types.Config{Importer: importer, GoVersion: "go1.26", Sizes: types.SizesFor("gc", "amd64")}
}

// Import checks a package of the library the first time that it is asked for.
func (lib *checkedLibrary) Import(importPath string) (*types.Package, error) {
	if importPath == "unsafe" {
		return types.Unsafe, nil
	}
	if known := lib.packages[cmp.Or(aliases[importPath], importPath)]; known != nil {
		return known.types, nil
	}
	names := filesOf[importPath]
	if names == nil {
		names = []string{PackageName(importPath)}
	}
	p := &checkedPackage{info: newInfo()}
	for i, name := range names {
		source, err := librarySource.ReadFile("_library/" + name + ".go")
		if err != nil {
			return nil, err
		}
		if i == 0 {
			source = append(source, lib.declareReal(importPath)...)
		}
		file, err := parser.ParseFile(lib.files, name+".go", source, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		p.files = append(p.files, file)
	}
	var err error
	p.types, err = checkerConfig(lib).Check(importPath, lib.files, p.files, p.info)
	lib.packages[importPath], lib.order = p, append(lib.order, p)
	return p.types, err
}

// declareReal writes the declarations of a package's real functions and methods.
func (lib *checkedLibrary) declareReal(importPath string) string {
	var lines []string
	for name, fn := range realFunctions[importPath] {
		target := reflect.ValueOf(fn)
		lib.real[importPath+"."+name] = target
		lines = append(lines, "func "+name+signature(target.Type(), target.Type().NumIn() > 0 && target.Type().In(0) == threadType))
	}
	for receiver, names := range realMethods {
		switch {
		case receiver.PkgPath() == importPath:
			lines = append(lines, lib.declareMethods("", importPath, receiver.Name(), receiver, names)...)
		case receiver.Kind() == reflect.Pointer && importPath == redisPath:
			name := receiver.Elem().Name()
			// The name of its field keeps one kind of reply from being converted to another.
			lines = append(lines, fmt.Sprintf("type %s struct{ real%[1]s host.Handle; _ incomparable }", name))
			lines = append(lines, lib.declareMethods("*", importPath, name, receiver, names)...)
		}
	}
	if importPath == redisPath {
		lines = append(lines, lib.declareCommands()...)
	}
	slices.Sort(lines)
	return strings.NewReplacer(PackageName(importPath)+".", "", "interface {}", "any").Replace(strings.Join(lines, "\n"))
}

// declareMethods gives one of the library's types, or with a star a pointer to it, some methods of a real type.
func (lib *checkedLibrary) declareMethods(star, importPath, typeName string, genuine reflect.Type, names string) (lines []string) {
	for name := range strings.FieldsSeq(names) {
		method, _ := genuine.MethodByName(name)
		lib.real[fmt.Sprintf("(%s%s.%s).%s", star, importPath, typeName, name)] = method.Func
		lines = append(lines, fmt.Sprintf("func (%s%s) %s%s", star, typeName, name, signature(method.Type, true)))
	}
	return lines
}

func (lib *checkedLibrary) declareCommands() (lines []string) {
	for _, sender := range senders {
		lines = append(lines, lib.declareMethods("*", redisPath, sender.name, sender.real, sender.commands)...)
	}
	var methods []string
	for name := range strings.FieldsSeq(commands) {
		method, _ := reflect.TypeFor[redis.Cmdable]().MethodByName(name)
		methods = append(methods, name+signature(method.Type, false))
	}
	lines = append(lines, "type commands interface {"+strings.Join(methods, ";")+"}")
	for _, options := range optionTypes {
		var fields []string
		for f := range options.Fields() {
			fields = append(fields, f.Name+" "+f.Type.String())
		}
		lines = append(lines, "type "+options.Name()+" struct {"+strings.Join(fields, ";")+"}")
	}
	return lines
}

// signature writes a function's parameters and results, perhaps without its first parameter.
func signature(fn reflect.Type, skipFirst bool) string {
	in := slices.Collect(fn.Ins())
	if skipFirst {
		in = in[1:]
	}
	return strings.TrimPrefix(reflect.FuncOf(in, slices.Collect(fn.Outs()), fn.IsVariadic()).String(), "func")
}

// neededBy returns the packages that some others need, those included, in the order to initialise them.
func (lib *checkedLibrary) neededBy(roots ...*types.Package) []*checkedPackage {
	for i := 0; i < len(roots); i++ {
		for _, imported := range roots[i].Imports() {
			if !slices.Contains(roots, imported) {
				roots = append(roots, imported)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(lib.order), func(p *checkedPackage) bool { return !slices.Contains(roots, p.types) })
}
