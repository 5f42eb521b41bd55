package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
)

// Project is the code around a lock, of which a Source will have only what the lock needs.
type Project struct {
	Files fs.FS
	// Focus is the file or folder in which to look for the lock.
	Focus string
	// AsGiven reads the focus whole, as a lock of Lock Lab's own shape is read.
	AsGiven func() (Source, error)
	// Modules has the folder of the focus's own, and then those that it depends on. It is empty unless the build has several.
	Modules []string
}

// OpenProject reads nothing yet. The project's top is the nearest folder that has a build file, or else that of the focus.
// For a module of a Maven or Gradle build, it is the top of that build.
func OpenProject(name string) (Project, error) {
	info, err := os.Stat(name)
	if err != nil {
		return Project{}, err
	}
	focus, err := filepath.Abs(name)
	if err != nil {
		return Project{}, err
	}
	top := focus
	if !info.IsDir() {
		top = filepath.Dir(focus)
	}
	for folder := top; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if hasFile(folder, "go.mod", "pom.xml", "build.gradle", "build.gradle.kts") {
			top = folder
			break
		}
	}
	module := top
	if hasFile(module, "pom.xml", "build.gradle", "build.gradle.kts") && !hasFile(module, "go.mod") {
		top = buildTop(module)
	}
	within := func(inner string) string {
		relative, _ := filepath.Rel(top, inner) // both are absolute
		return filepath.ToSlash(relative)
	}
	project := Project{Files: os.DirFS(top), Focus: within(focus), AsGiven: func() (Source, error) { return ReadPath(name) }}
	if module != top {
		project.Modules = project.usedBy(within(module))
	}
	return project, nil
}

// ProjectOf makes a project of files that were sent. Its error is Problems.
func ProjectOf(files ...File) (Project, error) {
	all := fstest.MapFS{}
	for _, f := range files {
		switch {
		case !fileName.MatchString(f.Name):
			return Project{}, Problems{errFileName(f.Name)}
		case all[f.Name] != nil:
			return Project{}, Problems{At(f.Name, 0, 0, "source.file-twice")}
		}
		all[f.Name] = &fstest.MapFile{Data: []byte(f.Text)}
	}
	return Project{Files: all, Focus: ".", AsGiven: func() (Source, error) { return New(files...) }}, nil
}

// Read returns a file's text, as New would keep it. For one that is too long, the error is Problems.
func (p Project) Read(name string) (string, error) {
	file, err := readFile(p.Files, name)
	return newlines.Replace(file.Text), err
}

// List returns the files with an extension that are at or below a path. It leaves out tests, and what tools have made or fetched.
func (p Project) List(top, extension string) (names []string) {
	_ = fs.WalkDir(p.Files, top, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir // a folder that cannot be read is passed over
		case name != top && entry.IsDir() && isAside(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && path.Ext(name) == extension && (name == top || !isAside(entry.Name())):
			names = append(names, name)
		}
		return nil
	})
	return names
}

func isAside(name string) bool {
	return name[0] == '.' || name[0] == '_' || strings.HasSuffix(name, "_test.go") ||
		slices.Contains([]string{"vendor", "testdata", "test", "mocks", "target", "node_modules"}, name)
}

// Language returns what the focus is written in. Its error is Problems.
func (p Project) Language() (Language, error) {
	given, err := p.AsGiven()
	if err == nil {
		return given.Language(), nil // whatever the folders below it have
	}
	inGo, inJava := p.List(p.Focus, ".go"), p.List(p.Focus, ".java")
	switch {
	case len(inGo) > 0 && len(inJava) > 0:
		return "", Problems{At(inGo[0], 0, 0, "source.two-languages")}
	case len(inGo) > 0:
		return Go, nil
	case len(inJava) > 0:
		return Java, nil
	}
	return "", err
}
