package goeval

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// embedding is a package variable that go:embed sets.
type embedding struct {
	variable types.Object // until the program is linked
	text     string
	asBytes  bool
	global   int
}

// findEmbeddings takes each directive for the declaration that follows it, as Go does.
func (c *compiler) findEmbeddings(scripts []source.File) (found []embedding) {
	for _, p := range c.own {
		for _, file := range p.files {
			found = append(found, c.embeddingsIn(file, scripts)...)
		}
	}
	return found
}

func (c *compiler) embeddingsIn(file *ast.File, scripts []source.File) (found []embedding) {
	imported := slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return pathOf(spec) == "embed" })
	for _, group := range file.Comments {
		for _, comment := range group.List {
			argument, isDirective := strings.CutPrefix(comment.Text+" ", "//go:embed ")
			if !isDirective {
				continue
			}
			name := strings.Trim(argument, " \t\"`")
			variable := c.variableAfter(file, comment.Pos())
			script := slices.IndexFunc(scripts, func(f source.File) bool { return f.Name == path.Base(name) })
			switch asBytes := variable != nil && types.Identical(variable.Type().Underlying(), types.NewSlice(types.Typ[types.Byte])); {
			case variable == nil || variable.Name() == "_" || !asBytes && variable.Type().Underlying() != types.Typ[types.String] || !imported:
				c.report(comment.Pos(), badEmbed, name)
			case script < 0:
				c.report(comment.Pos(), missingFile, name)
			default:
				found = append(found, embedding{variable: variable, text: scripts[script].Text, asBytes: asBytes})
			}
		}
	}
	return found
}

// variableAfter returns the package variable that is declared next, alone and with no value.
func (c *compiler) variableAfter(file *ast.File, pos token.Pos) types.Object {
	i := slices.IndexFunc(file.Decls, func(d ast.Decl) bool { return d.End() > pos })
	if i < 0 {
		return nil
	}
	group, ok := file.Decls[i].(*ast.GenDecl)
	if !ok || group.Tok != token.VAR {
		return nil
	}
	for _, spec := range group.Specs {
		if spec := spec.(*ast.ValueSpec); spec.Pos() > pos {
			if len(spec.Names) > 1 || spec.Values != nil {
				return nil
			}
			return c.info.Defs[spec.Names[0]]
		}
	}
	return nil
}
