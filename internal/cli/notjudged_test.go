package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

// rightJavaLock saves the answer to the exercise expire, by itself and in a hand-in.
func rightJavaLock(t *testing.T) (lock, handIn string) {
	t.Helper()
	version, err := versions.Find("expire")
	testkit.Must(t, err)
	files := version.In(source.Java).Editable().Files()
	asJSON, _ := json.Marshal(files)
	lock, handIn = filepath.Join(t.TempDir(), files[0].Name), filepath.Join(t.TempDir(), "ada.json")
	testkit.Must(t, os.WriteFile(lock, []byte(files[0].Text), 0o600))
	testkit.Must(t, os.WriteFile(handIn, fmt.Appendf(nil, `{"format":"locklab-hand-in","version":1,"name":"Ada","passes":{"expire":{"files":%s}}}`, asJSON), 0o600))
	return lock, handIn
}

func wantRun(t *testing.T, program cli.Program, status int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, complaints strings.Builder
	if got := program.Main(t.Context(), args, &out, &complaints); got != status {
		t.Fatalf("%v: exit %d, want %d\n%s%s", args, got, status, &out, &complaints)
	}
	return out.String(), complaints.String()
}

func wantOpenMark(t *testing.T, program cli.Program, handIn, cause string) {
	t.Helper()
	stdout, stderr := wantRun(t, program, 1, "grade", handIn)
	wantAll(t, stderr, `"exercise/expire" was not judged`, cause)
	if marks := marksIn(t, stdout)[0]; marks["exercise/expire"] != "?" || marks["exercises passed"] != "?" || marks["right"] != "0" {
		t.Errorf("the marks are %v", marks)
	}
}

func TestARightLockWhoseJVMDiesIsNotJudgedUntilTheJVMIsWell(t *testing.T) {
	killJVMs := javatest.Breakable(t)
	lock, handIn := rightJavaLock(t)
	program := cli.Program{JDK: new(versions.JDK)}
	for _, class := range []string{"Compiler", "Runner"} {
		killJVMs(class)
		wantOpenMark(t, program, handIn, "A JVM stopped")
		text, _ := wantRun(t, program, 3, "check", lock)
		wantAll(t, text, ": unknown", "Not judged. A JVM stopped")
		text, _ = wantRun(t, program, 3, "check", lock, "--exercise", "expire", "--json")
		wantAll(t, text, `"result":"unknown"`, `"not_judged":"A JVM stopped`)
	}
	killJVMs("")
	if stdout, _ := wantRun(t, program, 0, "grade", handIn); marksIn(t, stdout)[0]["exercise/expire"] != "1" {
		t.Errorf("with a sound JVM the marks are %s", stdout)
	}
}

func TestWithNoJDKARightLockIsNotJudged(t *testing.T) {
	lock, handIn := rightJavaLock(t)
	t.Setenv("JAVA_HOME", "")
	t.Setenv("PATH", t.TempDir())
	program := cli.Program{JDK: new(versions.JDK)}
	wantOpenMark(t, program, handIn, "needs a JDK")
	_, complaint := wantRun(t, program, 2, "check", lock)
	wantAll(t, complaint, "Not judged", "needs a JDK")
}
