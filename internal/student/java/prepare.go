package java

import (
	"path"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/student/java/syntax"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// draft is a Java file being made ready for javac, with no Spring or Lombok on its class path.
// Every line keeps its number. Nothing here is a safeguard: the allow-list sees what javac made of it.
type draft struct {
	*syntax.File
	syntax.Edits
	// used has the names in the file's code, and usedAnywhere those in all the files'.
	used, usedAnywhere map[string]bool
}

// prepare returns what javac is given.
func (t *Toolchain) prepare(trees []*syntax.File) (files []source.File) {
	usedAnywhere := map[string]bool{}
	var drafts []*draft
	for _, tree := range trees {
		d := &draft{File: tree, used: map[string]bool{}, usedAnywhere: usedAnywhere}
		d.noteNames(tree.Root)
		drafts = append(drafts, d)
	}
	for _, d := range drafts {
		for node := range d.Root.Walk() {
			d.applyAnnotations(node)
			d.applyLombok(node)
			d.unsynchronize(node)
			d.spellForJava17(node)
		}
		d.mendImports(func(name string) bool { return t.hasPackage(name) || declares(trees, name) })
		files = append(files, source.File{Name: d.Name, Text: d.Apply(d.Text)})
	}
	return files
}

func (d *draft) noteNames(node *syntax.Node) {
	if node.Is(syntax.Import, syntax.Annotation) && !isJDKAnnotation(node) || d.replaceLogger(node) {
		return
	}
	if node.Is(syntax.Identifier, syntax.Member, syntax.MethodReference) {
		d.used[node.Name], d.usedAnywhere[node.Name] = true, true
	}
	for _, child := range node.Children {
		d.noteNames(child)
	}
}

var otherLoggers = []string{"org.apache.log4j", "org.apache.logging.log4j", "org.apache.commons.logging", "java.util.logging"}

// replaceLogger gives a variable Log.java, if it is a logger of another library than SLF4J.
func (d *draft) replaceLogger(node *syntax.Node) bool {
	name := node.TypeName()
	if !node.Is(syntax.Variable) || node.The(syntax.Value) == nil || name != "Logger" && name != "Log" ||
		!slices.Contains(otherLoggers, strings.TrimSuffix(d.Imported(name), "."+name)) {
		return false
	}
	d.Replace(node.The(syntax.Type), "locklab.Log")
	d.Replace(node.The(syntax.Value), "locklab.Log.log")
	return true
}

// olderCommonsLang has the same stand-ins as its successor.
const olderCommonsLang = "org.apache.commons.lang"

// mendImports drops those that are not used, or that have a star and lead nowhere.
func (d *draft) mendImports(hasPackage func(string) bool) {
	for _, name := range d.Imports() {
		switch {
		case !name.Is(syntax.Member):
		case name.Name == "*" && !hasPackage(name.Receiver().Dotted()), name.Name != "*" && !d.used[name.Name],
			strings.HasPrefix(name.Dotted(), "lombok."):
			d.Replace(name.Parent, "")
		case name.Receiver().Dotted() == olderCommonsLang:
			d.Replace(name.Receiver(), olderCommonsLang+"3")
		}
	}
}

// hasPackage reports whether javac would find a package, or a class's members, that is imported with a star.
func (t *Toolchain) hasPackage(name string) bool {
	folder := strings.ReplaceAll(name, ".", "/")
	for class := range t.classes {
		if strings.ReplaceAll(class, "$", "/") == folder || path.Dir(class) == folder {
			return true
		}
	}
	return strings.HasPrefix(name, "java.")
}

// Knows reports whether a lock may use some class that has this simple name.
func (t *Toolchain) Knows(simple string) bool {
	for class := range t.classes {
		if path.Base(class) == simple && standInClass.MatchString(class) {
			return true
		}
	}
	for _, folder := range []string{"lang", "io", "time", "nio/charset", "util", "util/concurrent", "util/concurrent/atomic", "util/concurrent/locks", "util/stream"} {
		if _, listed := allowedJDK()[path.Join("java", folder, simple)]; listed {
			return true
		}
	}
	return false
}

// KnowsImport reports whether a lock may use the class that has this qualified name.
func (t *Toolchain) KnowsImport(name string) bool {
	class := strings.ReplaceAll(strings.Replace(name, olderCommonsLang+".", olderCommonsLang+"3.", 1), ".", "/")
	_, ofJDK := jdkMembers(class)
	return ofJDK || standIns[class] != "" || allowList{runtime: t.classes}.known(class) != nil
}

// declares reports whether a file is in a package, or has a class of that name whose members may be imported.
func declares(trees []*syntax.File, name string) bool {
	return slices.ContainsFunc(trees, func(tree *syntax.File) bool {
		return tree.Package() == name || strings.HasPrefix(name, tree.Package()+".") &&
			slices.ContainsFunc(tree.Types(), func(class *syntax.Node) bool { return strings.HasSuffix(name, "."+class.Name) })
	})
}

// spellForJava17 gives Thread.threadId its older name.
func (d *draft) spellForJava17(call *syntax.Node) {
	if thread := call.Receiver(); call.Calls("threadId") && thread != nil && (thread.Calls("currentThread") || thread.Declaration().TypeName() == "Thread") {
		end := call.The(syntax.Callee).End
		d.Splice(end-len("threadId"), end, "getId")
	}
}

// unsynchronize moves the word into a method's body, where instrument.go can replace it.
func (d *draft) unsynchronize(method *syntax.Node) {
	const word = "synchronized"
	if !method.Is(syntax.Method) || !method.Has(word) && method.Annotated("Synchronized") == nil {
		return
	}
	if modifiers := method.First(syntax.Modifiers); method.Has(word) && strings.Contains(modifiers.Text(), word) {
		at := modifiers.Start + strings.LastIndex(modifiers.Text(), word)
		d.Splice(at, at+len(word), "")
	}
	monitor := "this"
	if method.Has("static") || method.Parent.Annotated("UtilityClass") != nil {
		monitor = method.Owner().Name + ".class"
	}
	d.Wrap(method.The(syntax.Body), word+" ("+monitor+") {", "}")
}

// declaration returns where a class is declared, which a class file does not say. It is nil for one with no name.
func declaration(trees []*syntax.File, file, class string) *syntax.Node {
	simple := class[strings.LastIndexAny(class, "/$")+1:]
	for _, tree := range trees {
		for _, declared := range tree.Types() {
			if tree.Name == file && declared.Name == simple {
				return declared
			}
		}
	}
	return nil
}

func lineOf(declared *syntax.Node) int {
	if declared == nil {
		return 0
	}
	return declared.Line()
}
