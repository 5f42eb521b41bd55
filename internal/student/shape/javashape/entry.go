package javashape

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
)

var (
	speaksOfStock = regexp.MustCompile(`(?i)stock|inventory|库存`)
	aboutLocks    = regexp.MustCompile(`\b(r?lock|locks|locker|redis|redisson|jedis)\b`)
	setsIfAbsent  = regexp.MustCompile(`(?i)^(setnx|setIfAbsent|nx)$`)
)

func isAboutLocks(name string) bool { return aboutLocks.MatchString(shape.Words(name)) }

func takesInline(n *node) bool {
	return n.Is(syntax.Call) && setsIfAbsent.MatchString(n.The(syntax.Callee).Name) || n.Is(syntax.String) && strings.EqualFold(n.Name, "nx")
}

// takes reports whether a node may take a lock. A getLock that is told only a name makes one, and takes nothing.
func takes(n *node) bool {
	if !n.Is(syntax.Call) {
		return takesInline(n)
	}
	callee := n.The(syntax.Callee)
	rank, likely := shape.TakeRank(callee.Name)
	return takesInline(n) || isTake(callee) || likely && rank <= 3 && len(n.All(syntax.Argument)) > 1 && strings.HasSuffix(shape.Words(callee.Name), "lock")
}

// isAdvice reports whether a method is an aspect's, which Spring calls around the sale.
func isAdvice(method *node) bool { return method.Annotated("Around") != nil }

func releases(n *node) bool {
	if !n.Is(syntax.Call) {
		return false
	}
	rank, likely := shape.ReleaseRank(n.The(syntax.Callee).Name)
	return likely && rank <= 2 || n.Calls("eval", "execute")
}

// entries returns the ways in which a method may be a whole sale.
func (x *index) entries(class, method *node, wishes shape.Wishes) (pairs []pair) {
	rank := 0
	if wishes.Entry == "" {
		if rank = forEntry; method.Has("private") {
			rank += forHidden
		}
		_, isLockMethod := shape.TakeRank(method.Name)
		isGivenLock := first(parameters(method), func(p *node) bool { return p.TypeName() == "RLock" || p.TypeName() == "Lock" }) != nil
		if method.Parent != class || isGivenLock || method.Find(takes) == nil || method.Find(releases) == nil && !speaksOfStock.MatchString(method.Text()) ||
			isLockMethod && !isAdvice(method) && isAboutLocks(class.Name) && !speaksOfStock.MatchString(method.Text()) {
			return nil
		}
	} else if !shape.Picks(wishes.Entry, class.Name, method.Name) {
		return nil
	}
	if wishes.Stock != "" || class.Find(func(n *node) bool {
		return (n.Is(syntax.String) || n.Is(syntax.Member) && n.Name == strings.ToUpper(n.Name)) && speaksOfStock.MatchString(n.Name)
	}) != nil {
		pairs = append(pairs, pair{owner: class, take: method, how: aroundStock, rank: rank})
	}
	if wishes.Stock == "" {
		pairs = append(pairs, pair{owner: class, take: method, how: aroundCall, rank: rank})
	}
	return pairs
}

// slicer passes over the statements of a whole sale that are business: those that
// use the project's other beans, its entities, or anything that has come from those.
type slicer struct {
	*kept
	method *node
	// outside has the variables whose values come from business.
	outside []*node
	// business has the statements that call another bean, any of which may be what the lock guards.
	business []*node
	texts    map[*node]string // what stands in for each statement that is passed over
	locking  map[*node]bool   // whether a method of the class's uses the lock
	// constants has the code of each part of a name that one stands in for.
	constants []string
}

// sliceEntry also marks where the sale is, if there is no stock in Redis to show that.
func (k *kept) sliceEntry(method *node, marksSale bool) {
	k.entry = method
	k.dropSupertypes(method.Parent)
	s := &slicer{kept: k, method: method, texts: map[*node]string{}, locking: map[*node]bool{}}
	if modifiers := method.First(syntax.Modifiers); method.Has("private") {
		at := modifiers.Start + strings.LastIndex(modifiers.Text(), "private")
		k.editsOf(method).Splice(at, at+len("private"), "")
	}
	s.applyDefaults()
	for _, p := range parameters(method) {
		if kindOf(p.The(syntax.Type)) == otherKind && !k.isClient(p.The(syntax.Type)) {
			s.outside = append(s.outside, p)
			k.replace(p.The(syntax.Type), "Object")
		}
	}
	if s.isOutsideType(method.The(syntax.Type)) {
		k.replace(method.The(syntax.Type), "Object")
	}
	s.statement(method.The(syntax.Body))
	if marksSale {
		s.markSale()
	}
	for statement, text := range s.texts {
		if text == "" || statement.Is(syntax.Variable) {
			k.drop(statement, text)
		} else {
			k.replace(statement, "{ "+text+"}")
		}
	}
}

func (s *slicer) isOutsideType(typ *node) bool {
	return typ.Find(func(n *node) bool {
		if !n.Is(syntax.Identifier) || !isCapitalized(n.Name) || len(n.Name) == 1 || isAboutLocks(n.Name) {
			return false
		}
		return s.class(n) != nil || s.isForeign(n)
	}) != nil
}

// isReplaced reports whether a constant stands in for a node, or for what it is a part of.
func (s *slicer) isReplaced(n *node) bool {
	return s.replaced[n] != "" || n.Around(func(outer *node) bool { return s.replaced[outer] != "" }) != nil
}

// callsBean reports whether a node is a call into the rest of the project.
func (s *slicer) callsBean(n *node) bool {
	if !n.Is(syntax.Call) {
		return false
	}
	if n.Calls("proceed") && isAdvice(s.method) {
		return true
	}
	root := rootOf(n)
	if root.Is(syntax.Call) { // of the class's own
		own := first(s.methods(s.method.Parent), named(root.The(syntax.Callee).Name))
		return own == nil && n.File.Imported(root.The(syntax.Callee).Name) == "" ||
			own != nil && own.Find(s.usesLock) == nil && own.Find(s.isOutsideName) != nil
	}
	field := s.variable(root)
	return field.IsField() && s.isOutsideName(root)
}

func (s *slicer) isOutsideName(n *node) bool {
	if !n.Is(syntax.Identifier, syntax.Member) || n.Role == syntax.Callee {
		return false
	}
	if variable := s.variable(n); variable != nil {
		return slices.Contains(s.outside, variable) || !isLogger(variable) && s.isOutsideType(variable.The(syntax.Type))
	}
	// A constant of the project's is no business.
	isConstant := n.Parent.Is(syntax.Member) && n.Parent.Role != syntax.Callee && n.Parent.Name != "class" ||
		n.Is(syntax.Identifier) && n.Name == strings.ToUpper(n.Name)
	return n.Is(syntax.Identifier) && !isConstant && s.isOutsideType(n)
}

func (s *slicer) usesLock(n *node) bool {
	if !n.Is(syntax.Call) || s.isReplaced(n) {
		return false
	}
	root := rootOf(n)
	if root.Is(syntax.Call) { // of the class's own
		own := first(s.methods(s.method.Parent), named(root.The(syntax.Callee).Name))
		if _, asked := s.locking[own]; !asked {
			s.locking[own] = false // for as long as it is being read
			s.locking[own] = own.Find(s.usesLock) != nil
		}
		return s.locking[own]
	}
	variable := s.variable(root)
	if s.class(variable.The(syntax.Type)).Is("ANNOTATION_TYPE") {
		return false
	}
	return isAboutLocks(cmp.Or(variable.TypeName(), root.Name)) || isAboutLocks(root.Name) && kindOf(variable.The(syntax.Type)) == otherKind
}

func (s *slicer) isOutside(n *node) bool {
	return n.Find(func(part *node) bool { return (s.isOutsideName(part) || s.callsBean(part)) && !s.isReplaced(part) }) != nil
}

func isCompound(n *node) bool {
	return n.Is(syntax.Block, syntax.If, syntax.Try, syntax.Catch, "SYNCHRONIZED", "LABELED_STATEMENT") || strings.HasSuffix(string(n.Kind), "_LOOP")
}

func isStatement(n *node) bool {
	return isCompound(n) || n.Is(syntax.Statement, syntax.Return, syntax.Throw, "SWITCH") || n.Is(syntax.Variable) && n.Parent.Is(syntax.Block)
}

func (s *slicer) statement(n *node) {
	locks := n.Find(s.usesLock) != nil
	switch {
	case !s.isOutside(n):
	case isCompound(n) && (locks || n.Is(syntax.Block, syntax.Catch) ||
		first(n.Children, func(part *node) bool { return !isStatement(part) && s.isOutside(part) }) == nil):
		for _, part := range n.Children {
			if isStatement(part) {
				s.statement(part)
			} else if !n.Is(syntax.Catch) {
				s.lockPart(part)
			}
		}
	case locks:
		s.lockPart(n)
	case n.Is(syntax.Variable) && s.isOnlyInName(n):
		s.fixVariable(n)
	case n.Is(syntax.Variable) && kindOf(n.The(syntax.Type)) != otherKind && s.isNeededByLock(n):
		s.lockPart(n)
	default:
		s.passOverBusiness(n)
	}
}

// lockPart keeps code that the lock needs. That may call the project's helpers, but it cannot do without a bean or an entity.
func (s *slicer) lockPart(n *node) {
	for part := range n.Walk() {
		if s.isName(part) {
			s.fixName(part)
		}
	}
	if needed := n.Find(func(part *node) bool {
		return slices.Contains(s.outside, s.variable(part)) && !s.isReplaced(part)
	}); needed != nil {
		s.refuse(needed.Problem("java.entry-needs", "name", needed.Name))
	}
}

func (s *slicer) uses(variable *node) (uses []*node) {
	for n := range s.method.Walk() {
		if n.Declaration() == variable {
			uses = append(uses, n)
		}
	}
	return uses
}

// isNeededByLock reports whether a variable, or one that is made from it, is given to the lock.
func (s *slicer) isNeededByLock(variable *node) bool {
	return slices.ContainsFunc(s.uses(variable), func(use *node) bool {
		next := use.Around(func(n *node) bool { return n.Is(syntax.Variable) })
		return use.Around(s.usesLock) != nil || next != nil && next != variable && s.isNeededByLock(next)
	})
}

func (s *slicer) passOverBusiness(n *node) {
	for part := range n.Walk() {
		if part.Is(syntax.Assignment) {
			part = part.Children[0].Declaration()
		}
		if part.Is(syntax.Variable) {
			s.outside = append(s.outside, part)
		}
	}
	if n.Find(s.callsBean) != nil {
		s.business = append(s.business, n)
	}
	leave := cmp.Or(leaving(s.method.TypeName()), "return; ")
	switch last := n.Parent.Children[len(n.Parent.Children)-1]; {
	case n.Is(syntax.Throw):
		s.texts[n] = "throw new IllegalStateException(" + quote(n.Children[0].TypeName()) + "); "
	case n.Is(syntax.Return), n == last && endsInLeaving(n):
		s.texts[n] = leave
	default:
		s.texts[n] = ""
	}
}

func endsInLeaving(n *node) bool {
	switch {
	case n.Is(syntax.Block) && len(n.Children) > 0:
		return endsInLeaving(n.Children[len(n.Children)-1])
	case n.Is(syntax.If):
		return endsInLeaving(n.The(syntax.Then)) && endsInLeaving(n.The(syntax.Else))
	}
	return n.Is(syntax.Return, syntax.Throw)
}

const holdCall = "locklab.Adapter.hold(); /* the sale */ "

// markSale puts the sale at the first call of another bean that comes once the take has been answered
// with a yes. With no such call it ends the try whose finally releases.
func (s *slicer) markSale() {
	take := s.method.Find(func(n *node) bool { return takes(n) || n.Calls("execute", "eval") })
	var release *node
	for n := range s.method.Walk() {
		if releases(n) && s.usesLock(n) && n != take {
			release = n
		}
	}
	if take == nil {
		s.refuse(s.method.Problem("java.entry-guards-nothing", "name", s.method.Name))
		return
	}
	if isAdvice(s.method) {
		s.markProceeds(take)
		return
	}
	guarded := slices.DeleteFunc(slices.Clone(s.business), func(n *node) bool {
		return n.Start < take.Start || release != nil && n.Start > release.Start || s.isForNo(n, take)
	})
	test := s.method.Find(func(n *node) bool { return n.Is(syntax.If) && s.testsTake(n.The(syntax.Test), take) })
	if sale := cmp.Or(first(guarded, func(n *node) bool { return test == nil || n.Start > test.Start }), append(guarded, nil)[0]); sale != nil {
		s.texts[sale] = holdCall + s.texts[sale]
		return
	}
	var block *node
	if release != nil {
		block = release.Around(func(n *node) bool { return n.Role == syntax.Finally })
	}
	if block == nil {
		s.refuse(s.method.Problem("java.entry-guards-nothing", "name", s.method.Name))
		return
	}
	if block = block.Parent.The(syntax.Body); test != nil && test.Within(block) && !isNegative(test.The(syntax.Test)) {
		block = test.The(syntax.Then)
	}
	switch last := append([]*node{nil}, block.Children...)[len(block.Children)]; {
	case !block.Is(syntax.Block), last.Is(syntax.If) && endsInLeaving(last):
		s.refuse(s.method.Problem("java.entry-guards-nothing", "name", s.method.Name))
	case endsInLeaving(last):
		s.editsOf(block).Insert(last.Start, holdCall)
	default:
		s.editsOf(block).Insert(block.End-len("}"), holdCall)
	}
}

// markProceeds puts the sale wherever an aspect lets its method run after the take, with the lock or without.
func (s *slicer) markProceeds(take *node) {
	sales := slices.DeleteFunc(slices.Clone(s.business), func(n *node) bool {
		// A test that is passed over may be all that keeps a refused caller from the method.
		return n.Start < take.Start || n.Find(func(call *node) bool { return call.Calls("proceed") }) == nil || isCompound(n) && s.isForNo(n, take)
	})
	if len(sales) == 0 {
		s.refuse(s.method.Problem("java.entry-guards-nothing", "name", s.method.Name))
	}
	for _, sale := range sales {
		s.texts[sale] = holdCall + s.texts[sale]
	}
}

func (s *slicer) testsTake(test, take *node) bool {
	answer := take.Around(func(n *node) bool { return n.Is(syntax.Variable, syntax.Assignment) })
	if answer.Is(syntax.Assignment) {
		answer = answer.Children[0].Declaration()
	}
	return test.Find(func(n *node) bool { return n == take || answer != nil && n.Declaration() == answer }) != nil
}

// isNegative reports whether a test of a take's answer is true for a no.
func isNegative(test *node) bool {
	negative := false
	for n := range test.Walk() {
		isNo := func(side *node) bool { return slices.Contains([]string{"false", "null", "0", "FALSE"}, side.Name) }
		switch {
		case n.Is(syntax.Not), n.Calls("isFalse"), n.Calls("equals") && isNo(cmp.Or(n.Receiver(), n)):
			negative = !negative
		case n.Is("CONDITIONAL_AND", "CONDITIONAL_OR"): // the first half only guards against null
			return negative != isNegative(n.Children[1])
		case n.Is("EQUAL_TO", "NOT_EQUAL_TO"):
			return negative != (n.Is("EQUAL_TO") == slices.ContainsFunc(n.Children, isNo))
		}
	}
	return negative
}

// isForNo reports whether a statement runs only if the lock was refused, or something was thrown.
func (s *slicer) isForNo(n, take *node) bool {
	for ; n != s.method; n = n.Parent {
		if test := n.Parent.The(syntax.Test); n.Is(syntax.Catch) || n.Role == syntax.Finally ||
			test != nil && s.testsTake(test, take) && isNegative(test) == (n.Role == syntax.Then) {
			return true
		}
	}
	return false
}
