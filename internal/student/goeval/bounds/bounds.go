// Package bounds refuses Go source that would take the parser or the type checker
// too long. Neither can be interrupted, and a few lines that each double a constant
// or a type are enough to fill memory. So this looks at the syntax first, and
// overestimates how large anything in it can become.
package bounds

import (
	"go/ast"
	"go/scanner"
	"go/token"
)

// A lock of a hundred lines has about 500 tokens, and is far below each of these.
const (
	maxTokens   = 6000
	maxBrackets = 40
	maxNumber   = 40  // characters
	maxDepth    = 200 // of the syntax tree
	maxConstant = 64 << 10
	// maxType bounds the nodes of a type as it is written, with all names expanded,
	// and maxInferred those of one that generic code could make.
	maxType     = 1000
	maxInferred = 20_000
	maxSteps    = 300_000 // of this package's own work
)

// CheckTokens returns the line at which source becomes too much to parse, or 0.
func CheckTokens(source string) (line int) { return checkTokens(source, maxTokens) }

// CheckBrackets is CheckTokens for source that will only be parsed, and so may be of any length.
func CheckBrackets(source string) (line int) { return checkTokens(source, len(source)+1) }

func checkTokens(source string, most int) (line int) {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, 0)
	for count, open := 0, 0; ; count++ {
		pos, kind, text := s.Scan()
		tooLong := false
		switch kind {
		case token.EOF:
			return 0
		case token.LPAREN, token.LBRACK, token.LBRACE:
			open++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			open = max(open-1, 0)
		case token.INT, token.FLOAT, token.IMAG:
			tooLong = len(text) > maxNumber
		default:
		}
		if tooLong || count > most || open > maxBrackets {
			return file.PositionFor(pos, false).Line
		}
	}
}

// checker is one pass over a file. Once it has found a place, every measure is zero.
type checker struct {
	found token.Pos
	steps int
	// values has the expressions of each constant declaration, which may be an earlier line's.
	values    map[*ast.ValueSpec][]ast.Expr
	expanding map[ast.Node]bool
	heaviest  int
}

// CheckSyntax returns a place that may be too much to type-check, or token.NoPos.
// The file must have been parsed with its identifiers resolved.
func CheckSyntax(file *ast.File) token.Pos {
	c := &checker{values: map[*ast.ValueSpec][]ast.Expr{}, expanding: map[ast.Node]bool{}}
	ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
		c.limit(node, len(stack), maxDepth)
		c.noteConstants(node)
		return c.step(node)
	})
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ValueSpec:
			for _, value := range c.values[node] {
				c.limit(node, c.constantBytes(value), maxConstant)
			}
		case *ast.BinaryExpr:
			c.limit(node, c.constantBytes(node), maxConstant)
		case ast.Expr:
			size := c.measure(node, nil, true).size
			c.heaviest = max(c.heaviest, size)
			c.limit(node, size, maxType)
		}
		return !c.found.IsValid()
	})
	c.checkInference(file)
	return c.found
}

func (c *checker) limit(at ast.Node, amount, most int) {
	if amount > most && !c.found.IsValid() {
		c.found = at.Pos()
	}
}

// step counts a unit of work, and reports whether to go on.
func (c *checker) step(at ast.Node) bool {
	c.steps++
	c.limit(at, c.steps, maxSteps)
	return !c.found.IsValid()
}

// declaration returns the node that declares a name in this file, or nil. The parser's
// resolution is deprecated because it cannot tell a struct literal's keys from
// variables, and here that can only make an estimate too high.
func declaration(name *ast.Ident) any {
	if name.Obj == nil {
		return nil
	}
	return name.Obj.Decl
}

func (c *checker) noteConstants(node ast.Node) {
	group, ok := node.(*ast.GenDecl)
	if !ok || group.Tok != token.CONST {
		return
	}
	var values []ast.Expr
	declared := map[string]ast.Node{}
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		if spec.Values != nil {
			values = spec.Values
		} else {
			c.refuseShadowing(spec, values, declared)
		}
		for _, name := range spec.Names {
			declared[name.Name] = spec
		}
		c.values[spec] = values
	}
}

// refuseShadowing guards a line that repeats an earlier one's expression. Go looks its
// names up afresh, so they could by then mean constants of the same declaration.
func (c *checker) refuseShadowing(spec *ast.ValueSpec, repeated []ast.Expr, declared map[string]ast.Node) {
	for _, value := range repeated {
		ast.Inspect(value, func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok && declared[name.Name] != nil && declared[name.Name] != declaration(name) {
				c.found = spec.Pos()
			}
			return c.step(spec)
		})
	}
}

// valueOf returns the expression of the constant that a name stands for, or nil.
func (c *checker) valueOf(name *ast.Ident) ast.Expr {
	spec, _ := declaration(name).(*ast.ValueSpec)
	for i, value := range c.values[spec] {
		if i < len(spec.Names) && spec.Names[i].Name == name.Name {
			return value
		}
	}
	return nil
}

// constantBytes bounds the length of an expression if it is a constant string.
// The type checker bounds numbers itself.
func (c *checker) constantBytes(expr ast.Expr) (bytes int) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case nil, *ast.FuncLit, *ast.CompositeLit:
			return false
		case *ast.BasicLit:
			bytes += len(node.Value)
		case *ast.SelectorExpr:
			bytes += 40 // the library's longest
			return false
		case *ast.Ident:
			bytes += 4 // a rune
			if value := c.valueOf(node); value != nil && !c.expanding[value] {
				c.expanding[value] = true
				bytes += c.constantBytes(value)
				delete(c.expanding, value)
			}
		}
		return c.step(expr)
	})
	return bytes
}
