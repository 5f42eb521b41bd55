// Package javashape finds the ways to call a lock in a Java project. It goes by the syntax that
// javac has parsed, and runs nothing. docs/check-your-lock.md has the rules that it follows.
package javashape

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// What is added to a rank. A name's own rank is below ten.
const (
	forDeed     = 9 // of a release that only its code shows to be one
	perTakeRank = 10
	forCallback = 45 // after any pair whose names are plain
	forMaker    = 90
	forHidden   = 100
	forEntry    = 1000
)

// mostPairs bounds the work on a large project, in which many a method has "lock" in its name.
const mostPairs = 40

var mayLock = regexp.MustCompile(`(?i)lock|setnx|setIfAbsent|"nx"`)

// pair is a method that may take a lock, and what may release it.
type pair struct {
	owner, take *node
	how         releasing
	// release is unset unless it is a method of the project's. releaseName is set for a library's too.
	release     *node
	releaseName string
	rank        int
}

type releasing int

const (
	bySibling   releasing = iota // another method of the same class
	asLock                       // the class is a Lock
	fromMaker                    // take only makes a Lock
	byHandle                     // a method of the result
	byCallback                   // returning from a function that take is given
	aroundStock                  // take is the whole sale, and sells from a key
	aroundCall                   // take is the whole sale, and what it guards is not in Redis
)

func (p pair) isEntry() bool { return p.how == aroundStock || p.how == aroundCall }

// Ways returns the ways to call a lock, the likeliest first. Unless the machine has failed, its error is source.Problems.
func Ways(ctx context.Context, toolchain *java.Toolchain, project source.Project, wishes shape.Wishes) ([]shape.Way, error) {
	x := newIndex(ctx, toolchain, project)
	if own, is := x.ownShape(wishes); is {
		return []shape.Way{{Source: own}}, nil
	}
	if len(x.focus) == 0 {
		return nil, cmp.Or(x.failed, x.unread, error(source.Problems{source.At("", 0, 0, "shape.none")}))
	}
	var pairs []pair
	for _, class := range x.candidates() {
		pairs = append(pairs, x.pairsIn(class, wishes)...)
	}
	// Of two overloads, the one that is told less has less to be guessed.
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return cmp.Or(a.rank-b.rank, len(parameters(a.take))-len(parameters(b.take)))
	})
	var ways []shape.Way
	for _, p := range pairs[:min(len(pairs), mostPairs)] {
		if len(ways) < shape.MostWays {
			ways = append(ways, x.waysOf(p, wishes.Stock)...)
		}
	}
	if x.failed != nil || len(ways) == 0 {
		return nil, cmp.Or(x.failed, x.whyNone(wishes, len(pairs) > 0))
	}
	return ways[:min(len(ways), shape.MostWays)], nil
}

// ownShape returns the focus as it is, if it needs no adapter.
func (x *index) ownShape(wishes shape.Wishes) (src source.Source, is bool) {
	src, err := x.project.AsGiven()
	if err != nil || wishes != (shape.Wishes{}) {
		return src, false
	}
	if first(x.focus, func(c *node) bool { return x.inherits(c, "BaseLock", "PlainLock", "FencedLock", "ReadWriteLock") }) != nil || src.Adapted() {
		return src, true
	}
	if first(x.focus, func(c *node) bool { return x.inherits(c, "Lock") }) == nil || x.template() != nil && usesTemplate(x.focus) {
		return src, false
	}
	program, err := x.toolchain.Compile(x.ctx, src)
	if _, inSource := errors.AsType[source.Problems](err); !inSource {
		x.failed = cmp.Or(x.failed, err)
	}
	return src, err == nil && len(program.Caveats()) == 0
}

// candidates returns the classes that can be called. An interface that is the whole focus stands for its classes.
func (x *index) candidates() []*node {
	classes := x.focus
	if first(classes, isConcrete) == nil {
		classes = append(x.implementers(classes[0]), classes...)
	}
	return slices.DeleteFunc(slices.Clone(classes), func(c *node) bool {
		return c.Has("private") || c.Owner() != nil && (!c.Parent.IsType() || c.Is(syntax.Class) && !c.Has("static"))
	})
}

func isPublic(member *node) bool {
	return member.Has("public") || member.Parent.Is(syntax.Interface) && !member.Has("private")
}

// callable returns the methods of a class that an adapter in some package can call.
func (x *index) callable(class *node, pkg string) []*node {
	return slices.DeleteFunc(x.methods(class), func(m *node) bool { return !isPublic(m) && (m.Has("private") || m.File.Package() != pkg) })
}

func (x *index) pairsIn(class *node, wishes shape.Wishes) (pairs []pair) {
	callable := x.callable(class, class.File.Package())
	for _, method := range x.methods(class) {
		if method.The(syntax.Body) == nil || !isConcrete(class) && (!method.Has("static") || method.Parent != class) {
			continue
		}
		canCall := slices.Contains(callable, method)
		if wishes.Lock+wishes.Unlock == "" && (canCall || method.Parent == class) { // sliceEntry opens a private one
			pairs = append(pairs, x.entries(class, method, wishes)...)
		}
		rank, likely := shape.TakeRank(method.Name)
		if wishes.Lock != "" {
			rank, likely = 0, shape.Picks(wishes.Lock, class.Name, method.Name)
		}
		isGetter := rank > 2 && method.Find(func(n *node) bool { return n.Is(syntax.Call) }) == nil
		likely = likely && canCall && !isAdvice(method) && !isGetter
		if rank *= perTakeRank; !isPublic(method) {
			rank += forHidden
		}
		switch result := method.The(syntax.Type); {
		case !likely || wishes.Entry+wishes.Stock != "":
		case x.onlyMakes(method):
			if result.Simple() == "RLock" || result.Simple() == "Lock" && x.class(result) == nil || x.inherits(x.class(result), "Lock") {
				pairs = append(pairs, pair{owner: class, take: method, how: fromMaker, releaseName: "unlock", rank: rank + forMaker})
			}
		default:
			for _, p := range x.releasesOf(class, method, wishes.Unlock) {
				p.owner, p.take, p.rank = class, method, p.rank+rank
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

func isTake(method *node) bool {
	rank, likely := shape.TakeRank(method.Name)
	return likely && rank <= 1
}

// onlyMakes reports whether a method, such as getLock, returns a lock that it has not taken.
func (x *index) onlyMakes(method *node) bool {
	result := method.The(syntax.Type)
	isLock := result.Simple() == "RLock" || result.Simple() == "Lock" || first(x.methods(x.class(result)), isTake) != nil
	return isLock && method.Find(func(n *node) bool {
		return n.Is(syntax.Call) && (isTake(n.The(syntax.Callee)) || takesInline(n))
	}) == nil
}

// releasesOf prefers what a take hands out, since that is how its author meant it to be undone.
func (x *index) releasesOf(class, take *node, wish string) (pairs []pair) {
	if signature(take) == "lock" && x.inherits(class, "Lock", "RLock") && (wish == "" || shape.Picks(wish, class.Name, "unlock")) {
		return []pair{{how: asLock, releaseName: "unlock"}}
	}
	offer := func(how releasing, owner *node) {
		for _, release := range x.callable(owner, class.File.Package()) {
			rank, likely := shape.ReleaseRank(release.Name)
			if !likely && onlyDeletes(release) {
				rank, likely = forDeed, true
			}
			if wish != "" {
				rank, likely = 0, shape.Picks(wish, owner.Name, release.Name)
			}
			if !isPublic(release) && isPublic(take) {
				rank += forHidden
			}
			switch i := slices.IndexFunc(pairs, func(p pair) bool { return p.releaseName == release.Name }); {
			case !likely || release == take || how == bySibling && take.Has("static") && !release.Has("static"):
			case i < 0:
				pairs = append(pairs, pair{how: how, release: release, releaseName: release.Name, rank: rank})
			case fit(take, release) > fit(take, pairs[i].release):
				pairs[i].release, pairs[i].rank = release, rank
			}
		}
	}
	result := take.The(syntax.Type)
	if handle := x.class(result); handle != nil {
		offer(byHandle, handle)
	}
	if len(pairs) == 0 && wish == "" && slices.ContainsFunc(parameters(take), x.isCallback) {
		return []pair{{how: byCallback, rank: forCallback}}
	}
	if len(pairs) == 0 {
		offer(bySibling, class)
	}
	ends := map[string]string{"RLock": "unlock", "Lock": "unlock", "AutoCloseable": "close", "Closeable": "close", "Runnable": "run"}[result.Simple()]
	if len(pairs) == 0 && ends != "" && (wish == "" || wish == ends) {
		return []pair{{how: byHandle, releaseName: ends}}
	}
	return pairs
}

// onlyDeletes reports whether a method that is named after a lock deletes a key and takes none. Its name may be misspelt.
func onlyDeletes(method *node) bool {
	words := shape.Words(method.Name)
	return strings.HasSuffix(words, " lock") && !strings.HasPrefix(words, "force") && method.Find(takes) == nil &&
		method.Find(func(n *node) bool { return n.Calls("del", "delete") }) != nil
}

// fit is higher for an overload of a release that is given more of what the take had, and less else.
func fit(take, release *node) (score int) {
	if isPublic(release) {
		score = forHidden
	}
	for _, parameter := range parameters(release) {
		if first(parameters(take), named(parameter.Name)) != nil || parameter.TypeName() == take.TypeName() {
			score++
		} else {
			score--
		}
	}
	return score
}

func (p pair) names(stock string) shape.Wishes {
	if p.isEntry() {
		return shape.Wishes{Entry: p.owner.Name + "." + p.take.Name, Stock: stock}
	}
	return shape.Wishes{Lock: p.owner.Name + "." + p.take.Name, Unlock: p.releaseName}
}

// waysOf has one for each set of guesses that makes a difference. It has none for code that has nothing to do with Redis.
func (x *index) waysOf(p pair, stock string) (ways []shape.Way) {
	var seen []string
	for _, guess := range allGuesses() {
		a := newAdapter(x, p, guess)
		file := a.write(stock)
		if slices.Contains(seen, file.Text) {
			continue
		}
		if seen = append(seen, file.Text); a.problem == nil && !a.usesRedis() {
			return nil
		}
		way := shape.Way{Names: p.names(stock), File: x.pathOf(p.owner), Rank: p.rank, Private: !isPublic(p.take), Take: unwrapped.Replace(a.setUpLine) + a.takeLine, Release: a.releaseLine, Sure: !a.guessed}
		way.Source, way.Err = a.source(file)
		if ways = append(ways, way); !a.guessed || way.Err != nil && !a.usesBeanMethod {
			break
		}
	}
	return ways
}

func (x *index) whyNone(wishes shape.Wishes, foundPairs bool) error {
	var methods []*node
	for _, class := range x.candidates() {
		methods = append(methods, x.methods(class)...)
	}
	picked := func(wish string) *node {
		return first(methods, func(m *node) bool { return strings.EqualFold(m.Name, wish[strings.LastIndex(wish, ".")+1:]) })
	}
	for _, wish := range []string{wishes.Entry, wishes.Lock, wishes.Unlock} {
		if method := picked(wish); wish != "" && method == nil {
			return source.Problems{source.At("", 0, 0, "shape.no-such", "name", wish)}
		} else if method.Has("private") {
			return source.Problems{method.Problem("shape.cannot-call", "name", wish)}
		}
	}
	if advice := first(methods, isAdvice); advice != nil && !foundPairs && wishes == (shape.Wishes{}) && mayLock.MatchString(advice.File.Text) {
		return source.Problems{advice.Problem("java.aspect-in-parts", "name", advice.Name)}
	}
	take := cmp.Or(picked(wishes.Lock), first(methods, func(m *node) bool {
		rank, likely := shape.TakeRank(m.Name)
		return likely && rank <= 2
	}))
	if take != nil && !foundPairs {
		return source.Problems{take.Problem("shape.no-release", "name", take.Parent.Name+"."+take.Name)}
	}
	return cmp.Or(x.unread, error(source.Problems{source.At("", 0, 0, "shape.none")}))
}
