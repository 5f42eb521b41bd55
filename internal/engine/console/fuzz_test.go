package console_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

func FuzzParse(f *testing.F) {
	for _, line := range []string{
		"set lock a nx px 3000", "127.0.0.1:6379[3]> del a b", "ＨＳＥＴ\u3000k ‘a b’ “你 好”", `set k "a\n\x41\xZZ\"" 'it\'s'`,
		`get "lock\`, "get :witness", "eval x 0", "expire k 1 soon", "ſet k \xff\x00", "",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		command, err := console.Parse(typed)
		if err != nil {
			err = explain.Translate(err)
			if _, readable := errors.AsType[*i18n.Error](err); !readable || !oneLine(err.Error(), 5*console.MaxLineBytes) {
				t.Errorf("the refusal is %q", err)
			}
			return
		}
		if !slices.ContainsFunc(console.Commands, func(c keyspace.Command) bool { return c.Name == command[0] }) {
			t.Errorf("%q is not a command of the console", command)
		}
		line := console.Line(command)
		if again, err := console.Parse(line); err != nil || !slices.Equal(again, command) || !oneLine(line, console.MaxLineBytes) {
			t.Errorf("%q is spelt %q, which reads as %q, %v", command, line, again, err)
		}
	})
}

func oneLine(text string, maxBytes int) bool {
	return len(text) <= maxBytes && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}
