package source

import (
	"encoding/xml"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// buildTop returns the outermost folder of the Maven or Gradle build that a module belongs to.
func buildTop(module string) string {
	top := module
	for folder := filepath.Dir(module); folder != top; folder = filepath.Dir(folder) {
		if !hasFile(folder, "pom.xml", "build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts") {
			break
		}
		top = folder
	}
	return top
}

func hasFile(folder string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}

// module is a part of a build, with the names of the others that it uses.
type module struct {
	folder, name string
	uses         []string
}

var gradleProject = regexp.MustCompile(`project\s*\(\s*(?:path\s*[:=]\s*)?["'](?:[\w.:-]*:)?([\w.-]+)["']`)

// modules passes over a build file that cannot be read, as List does a folder.
func (p Project) modules() (all []module) {
	for _, name := range slices.Concat(p.List(".", ".xml"), p.List(".", ".gradle"), p.List(".", ".kts")) {
		found := module{folder: path.Dir(name), name: path.Base(path.Dir(name))}
		isMaven := path.Base(name) == "pom.xml"
		if !isMaven && !strings.HasPrefix(path.Base(name), "build.gradle") {
			continue
		}
		text, _ := fs.ReadFile(p.Files, name)
		var pom struct {
			Name string   `xml:"artifactId"`
			Uses []string `xml:"dependencies>dependency>artifactId"`
		}
		if isMaven && xml.Unmarshal(text, &pom) == nil {
			found.name, found.uses = pom.Name, pom.Uses
		}
		for _, match := range gradleProject.FindAllSubmatch(text, -1) {
			found.uses = append(found.uses, string(match[1]))
		}
		all = append(all, found)
	}
	return all
}

// usedBy returns a module's folder, and then those of the modules that it depends on. The rest
// of a build is other programs, whose beans and settings have nothing to do with its own.
func (p Project) usedBy(folder string) []string {
	all, folders := p.modules(), []string{folder}
	for i := 0; i < len(folders); i++ {
		for _, user := range all {
			for _, used := range all {
				if user.folder == folders[i] && slices.Contains(user.uses, used.name) && !slices.Contains(folders, used.folder) {
					folders = append(folders, used.folder)
				}
			}
		}
	}
	return folders
}

// Visible returns the files with an extension that the focus can use, with those of its own module first.
func (p Project) Visible(extension string) (names []string) {
	if len(p.Modules) == 0 {
		return p.List(".", extension)
	}
	for _, folder := range p.Modules {
		names = append(names, p.List(folder, extension)...)
	}
	return names
}
