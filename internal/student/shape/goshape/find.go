// Package goshape finds the ways to call a lock in a Go project. It goes by syntax
// alone, and runs nothing. docs/check-your-lock.md has the rules that it follows.
package goshape

import (
	"cmp"
	"errors"
	"go/ast"
	"go/scanner"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/shape"
	"github.com/locklab-dev/locklab/internal/student/source"
)

const stagesPath = "github.com/locklab-dev/locklab/lock/stages"

// What is added to a rank. A name's own rank is below ten.
const (
	perTakeRank = 10
	forCallback = 45 // after any pair whose names are plain
	forPrivate  = 100
	forEntry    = 1000
)

// mostPairs bounds the work on a large project, in which many a function has "lock" in its name.
const mostPairs = 40

// pair is a function that may take a lock, and what may release it.
type pair struct {
	take *decl
	how  releasing
	// release is unset for a callback and an entry. from is the result of take that it belongs to, if one does.
	release signature
	from    int
	rank    int
}

type releasing int

const (
	bySibling  releasing = iota // another method of the same object, or another function of the package
	byHandle                    // a method of a result
	byFunction                  // a result
	byCallback                  // returning from a function that take is given
	byEntry                     // take is the whole sale
)

// Ways returns the ways to call a lock, the likeliest first. Its error is source.Problems.
func Ways(project source.Project, wishes shape.Wishes) ([]shape.Way, error) {
	if src, err := project.AsGiven(); err == nil && wishes == (shape.Wishes{}) && hasOwnShape(src) {
		return []shape.Way{{Source: src}}, nil
	}
	functions, err := newIndex(project).functionsInFocus()
	if err != nil {
		return nil, err
	}
	var pairs []pair
	for _, fn := range functions {
		pairs = append(pairs, pairsOf(fn, wishes)...)
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return a.rank - b.rank })
	var ways []shape.Way
	for _, p := range pairs[:min(len(pairs), mostPairs)] {
		if ways = append(ways, p.ways(wishes.Stock)...); len(ways) >= shape.MostWays {
			return ways[:shape.MostWays], nil
		}
	}
	if len(ways) == 0 {
		return nil, whyNone(functions, wishes, len(pairs) > 0)
	}
	return ways, nil
}

var ownShape = regexp.MustCompile(`stages\.(Env|Lock)\b|"` + regexp.QuoteMeta(stagesPath) + `"`)

func hasOwnShape(src source.Source) bool {
	return slices.ContainsFunc(src.Files(), func(f source.File) bool { return ownShape.MatchString(f.Text) })
}

// functionsInFocus fails only if no file in the focus can be read.
func (x *index) functionsInFocus() (functions []*decl, err error) {
	read := false
	for _, name := range x.project.List(x.project.Focus, ".go") {
		for _, p := range x.packagesIn(path.Dir(name)) {
			for _, d := range p.decls() {
				if fn := d.function(); d.file.path == name && fn != nil && fn.Body != nil {
					functions = append(functions, d)
				}
			}
		}
		read, err = read || x.unread[name] == nil, cmp.Or(err, x.unread[name])
	}
	if read && len(functions) > 0 {
		return functions, nil
	}
	return nil, err
}

func syntaxProblem(name string, err error) error {
	list, _ := errors.AsType[scanner.ErrorList](err) // the parser has no other error for text
	return source.Problems{source.At(path.Base(name), list[0].Pos.Line, list[0].Pos.Column, source.CompilerKey, "error", list[0].Msg)}
}

var (
	speaksOfStock = regexp.MustCompile(`(?i)stock|inventory|库存`)
	takesInline   = regexp.MustCompile(`(?i)setnx|\bnx\b|\block\(|trylock\(`)
)

func pairsOf(fn *decl, wishes shape.Wishes) (pairs []pair) {
	code := fn.file.spell(fn.node)
	switch {
	case wishes.Entry != "":
		if shape.Picks(wishes.Entry, fn.owner, fn.name) {
			pairs = append(pairs, pair{take: fn, how: byEntry})
		}
		return pairs
	case wishes.Lock+wishes.Unlock == "" && takesInline.MatchString(code) && (wishes.Stock != "" || speaksOfStock.MatchString(code)):
		pairs = append(pairs, pair{take: fn, how: byEntry, rank: forEntry})
	}
	rank, likely := shape.TakeRank(fn.name)
	if wishes.Lock != "" {
		rank, likely = 0, shape.Picks(wishes.Lock, fn.owner, fn.name)
	}
	if rank *= perTakeRank; !ast.IsExported(fn.name) {
		rank += forPrivate
	}
	if fn.owner == "" && strings.Contains(code, ")."+fn.name+"(") { // a short cut to a method of the same name
		rank++
	}
	for _, p := range releasesOf(fn, wishes.Unlock) {
		if p.take, p.rank = fn, p.rank+rank; likely && wishes.Stock == "" {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// releasesOf prefers what a take hands out, since that is how its author meant it to be undone.
func releasesOf(take *decl, wish string) (pairs []pair) {
	offer := func(how releasing, from int, owner string, methods []signature) {
		for _, release := range methods {
			rank, likely := shape.ReleaseRank(release.name)
			if wish != "" {
				rank, likely = 0, shape.Picks(wish, owner, release.name)
			}
			if !ast.IsExported(release.name) && ast.IsExported(take.name) {
				rank += forPrivate
			}
			if likely && (how == byHandle || release.name != take.name) {
				pairs = append(pairs, pair{how: how, release: release, from: from, rank: rank})
			}
		}
	}
	for i, result := range take.signature().results {
		if result.kind() == funcKind && wish == "" {
			pairs = append(pairs, pair{how: byFunction, release: result.signature(""), from: i})
		} else if handle := result.own(); handle != nil {
			offer(byHandle, i, handle.name, handle.methods())
		}
	}
	if len(pairs) == 0 && wish == "" && slices.ContainsFunc(take.signature().params, isCallback) {
		return []pair{{how: byCallback, rank: forCallback}}
	}
	if len(pairs) == 0 {
		var siblings []signature
		for _, sibling := range take.file.pkg.functions(take.owner) {
			siblings = append(siblings, sibling.signature())
		}
		offer(bySibling, 0, take.owner, siblings)
	}
	return pairs
}

func isCallback(param variable) bool {
	return param.kind() == funcKind && !strings.HasPrefix(shape.Words(param.name), "on ") && !isSetting(param.String())
}

func (p pair) names(stock string) shape.Wishes {
	if p.how == byEntry {
		return shape.Wishes{Entry: p.take.fullName(), Stock: stock}
	}
	return shape.Wishes{Lock: p.take.fullName(), Unlock: p.release.name}
}

// ways has one for each set of guesses that makes a difference. It has none for code that has nothing to do with Redis.
func (p pair) ways(stock string) (ways []shape.Way) {
	var seen []string
	for _, guess := range allGuesses() {
		way := shape.Way{Names: p.names(stock), File: p.take.file.path, Rank: p.rank, Private: !ast.IsExported(p.take.name)}
		a := newAdapter(p, guess, stock)
		kept, err := a.write()
		if slices.Contains(seen, a.text) {
			continue
		}
		if seen = append(seen, a.text); err == nil && !kept.usesRedis() {
			return nil
		}
		if way.Take, way.Release, way.Sure, way.Err = a.takeLine, a.releaseLine, !a.guessed, err; err == nil {
			way.Source, way.Err = kept.source()
		}
		if ways = append(ways, way); !a.guessed {
			break
		}
	}
	return ways
}

func whyNone(functions []*decl, wishes shape.Wishes, foundPairs bool) error {
	for _, wish := range []string{wishes.Entry, wishes.Lock} {
		if wish != "" && !slices.ContainsFunc(functions, func(d *decl) bool { return shape.Picks(wish, d.owner, d.name) }) {
			return source.Problems{source.At("", 0, 0, "shape.no-such", "name", wish)}
		}
	}
	for _, fn := range functions {
		for _, spec := range fn.file.tree.Imports {
			if imported := pathOf(spec); isRedis(imported) && !goeval.HasPackage(imported) && fn.file.pkg.imported(imported) == nil {
				return fn.file.problem(spec, "go.client", "text", imported)
			}
		}
	}
	for _, fn := range functions {
		rank, likely := shape.TakeRank(fn.name)
		switch named := shape.Picks(wishes.Lock, fn.owner, fn.name); {
		case foundPairs:
		case wishes.Unlock != "" && (named || likely):
			return source.Problems{source.At("", 0, 0, "shape.no-such", "name", wishes.Unlock)}
		case named || wishes.Lock == "" && likely && rank <= 2:
			return fn.file.problem(fn.node, "shape.no-release", "name", fn.fullName())
		}
	}
	return source.Problems{source.At("", 0, 0, "shape.none")}
}
