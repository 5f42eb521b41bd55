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

// Compile checks and lowers a package that has New(context.Context, stages.Env) stages.Lock.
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
			program, err = nil, cause[:min(len(cause), maxProblems)]
		default:
			program, err = nil, ownFault(position{file: files[0].Name}, cause)
		}
	}()
	c := &compiler{positions: token.NewFileSet()}
	for file := range library().files.Iterate {
		c.positions.AddExistingFiles(file)
	}
	c.parse(files)
	c.checkImports()
	c.endIfRefused() // or each use of the package would be reported too
	c.markLoops()
	generics := c.markGenerics()
	c.checkTypes()
	c.endIfRefused()
	embedded := c.findEmbeddings(src.WithRole(source.Script))
	c.checkConstructor()
	c.endIfRefused()
	return c.link(c.build(generics), embedded), nil
}

type compiler struct {
	positions *token.FileSet
	files     sourceFiles
	syntax    *ast.File // all of the files as one
	checked   checkedPackage
	problems  source.Problems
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
	var trees []*ast.File
	earlier := ""
	for _, file := range files {
		if line := bounds.CheckTokens(earlier + file.Text); line > 0 {
			panic(source.Problems{tooComplex.at(position{file: file.Name, line: line - strings.Count(earlier, "\n")})})
		}
		trees, earlier = append(trees, c.parseFile(file)), earlier+file.Text+"\n"
	}
	var twice *ast.Ident
	if c.syntax, twice = bounds.Join(trees); twice != nil {
		c.report(twice.Pos(), goError, twice.Name+" redeclared in this block")
	} else if pos := bounds.CheckSyntax(c.syntax); pos.IsValid() {
		c.report(pos, tooComplex)
	}
	c.endIfRefused()
	// The path is none of the library's, whatever the package is called.
	c.checked = checkedPackage{types.NewPackage("locklab/yours", c.syntax.Name.Name), trees, newInfo()}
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
	// An error is reported once the checker has finished, and knows the types around it.
	var failures []types.Error
	report := func() {
		for _, failure := range failures {
			c.reportTypeError(failure)
		}
	}
	config := checkerConfig(library())
	config.Error = func(err error) {
		if failure, ok := errors.AsType[types.Error](err); ok {
			failures = append(failures, failure)
		}
		if len(failures) == maxProblems {
			report()
			c.endIfRefused()
		}
	}
	_ = types.NewChecker(config, c.positions, c.checked.types, c.checked.info).Files(c.checked.files) // Error has had it
	report()
}

// constructor is the function that makes a lock.
const constructor = "New"

func (c *compiler) checkConstructor() {
	wanted := library().packages[stagesPath].types.Scope().Lookup("Constructor").Type().Underlying()
	if found, ok := c.checked.types.Scope().Lookup(constructor).(*types.Func); !ok {
		c.report(c.syntax.Name.Pos(), noConstructor)
	} else if !types.Identical(found.Type(), wanted) {
		c.report(found.Pos(), noConstructor)
	}
}

// build returns the packages in the order to initialise them, which ends with the student's.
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
	for _, p := range append(library().neededBy(c.checked.types, library().packages[stagesPath].types), &c.checked) {
		packages = append(packages, program.CreatePackage(p.types, p.files, p.info, true))
	}
	for _, p := range packages {
		p.Build()
	}
	return packages
}

func (c *compiler) link(packages []*ssa.Package, embedded []embedding) *Program {
	own := packages[len(packages)-1]
	p := &Program{files: c.files, embedded: embedded}
	l := &linker{
		ssa: own.Prog, program: p, uncalled: map[string][]func(){}, called: map[string]bool{},
		functions: map[*ssa.Function]*function{}, bound: map[methodValue]*ssa.Function{}, globals: map[*ssa.Global]int{},
	}
	for name := range strings.FieldsSeq(calledByEvaluator) {
		l.noteCalled(name)
	}
	p.known, p.entry = l.knownTypes(), l.function(own.Func(constructor))
	for _, each := range packages {
		p.inits = append(p.inits, l.function(each.Func("init")))
	}
	for i, e := range embedded {
		embedded[i].global = l.global(own.Var(e.name))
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
