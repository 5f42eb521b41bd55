package goshape

import (
	"cmp"
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/shape"
)

// guess is one answer to each thing that names can leave open.
type guess struct {
	// fixed is how many of the arguments whose names say nothing are the same for all, as a part of the key is.
	// The others differ between holders, as an id does.
	fixed    int
	inMillis bool // for a plain number, in place of seconds
	// literals makes a wrapper of a client without its constructor, which may well do more than can be run.
	literals bool
}

func allGuesses() (all []guess) {
	for _, literals := range []bool{false, true} {
		for _, inMillis := range []bool{false, true} {
			for fixed := range 4 {
				all = append(all, guess{fixed, inMillis, literals})
			}
		}
	}
	return all
}

// value is an expression of the adapter's.
type value struct {
	code string
	// ofHold is set if it has the key or an id in it, so that each acquisition needs its own.
	ofHold bool
}

func (v value) in(format string) value { return value{fmt.Sprintf(format, v.code), v.ofHold} }

func list(values []value) (all value) {
	var codes []string
	for _, v := range values {
		codes, all.ofHold = append(codes, v.code), all.ofHold || v.ofHold
	}
	all.code = strings.Join(codes, ", ")
	return all
}

// call returns a call, with an argument for each parameter.
func (a *adapter) call(callee value, fn signature) value {
	var arguments []value
	for _, param := range fn.params {
		if rest, variadic := param.expr.(*ast.Ellipsis); variadic {
			arguments = append(arguments, a.options(variable{param.name, param.of(rest.Elt)})...)
		} else {
			arguments = append(arguments, a.argument(param))
		}
	}
	all := list(arguments)
	return value{callee.code + "(" + all.code + ")", callee.ofHold || all.ofHold}
}

// argument always returns something. Where nothing will do, it has noted a.err.
func (a *adapter) argument(v variable) value {
	if result := a.resultFor(v); result != "" {
		return value{result, true}
	}
	if known, ok := a.known(v); ok {
		return known
	}
	switch kind := v.kind(); {
	case kind == funcKind && a.how == byCallback && isCallback(v):
		return a.callback(v)
	case kind == textKind, kind == anyKind:
		return a.converted(v, a.unnamed(v.name, "id", `"1"`))
	case kind == integerKind && person.MatchString(shape.Words(v.name)):
		return a.converted(v, a.unnamed(v.name, "number", "1"))
	case kind == durationKind:
		return a.converted(v, value{code: "env.TTL"})
	case kind == boolKind:
		return value{code: "false"}
	case isLogger(v.name) && (kind != structKind || v.isPointer()):
		return value{code: "nil"} // the lines that use it are passed over
	case kind == structKind, kind == interfaceKind:
		return a.object(v)
	}
	a.guessed = true
	switch importPath, _ := v.foreign(); {
	case v.kind() == integerKind, v.kind() == floatKind:
		return value{code: "1"}
	case importPath != "" && !v.isPointer() && goeval.HasPackage(importPath):
		a.refuse(v)
	}
	return value{code: "nil"}
}

var (
	person     = regexp.MustCompile(`\b(user|uid|buyer|customer|driver)`)
	ofService  = regexp.MustCompile(`\b(node|instance|process) id`)
	connection = regexp.MustCompile(`^(redis )?(addr|address|addrs|host|port|url|uri|dsn|password|passwd|pwd|pass|username|network|db|database)$`)
	switchesOn = regexp.MustCompile(`(?i)renew|refresh|watch_?dog|re_?entr`)
	switchOff  = regexp.MustCompile(`\b(no|not|non|without|disabled?|off)\b`)
)

func turnsOn(name string) bool {
	return switchesOn.MatchString(name) && !switchOff.MatchString(shape.Words(name))
}

// known returns what a variable should be, if its type or its name says.
func (a *adapter) known(v variable) (_ value, ok bool) {
	if client := a.client(v.typ); client != "" {
		return value{code: client}, true
	}
	kind, isConnection := v.kind(), connection.MatchString(shape.Words(v.name))
	isNumber := kind == durationKind || kind == integerKind || kind == floatKind
	switch role := shape.TextRole(v.name); {
	case kind == contextKind:
		return value{code: "ctx"}, true
	case kind == boolKind:
		return value{code: "true"}, turnsOn(v.name)
	case isConnection && kind == textKind:
		return value{code: `"unused"`}, true
	case isConnection && v.String() == "[]string":
		return value{code: `[]string{"unused"}`}, true
	case isConnection && isNumber:
		return value{code: "0"}, true
	case isNumber && shape.NumberRole(v.name) != shape.Unknown:
		return a.number(v), true
	case kind == integerKind && role == shape.ID:
		return a.converted(v, a.unique("number")), true
	case kind != textKind && kind != anyKind:
	case role == shape.Key:
		return a.converted(v, value{"env.Key", true}), true
	case role == shape.ID && a.sharesObject && len(a.making) > 0 && ofService.MatchString(shape.Words(v.name)):
		if statement := "service := " + a.imports("github.com/google/uuid") + ".NewString()"; !slices.Contains(a.shared, statement) {
			a.shared = append(a.shared, statement)
		}
		return a.converted(v, value{code: "service"}), true
	case role == shape.ID:
		return a.converted(v, a.unique("id")), true
	case role == shape.Prefix:
		return value{code: `"lab:"`}, true
	}
	return value{}, false
}

// unique returns id or number, which no other acquisition has.
func (a *adapter) unique(name string) value {
	if !slices.Contains(a.ids, name) {
		a.ids = append(a.ids, name)
		// A release that wants an id which the take never had is likely not its pair.
		a.guessed = a.guessed || a.releasing
	}
	return value{name, true}
}

// unnamed is for an argument that may be an id, or a part of the key.
func (a *adapter) unnamed(name, unique, fixed string) value {
	a.guessed = true
	if !slices.Contains(a.unnamedSeen, name) {
		a.unnamedSeen = append(a.unnamedSeen, name)
	}
	if slices.Index(a.unnamedSeen, name) < a.guess.fixed {
		return value{fixed, true}
	}
	return a.unique(unique)
}

func (a *adapter) converted(v variable, given value) value {
	if v.own() == nil && (v.kind() != integerKind || given.code == "1") || v.kind() == anyKind {
		return given
	}
	return given.in(a.spell(v.typ) + "(%s)")
}

func (a *adapter) number(v variable) value {
	role := shape.NumberRole(v.name)
	span := value{code: cmp.Or(map[shape.Role]string{shape.Pause: "env.Retry", shape.Renewal: "env.RenewEvery"}[role], "env.TTL")}
	inMillis, known := shape.InMillis(v.name)
	switch {
	case role == shape.Attempts:
		return value{code: "2"}
	case v.kind() == durationKind:
		if unit := a.multipliedBy(v.name); unit != "" {
			span, a.guessed = span.in("%s / "+a.imports("time")+"."+unit), true
		}
		return a.converted(v, span)
	case role == shape.Pause && known && !inMillis:
		return value{code: "1"}
	case role == shape.Pause:
		inMillis = true
	case !known:
		inMillis, a.guessed = a.guess.inMillis, true
	}
	if inMillis {
		return span.in(a.spell(v.typ) + "(%s.Milliseconds())")
	}
	return span.in(a.spell(v.typ) + "(%s.Seconds())")
}

// multipliedBy returns the unit of a time.Duration that the lock's file uses as a plain number, or "".
func (a *adapter) multipliedBy(name string) string {
	name = regexp.QuoteMeta(name)
	product := regexp.MustCompile(`\b(?i:` + name + `) *\* *time\.(Second|Millisecond)|time\.(Second|Millisecond) *\* *(?:\w+\.)?(?i:` + name + `)\b`)
	if match := product.FindStringSubmatch(a.take.file.text); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// client returns the run's Redis as a type, or "" if the type is no client.
func (a *adapter) client(t typ) string {
	if slice, ok := t.expr.(*ast.ArrayType); ok && slice.Len == nil && a.client(t.of(slice.Elt)) == "env.Redis" {
		return "labNodes[" + a.spell(t.of(slice.Elt)) + "](env)"
	}
	if importPath, name := t.foreign(); isRedis(importPath) && goeval.HasPackage(importPath) && strings.HasSuffix(name, "Options") {
		return strings.Replace(a.spell(t), "*", "&", 1) + "{}"
	}
	importPath, name := t.client()
	switch {
	case importPath == "":
		return ""
	case !goeval.HasPackage(importPath):
		return "nil" // which is refused where the lock uses it
	case name != "ClusterClient" && (strings.HasSuffix(importPath, "/v8") || strings.HasSuffix(importPath, "/v9")):
		return "env.Redis"
	}
	return newClient(a.imports(importPath), importPath, name)
}

// newClient makes one without the env. It is the run's Redis all the same.
func newClient(qualifier, importPath, name string) string {
	switch {
	case name == "Pool":
		return "&" + qualifier + ".Pool{}"
	case strings.Contains(importPath, "redigo"):
		return "new(" + qualifier + ".Pool).Get()"
	case name == "ClusterClient":
		return qualifier + ".NewClusterClient(nil)"
	}
	return qualifier + ".NewClient(nil)"
}

// options gives the client and the key, and turns on renewal and re-entry, so that those are judged too. All else keeps its default.
func (a *adapter) options(rest variable) (given []value) {
	option := rest.own()
	if option == nil {
		if rest.isClient() || rest.kind() == textKind && shape.TextRole(rest.name) == shape.Key {
			return []value{a.argument(rest)}
		}
		return nil
	}
	for _, d := range option.file.pkg.functions("") {
		fn := d.signature()
		if len(fn.results) != 1 || fn.results[0].own() != option || len(fn.params) > 1 || !a.canName(d) {
			continue
		}
		param := append(fn.params, variable{})[0]
		switch name := a.name(d); {
		case param.expr == nil && turnsOn(d.name):
			given = append(given, value{code: name + "()"})
		case param.expr == nil:
		case param.kind() == boolKind && turnsOn(d.name):
			given = append(given, value{code: name + "(true)"})
		case param.isClient():
			given = append(given, a.call(value{code: name}, fn))
		case param.kind() == textKind && slices.Contains([]string{"with key", "with lock key", "key"}, shape.Words(d.name)):
			given = append(given, value{name + "(env.Key)", true})
		}
	}
	return given
}

// callback is the sale's place in a lock that takes one. If it is given a context, the hold ends with that.
func (a *adapter) callback(v variable) value {
	fn, body := v.signature(""), "lab.Pause()"
	var params, results []string
	for _, param := range fn.params {
		if param.kind() == contextKind && !strings.Contains(body, "held") {
			params, body = append(params, "given "+a.spell(param.typ)), "held = given; "+body
		} else {
			params = append(params, "_ "+a.spell(param.typ))
		}
	}
	for _, result := range fn.results {
		results = append(results, "_ "+a.spell(result.typ))
	}
	if len(results) == 0 {
		return value{code: fmt.Sprintf("func(%s) { %s }", strings.Join(params, ", "), body)}
	}
	return value{code: fmt.Sprintf("func(%s) (%s) { %s; return }", strings.Join(params, ", "), strings.Join(results, ", "), body)}
}

func (a *adapter) refuse(v variable) {
	a.err = cmp.Or(a.err, v.file.problem(v.expr, "shape.argument", "name", strings.TrimSpace(v.name+" "+v.String())))
}
