package homework_test

import (
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
)

//go:embed testdata/hand-in-format-1.json
var sample string

func read(t testing.TB, file string) homework.HandIn {
	t.Helper()
	h, err := first(strings.NewReader(file))
	testkit.Must(t, err)
	return h
}

// edited returns the sample with a part changed wherever it stands.
func edited(t testing.TB, part, becomes string) string {
	t.Helper()
	if !strings.Contains(sample, part) {
		t.Fatalf("the sample has no %q", part)
	}
	return strings.ReplaceAll(sample, part, becomes)
}

func savedAs(t testing.TB, e encoding.Encoding) string {
	t.Helper()
	file, err := e.NewEncoder().String(edited(t, "\n", "\r\n"))
	testkit.Must(t, err)
	return file
}

func wantRefusal(t *testing.T, err error, says string) {
	t.Helper()
	refusal, ok := errors.AsType[*i18n.Error](err)
	if !ok || !strings.Contains(err.Error(), says) || len(err.Error()) > 600 || refusal.In("zh") == err.Error() {
		t.Errorf("got %.700v, want it to say %q in short, and to have a translation", err, says)
	}
}

func resaved(t testing.TB) map[string]string {
	return map[string]string{
		"by Notepad":             savedAs(t, unicode.UTF8BOM),
		"by PowerShell":          savedAs(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"as big-endian Unicode":  savedAs(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"quoted in a mail":       "> " + edited(t, "\n", "\n>\u00a0"),
		"with its format last":   strings.Replace(edited(t, `"format": "locklab-hand-in",`, ""), `"name"`, `"format": "locklab-hand-in", "name"`, 1),
		"on one line":            edited(t, "\n", ""),
		"among blank lines":      "\n\n" + sample + "\n\n",
		"with escapes":           edited(t, "李雷", `\u674e\u96f7`),
		"with a padded name":     edited(t, "李雷", `　李雷 \n`),
		"with a field yet to be": edited(t, `"name"`, `"class": {"code": "ABC234"}, "name"`),
	}
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := read(t, sample)
	if want.Name != "李雷" || len(want.Answers) != 4 || len(want.Wins) != 2 {
		t.Fatalf("the sample reads as %+v", want)
	}
	for how, file := range resaved(t) {
		if got := read(t, file); !reflect.DeepEqual(got, want) {
			t.Errorf("saved %s, it reads as %+v", how, got)
		}
	}
}

func unreadable(t testing.TB) []struct{ file, says string } {
	return []struct{ file, says string }{
		{"", "cut short"},
		{sample[:len(sample)/2], "cut short"},
		{sample[30:], "start is missing"},
		{edited(t, "李雷", strings.Repeat(" ", 1<<20)), "over 1 MiB"},
		{edited(t, `"`, "”"), "curly"},
		{edited(t, `"walks-in"`, "2"), "damaged"},
		{edited(t, `"version": 1`, `"version": `+strings.Repeat("9", 1000)), "damaged"},
		{"null", "not a hand-in file"},
		{edited(t, "locklab-hand-in", "locklab-progress"), "not Export"},
		{`{"format": "locklab-hand-in", "version": 2, "answers": []}`, "version 2 of the format"},
		{edited(t, "李雷", " "), "from 1 to 40"},
		{edited(t, "李雷", strings.Repeat("李", 41)), "from 1 to 40"},
		{savedAs(t, simplifiedchinese.GBK), "as UTF-8"},
	}
}

func TestAFileThatCannotBeReadNamesItsCause(t *testing.T) {
	for _, test := range unreadable(t) {
		_, err := first(strings.NewReader(test.file))
		wantRefusal(t, err, test.says)
	}
}

func TestAFileWithNoEndIsRefused(t *testing.T) {
	_, err := first(endless{})
	wantRefusal(t, err, "over 128 MiB")
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func FuzzRead(f *testing.F) {
	for _, file := range resaved(f) {
		f.Add(file)
	}
	for _, test := range unreadable(f) {
		f.Add(test.file)
	}
	f.Add(`{"format":"locklab-hand-in","version":1,"name":"a","answers":{"q":{"choice":"c","link":"l"}},"wins":{"w":null}}`)
	f.Fuzz(func(t *testing.T, file string) {
		h, err := first(strings.NewReader(file))
		if err != nil {
			wantRefusal(t, err, "")
			return
		}
		fields, err := json.Marshal(h)
		testkit.Must(t, err)
		if again := read(t, `{"format": "locklab-hand-in", "version": 1, `+string(fields[1:])); !reflect.DeepEqual(again, h) {
			t.Errorf("%+v, written and read again, is %+v", h, again)
		}
	})
}

func first(file io.Reader) (homework.HandIn, error) {
	pieces, err := homework.Split(file)
	if err != nil {
		return homework.HandIn{}, err
	}
	return homework.Parse(pieces[0].Text)
}
