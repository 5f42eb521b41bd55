package javashape

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
)

// guess is one answer to each thing that names can leave open.
type guess struct {
	// fixed is how many of the arguments whose names say nothing are the same for all, as a part of the key is.
	// The others differ between holders, as an id does.
	fixed    int
	inMillis bool // for a plain number, in place of seconds
	byHand   bool // the adapter makes an object itself, though the project has a @Bean method for it
}

func allGuesses() (all []guess) {
	for _, byHand := range []bool{false, true} {
		for fixed := range 4 {
			all = append(all, guess{fixed, false, byHand}, guess{fixed, true, byHand})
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

// in puts the value in the place of a pattern's last %s.
func (v value) in(pattern string) value {
	at := strings.LastIndex(pattern, "%s")
	return value{pattern[:at] + v.code + pattern[at+len("%s"):], v.ofHold}
}

type kind int

const (
	otherKind kind = iota
	textKind
	numberKind
	boolKind
	durationKind
	unitKind
)

func kindOf(typ *node) kind {
	return map[string]kind{
		"String": textKind, "Object": textKind, "CharSequence": textKind, "Serializable": textKind,
		"int": numberKind, "Integer": numberKind, "long": numberKind, "Long": numberKind,
		"boolean": boolKind, "Boolean": boolKind, "Duration": durationKind, "TimeUnit": unitKind,
	}[typ.Simple()]
}

var (
	person     = regexp.MustCompile(`\b(user|uid|buyer|customer|driver|member)`)
	identifies = regexp.MustCompile(`\b(id|no|code|sku)$`)
	connection = regexp.MustCompile(`^(redis )?(addr|address|host|ip|port|url|uri|password|passwd|pwd|auth|username|db|database)$`)
	channel    = regexp.MustCompile(`\b(top|topic|channel)\b`)
	switchesOn = regexp.MustCompile(`(?i)renew|refresh|watch_?dog|re_?entr`)
	switchOff  = regexp.MustCompile(`\b(no|not|non|without|disabled?|off)\b`)
)

func turnsOn(name string) bool {
	return switchesOn.MatchString(name) && !switchOff.MatchString(shape.Words(name))
}

func (a *adapter) namesKey(given []*node) bool {
	return slices.ContainsFunc(given, func(p *node) bool {
		return kindOf(p.The(syntax.Type)) == textKind && shape.TextRole(p.Name) == shape.Key && p.Annotated("Value") == nil
	})
}

func (a *adapter) arguments(given []*node) (all value) {
	hasUnit := slices.ContainsFunc(given, func(p *node) bool { return kindOf(p.The(syntax.Type)) == unitKind })
	// A person's id is the last that may be a part of the key.
	for _, ofPerson := range []bool{false, true} {
		for _, p := range given {
			if a.isUnnamed(p) && person.MatchString(shape.Words(p.Name)) == ofPerson && !slices.Contains(a.unnamed, p.Name) {
				a.unnamed = append(a.unnamed, p.Name)
			}
		}
	}
	var codes []string
	for _, p := range given {
		name := p.TypeName() + " " + p.Name
		if a.class(p.The(syntax.Type)) != nil {
			name = p.TypeName()
		}
		v, known := a.given[name]
		if !known || !a.releasing || a.isResult(p) && name == p.TypeName() {
			v = a.argument(p, hasUnit)
			a.given[name] = v
		}
		codes, all.ofHold = append(codes, v.code), all.ofHold || v.ofHold
	}
	all.code = strings.Join(codes, ", ")
	return all
}

func (a *adapter) isUnnamed(p *node) bool {
	words := shape.Words(p.Name)
	switch kindOf(p.The(syntax.Type)) {
	case textKind:
		return shape.TextRole(p.Name) == shape.Unknown && !connection.MatchString(words) && !channel.MatchString(words)
	case numberKind:
		return identifies.MatchString(words) && shape.TextRole(p.Name) != shape.ID
	default:
		return false
	}
}

// argument always returns something. Where nothing will do, it has noted a problem.
func (a *adapter) argument(p *node, hasUnit bool) value {
	typ := p.The(syntax.Type)
	switch class := a.class(typ); {
	case a.isResult(p):
		if a.take.TypeName() == "Optional" && typ.Simple() != "Optional" {
			return value{"got.get()", true}
		}
		return value{"got", true}
	case a.isClient(typ):
		return a.client(typ)
	case a.isDeadline(p):
		return a.deadline(typ)
	case a.how == byCallback && a.isCallback(p):
		return a.callback(p)
	case kindOf(typ) == textKind:
		return a.text(p)
	case kindOf(typ) == numberKind:
		return a.number(p, hasUnit)
	case kindOf(typ) == boolKind:
		return value{code: map[bool]string{true: "true", false: "false"}[turnsOn(p.Name)]}
	case kindOf(typ) == durationKind:
		return value{code: spanFor(p.Name)}
	case kindOf(typ) == unitKind:
		return value{code: a.imported("java.util.concurrent.TimeUnit") + ".SECONDS"}
	case a.isEntry() && p.Parent == a.take:
		return value{code: "null"} // what uses it is passed over
	case class != nil:
		if found := a.implementers(class); len(found) == 1 {
			made := a.object(found[0])
			if made.ofHold && p.Parent == a.take && strings.HasSuffix(made.code, ")") { // the release must get the same one
				return a.variableFor(p.Name+"Given", made.code)
			}
			return made
		}
	case slices.Contains([]string{"List", "Collection", "String[]"}, typ.Simple()) && shape.TextRole(p.Name) == shape.Key:
		if typ.Is(syntax.ArrayType) {
			return value{"new String[] {key}", true}
		}
		return value{a.imported("java.util.List") + ".of(key)", true}
	}
	a.refuse(p.Problem("shape.argument", "name", typ.Simple()+" "+p.Name))
	return value{code: "null"}
}

// isResult reports whether a release's parameter is for what the take returned.
func (a *adapter) isResult(p *node) bool {
	result := a.take.The(syntax.Type)
	if result.Simple() == "Optional" && result.Is(syntax.Generic) && p.TypeName() != "Optional" {
		result = result.Children[1]
	}
	switch kind := kindOf(result); {
	case !a.releasing || a.how != bySibling || kind == boolKind:
		return false
	case kind == otherKind:
		return p.TypeName() == result.Simple()
	default:
		role := shape.TextRole(p.Name)
		return kind == kindOf(p.The(syntax.Type)) && (role == shape.ID || role == shape.Unknown)
	}
}

// isDeadline reports whether a parameter is the time at which the lease ends. Such
// a take writes it as the key's value, and compares what it reads back with the clock.
func (a *adapter) isDeadline(p *node) bool {
	if a.how != bySibling || a.releasing {
		return a.hasDeadline && kindOf(p.The(syntax.Type)) != otherKind && shape.TextRole(p.Name) == shape.ID
	}
	calls := func(code *node, names ...string) bool {
		return code.Find(func(n *node) bool { return n.Calls(names...) }) != nil
	}
	isOnlyIt := func(code *node) bool {
		return code.Find(func(n *node) bool { return n.Declaration() == p }) != nil && !calls(code, "currentTimeMillis") &&
			code.Find(func(n *node) bool { return n.Declaration() != nil && n.Declaration() != p }) == nil
	}
	parses := a.take.Find(func(n *node) bool { return n.Calls("parseLong", "valueOf") && n.Receiver().Text() == "Long" }) != nil
	return parses && shape.TextRole(p.Name) != shape.Key && calls(a.take, "currentTimeMillis") && a.take.Find(func(n *node) bool {
		given := n.All(syntax.Argument)
		return takesInline(n) && len(given) > 1 && isOnlyIt(given[1])
	}) != nil
}

// deadline is a lease after the try, which body works out anew each time.
func (a *adapter) deadline(typ *node) value {
	if a.hasDeadline = true; kindOf(typ) == textKind {
		return value{"String.valueOf(deadline)", true}
	}
	return value{"deadline", true}
}

func (a *adapter) client(typ *node) value {
	class := clients[typ.Simple()]
	if isOfStrings(typ) && strings.HasSuffix(class, "RedisTemplate") {
		class = clients["StringRedisTemplate"]
	}
	bean := "bean(" + a.imported(class) + ".class)"
	if class == clients["Jedis"] { // which no two threads may share
		return a.variableFor("jedis", bean)
	}
	return value{code: bean}
}

// variableFor declares one that each acquisition has for itself.
func (a *adapter) variableFor(name, code string) value {
	if line := "var " + name + " = " + code + ";"; !slices.Contains(a.prepares, line) {
		a.prepares = append(a.prepares, line)
		// A release that wants an id which the take never had is likely not its pair.
		a.guessed = a.guessed || a.releasing && name != "jedis"
	}
	return value{name, true}
}

// isFixed guesses whether a parameter whose name says nothing is a part of the key.
func (a *adapter) isFixed(p *node) bool {
	a.guessed = true
	return slices.Index(a.unnamed, p.Name) < a.guess.fixed
}

func (a *adapter) text(p *node) value {
	words := shape.Words(p.Name)
	switch role := shape.TextRole(p.Name); {
	case connection.MatchString(words):
		return value{code: `"unused"`}
	case channel.MatchString(words):
		return value{code: `"released"`}
	case role == shape.Prefix:
		return value{code: `"lab:"`}
	case role == shape.Key, role == shape.Unknown && a.isFixed(p):
		return value{"key", true}
	}
	return a.variableFor("id", "newId()")
}

func spanFor(name string) string {
	return cmp.Or(map[shape.Role]string{shape.Pause: "retry", shape.Renewal: "renewEvery"}[shape.NumberRole(name)], "ttl")
}

func (a *adapter) number(p *node, hasUnit bool) value {
	isInt := strings.HasPrefix(strings.ToLower(p.TypeName()), "int")
	whole := func(digits string) string {
		if isInt {
			return digits
		}
		return digits + "L"
	}
	role := shape.NumberRole(p.Name)
	inMillis, known := shape.InMillis(p.Name)
	switch {
	case connection.MatchString(shape.Words(p.Name)):
		return value{code: whole("0")}
	case a.isUnnamed(p) && a.isFixed(p), role == shape.Unknown && shape.TextRole(p.Name) == shape.Key:
		return value{whole("1"), true}
	case a.isUnnamed(p), role == shape.Unknown && shape.TextRole(p.Name) == shape.ID:
		if number := a.variableFor("number", "newNumber()"); !isInt {
			return number.in("(long) %s")
		}
		return value{"number", true}
	case a.isEntry() && (role == shape.Unknown || role == shape.Attempts):
		return value{code: whole("1")}
	case role == shape.Attempts:
		return value{code: whole("2")}
	case role == shape.Pause && !inMillis && (known || hasUnit):
		return value{code: whole("1")}
	case role == shape.Pause:
		inMillis = true
	case !known && !hasUnit:
		inMillis, a.guessed = a.guess.inMillis, true
	}
	code := spanFor(p.Name) + map[bool]string{false: ".toSeconds()", true: ".toMillis()"}[inMillis]
	if isInt {
		code = "(int) " + code
	}
	return value{code: code}
}
