package play_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func wantReadable(t *testing.T, err error) {
	t.Helper()
	if refusal, ok := errors.AsType[*i18n.Error](err); !ok || refusal.In("zh") == err.Error() {
		t.Fatalf("%v is not an error for students", err)
	}
}

func wantRoundTrip(t *testing.T, c *course.Course, link links.Link) {
	t.Helper()
	if again, err := links.Parse(c, link.String()); err != nil || !reflect.DeepEqual(again, link) {
		t.Fatalf("%.600s\ndoes not read back the same: %v", link, err)
	}
}

func FuzzParseLink(f *testing.F) {
	c, err := course.BuiltIn()
	testkit.Must(f, err)
	for _, lesson := range c.Lessons {
		f.Add(links.Start(lesson, lesson.Scenarios[0]).String())
	}
	f.Add(links.Attempt(c, c.Challenges[0]).String() + "&holds=yes")
	f.Add(" https://class.example/lessons/token/?scenario=calm&side=compare&step=3&lang=zh#top\n")
	f.Add("/lessons/zero-ttl?accused=nobody&side=fixed")
	f.Add(race + "&pause=5&replica=yes&source=a%20b&move=type..0_.start.1.0.0_set+a_b+%22%26%22")
	// Written out, each of these bytes takes three.
	f.Add(race + "&source=" + strings.Repeat("!", links.MaxLength/2))
	f.Fuzz(func(t *testing.T, text string) {
		link, err := links.Parse(c, text)
		if err != nil {
			wantReadable(t, err)
			return
		}
		wantRoundTrip(t, c, link)
	})
}

func FuzzParseSeconds(f *testing.F) {
	for _, typed := range []string{"1.5", "1.5 S", "50ms", "１。５秒", "20毫秒", "1,5", "1m", "1e3", "-0", "9999999999999", ""} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		d, err := play.ParseSeconds(typed)
		if err != nil {
			wantReadable(t, err)
			return
		}
		// The page shows a knob to the millisecond, and sends that text back.
		if again, err := play.ParseSeconds(i18n.Seconds(d)); err != nil || again != d.Truncate(time.Millisecond) {
			t.Errorf("%v is shown as %s, which reads as %v, %v", d, i18n.Seconds(d), again, err)
		}
	})
}

// Each line of the input is a message on the socket.
func FuzzRequests(f *testing.F) {
	player := newPlayer(f, redistest.Embedded(f))
	starts := []string{race, "/lessons/redlock", "/lessons/zero-ttl", links.Attempt(player.Course, player.Course.Challenges[1]).String()}
	for start := range uint8(len(starts)) {
		for _, messages := range []string{
			`{"op":"next"} {"op":"move","name":"crash","target":"A"} {"op":"back"} {"op":"drop"} {"op":"reset"}`,
			`{"op":"seek","number":3} {"op":"move","name":"freeze","target":"A","text":"1.5"} {"op":"side","name":"fixed"} {"op":"claim"}`,
			`{"op":"accuse"} {"op":"side","name":"compare"} {"op":"seek","number":-1} {"op":"mode","name":"break"} {"op":"watch","name":"buggy"}`,
			`{"op":"knob","name":"ttl","text":"0.5"} {"op":"knob","name":"services","text":"1"} {"op":"knob","name":"work","target":"A","text":"2"}`,
			`{"op":"move","name":"type","text":"set\tlock\tx"} {"op":"move","name":"wait","text":"1"} {"op":"move","name":"step","target":"B"}`,
			`{"op":"knob","name":"replica"} {"op":"move","name":"failover","target":"n1"} {"op":"found","name":"stock"} {"op":"poll"} null`,
		} {
			f.Add(start, strings.ReplaceAll(messages, " ", "\n"))
		}
	}
	f.Fuzz(func(t *testing.T, start uint8, messages string) {
		session := open(t, player, starts[int(start)%len(starts)])
		defer session.Close()
		for message := range strings.Lines(messages) {
			var request play.Request
			if json.Unmarshal([]byte(message), &request) != nil {
				continue
			}
			before := session.Link.String()
			if err := session.Do(ctx, request); err != nil {
				if wantReadable(t, err); session.Link.String() != before {
					t.Fatalf("%s was refused, and still led from\n%s to\n%s", message, before, session.Link)
				}
			}
			reopened := open(t, player, session.Link.String())
			if got, want := shown(reopened.Frame()), shown(session.Frame()); got != want || reopened.Link.String() != session.Link.String() {
				t.Fatalf("after %s, the link %s opens\n%s\nand not\n%s", message, session.Link, got, want)
			}
		}
	})
}
