package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// The sample is never rewritten.
const sampleBackup = "../classroom/backup/testdata/backup-format-1.json"

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(content)
}

// run returns all that a command prints.
func run(t *testing.T, status int, args ...string) string {
	t.Helper()
	var printed strings.Builder
	if got := (cli.Program{}).Main(t.Context(), args, &printed, &printed); got != status {
		t.Fatalf("%q exits %d, want %d: %s", args, got, status, &printed)
	}
	return printed.String()
}

// newLinks matches the events that restoring adds to a class.
var newLinks = regexp.MustCompile(`,"\{\\"kind\\":\\"instructor-added[^}]*\}"`)

func wantSample(t *testing.T, backup string) {
	t.Helper()
	wantAll(t, newLinks.ReplaceAllString(backup, ""), contentOf(t, sampleBackup))
}

func TestABackupOfFormat1ComesBackWholeFromEitherStore(t *testing.T) {
	for _, store := range []string{"--data=" + t.TempDir(), "--class-store=" + redistest.Start(t, "--appendonly", "yes", "--appendfsync", "always").Addr} {
		wantAll(t, run(t, 0, "restore", sampleBackup, store, "--class", "abc-234"), "ABC234: restored")
		wantAll(t, run(t, 0, "restore", sampleBackup, store), "ABC234: already here", "TERM22: restored")
		file := filepath.Join(t.TempDir(), "backup")
		run(t, 0, "backup", file, store, "--class", "TERM22")
		run(t, 0, "backup", file, store)
		wantSample(t, contentOf(t, file))
	}
}

func TestEachPrivateLinkThatRestorePrintsLetsTheInstructorIn(t *testing.T) {
	data := t.TempDir()
	printed := run(t, 0, "restore", sampleBackup, "--data", data, "--public-url", "https://locks.example.org") +
		run(t, 0, "restore", sampleBackup, "--data", data)
	wantAll(t, printed, "https://locks.example.org/teach#ABC234.", "http://127.0.0.1:8080/teach#TERM22.", "If the server is not at")
	store := classlog.InFolder(data)
	defer store.Close()
	links := regexp.MustCompile(`/teach#(\S+)`).FindAllStringSubmatch(printed, -1)
	for _, link := range links {
		member, err := (&classroom.Registry{Store: store}).Authenticate(t.Context(), classroom.Pass(link[1]))
		if err != nil || !member.IsInstructor() {
			t.Errorf("%s is student %d, %v", link[1], member.Student, err)
		}
	}
	if len(links) != 4 {
		t.Errorf("want a link for each class, each time: %s", printed)
	}
}

func TestRestoreToARedisThatCouldLoseWorkNeedsTheFlag(t *testing.T) {
	store := "--class-store=" + redistest.Start(t).Addr
	wantAll(t, run(t, 2, "restore", sampleBackup, store), "Set appendonly yes")
	wantAll(t, run(t, 0, "restore", sampleBackup, store, "--accept-data-loss"), "warning", "ABC234: restored")
	wantSample(t, run(t, 0, "backup", "-", store))
}

func TestABackupIsRestoredFromAPipeAndWithItsFieldsSorted(t *testing.T) {
	var fields map[string]any
	testkit.Must(t, json.Unmarshal([]byte(contentOf(t, sampleBackup)), &fields))
	stdin, pipe, err := os.Pipe()
	testkit.Must(t, err)
	defer func(usual *os.File) { os.Stdin = usual }(os.Stdin)
	os.Stdin = stdin
	go func() {
		defer pipe.Close()
		_ = json.NewEncoder(pipe).Encode(fields)
	}()
	data := t.TempDir()
	run(t, 0, "restore", "-", "--data", data)
	wantSample(t, run(t, 0, "backup", "-", "--data", data))
}

// folderWith makes a data folder in which each class has the same events.
func folderWith(t *testing.T, codes string, events ...string) string {
	t.Helper()
	data := t.TempDir()
	store := classlog.InFolder(data)
	defer store.Close()
	var records [][]byte
	for _, event := range events {
		records = append(records, []byte(event))
	}
	for code := range strings.FieldsSeq(codes) {
		testkit.Must(t, store.Create(t.Context(), code, records...))
	}
	return data
}

func TestABackupDropsNothingOfAnEarlierOneUnlessToldTo(t *testing.T) {
	file := filepath.Join(t.TempDir(), "classes.json")
	long := append(slices.Repeat([]string{"vote"}, 2*classlog.PageRecords), "damaged \xff")
	run(t, 0, "backup", file, "--data", folderWith(t, "ABC234", long[:5]...))
	term := folderWith(t, "ABC234 TERM22", long...)
	wantAll(t, run(t, 0, "backup", file, "--data", term), "TERM22: saved", "2001 events")
	run(t, 0, "backup", file, "--data", term)
	good := contentOf(t, file)

	for _, slip := range []struct{ earlier, data, says string }{
		{good, folderWith(t, "TRYAL2", "a"), "TERM22, which this backup would leave out"},
		{good, folderWith(t, "ABC234 TERM22", long[1:]...), "work in class ABC234"},
		{good, folderWith(t, "ABC234 TERM22", append([]string{"another"}, long...)...), "work in class TERM22"},
		{good[:len(good)-9], term, "not a whole backup"},
	} {
		testkit.Must(t, os.WriteFile(file, []byte(slip.earlier), 0o600))
		wantAll(t, run(t, 2, "backup", file, "--data", slip.data), slip.says, "--drop-classes")
		if contentOf(t, file) != slip.earlier {
			t.Errorf("%s: the file was changed", slip.says)
		}
		run(t, 0, "backup", file, "--data", slip.data, "--drop-classes")
		if contentOf(t, file) == slip.earlier {
			t.Errorf("%s: the file was not replaced", slip.says)
		}
	}
}

func TestAClassThatIsMovedBackUnchangedIsTheSameClass(t *testing.T) {
	file, here, there := filepath.Join(t.TempDir(), "classes.json"), folderWith(t, "ABC234", "a"), t.TempDir()
	run(t, 0, "backup", file, "--data", here)
	run(t, 0, "restore", file, "--data", there)
	run(t, 0, "backup", file, "--data", there)
	wantAll(t, run(t, 0, "restore", file, "--data", here), "already here")
	run(t, 0, "backup", file, "--data", here)
}

func TestABackupThatPowerShellSavedAsUTF16IsRestored(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(contentOf(t, sampleBackup))
	testkit.Must(t, err)
	file, data := filepath.Join(t.TempDir(), "file"), t.TempDir()
	testkit.Must(t, os.WriteFile(file, []byte(wide), 0o600))
	run(t, 0, "restore", file, "--data", data)
	wantSample(t, run(t, 0, "backup", "-", "--data", data))
}

func TestRestoreLeavesAClassThatDiffersAndGoesOn(t *testing.T) {
	data := folderWith(t, "ABC234", "another class")
	wantAll(t, run(t, 1, "restore", sampleBackup, "--data", data), "ABC234: not restored", "TERM22: restored")
	wantAll(t, run(t, 0, "backup", "-", "--data", data), `"events":["another class"]`)
}

func TestASlipInBackupOrRestoreLosesNothing(t *testing.T) {
	sample, data, empty := contentOf(t, sampleBackup), t.TempDir(), t.TempDir()
	run(t, 0, "restore", sampleBackup, "--data", data)
	file := filepath.Join(t.TempDir(), "file")
	for _, slip := range []struct{ content, command, data, flag, says string }{
		{sample[:len(sample)-9], "restore", empty, "", "not a whole backup"},
		{`{"format":"locklab-plan"}`, "restore", empty, "", "not a backup"},
		{strings.Replace(sample, `"version":1`, `"version":2`, 1), "restore", empty, "", "version 2"},
		{strings.Replace(sample, `"code":"TERM22"`, `"code":"../x"`, 1), "restore", empty, "", "damaged"},
		{sample, "restore", empty, "--class=ABC234,NOSUCH", "no class NOSUCH"},
		{sample, "backup", empty, "", "no classes in " + empty},
		{sample + sample, "restore", empty, "", "not a whole backup"},
		{sample, "restore", empty, "--class-store=redis", "both set"},
		{sample, "backup", filepath.Join(empty, "typo"), "", "no such file"},
		{sample, "backup", data, "--class=ABC234", "TERM22, which this backup would leave out"},
		{"", "backup", data, "--class=NOSUCH", "NOSUCH: no such class"},
		{sample, "restore", filepath.Join(empty, "typo"), "", "make the folder first"},
		{"my thesis", "backup", data, "--drop-classes", "is not a backup"},
	} {
		testkit.Must(t, os.WriteFile(file, []byte(slip.content), 0o600))
		wantAll(t, run(t, 2, append([]string{slip.command, file, "--data", slip.data}, strings.Fields(slip.flag)...)...), slip.says)
		if contentOf(t, file) != slip.content {
			t.Errorf("%s changed the file", slip.says)
		}
	}
}
