package versions

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Role is what a file does in a version.
type Role int

// The roles.
const (
	LockRole Role = iota
	SaleRole
	ScriptRole // Lua, of the lock or of the sale
)

// File is source code that runs.
type File struct {
	Path string // folder and name, as a process.Line has them
	Text string
	Role Role
}

// Name returns the file's name without its folder.
func (f File) Name() string { return path.Base(f.Path) }

// Language returns what the file is written in.
func (f File) Language() source.Language {
	return source.Language(strings.TrimPrefix(path.Ext(f.Path), "."))
}

// IsScript reports whether the file is Lua.
func (f File) IsScript() bool { return f.Role == ScriptRole }

const saleFolder = "shop"

// saleFile returns the name of a sale's Go file, without its extension.
func saleFile(sale string) string {
	if sale == "early-unlock" {
		return "transactional" // its own name would give its mystery away
	}
	return strings.ReplaceAll(sale, "-", "_")
}

// saleClass returns the name of a sale's Java class, such as LateUnlock.
func saleClass(sale string) (class string) {
	for word := range strings.SplitSeq(saleFile(sale), "_") {
		class += strings.ToUpper(word[:1]) + word[1:]
	}
	return class
}

// withSale adds a sale's files to a lock's, in the lock's language, and orders them by role.
func withSale(lock []File, sale string) []File {
	code := saleFile(sale) + ".go"
	if len(lock) > 0 && lock[0].Language() == source.Java {
		code = saleClass(sale) + ".java"
	}
	files := slices.Concat(
		lock,
		glob(shop.Source, code, saleFolder, SaleRole),
		glob(shop.Source, saleFile(sale)+"_*.lua", saleFolder, ScriptRole),
	)
	slices.SortStableFunc(files, func(a, b File) int { return int(a.Role - b.Role) })
	return files
}

// glob reads embedded files, which cannot fail.
func glob(embedded fs.FS, pattern, folder string, role Role) []File {
	names, _ := fs.Glob(embedded, pattern)
	files := make([]File, len(names))
	for i, name := range names {
		text, _ := fs.ReadFile(embedded, name)
		files[i] = File{path.Join(folder, name), string(text), role}
	}
	return files
}

// WithRole returns the version's files that have a role.
func (v *Version) WithRole(role Role) []File {
	return slices.DeleteFunc(slices.Clone(v.Files), func(f File) bool { return f.Role != role })
}

// LockFile returns the lock's main file.
func (v *Version) LockFile() File { return v.Files[0] }

// SaleFile returns the code that uses the lock.
func (v *Version) SaleFile() File { return v.WithRole(SaleRole)[0] }

// Scripts returns the version's Lua.
func (v *Version) Scripts() []File { return v.WithRole(ScriptRole) }

// FileAt returns the index in Files of the file with a path, or -1.
func (v *Version) FileAt(path string) int {
	return slices.IndexFunc(v.Files, func(f File) bool { return f.Path == path })
}

// Editable returns the lock's own files, without the sale's.
func (v *Version) Editable() source.Source {
	if lock, own := v.Lock.(*sourced); own {
		return lock.src
	}
	var files []source.File
	for _, f := range v.Files {
		if path.Dir(f.Path) != saleFolder {
			files = append(files, source.File{Name: f.Name(), Text: f.Text})
		}
	}
	editable, _ := source.New(files...) // a test builds every stage this way
	return editable
}

// Abbreviate returns a command with a script's name in place of its source.
func (v *Version) Abbreviate(command []string) []string {
	script := v.Script(command)
	if script == nil {
		return command
	}
	return slices.Concat([]string{command[0], script.Name()}, command[2:])
}

// Script returns the file that an EVAL runs, or nil for any other command.
func (v *Version) Script(command []string) *File {
	if len(command) < 2 || command[0] != "EVAL" {
		return nil
	}
	if i := slices.IndexFunc(v.Files, func(f File) bool { return f.IsScript() && f.Text == command[1] }); i >= 0 {
		return &v.Files[i]
	}
	return nil
}
