package goeval

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/goeval/bounds"
)

// A marker is a function that does nothing, and whose calls take no step. The
// prefix gives it a name that no source can spell.
const markerPrefix = "marker·"

func isMarker(object types.Object) bool {
	return object != nil && strings.HasPrefix(object.Name(), markerPrefix)
}

// markLoops gives each loop a line. go/ssa keeps none for a jump, and an endless loop may have nothing else.
func (p *ownPackage) markLoops() {
	marker := p.declareMarker("loop")
	for node := range ast.Preorder(p.joined) {
		if loop, ok := node.(*ast.ForStmt); ok {
			callFirst(loop.Body, marker)
		}
	}
}

// markGenerics gives each generic function a marker of its own, and adds them to a table by its name.
// A few lines can ask for millions of instantiations, and go/ssa cannot be interrupted,
// except from a hook that it runs for each call that it lowers.
func (p *ownPackage) markGenerics(generics map[string]ast.Node) {
	for _, decl := range p.joined.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && bounds.IsGeneric(fn) {
			marker := p.declareMarker(strconv.Itoa(len(generics)))
			generics[marker] = fn
			callFirst(fn.Body, marker)
		}
	}
}

func (p *ownPackage) declareMarker(suffix string) (name string) {
	name, at := markerPrefix+suffix, p.joined.Package
	first := p.files[0]
	first.Decls = append(first.Decls, &ast.FuncDecl{
		Name: &ast.Ident{NamePos: at, Name: name},
		Type: &ast.FuncType{Func: at, Params: &ast.FieldList{}},
		Body: &ast.BlockStmt{Lbrace: at, Rbrace: at},
	})
	return name
}

func callFirst(body *ast.BlockStmt, marker string) {
	at := body.Lbrace
	call := &ast.CallExpr{Fun: &ast.Ident{NamePos: at, Name: marker}, Lparen: at, Rparen: at}
	body.List = slices.Insert(body.List, 0, ast.Stmt(&ast.ExprStmt{X: call}))
}
