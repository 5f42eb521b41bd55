package versions_test

import (
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

func TestJavaRunsOnlyWithAJDKThatWasPassedIn(t *testing.T) {
	version, err := versions.Find("token")
	testkit.Must(t, err)
	inJava := fromItsSource(version.In(source.Java))
	testkit.Must(t, javatest.Compiler(t).Build(t.Context(), inJava))
	for _, compiler := range []versions.Compiler{{}, newPlayer(t).Compiler} {
		testkit.Must(t, compiler.Build(t.Context(), fromItsSource(version)))
		if err := compiler.Build(t.Context(), inJava); !notjudged.Is(err) || !strings.Contains(err.Error(), "--java") {
			t.Errorf("with no JDK passed in, got %v", err)
		}
	}
}

func TestJavaThatIsWithheldDoesNotRunEvenFromTheCache(t *testing.T) {
	javatest.Require(t)
	version, err := versions.Find("token")
	testkit.Must(t, err)
	compiler, inJava := versions.NewCompiler(new(versions.JDK), 1<<24), fromItsSource(version.In(source.Java))
	testkit.Must(t, compiler.Build(t.Context(), inJava))

	compiler.WithholdJava(true)
	if err := compiler.Build(t.Context(), inJava); !notjudged.Is(err) || !strings.Contains(err.Error(), "phones") {
		t.Errorf("while it is withheld, got %v", err)
	}
	testkit.Must(t, compiler.Build(t.Context(), fromItsSource(version)))
	compiler.WithholdJava(false)
	testkit.Must(t, compiler.Build(t.Context(), inJava))
}
