package goshape

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/source"
)

// edit replaces some of a file. Its line breaks stay, so that every line keeps its number.
type edit struct {
	from, to token.Pos
	text     string
}

func replacing(node ast.Node, text string) edit { return edit{node.Pos(), node.End(), text} }

// edited returns a part of a file, with the edits that fall in it. One within another is left out.
func (f *file) edited(from, to token.Pos, edits []edit) string {
	var out strings.Builder
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(int(a.from-b.from), int(b.to-a.to)) })
	for _, e := range edits {
		if e.from < from || e.to > to {
			continue
		}
		breaks := strings.Repeat("\n", strings.Count(f.text[f.offset(e.from):f.offset(e.to)], "\n"))
		out.WriteString(f.text[f.offset(from):f.offset(e.from)])
		out.WriteString(e.text + breaks)
		from = e.to
	}
	return out.String() + f.text[f.offset(from):f.offset(to)]
}

// doc returns the comment above a declaration, or nil.
func (d *decl) doc() *ast.CommentGroup {
	if d.group != nil && (d.node == d.group || !d.group.Lparen.IsValid()) {
		return d.group.Doc
	}
	switch node := d.node.(type) {
	case *ast.FuncDecl:
		return node.Doc
	case *ast.ValueSpec:
		return node.Doc
	case *ast.TypeSpec:
		return node.Doc
	}
	return nil
}

func (d *decl) start() token.Pos {
	switch {
	case d.doc() != nil:
		return d.doc().Pos()
	case d.group != nil && !d.group.Lparen.IsValid():
		return d.group.Pos()
	}
	return d.node.Pos()
}

// embeds returns the file that go:embed sets a variable to, or "".
func (d *decl) embeds() string {
	for _, comment := range cmp.Or(d.doc(), &ast.CommentGroup{}).List {
		if name, ok := strings.CutPrefix(comment.Text, "//go:embed "); ok {
			return strings.Trim(name, " \t\"`")
		}
	}
	return ""
}

// withRestOfLine extends a node's end over a semicolon or a comment after it.
func (f *file) withRestOfLine(end token.Pos) token.Pos {
	line, _, _ := strings.Cut(f.text[f.offset(end):], "\n")
	switch rest := strings.TrimSpace(line); {
	case strings.HasPrefix(rest, "//"):
		return end + token.Pos(len(line))
	case strings.HasPrefix(rest, ";"):
		return end + token.Pos(strings.Index(line, ";")+1)
	}
	return end
}

// passedOver marks the place of a declaration that the lock does not need.
const passedOver = "/* … */"

func (k *kept) render(f *file, withComments bool) string {
	edits := slices.Clone(k.edits[f])
	drop := func(from, to token.Pos, mark string) { edits = append(edits, edit{from, f.withRestOfLine(to), mark}) }
	embeds, used := false, map[*ast.GenDecl]bool{}
	for _, d := range f.decls {
		if k.decls[d] {
			embeds, used[d.group] = embeds || d.embeds() != "", true
		} else {
			drop(d.start(), d.node.End(), passedOver)
		}
	}
	for _, each := range f.tree.Decls {
		group, ok := each.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			if imported, ok := spec.(*ast.ImportSpec); ok && (k.imports[imported] || embeds && pathOf(imported) == "embed") {
				used[group] = true
			} else if ok {
				drop(spec.Pos(), spec.End(), "")
			}
		}
		if !used[group] {
			drop(group.Pos(), group.End(), passedOver)
		}
	}
	for member, in := range k.members {
		if in == f {
			drop(member.Pos(), member.End(), passedOver)
		}
	}
	for _, comments := range f.tree.Comments {
		for _, comment := range comments.List {
			if !withComments && !strings.HasPrefix(comment.Text, "//go:embed") {
				edits = append(edits, replacing(comment, ""))
			}
		}
	}
	text := f.edited(f.tree.FileStart, f.tree.FileEnd, edits)
	for strings.HasSuffix(strings.TrimSpace(text), passedOver) {
		text = strings.TrimSuffix(strings.TrimSpace(text), passedOver)
	}
	return strings.TrimRight(text, " \t\n") + "\n"
}

// source returns what is kept. If that is too long for a link, it does without the comments.
func (k *kept) source() (src source.Source, err error) {
	for _, withComments := range []bool{true, false} {
		files, unread := k.scripts()
		if unread != nil {
			return src, unread
		}
		for _, f := range k.files {
			if f == k.adapter {
				files = append(files, source.File{Name: f.path, Text: f.text})
			} else {
				files = append(files, source.File{Name: k.nameIn(f.pkg, path.Base(f.path)), Text: k.render(f, withComments)})
			}
		}
		for p, text := range k.inits {
			files = append(files, source.File{Name: k.nameIn(p, source.GoAdapter), Text: text})
		}
		if src, err = source.New(files...); err == nil {
			break
		}
	}
	return src, err
}

func (k *kept) nameIn(p *pkg, name string) string {
	if p == k.adapter.pkg {
		return name
	}
	return p.importPath + "/" + name
}

func (k *kept) scripts() (scripts []source.File, err error) {
	for _, f := range k.files {
		for _, d := range f.decls {
			name := path.Base(d.embeds())
			if !k.decls[d] || path.Ext(name) != ".lua" {
				continue
			}
			text, err := f.pkg.project.Read(path.Join(f.pkg.folder, d.embeds()))
			if err != nil {
				text, err = f.pkg.project.Read(path.Join(f.pkg.folder, name)) // files that were sent have lost their folders
			}
			if errors.Is(err, fs.ErrNotExist) {
				return nil, f.problem(d.node, "go.missing-file", "text", name)
			} else if err != nil {
				return nil, err
			}
			if script := (source.File{Name: name, Text: text}); !slices.Contains(scripts, script) {
				scripts = append(scripts, script)
			}
		}
	}
	return scripts, nil
}

// setInPackage sets a client that another package keeps to itself.
func (k *kept) setInPackage(d *decl, client typ) {
	p := d.file.pkg
	importPath, name := client.client()
	if k.inits[p] == "" {
		k.inits[p] = fmt.Sprintf("// Lock Lab wrote this file, to give this package its client.\n\npackage %s\n\nimport labRedis %q\n", p.name, importPath)
	}
	k.inits[p] += fmt.Sprintf("\nfunc init() { %s = %s }\n", d.name, newClient("labRedis", importPath, name))
}
