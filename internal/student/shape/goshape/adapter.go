package goshape

import (
	"cmp"
	_ "embed"
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

//go:embed adapter.go.tmpl
var adapterText string

var adapterTemplate = template.Must(template.New("adapter").Parse(adapterText))

// adapter writes the file that calls a pair, under one guess.
type adapter struct {
	pair
	guess guess
	stock string

	imported              map[string]string // the name that it gives each import path
	declared              []string
	ids, unnamedSeen      []string
	shared, ofHold, try   []string // statements
	making                []*decl
	objects               int
	results               []variable // of the take, by the adapter's names for them
	releasing             bool       // the take has been written
	sharesObject          bool       // among the threads of a service, unless it is made with a key or an id
	guessed, reentrant    bool
	text                  string
	takeLine, releaseLine string
	err                   error
}

func newAdapter(p pair, g guess, stock string) *adapter {
	return &adapter{
		pair: p, guess: g, stock: stock,
		imported: map[string]string{"context": "context", "sync": "sync", stagesPath: "stages"},
		declared: strings.Fields("ctx env err id number service held release call lab uuid rand context sync stages"),
	}
}

// write sets text, and returns all that it leads to.
func (a *adapter) write() (*kept, error) {
	a.writeCalls()
	for {
		k, err := a.render()
		if err != nil {
			return nil, err
		}
		unset := k.unsetVariables()
		unset = slices.DeleteFunc(unset, func(v *decl) bool { return !a.set(v, k) })
		if speaks := k.speaksOfReentry() && a.how != byEntry; len(unset) > 0 || speaks && !a.reentrant {
			a.reentrant = a.reentrant || speaks
			continue
		}
		return k, a.err
	}
}

func (a *adapter) render() (*kept, error) {
	if a.err != nil {
		return nil, a.err
	}
	ofHold := a.ofHold
	for _, id := range a.ids {
		from := map[string][2]string{"id": {"github.com/google/uuid", "NewString"}, "number": {"math/rand", "Int31"}}[id]
		ofHold = slices.Insert(slices.Clone(ofHold), 0, fmt.Sprintf("%s := %s.%s()", id, a.imports(from[0]), from[1]))
	}
	code := strings.Join(slices.Concat(a.shared, ofHold, a.try), "\n")
	var imports []string
	for _, importPath := range slices.Sorted(maps.Keys(a.imported)) {
		switch name := a.imported[importPath]; {
		case !strings.Contains(code+adapterText, name+"."): // it was for an option that was not given
		case name == goeval.PackageName(importPath) && goeval.HasPackage(importPath):
			imports = append(imports, strconv.Quote(importPath))
		default:
			imports = append(imports, name+" "+strconv.Quote(importPath))
		}
	}
	var text strings.Builder
	_ = adapterTemplate.Execute(&text, map[string]any{ // it is fixed, and writes to memory
		"Package": a.take.file.pkg.name, "Imports": imports, "Shared": a.shared, "OfHold": ofHold, "Try": a.try,
		"Reentrant": a.reentrant, "Nodes": strings.Contains(code, "labNodes["),
	})
	name := source.GoAdapter
	if a.how == byEntry {
		name = source.GoEntry
	}
	formatted, err := format.Source([]byte(text.String()))
	if a.text = string(formatted); err != nil {
		return nil, a.take.file.problem(a.take.node, "shape.cannot-call", "name", a.take.fullName())
	}
	f, err := a.take.file.pkg.parse(name, a.text)
	if err != nil {
		return nil, err
	}
	f.pkg = a.take.file.pkg
	return keep(f), nil
}

func (a *adapter) writeCalls() {
	fn := a.take.signature()
	callee := value{code: fn.name}
	if owner := a.take.file.pkg.named[a.take.owner]; owner != nil && owner.group != nil && owner.group.Tok == token.TYPE {
		// An object that is told the key at each call is meant to be shared. Of any other that is not known.
		toldKey := slices.ContainsFunc(fn.params, func(p variable) bool { return p.kind() == textKind && shape.TextRole(p.name) == shape.Key })
		a.sharesObject = toldKey || a.how == byEntry
		object, _, ok := a.make(owner, !a.sharesObject)
		if callee = object.in("%s." + fn.name); !ok {
			a.refuse(variable{typ: typ{a.take.file, a.take.function().Recv.List[0].Type}})
		}
	}
	call := a.call(callee, fn).code
	a.takeLine, a.releasing = strings.Join(append(a.lines(), call), "; "), true
	if a.how == byCallback || a.how == byEntry {
		a.writePaused(call)
		return
	}
	no, held := a.readResults(fn)
	switch a.how {
	case byFunction:
		callee.code = a.results[a.from].name
	case byHandle:
		callee.code = a.results[a.from].name + "." + a.release.name
	default:
		callee.code = strings.TrimSuffix(callee.code, fn.name) + a.release.name
	}
	a.releaseLine = a.call(callee, a.release).code
	var names []string
	for _, result := range a.results {
		if names = append(names, result.name); !mentionsName(strings.Join(no, " ")+" "+held+" "+a.releaseLine, result.name) {
			names[len(names)-1] = "_"
		}
	}
	if slices.ContainsFunc(names, func(name string) bool { return name != "_" }) {
		a.takeLine = strings.TrimSuffix(a.takeLine, call) + strings.Join(names, ", ") + " := " + call
		call = strings.Join(names, ", ") + " := " + call
	}
	if a.try = []string{call}; len(no) > 0 {
		a.try = append(a.try, "if "+strings.Join(no, " || ")+" {\nreturn nil, nil\n}")
	}
	a.try = append(a.try, "return "+held+", func() error {\n"+returningError(a.releaseLine, a.release.results)+"\n}")
}

func mentionsName(code, name string) bool {
	return regexp.MustCompile(`(^|[^\w.])` + regexp.QuoteMeta(name) + `\b`).MatchString(code)
}

// lines has the statements that make objects, without their checks for errors.
func (a *adapter) lines() []string {
	return slices.DeleteFunc(slices.Concat(a.shared, a.ofHold), func(statement string) bool { return statement == checkError })
}

func (a *adapter) writePaused(call string) {
	a.imports("locklab/lab")
	if a.how == byEntry {
		call = "lab.UseStock(" + strconv.Quote(a.stock) + ")\n" + call
	}
	a.try = []string{
		"held = ctx", "call := lab.Begin(func() {\n" + call + "\n})", "if call == nil {\nreturn nil, nil\n}",
		"return held, func() error {\ncall.Finish()\nreturn nil\n}",
	}
}

func returningError(call string, results []variable) string {
	switch last := len(results) - 1; {
	case last < 0 || results[last].kind() != errorKind:
		return call + "\nreturn nil"
	case last == 0:
		return "return " + call
	default:
		return strings.Repeat("_, ", last) + "err := " + call + "\nreturn err"
	}
}

var meansYes = regexp.MustCompile(`^(is )?(ok|acquired|success|successful|succeeded|locked|obtained|granted)$`)

// readResults names what the take returns. It gives the conditions that each mean no, and the context of the hold.
func (a *adapter) readResults(fn signature) (no []string, held string) {
	held = "ctx"
	saysSo := slices.ContainsFunc(fn.results, func(r variable) bool { return r.kind() == boolKind })
	for i, result := range fn.results {
		name := a.fresh(cmp.Or(map[kind]string{boolKind: "ok", textKind: "token", integerKind: "token", funcKind: "unlock", contextKind: "given"}[result.kind()], "handle"))
		_, foreignName := result.foreign()
		switch kind := result.kind(); {
		case kind == errorKind:
			name = "err"
			no = slices.Insert(no, 0, "err != nil")
		case kind == boolKind && !slices.ContainsFunc(fn.results[:i], func(r variable) bool { return r.kind() == boolKind }):
			no = append(no, "!"+name)
		case kind == contextKind:
			held = name
		case saysSo, kind == durationKind, foreignName == "Time", isChannel(result.typ):
		case kind == textKind && result.own() == nil:
			no = append(no, name+` == ""`)
		case kind == integerKind && result.own() == nil:
			no, a.guessed = append(no, name+" <= 0"), true
		case foreignName == "BoolCmd":
			no = append(no, "!"+name+".Val()")
		case kind == funcKind, kind == structKind, kind == interfaceKind:
			no = append(no, a.handleSaysNo(name, result.typ)...)
		default:
			a.err = cmp.Or(a.err, result.file.problem(result.expr, "shape.result", "name", fn.name, "type", result.String()))
		}
		a.results = append(a.results, variable{name, result.typ})
	}
	return no, held
}

func isChannel(t typ) bool {
	_, is := t.under().expr.(*ast.ChanType)
	return is
}

func (a *adapter) handleSaysNo(name string, t typ) (no []string) {
	if t.isPointer() || t.kind() != structKind {
		no = append(no, name+" == nil")
	}
	for _, field := range t.fields() {
		if field.kind() == boolKind && meansYes.MatchString(shape.Words(field.name)) && (ast.IsExported(field.name) || field.file.pkg == a.take.file.pkg) {
			no = append(no, "!"+name+"."+field.name)
		}
	}
	return no
}

// resultFor returns the result of the take that a parameter of the release is for, or "".
func (a *adapter) resultFor(param variable) string {
	for _, result := range a.results {
		switch kind := result.kind(); {
		case result.own() != nil && result.own() == param.own() && result.isPointer() == param.isPointer():
			return result.name
		case kind == textKind && (param.kind() == textKind || param.kind() == anyKind), kind == integerKind && result.String() == param.String():
			isNew := !slices.Contains(a.unnamedSeen, param.name) && shape.TextRole(param.name) == shape.Unknown && shape.NumberRole(param.name) == shape.Unknown
			if a.guessed = a.guessed || isNew; isNew || shape.TextRole(param.name) == shape.ID {
				return result.name
			}
		case kind == structKind && param.kind() == textKind && shape.TextRole(param.name) == shape.ID:
			for _, field := range result.fields() {
				if field.kind() == textKind && shape.TextRole(field.name) == shape.ID {
					return result.name + "." + field.name
				}
			}
		}
	}
	return ""
}

const checkError = "if err != nil {\nreturn nil, err\n}"

// declare puts an object into a variable, once for the service or once for each acquisition.
func (a *adapter) declare(d *decl, made value, mayFail bool) value {
	words := strings.Fields(shape.Words(d.name))
	name := a.fresh(append([]string{"object"}, words...)[len(words)])
	statements := []string{name + " := " + made.code}
	if mayFail {
		statements = []string{name + ", err := " + made.code, checkError}
	}
	if made.ofHold {
		a.ofHold = append(a.ofHold, statements...)
	} else {
		a.shared = append(a.shared, statements...)
	}
	return value{name, made.ofHold}
}

// fresh returns a name that hides nothing.
func (a *adapter) fresh(wanted string) string {
	name := wanted
	for i := 2; slices.Contains(a.declared, name) || a.take.file.pkg.named[name] != nil || !token.IsIdentifier(name) || types.Universe.Lookup(name) != nil; i++ {
		if name = wanted + strconv.Itoa(i); !token.IsIdentifier(name) {
			name = "object" + strconv.Itoa(i)
		}
	}
	a.declared = append(a.declared, name)
	return name
}

// imports returns the adapter's name for a package.
func (a *adapter) imports(importPath string) string {
	if a.imported[importPath] == "" {
		name := goeval.PackageName(importPath)
		if !slices.Contains([]string{"locklab/lab", "github.com/google/uuid", "math/rand"}, importPath) || a.take.file.pkg.named[name] != nil {
			name = a.fresh(name)
		}
		a.imported[importPath] = name
	}
	return a.imported[importPath]
}

func (a *adapter) canName(d *decl) bool {
	return d.file.pkg == a.take.file.pkg || ast.IsExported(d.name)
}

func (a *adapter) name(d *decl) string {
	if d.file.pkg == a.take.file.pkg || d.owner != "" {
		return d.name
	}
	return a.imports(d.file.pkg.importPath) + "." + d.name
}

// spell writes a type as the adapter must.
func (a *adapter) spell(t typ) string {
	var edits []edit
	ast.Inspect(t.expr, func(node ast.Node) bool {
		expr, _ := node.(ast.Expr)
		if expr == nil || t.of(expr).isPointer() {
			return true
		}
		if d := t.of(expr).own(); d != nil {
			edits = append(edits, replacing(node, a.name(d)))
		} else if importPath, name := t.of(expr).foreign(); importPath != "" {
			edits = append(edits, replacing(node, a.imports(importPath)+"."+name))
		} else {
			return true
		}
		return false
	})
	return t.file.edited(t.expr.Pos(), t.expr.End(), edits)
}

// set gives a value to a package variable that the project sets when it starts. It reports whether it added a statement.
func (a *adapter) set(d *decl, k *kept) bool {
	v := variable{d.name, typ{d.file, d.node.(*ast.ValueSpec).Type}}
	if !a.canName(d) && v.isClient() {
		k.setInPackage(d, v.typ)
		return false
	}
	var given value
	ok := a.canName(d) && len(namesIn(d.node)) == 1
	if ok && !v.isClient() {
		a.guessed = true
	}
	if ok && (v.kind() == structKind || v.kind() == interfaceKind) && !v.isClient() {
		given = a.object(v)
	} else if ok {
		given, ok = a.known(v)
	}
	if !ok || a.err != nil || mentionsName(given.code, "id") || mentionsName(given.code, "number") {
		a.err = d.file.problem(d.node, "shape.unset", "name", d.name)
		return false
	}
	a.shared = slices.Insert(a.shared, a.afterObjectsOf(given), a.name(d)+" = "+given.code)
	return true
}

// afterObjectsOf returns the first place among the shared statements at which a value can be used.
func (a *adapter) afterObjectsOf(v value) (at int) {
	for i, statement := range a.shared {
		name, _, _ := strings.Cut(strings.Replace(statement, ",", " ", 1), " ")
		if strings.Contains(statement, " := ") && mentionsName(v.code, name) || statement == checkError && at == i {
			at = i + 1
		}
	}
	return at
}
