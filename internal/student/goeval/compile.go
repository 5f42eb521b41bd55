package goeval

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/locklab-dev/locklab/internal/student/goeval/bounds"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Program is a lock that is ready to run. It is safe for concurrent use.
type Program struct {
	files       sourceFiles
	size        int
	globalSizes []int
	embedded    []embedding
	known       knownTypes
	isRandom    bool // it can draw random numbers

	inits []*function
	entry *function
	// These are in the library's package stages.
	newEnv, threadContext, token, isNotHeld, isReadWrite *function
}

// Size estimates the bytes that the program takes.
func (p *Program) Size() int { return p.size }

// Compile checks and lowers a package that has an adapter or New(context.Context, stages.Env) stages.Lock, and those that it imports.
// Its error is source.Problems, unless the evaluator itself has failed.
func Compile(src source.Source) (program *Program, err error) {
	files := src.WithRole(source.Lock)
	fileIndex := func(p *source.Problem) int {
		return slices.IndexFunc(files, func(f source.File) bool { return f.Name == p.File })
	}
	// Each phase ends the compilation by panicking with what it has found.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case source.Problems:
			slices.SortStableFunc(cause, func(a, b *source.Problem) int {
				return cmp.Or(fileIndex(a)-fileIndex(b), a.Line-b.Line, a.Column-b.Column)
			})
			if src.Adapted() { // it compiles where it came from, so the rest would mostly follow from the first
				cause = cause[:1]
			}
			program, err = nil, cause[:min(len(cause), maxProblems)]
		default:
			program, err = nil, ownFault(position{file: files[0].Name}, cause)
		}
	}()
	c := &compiler{positions: token.NewFileSet(), info: newInfo(), adapted: src.Adapted(), opaque: map[string]*types.Package{}}
	for file := range library().files.Iterate {
		c.positions.AddExistingFiles(file)
	}
	c.parse(files)
	c.checkImports()
	c.endIfRefused() // or each use of the package would be reported too
	generics := map[string]ast.Node{}
	for _, p := range c.own {
		p.markLoops()
		p.markGenerics(generics)
	}
	c.checkTypes()
	embedded := c.findEmbeddings(src.WithRole(source.Script))
	c.checkConstructor()
	c.endIfRefused()
	return c.link(c.build(generics), embedded), nil
}

type compiler struct {
	positions *token.FileSet
	files     sourceFiles
	syntax    *ast.File // all of the files as one
	adapted   bool
	info      *types.Info
	// own has the source's packages, with the lock's first. checked has each after those that it imports.
	own, checked []*ownPackage
	opaque       map[string]*types.Package // by import path: see standIn
	typeErrors   []types.Error
	problems     source.Problems
}

func (c *compiler) report(pos token.Pos, why reason, details ...string) {
	c.problems = append(c.problems, why.at(c.files.position(pos), details...))
}

func (c *compiler) endIfRefused() {
	if len(c.problems) > 0 {
		panic(c.problems)
	}
}

func (c *compiler) parse(files []source.File) {
	earlier := ""
	for _, file := range files {
		if line := bounds.CheckTokens(earlier + file.Text); line > 0 {
			panic(source.Problems{tooComplex.at(position{file: file.Name, line: line - strings.Count(earlier, "\n")})})
		}
		c.addFile(file.Name, c.parseFile(file))
		earlier += file.Text + "\n"
	}
	c.syntax = &ast.File{Package: c.own[0].files[0].Package, Name: c.own[0].files[0].Name}
	for _, p := range c.own {
		var twice *ast.Ident
		if p.joined, twice = bounds.Join(p.files); twice != nil {
			c.report(twice.Pos(), goError, twice.Name+" redeclared in this block")
		}
		c.syntax.Decls = append(c.syntax.Decls, p.joined.Decls...)
	}
	c.endIfRefused()
	if pos := bounds.CheckPackages(c.syntax, c.namesAcross()); pos.IsValid() {
		c.report(pos, tooComplex)
	}
	c.endIfRefused()
}

func (c *compiler) parseFile(file source.File) *ast.File {
	base := c.positions.Base()
	tree, err := parser.ParseFile(c.positions, file.Name, file.Text, parser.ParseComments)
	parsed := c.positions.File(token.Pos(base))
	c.files = append(c.files, parsed)
	if list, failed := errors.AsType[scanner.ErrorList](err); failed {
		for _, e := range list {
			c.report(parsed.Pos(e.Pos.Offset), goError, e.Msg)
		}
	}
	c.endIfRefused()
	tree.GoVersion = "" // a go:build line could ask for the loop variables of an older Go
	return tree
}

func (c *compiler) checkTypes() {
	for _, p := range c.own {
		c.checkPackage(p)
	}
	c.reportTypeErrors()
}

// reportTypeErrors waits until the checker has finished, and knows the types around each.
func (c *compiler) reportTypeErrors() {
	for _, failure := range c.typeErrors {
		c.reportTypeError(failure)
	}
	c.endIfRefused()
}

func (c *compiler) checkPackage(p *ownPackage) {
	if p.started {
		return
	}
	p.started = true
	config := checkerConfig(c)
	config.Error = func(err error) {
		if failure, ok := errors.AsType[types.Error](err); ok && len(c.typeErrors) < maxProblems {
			c.typeErrors = append(c.typeErrors, failure)
		}
	}
	_ = types.NewChecker(config, c.positions, p.types, p.info).Files(p.files) // Error has had it
	c.checked = append(c.checked, p)
}

// constructor names the function that makes a lock. An adapter leaves New to the code that it calls.
func (c *compiler) constructor() string {
	if c.adapted {
		return "newLabLock"
	}
	return "New"
}

func (c *compiler) checkConstructor() {
	wanted := library().packages[stagesPath].types.Scope().Lookup("Constructor").Type().Underlying()
	if found, ok := c.own[0].types.Scope().Lookup(c.constructor()).(*types.Func); !ok {
		c.report(c.syntax.Name.Pos(), noConstructor)
	} else if !types.Identical(found.Type(), wanted) {
		c.report(found.Pos(), noConstructor)
	}
}

// build returns the packages in the order to initialise them.
func (c *compiler) build(generics map[string]ast.Node) []*ssa.Package {
	program := ssa.NewProgram(c.positions, ssa.InstantiateGenerics|ssa.BareInits)
	built := 0
	program.SetNoReturn(func(callee *types.Func) bool {
		if fn := generics[callee.Name()]; fn != nil {
			if built += int(fn.End() - fn.Pos()); built > maxGenericBytes {
				c.report(fn.Pos(), tooComplex)
				c.endIfRefused()
			}
		}
		return false
	})
	var packages []*ssa.Package
	roots := []*types.Package{library().packages[stagesPath].types}
	var own []*checkedPackage
	for _, p := range c.checked {
		roots, own = append(roots, p.types), append(own, &p.checkedPackage)
	}
	for _, p := range c.opaque {
		program.CreatePackage(p, nil, nil, true)
	}
	for _, p := range append(library().neededBy(roots...), own...) {
		packages = append(packages, program.CreatePackage(p.types, p.files, p.info, true))
	}
	for _, p := range packages {
		p.Build()
	}
	return packages
}

func (c *compiler) link(packages []*ssa.Package, embedded []embedding) *Program {
	own := packages[0].Prog.Package(c.own[0].types)
	p := &Program{files: c.files, embedded: embedded}
	l := &linker{
		ssa: own.Prog, program: p, uncalled: map[string][]func(){}, called: map[string]bool{},
		functions: map[*ssa.Function]*function{}, bound: map[methodValue]*ssa.Function{}, globals: map[*ssa.Global]int{},
	}
	for name := range strings.FieldsSeq(calledByEvaluator) {
		l.noteCalled(name)
	}
	p.known, p.entry = l.knownTypes(), l.function(own.Func(c.constructor()))
	for _, each := range packages {
		p.inits = append(p.inits, l.function(each.Func("init")))
	}
	for i, e := range embedded {
		embedded[i].variable, embedded[i].global = nil, l.global(own.Prog.Package(e.variable.Pkg()).Var(e.variable.Name()))
	}
	glue := func(name string) *function { return l.function(own.Prog.ImportedPackage(stagesPath).Func(name)) }
	p.newEnv, p.threadContext, p.token, p.isNotHeld = glue("newEnv"), glue("threadContext"), glue("Token"), glue("isNotHeld")
	p.isReadWrite = glue("isReadWrite")
	l.finish()
	p.size = l.spent * loweredBytes
	return p
}

// calledByEvaluator has the methods that the evaluator itself looks up.
const calledByEvaluator = "Lock Unlock ReadLock Err Error String GoString"

// loweredBytes is about what one unit of linker.spend takes.
const loweredBytes = 100
