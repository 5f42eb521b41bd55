package java

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// draft is a Java file being made ready for javac, with no Spring or Lombok on its class path.
// Every line keeps its number. Nothing here is a safeguard: the allow-list sees what javac made of it.
type draft struct {
	text []byte
	// code is text with its comments and literals blanked, so that patterns find only code.
	code    []byte
	inserts []insert
}

type insert struct {
	at   int
	text string
}

var (
	commentOrLiteral = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)
	packageLine      = regexp.MustCompile(`\bpackage\s+[\pL\pN_$.\s]+;`)
	importLine       = regexp.MustCompile(`\bimport\s+(?:static\s+)?([\pL\pN_$.]+)\.([\pL\pN_$]+|\*)\s*;`)
	annotation       = regexp.MustCompile(`@(?:[\w$]+\.)*([\w$]+)`)
	valueDefault     = regexp.MustCompile(`"\$\{[^:}]*:([^}"]*)\}"`)
	identifier       = regexp.MustCompile(`[\pL\pN_$]+`)
	className        = regexp.MustCompile(`\b(?:class|interface|enum|record)\s+([\pL\pN_$]+)`)
	// classHeading has a class's annotations and modifiers, and then its name.
	classHeading   = regexp.MustCompile(`([^;{}]*)\bclass\s+([\pL\pN_$]+)`)
	beanAnnotation = regexp.MustCompile(`@([\w.]+\.)?(Component|Service|Repository)\b`)
	// synchronizedMethod also matches a statement, which has a bracket next.
	synchronizedMethod = regexp.MustCompile(`\b(static\s+(?:final\s+)?)?(synchronized)\s+(static\b)?`)
	// field has the modifiers, type and name of a field that is given no value.
	field = regexp.MustCompile(`^\s*((?:(?:private|protected|public|final|volatile|transient|static)\s+)*)([^=(){}]+?)\s+([\pL\pN_$]+)\s*$`)
)

// prepare returns the text that javac is given. hasPackage says which packages exist.
func prepare(text string, hasPackage func(string) bool) string {
	d := &draft{text: []byte(text), code: []byte(Code(text))}
	d.applyAnnotations()
	d.dropUnusedImports(hasPackage)
	d.unsynchronizeMethods()

	slices.SortStableFunc(d.inserts, func(a, b insert) int { return cmp.Compare(b.at, a.at) })
	for _, in := range d.inserts {
		d.text = slices.Insert(d.text, in.at, []byte(in.text)...)
	}
	return string(d.text)
}

// Code returns a Java file with its comments and literals blanked. All else stays where it was.
func Code(text string) string {
	code := []byte(text)
	for _, at := range commentOrLiteral.FindAllIndex(code, -1) {
		blank(code[at[0]:at[1]])
	}
	return string(code)
}

func blank(text []byte) {
	for i := range text {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
}

func (d *draft) drop(from, to int) {
	blank(d.text[from:to])
	blank(d.code[from:to])
}

// closing returns the position of the bracket that closes the one at open, or the end of the file.
func (d *draft) closing(open int) int {
	depth := 0
	for i := open; i < len(d.code); i++ {
		switch d.code[i] {
		case '(', '{':
			depth++
		case ')', '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(d.code) - 1
}

// body returns the braces of the method or class whose heading includes a position.
func (d *draft) body(heading int) (open, end int, found bool) {
	open = heading + strings.IndexAny(string(d.code[heading:]), "{;")
	if open < heading || d.code[open] != '{' {
		return 0, 0, false
	}
	return open, d.closing(open), true
}

func (d *draft) wrapBody(heading int, before, after string) {
	if open, end, found := d.body(heading); found {
		// Of two inserts at one place, the later ends up first. The later wrapping must be the outer one.
		d.inserts = append(slices.Insert(d.inserts, 0, insert{end, after}), insert{open + 1, before})
	}
}

// applyAnnotations drops every annotation but the JDK's, and writes what Lombok would for those that make code.
func (d *draft) applyAnnotations() {
	found := map[string][]int{}
	for _, at := range annotation.FindAllSubmatchIndex(d.code, -1) {
		name, end := string(d.code[at[2]:at[3]]), at[1]
		if slices.Contains([]string{"interface", "Override", "SuppressWarnings", "FunctionalInterface", "Deprecated", "SafeVarargs"}, name) {
			continue
		}
		if rest := strings.TrimLeft(string(d.code[end:]), " \t"); strings.HasPrefix(rest, "(") {
			end = d.closing(len(d.code)-len(rest)) + 1
		}
		if name == "Value" {
			d.applyDefault(at[1], end)
		}
		d.drop(at[0], end)
		found[name] = append(found[name], end)
	}

	if len(found["Slf4j"])+len(found["Log4j2"]) > 0 {
		header := append(packageLine.FindIndex(d.code), 0, 0)
		d.inserts = append(d.inserts, insert{header[1], "import static locklab.Lombok.log;"})
	}
	for _, at := range found["PostConstruct"] {
		d.inserts = append(d.inserts, insert{at, "@locklab.run.PostConstruct "})
	}
	for _, at := range found["SneakyThrows"] {
		d.wrapBody(at, "try {", "} catch (Throwable $thrown) { throw locklab.Lombok.sneakyThrow($thrown); }")
	}
	for _, at := range found["AllArgsConstructor"] {
		d.addConstructor(at, false)
	}
	if len(found["AllArgsConstructor"]) == 0 {
		for _, at := range slices.Concat(found["RequiredArgsConstructor"], found["Data"]) {
			d.addConstructor(at, true)
		}
	}
}

// applyDefault gives a field the default of its @Value, whose brackets lie between two positions.
func (d *draft) applyDefault(from, to int) {
	value := valueDefault.FindSubmatch(d.text[from:to])
	declaration, _, _ := strings.Cut(string(d.code[to:]), ";")
	m := field.FindStringSubmatch(declaration)
	if value == nil || m == nil || strings.Contains(m[1], "final") {
		return
	}
	literal := map[string]string{"String": `"%s"`, "long": "%sL", "Long": "%sL"}[m[2]]
	d.inserts = append(d.inserts, insert{to + len(declaration), " = " + fmt.Sprintf(cmp.Or(literal, "%s"), value[1])})
}

// addConstructor gives a class one that sets its fields, unless it has a constructor of its own.
func (d *draft) addConstructor(heading int, onlyFinal bool) {
	open, end, found := d.body(heading)
	name := className.FindSubmatch(d.code[heading:max(open, heading)])
	if !found || name == nil {
		return
	}
	own := regexp.MustCompile(`(^|[;}]|public|protected|private)\s*` + regexp.QuoteMeta(string(name[1])) + `\s*\(`)
	if own.Match(d.code[open+1 : end]) {
		return
	}
	var parameters, statements []string
	for from, i := open+1, open+1; i < end; i++ {
		switch d.code[i] {
		case '{':
			i = d.closing(i)
			from = i + 1
		case ';':
			m := field.FindStringSubmatch(string(d.code[from:i]))
			if from = i + 1; m != nil && !strings.Contains(m[1], "static") && (!onlyFinal || strings.Contains(m[1], "final")) {
				parameters = append(parameters, strings.Join(strings.Fields(m[2]), " ")+" "+m[3])
				statements = append(statements, fmt.Sprintf("this.%s = %[1]s;", m[3]))
			}
		}
	}
	d.inserts = append(d.inserts, insert{end, fmt.Sprintf("public %s(%s) {%s}", name[1], strings.Join(parameters, ","), strings.Join(statements, ""))})
}

func (d *draft) dropUnusedImports(hasPackage func(string) bool) {
	used := map[string]bool{}
	for _, word := range identifier.FindAll(importLine.ReplaceAll(d.code, nil), -1) {
		used[string(word)] = true
	}
	for _, at := range importLine.FindAllSubmatchIndex(d.code, -1) {
		from, name := string(d.code[at[2]:at[3]]), string(d.code[at[4]:at[5]])
		if name == "*" && !hasPackage(from) || name != "*" && !used[name] {
			d.drop(at[0], at[1])
		}
	}
}

// unsynchronizeMethods moves the word into the method's body, where instrument.go can replace it.
func (d *draft) unsynchronizeMethods() {
	for _, at := range synchronizedMethod.FindAllSubmatchIndex(d.code, -1) {
		if strings.HasPrefix(strings.TrimSpace(string(d.code[at[5]:])), "(") {
			continue
		}
		monitor := "this"
		if class := className.FindSubmatch(d.code); class != nil && (at[2] >= 0 || at[6] >= 0) {
			monitor = string(class[1]) + ".class"
		}
		d.drop(at[4], at[5])
		d.wrapBody(at[5], "synchronized ("+monitor+") {", "}")
	}
}

// declaresPackage reports whether a file is in a package, or has a class of that name whose members may be imported.
func declaresPackage(text, name string) bool {
	declared := strings.Join(strings.Fields(packageLine.FindString(Code(text))), "")
	return declared == "package"+name+";" || declared == "package"+name[:max(strings.LastIndex(name, "."), 0)]+";" && declarationLine(text, strings.ReplaceAll(name, ".", "/")) > 0
}

// isBean reports whether Spring would make one object of a class, for the whole service.
func isBean(text, class string) bool {
	for _, m := range classHeading.FindAllStringSubmatch(Code(text), -1) {
		if m[2] == simpleName(class) {
			return beanAnnotation.MatchString(m[1]) && !strings.Contains(m[1], "@Scope")
		}
	}
	return false
}

func simpleName(class string) string { return class[strings.LastIndexAny(class, "/$")+1:] }

// declarationLine returns the line on which a class is declared, or 0 for one with no name.
func declarationLine(text, class string) int {
	code := Code(text)
	for _, at := range className.FindAllStringSubmatchIndex(code, -1) {
		if code[at[2]:at[3]] == simpleName(class) {
			return strings.Count(code[:at[2]], "\n") + 1
		}
	}
	return 0
}
