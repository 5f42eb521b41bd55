package java

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/source"
)

const maxProblems = 10

// advice has the phrase for each kind of name that is refused. The first that matches is used.
var advice = []struct {
	name *regexp.Regexp
	key  string
}{
	{regexp.MustCompile(`redisson`), "java.only-rlock"},
	{regexp.MustCompile(`jedis|lettuce`), "java.other-client"},
	{regexp.MustCompile(`Callback|springframework\.data\.redis|RedisTemplate|Operations|RedisScript`), "java.no-command"},
	{regexp.MustCompile(`^(new )?java\.util\.concurrent|java\.lang\.Thread|Timer|\.(wait|notify|notifyAll)$`), "java.no-waiting"},
	{regexp.MustCompile(`^(new )?java\.(time|text|util\.(Date|Calendar))`), "java.no-clock"},
	{regexp.MustCompile(`^(new )?java\.(net|security|lang\.management)`), "java.no-identity"},
	{regexp.MustCompile(`^(new )?java\.(io|nio|lang\.(reflect|invoke|Class|System|Runtime|Process))|^(new )?(javax|jdk|sun)\.`), "java.outside"},
	{regexp.MustCompile(``), "java.no-stand-in"},
}

// refusal names a class or a member that a lock may not use, and says what to use.
func refusal(file string, line int, name string) *source.Problem {
	i := 0
	for !advice[i].name.MatchString(name) {
		i++
	}
	return source.At(file, line, 0, advice[i].key, "name", name)
}

// isGap reports whether a problem is with something that a real project can do, and so is no mistake.
func isGap(p *source.Problem) bool {
	for _, a := range advice {
		if a.key == p.Message.Key {
			return true
		}
	}
	return slices.Contains([]string{"java.no-stand-in-for-use", "java.extends", "java.later-jdk", "java.lombok"}, p.Message.Key)
}

// gapError is not judged, and still has its lines for an editor to mark.
type gapError struct{ problems source.Problems }

func (e gapError) Error() string { return e.problems.Error() }

func (e gapError) Unwrap() []error {
	return []error{&notjudged.Error{Cause: e.problems[0].Message.At(e.problems[0].Place()), Lasting: true}, e.problems}
}

// refuse returns the error for some problems, with one for each line. If any is a gap it
// has only the gaps, each once, since what javac cannot find makes it complain of much else.
func refuse(problems source.Problems) error {
	hasGap := slices.ContainsFunc(problems, isGap)
	problems = slices.DeleteFunc(problems, func(p *source.Problem) bool { return hasGap && !isGap(p) })
	// What is wrong in an adapter most often follows from what is wrong in the lock.
	rank := func(p *source.Problem) string { return fmt.Sprint(source.IsAdapter(p.File), p.File) }
	order := func(a, b *source.Problem) int { return cmp.Or(strings.Compare(rank(a), rank(b)), a.Line-b.Line) }
	slices.SortStableFunc(problems, order)
	problems = slices.CompactFunc(problems, func(a, b *source.Problem) bool { return order(a, b) == 0 })
	var named []string
	problems = slices.DeleteFunc(problems, func(p *source.Problem) bool {
		named = append(named, p.Message.Error())
		return hasGap && slices.Index(named, p.Message.Error()) < len(named)-1
	})
	if problems = problems[:min(len(problems), maxProblems)]; hasGap {
		return gapError{problems}
	}
	return problems
}

// diagnostic is one of javac's messages.
type diagnostic struct {
	isError       bool
	file          string
	line          int
	code, message string
}

const standInPackage = `(?:org\.(?:springframework|slf4j|redisson|apache)|com\.google|cn\.hutool|redis\.clients|io\.lettuce)\.[\w.$]+`

var (
	// Each of these has the two parts of a name that the stand-ins lack, as "owner" and "name".
	missingInStandIn = []*regexp.Regexp{
		regexp.MustCompile(`symbol: +\w+ (?P<name>[\w$]+).*\n +location: [\w $]*?(?P<owner>` + standInPackage + `)`),
		regexp.MustCompile(`^(?:method|constructor) (?P<name>[\w$]+) in \w+ (?P<owner>` + standInPackage + `)`),
		regexp.MustCompile(`^no suitable \w+ found for (?P<name>.*)\n +\w+ (?P<owner>` + standInPackage + `)(?:\.<.*>|\.)[\w$]+\(`),
		regexp.MustCompile(`^package (?P<owner>` + standInPackage + `)\.(?P<name>\w+) does not exist`),
	}
	missingSymbol = regexp.MustCompile(`symbol: +\w+ ([\w$]+)`)
	// wrongArgument is what javac says if a method takes that many arguments, and not of those types.
	wrongArgument = regexp.MustCompile(`(argument|varargs) mismatch`)
	// The rest are names that a real project may have from a later JDK, from Lombok, or from a star import.
	laterJDK   = regexp.MustCompile(`^(ofVirtual|ofPlatform|\w+VirtualThread\w*|(get|remove)(First|Last))$`)
	generated  = regexp.MustCompile(`^(with[A-Z]\w*|builder|toBuilder|of)$`)
	likeAClass = regexp.MustCompile(`^[A-Z]\w*[a-z]\w*$`)
)

// refusalFor returns the error for what javac has said, or nil.
func refusalFor(diagnostics []diagnostic, trees []*syntax.File, warningsCount bool) error {
	var problems source.Problems
	for _, d := range diagnostics {
		if d.isError || warningsCount {
			problems = append(problems, d.problem(trees))
		}
	}
	if len(problems) == 0 {
		return nil
	}
	return refuse(problems)
}

// problem quotes javac, unless what javac cannot find may be something that a real project has.
func (d diagnostic) problem(trees []*syntax.File) *source.Problem {
	// A lambda that fits nothing is most likely for an overload that takes a RedisCallback.
	if !wrongArgument.MatchString(d.message) || strings.Contains(d.message, "->") {
		for _, pattern := range missingInStandIn {
			if m := pattern.FindStringSubmatch(d.message); m != nil {
				return refusal(d.file, d.line, m[pattern.SubexpIndex("owner")]+"."+m[pattern.SubexpIndex("name")])
			}
		}
	}
	// A lock that has an adapter comes from a project, where it compiled.
	fromProject := slices.ContainsFunc(trees, func(f *syntax.File) bool { return source.IsAdapter(f.Name) })
	tree := trees[max(slices.IndexFunc(trees, func(f *syntax.File) bool { return f.Name == d.file }), 0)]
	for _, name := range tree.Imports() {
		if isJDK := strings.HasPrefix(name.Dotted(), "java."); !isJDK && name.Line() == d.line && d.code == "compiler.err.doesnt.exist" {
			return refusal(d.file, d.line, name.Dotted())
		} else if !isJDK && name.Name == "*" {
			fromProject = true
		}
	}
	usesLombok := func(f *syntax.File) bool {
		return f.Root.Find(func(n *syntax.Node) bool {
			return n.Annotated("Builder", "SuperBuilder", "With", "AllArgsConstructor", "Value") != nil
		}) != nil
	}
	switch m := missingSymbol.FindStringSubmatch(d.message); {
	case m == nil:
	case laterJDK.MatchString(m[1]):
		return source.At(d.file, d.line, 0, "java.later-jdk", "name", m[1])
	case generated.MatchString(m[1]) && slices.ContainsFunc(trees, usesLombok):
		return source.At(d.file, d.line, 0, "java.lombok", "name", m[1])
	case likeAClass.MatchString(m[1]) && fromProject:
		return refusal(d.file, d.line, m[1])
	}
	return source.At(d.file, d.line, 0, source.CompilerKey, "error", d.message)
}
