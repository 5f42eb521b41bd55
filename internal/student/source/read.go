package source

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadPath reads a folder as Read does, or one Go or Java file with the scripts that it names.
// Those are beside it, or for a file in a Maven or Gradle project, among its resources.
func ReadPath(name string) (Source, error) {
	info, err := os.Stat(name)
	if err != nil {
		return Source{}, err
	}
	if info.IsDir() {
		return Read(os.DirFS(name))
	}
	folder := os.DirFS(filepath.Dir(name))
	lock, err := readFile(folder, filepath.Base(name))
	if err != nil {
		return Source{}, err
	}
	files := []File{lock}
	isMissing := func(name string) bool {
		return path.Ext(name) == ".lua" && strings.Contains(lock.Text, name) && !slices.ContainsFunc(files, func(f File) bool { return f.Name == name })
	}
	for _, folder := range append([]fs.FS{folder}, resourceFolders(name)...) {
		scripts, err := readFiles(folder, isMissing)
		if err != nil {
			return Source{}, err
		}
		files = append(files, scripts...)
	}
	return New(files...)
}

// resourceFolders returns src/main/resources and the folders in it, for a file below src/main/java.
func resourceFolders(name string) (folders []fs.FS) {
	absolute, _ := filepath.Abs(name) // fails only with no working directory, and the file was just read
	project, _, found := strings.Cut(filepath.ToSlash(absolute), "/src/main/java/")
	if !found {
		return nil
	}
	_ = filepath.WalkDir(project+"/src/main/resources", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			folders = append(folders, os.DirFS(name))
		}
		return err // a project need have no resources
	})
	return folders
}

// Read takes the Go, Java and Lua in a folder. As Go does, it leaves out tests,
// and files whose names begin with a dot or an underscore.
func Read(folder fs.FS) (Source, error) {
	files, err := readFiles(folder, func(name string) bool {
		return slices.Contains([]string{".go", ".java", ".lua"}, path.Ext(name)) &&
			!strings.HasSuffix(name, "_test.go") && name[0] != '.' && name[0] != '_'
	})
	if err != nil {
		return Source{}, err
	}
	return New(files...)
}

func readFiles(folder fs.FS, wanted func(name string) bool) (files []File, err error) {
	entries, err := fs.ReadDir(folder, ".")
	for _, entry := range entries {
		if err == nil && !entry.IsDir() && wanted(entry.Name()) {
			var file File
			file, err = readFile(folder, entry.Name())
			files = append(files, file)
		}
	}
	return files, err
}

// maxSaved is the most that MaxBytes of text can take on disk: as UTF-16, with CRLF.
const maxSaved = 4*MaxBytes + 2

func readFile(folder fs.FS, name string) (File, error) {
	opened, err := folder.Open(name)
	if err != nil {
		return File{}, err
	}
	defer opened.Close()
	saved, err := io.ReadAll(io.LimitReader(opened, maxSaved+1))
	if err != nil {
		return File{}, err
	}
	if len(saved) > maxSaved {
		return File{}, Problems{errTooLong(name)}
	}
	return Saved(name, saved), nil
}

// Saved makes a file of the bytes that an editor saved.
func Saved(name string, saved []byte) File {
	if isScript(name) && utf8.Valid(saved) {
		return File{name, string(saved)}
	}
	return File{name, Decode(saved)}
}

// Decode reads a file as UTF-8, or as what Windows editors save: UTF-16 with a byte order mark, and GBK.
func Decode(saved []byte) string {
	unmarked := encoding.Nop
	if !utf8.Valid(saved) {
		unmarked = simplifiedchinese.GB18030
	}
	// These decoders do not fail: they put U+FFFD for what they cannot read.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), saved)
	return string(text)
}
