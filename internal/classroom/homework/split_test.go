package homework_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// copied returns the sample as the page offers it for a chat: on one line.
func copied(t *testing.T, name string) string {
	t.Helper()
	var line bytes.Buffer
	testkit.Must(t, json.Compact(&line, []byte(edited(t, "李雷", name))))
	return line.String()
}

// found spells each piece of a chat: its student, or else its line, its owner and the key of its refusal.
func found(t *testing.T, chat string) (all []string) {
	t.Helper()
	pieces, err := homework.Split(strings.NewReader(chat))
	testkit.Must(t, err)
	for _, piece := range pieces {
		h, err := homework.Parse(piece.Text)
		if refusal, ok := errors.AsType[*i18n.Error](err); ok {
			h.Name = fmt.Sprint(piece.Line, ":", piece.Owner(), ":", strings.TrimPrefix(refusal.Key, "hand-in.error."))
		}
		all = append(all, h.Name)
	}
	return all
}

func TestNobodyInAChatIsLeftOutUnseen(t *testing.T) {
	bob, indented := copied(t, "Bob"), edited(t, "李雷", "Bob")
	for name, tc := range map[string]struct{ text, want string }{
		"whole":                        {"老师好 {作业}：" + bob + " 谢谢 }", "Bob"},
		"indented":                     {indented, "Bob"},
		"indented with wide spaces":    {strings.ReplaceAll(indented, "\n  ", "\n\u3000"), "Bob"},
		"curly quotes":                 {strings.ReplaceAll(bob, `"`, "”"), `4:"Bob":quotes`},
		"indented, with curly quotes":  {strings.ReplaceAll(indented, `"`, "“"), `4:"Bob":quotes`},
		"cut short":                    {bob[:200], `4:"Bob":damaged`},
		"without its first brace":      {bob[1:], `4:"Bob":no-start`},
		"without its name":             {bob[200:], "4::no-start"},
		"indented, without its name":   {strings.SplitN(indented, `"c`, 2)[1], "5::no-start"},
		"two without their starts":     {bob[9:] + "\n" + bob[200:], `4:"Bob":no-start 5::no-start`},
		"cut short, and then no start": {bob[:200] + "\nEve 10:06\n" + bob[200:], `4:"Bob":damaged 6::no-start`},
		"exported in place of it":      {strings.Replace(bob, "hand-in", "progress", 1), `4:"Bob":format`},
		"too large":                    {strings.Replace(bob, "walks-in", strings.Repeat("x", 1<<20), 1), `4:"Bob":size`},
	} {
		chat := "Ann 10:02\n" + copied(t, "Ann") + "\nBob 10:05\n" + tc.text + "\n[图片]\nCat 10:09\n" + copied(t, "Cat") + "\n“好的”\n"
		if got, want := strings.Join(found(t, chat), " "), "Ann "+tc.want+" Cat"; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestTheLimitOnSizeIsForEachHandIn(t *testing.T) {
	large := strings.Replace(copied(t, "Ann"), "walks-in", strings.Repeat("x", 400<<10), 1)
	if got := found(t, strings.Repeat("Ann:\n"+large+"\n", 3)); !slices.Equal(got, []string{"Ann", "Ann", "Ann"}) {
		t.Errorf("got %q", got)
	}
}
