package goshape

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/shape"
)

var (
	loggerName = regexp.MustCompile(`(^| )(g?log|logs|logger|logging|logx|logc|[hkmsxz]log|zap|logrus|zerolog)$`)
	// harmless matches the calls among a log line's arguments that cannot matter to a lock.
	harmless = regexp.MustCompile(`^(len|string|u?int\d*|float\d+|Error|Err|String|Sprint\w*|Itoa|Format\w*|Now|Since|Sub|Seconds|Milliseconds|Background|TODO)$`)
)

func isLogger(name string) bool { return loggerName.MatchString(shape.Words(name)) }

// passOver returns what stands in for a node that must not be run, or must not get into a link.
func (f *file) passOver(node ast.Node) (_ edit, ok bool) {
	switch node := node.(type) {
	case *ast.ExprStmt:
		if call, isCall := node.X.(*ast.CallExpr); isCall && f.onlyLogs(call) {
			return replacing(node, f.stillUsing(call)+"/* logs */"), true
		}
	case *ast.KeyValueExpr:
		if _, written := node.Value.(*ast.BasicLit); written && f.spell(node.Key) == "Password" {
			return replacing(node, `Password: "unused"`), true
		}
	case *ast.BasicLit:
		if node.Kind == token.STRING && strings.Contains(node.Value, "redis") && redisURL.MatchString(node.Value) {
			return replacing(node, `"redis://unused"`), true
		}
	}
	return edit{}, false
}

var redisURL = regexp.MustCompile("^[\"`]rediss?://[^%\\s]+$")

// onlyLogs reports whether a call goes to a logger other than the standard one, which runs as it is.
func (f *file) onlyLogs(call *ast.CallExpr) bool {
	logs := false
	var arguments []ast.Expr
	for x := ast.Expr(call); x != nil; {
		switch link := x.(type) {
		case *ast.CallExpr:
			x, arguments = link.Fun, append(arguments, link.Args...)
		case *ast.SelectorExpr:
			if name := link.Sel.Name; strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Panic") {
				return false
			}
			x, logs = link.X, logs || link != call.Fun && isLogger(link.Sel.Name)
		case *ast.Ident:
			spec := f.importFor(link)
			x, logs = nil, logs || isLogger(link.Name) && (spec == nil || !goeval.HasPackage(pathOf(spec)))
		default:
			return false
		}
	}
	return logs && !slices.ContainsFunc(arguments, f.mayMatter)
}

func (f *file) mayMatter(argument ast.Expr) bool {
	for node := range ast.Preorder(argument) {
		switch node := node.(type) {
		case *ast.UnaryExpr:
			if node.Op == token.ARROW {
				return true
			}
		case *ast.CallExpr:
			callee := f.spell(node.Fun)
			first, _, _ := strings.Cut(callee, ".")
			if !isLogger(first) && !harmless.MatchString(callee[strings.LastIndex(callee, ".")+1:]) {
				return true
			}
		}
	}
	return false
}

// stillUsing returns a statement that uses the local variables of code that is passed over, as Go demands.
func (f *file) stillUsing(node ast.Node) string {
	names := f.localsIn(node)
	if len(names) == 0 {
		return ""
	}
	return strings.Repeat("_, ", len(names)-1) + "_ = " + strings.Join(names, ", ") + " "
}

func (f *file) localsIn(root ast.Node) (names []string) {
	for node := range ast.Preorder(root) {
		name, ok := node.(*ast.Ident)
		if !ok || !f.isLocal(name) || name.Obj.Kind != ast.Var || slices.Contains(names, name.Name) {
			continue
		}
		if _, isParameter := name.Obj.Decl.(*ast.Field); !isParameter && name.Obj.Pos() < root.Pos() {
			names = append(names, name.Name)
		}
	}
	return names
}

// passOverConnecting empties a function that is given no client and returns one, for the same reasons as passOverOptions.
func (k *kept) passOverConnecting(f *file, fn *ast.FuncDecl) bool {
	results := f.variables(fn.Type.Results)
	if fn.Recv != nil || len(results) == 0 || len(results) > 2 || len(results) == 2 && results[1].kind() != errorKind || !strings.Contains(f.spell(fn.Body), "New") {
		return false
	}
	importPath, name := results[0].foreign()
	if importPath == "" || !results[0].isClient() || !goeval.HasPackage(importPath) || slices.ContainsFunc(f.variables(fn.Type.Params), isClient) {
		return false
	}
	qualifier, _, _ := strings.Cut(results[0].base().String(), ".")
	body := "{ return " + newClient(qualifier, importPath, name) + strings.Repeat(", nil", len(results)-1) + " /* connects */ }"
	k.edits[f] = append(k.edits[f], replacing(fn.Body, body))
	return true
}

// passOverOptions empties the options that a client is made with. They are never read, they
// lead to the project's configuration, and they may have a password. It reports whether the call is one.
func (k *kept) passOverOptions(f *file, call *ast.CallExpr) bool {
	importPath, name := typ{f, call.Fun}.foreign()
	if !isRedis(importPath) || !goeval.HasPackage(importPath) || !strings.HasPrefix(name, "New") || !strings.HasSuffix(name, "Client") ||
		len(call.Args) != 1 || len(f.localsIn(call)) > 0 {
		return false
	}
	k.walk(f, call.Fun)
	k.edits[f] = append(k.edits[f], edit{call.Args[0].Pos(), call.Rparen, ""}, edit{call.Rparen, call.Rparen, "nil /* options */"})
	return true
}
