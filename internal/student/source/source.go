// Package source holds a lock that a student wrote, as a value, and what can be wrong with one.
package source

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Limits on a source. MaxBytes is for all of its files together.
const (
	MaxBytes = 32 << 10
	MaxFiles = 12
)

// Language is what a lock is written in. It is also the extension of its files.
type Language string

// The languages.
const (
	Go   Language = "go"
	Java Language = "java"
)

// Languages has both, with the default first.
var Languages = []Language{Go, Java}

// Name returns the language as people write it.
func (l Language) Name() string { return strings.ToUpper(string(l[:1])) + string(l[1:]) }

// Role is what a file is for.
type Role string

// The roles.
const (
	Lock   Role = "lock"   // Go or Java
	Script Role = "script" // Lua
)

// File is one file of a source. Its name has a folder only if it is Go of another
// package than the lock's. That folder is the package's import path.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Role follows from the file's extension.
func (f File) Role() Role {
	if path.Ext(f.Name) == ".lua" {
		return Script
	}
	return Lock
}

func (f File) language() Language { return Language(strings.TrimPrefix(path.Ext(f.Name), ".")) }

// Source is a lock's code and scripts. It is immutable. Make one with New.
type Source struct {
	files  []File
	hash   string
	packed string
}

// fileName allows what a download may be called, such as "lock (1).go".
var fileName = regexp.MustCompile(`^(` + baseName + `\.(go|java|lua)|(\w[\w.~-]{0,63}/){1,12}` + baseName + `\.go)$`)

const baseName = `[\pL\pN_][\pL\pN_ .()（）$+-]{0,63}`

const byteOrderMark = "\ufeff"

// isScript reports whether a file is Lua. That keeps its byte order mark, since the
// student's own program would send it, and Redis would refuse the script.
func isScript(name string) bool { return strings.HasSuffix(name, ".lua") }

// New checks the files, and drops what editors add to them: carriage returns, and
// a byte order mark in Go or Java. Its error is Problems.
func New(files ...File) (Source, error) {
	files = slices.Clone(files)
	for i := range files {
		if !isScript(files[i].Name) {
			files[i].Text = strings.TrimPrefix(files[i].Text, byteOrderMark)
		}
		files[i].Text = newlines.Replace(files[i].Text)
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(a.rank()-b.rank(), strings.Compare(a.Name, b.Name)) })
	if problem := check(files); problem != nil {
		return Source{}, Problems{problem}
	}
	joined := join(files)
	s := Source{files, fmt.Sprintf("%.10x", sha256.Sum256(joined)), pack(joined)}
	if len(s.packed) > MaxPacked {
		return Source{}, Problems{At("", 0, 0, "source.too-long-for-link", "max", strconv.Itoa(MaxPacked))}
	}
	return s, nil
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// rank puts lock.go first, then the rest of its package, and the scripts last.
func (f File) rank() int {
	switch {
	case f.Name == "lock.go":
		return 0
	case f.Role() == Script:
		return 4
	case strings.Contains(f.Name, "/"):
		return 3
	case IsAdapter(f.Name):
		return 2
	}
	return 1
}

func check(files []File) *Problem {
	if len(files) > MaxFiles {
		return At("", 0, 0, "source.too-many-files", "max", strconv.Itoa(MaxFiles))
	}
	size := 0
	for i, f := range files {
		switch size += len(f.Text); {
		case !fileName.MatchString(f.Name):
			return errFileName(f.Name)
		case i > 0 && f.Name == files[i-1].Name:
			return At(f.Name, 0, 0, "source.file-twice")
		case f.Role() == Lock && f.language() != files[0].language():
			return At(f.Name, 0, 0, "source.two-languages")
		case size > MaxBytes:
			return errTooLong(f.Name)
		}
		for number, line := range strings.Split(f.Text, "\n") {
			if !utf8.ValidString(line) || strings.Contains(line, separator) {
				return At(f.Name, number+1, 0, "source.not-text")
			}
		}
	}
	if len(files) == 0 || files[0].Role() != Lock {
		return At("", 0, 0, "source.no-lock")
	}
	return nil
}

func errFileName(name string) *Problem {
	return At("", 0, 0, "source.file-name", "name", fmt.Sprintf("%.80s", strings.ToValidUTF8(name, "?")))
}

func errTooLong(file string) *Problem {
	return At(file, 0, 0, "source.too-long", "max", strconv.Itoa(MaxBytes>>10))
}

// Files returns the lock's main file, its other files, and then the scripts.
func (s Source) Files() []File { return slices.Clone(s.files) }

// WithRole returns the files that have a role.
func (s Source) WithRole(role Role) []File {
	return slices.DeleteFunc(s.Files(), func(f File) bool { return f.Role() != role })
}

// Language returns what the lock is written in.
func (s Source) Language() Language { return s.files[0].language() }

// Hash names the source. Runs and verdicts are cached under it, so it is long
// enough that nobody can find another source with the hash of a classmate's.
func (s Source) Hash() string { return s.hash }
