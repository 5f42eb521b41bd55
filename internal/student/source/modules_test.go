package source_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestAModuleSeesOnlyTheModulesThatItDependsOn(t *testing.T) {
	pom := func(name, uses string) string {
		return "<project><artifactId>" + name + "</artifactId><dependencies><dependency><artifactId>" + uses + "</artifactId></dependency></dependencies></project>"
	}
	for tool, files := range map[string]map[string]string{
		"Maven": {
			"pom.xml": pom("mall", ""), "web/pom.xml": pom("web", "mall-core"), "core/pom.xml": pom("mall-core", "base"),
			"base/pom.xml": pom("base", "web"), "admin/pom.xml": pom("admin", "web"),
		},
		"Gradle": {
			"settings.gradle": "", "web/build.gradle": "implementation project(':core')", "core/build.gradle.kts": `api(project(":libs:base"))`,
			"base/build.gradle": "", "admin/build.gradle": "implementation project(':web')",
		},
	} {
		top := t.TempDir()
		for _, module := range []string{"web", "core", "base", "admin"} {
			files[module+"/A.java"] = ""
			testkit.Must(t, os.Mkdir(filepath.Join(top, module), 0o755))
		}
		for name, text := range files {
			testkit.Must(t, os.WriteFile(filepath.Join(top, name), []byte(text), 0o644))
		}
		project, err := source.OpenProject(filepath.Join(top, "web", "A.java"))
		testkit.Must(t, err)
		if got := project.Visible(".java"); project.Focus != "web/A.java" || !slices.Equal(got, []string{"web/A.java", "core/A.java", "base/A.java"}) {
			t.Errorf("with %s, %s sees %q", tool, project.Focus, got)
		}
	}
}
