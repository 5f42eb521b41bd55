package cli_test

import (
	"os"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestExportRefusesAFolderOfOtherFilesAndABadAddress(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Must(t, os.WriteFile("thesis.docx", nil, 0o600))
	wantAll(t, refuse(t, "export", "."), "thesis.docx", "as it was")
	wantAll(t, refuse(t, "export", "thesis.docx"), "thesis.docx", "as it was")
	wantAll(t, refuse(t, "export", "site", "--public-url", "locks.example.org"), "--public-url")
}

func TestRunSavesAPageInTheWordingAskedFor(t *testing.T) {
	t.Chdir(t.TempDir())
	wantAll(t, succeed(t, "run", "file:///site/index.html?at=/lessons/setnx&step=2", "--html", "run.html", "--lang", "zh", "--code", "java"), "run.html")
	page, err := os.ReadFile("run.html")
	testkit.Must(t, err)
	wantAll(t, string(page), `"langs":["zh"],"codes":["java"]`, `step=2"`)
	wantAll(t, refuse(t, "run", "setnx", "--html", "missing/run.html"), "--html", "missing")
	wantAll(t, refuse(t, "run", "setnx", "--html", "run.html", "--json"), "--json")
}
