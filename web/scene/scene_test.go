package scene_test

import (
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/scene"
)

// element is a part of a drawing, read back as XML.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []*element `xml:",any"`
	Text       string     `xml:",chardata"`
}

func parse(t *testing.T, svg string) *element {
	t.Helper()
	var root element
	testkit.Must(t, xml.Unmarshal([]byte(svg), &root))
	return &root
}

func (e *element) get(name string) string {
	if i := slices.IndexFunc(e.Attributes, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attributes[i].Value
	}
	return ""
}

// with returns the elements, at any depth, that have an attribute.
func (e *element) with(name string) (found []*element) {
	for _, child := range e.Children {
		if child.get(name) != "" {
			found = append(found, child)
		}
		found = append(found, child.with(name)...)
	}
	return found
}

func (e *element) texts() (texts []string) {
	for _, text := range e.with("font-size") {
		texts = append(texts, text.Text)
	}
	return texts
}

func newPlayer(t *testing.T) *play.Player {
	return play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
}

func open(t *testing.T, player *play.Player, link string) *play.Session {
	t.Helper()
	session, err := player.OpenText(t.Context(), "/lessons/"+link)
	testkit.Must(t, err)
	return session
}

func sourceOf(session *play.Session) scene.Source {
	return scene.Source{Frames: session.Replay.Run.Frames, Step: session.Link.Step, Version: session.Replay.Version, Lang: i18n.English}
}

func TestEveryStepIsDrawnAsItsFrameAndNothingChangesPlace(t *testing.T) {
	player := newPlayer(t)
	for _, lesson := range player.Course.Lessons {
		for _, scenario := range lesson.Scenarios {
			t.Run(lesson.ID+"/"+scenario.ID, func(t *testing.T) {
				t.Parallel()
				for _, side := range []string{"buggy", "fixed"} {
					source := sourceOf(open(t, player, lesson.ID+"?scenario="+scenario.ID+"&side="+side))
					places := map[string]string{}
					for source.Step = range source.Frames {
						drawn := parse(t, scene.Of(source).SVG(scene.Wide, "s"))
						where := fmt.Sprintf("%s, step %d", side, source.Step)
						wantKeys(t, where, drawn, &source.Frames[source.Step])
						wantHolders(t, where, drawn, &source.Frames[source.Step], source.Version.Stage == "local")
						wantSamePlaces(t, where, drawn, places, source.Frames[source.Step].Replica())
					}
				}
			})
		}
	}
}

// The browser's tests look at a sample of steps. This looks at them all, by the widths that the scene itself reckons with.
func TestNothingInALessonIsCutShortOnAPhone(t *testing.T) {
	player, cut := newPlayer(t), regexp.MustCompile(`[^>]*[^ >]…</text>`)
	for _, lesson := range player.Course.Lessons {
		found := map[string]bool{}
		for _, scenario := range testkit.Pick(lesson.Scenarios[:1], lesson.Scenarios) {
			for _, side := range []string{"buggy", "fixed"} {
				source := sourceOf(open(t, player, lesson.ID+"?scenario="+scenario.ID+"&side="+side))
				for _, source.Lang = range i18n.Languages() {
					for source.Step = range source.Frames {
						for _, text := range cut.FindAllString(scene.Of(source).SVG(scene.Narrow, "s"), -1) {
							found[text] = true
						}
					}
				}
			}
		}
		if len(found) > 0 {
			t.Errorf("%s: %q", lesson.ID, slices.Sorted(maps.Keys(found)))
		}
	}
}

func wantKeys(t *testing.T, where string, drawn *element, frame *sim.Frame) {
	t.Helper()
	cards, count := drawn.with("data-key"), 0
	for n, node := range frame.Nodes {
		for _, key := range node.Keys {
			count++
			i := slices.IndexFunc(cards, func(c *element) bool { return c.get("data-key") == key.Name && c.get("data-pick") == node.Name })
			if i < 0 {
				t.Fatalf("%s: %s on %s is not drawn", where, key.Name, node.Name)
			}
			wantKey(t, where, cards[i], frame, n, key)
		}
	}
	if len(cards) != count {
		t.Errorf("%s: %d keys are drawn, and the frame has %d", where, len(cards), count)
	}
}

func wantKey(t *testing.T, where string, card *element, frame *sim.Frame, n int, key keyspace.Key) {
	t.Helper()
	node := frame.Nodes[n]
	if card.get("data-owner") != key.Owner {
		t.Errorf("%s: %s on %s is not %s's", where, key.Name, node.Name, key.Owner)
	}
	texts, wanted := strings.Join(card.texts(), "|")+"|", []string{}
	if key.Name == frame.Leases[0] && len(key.Fields) < 2 || key.Owner == sim.Console && n > 0 {
		wanted = append(wanted, "|"+strings.Replace(key.Owner, sim.Console, ">", 1)+"|")
	}
	if n == 0 || len(frame.LockNodes()) == 1 {
		wanted = append(wanted, key.Value)
		wanted = append(wanted, key.Items...)
		for _, field := range key.Fields {
			wanted = append(wanted, "|"+strings.Replace(field.Owner, sim.Console, ">", 1)+"|", field.Name+"|", field.Value+"|")
		}
	}
	// A node that is out of reach says so in place of its TTL.
	if key.TTL > 0 && (node.SilentFor == 0 || len(frame.LockNodes()) == 1) {
		wanted = append(wanted, i18n.English.Duration(key.TTL)+"|")
		if bars := card.with("data-ms"); len(bars) != 1 || bars[0].get("data-ms") != strconv.FormatInt(key.TTL.Milliseconds(), 10) {
			t.Errorf("%s: %s on %s has no bar for %s", where, key.Name, node.Name, key.TTL)
		}
	} else if len(card.with("data-ms")) > 0 {
		t.Errorf("%s: %s on %s has a bar", where, key.Name, node.Name)
	}
	for _, want := range wanted {
		if !strings.Contains("|"+texts, want) {
			t.Errorf("%s: %s on %s reads %q, with no %q", where, key.Name, node.Name, texts, want)
		}
	}
}

func wantHolders(t *testing.T, where string, drawn *element, frame *sim.Frame, usesNoKey bool) {
	t.Helper()
	var believers []string
	for _, card := range drawn.with("data-holds") {
		name := card.get("data-thread")
		believers = append(believers, name)
		title := map[bool]string{true: "holds the lock", false: "thinks it has the lock"}[frame.Lock().Owner == name || usesNoKey]
		if frame.Worker(name).Holds == process.Shared {
			title = "shares the lock"
			if owner := frame.Worker(frame.Lock().Owner); owner == nil || owner.Holds == process.Exclusive {
				title = "thinks it has the lock"
			}
		}
		if card.get("data-holds") != "no-lock" && !strings.Contains(strings.Join(card.texts(), "|"), title) {
			t.Errorf("%s: %s reads %q, with no %q", where, name, card.texts(), title)
		}
	}
	if !slices.Equal(believers, frame.Believers()) {
		t.Errorf("%s: the holders are drawn as %v, and are %v", where, believers, frame.Believers())
	}
}

// wantSamePlaces compares where each card's name stands with where it stood before.
func wantSamePlaces(t *testing.T, where string, drawn *element, places map[string]string, replica *sim.Node) {
	t.Helper()
	now := map[string]string{"the drawing": drawn.get("viewBox")}
	for _, card := range drawn.with("data-thread") {
		now[card.get("data-thread")] = card.with("font-size")[0].get("y")
	}
	for _, card := range drawn.with("data-key") {
		node := card.get("data-pick")
		if node == sim.MainNode && replica != nil && replica.Dead() {
			node = sim.Replica // it has taken the primary's name
		}
		if i := slices.IndexFunc(card.with("font-size"), func(e *element) bool { return e.Text == card.get("data-key") || e.Text == node }); i >= 0 {
			now[node+" "+card.get("data-key")] = card.with("font-size")[i].get("y")
		}
	}
	for name, place := range now {
		if was, seen := places[name]; seen && was != place {
			t.Errorf("%s: %s has moved from %s to %s", where, name, was, place)
		}
		places[name] = place
	}
}

// atomicAfter is a run of two sales on lesson 3's fixed lock, with some moves at the start.
func atomicAfter(moves ...string) string {
	link := "atomic?v=1&buggy=atomic&fixed=atomic&stock=10&ttl=3000&retry=50&renew=1000&client=0.1000.1&client=500.1000.1"
	for _, move := range moves {
		link += "&move=" + move
	}
	return link + "&step=" + strconv.Itoa(len(moves))
}

func typed(line string) string { return "type..0_.start.1.0.0_" + strings.ReplaceAll(line, " ", "+") }

func TestWhatTheSceneSays(t *testing.T) {
	player := newPlayer(t)
	for _, c := range []struct {
		name, link, fate string
		want             []string
	}{
		{"a stale read", "setnx?step=5", "answered", []string{"read stock: 10 (now 9)", "read stock: 10 (wrote 9)"}},
		{"a lost update", "setnx?step=7", "harmful", []string{"read stock: 10 (already 9)", "10 at first, 2 sold", "should be 8, not 9"}},
		{"an orphaned key", "atomic?step=4", "refused", []string{"crashed before its EXPIRE", "never expires; A crashed, and left it", "will wait for ever"}},
		{"another's key deleted", "token?step=9", "harmful", []string{"A deleted B's lock", "thinks it has the lock", "but A deleted B's key"}},
		{"a check that went stale", "lua?step=11", "", []string{"read lock: A's (now B's)"}},
		{"waiting for itself", "reentrant?step=4", "refused", []string{"holds the lock; waits for its own lock"}},
		{"a nested Unlock", "reentrant?step=12", "answered", []string{"nested Lock blocked itself; nested Unlock freed the key"}},
		{"a write with no lock", "token?step=8", "answered", []string{"read stock: 10 (wrote 9, no lock)"}},
		{"holding twice", "reentrant?side=fixed&step=4", "answered", []string{"holds the lock ×2", "A aaa508c2:31 (count 2)"}},
		{"expiry under retries", "renewal?step=5", "refused", []string{"→ 0; 499 refusals before expiry", "lock: expired", "but its key expired"}},
		{"two holders", "renewal?step=6", "answered", []string{"2 holders at once: A and B"}},
		{"a renewal", "renewal?side=fixed&step=6", "answered", []string{"TTL 30 s; renewed from 20 s", "sent id …:31, as in key"}},
		{"the wrong id", "timer-id?step=6", "refused", []string{"watchdog (stopped); wrong id …:54, key had …:31", "≠ aaa508c2:54"}},
		{"a replica that lags", "redlock?step=2", "answered", []string{"Replica: behind"}},
		{"a failover", "redlock?step=3", "", []string{"Primary Redis: dead", "key was never copied", "but Redis lost its key"}},
		{"a dead node", "redlock?side=fixed&step=9", "never-ran", []string{"A 4 of 5 (majority)", "n1: dead", "no answer"}},
		{"a lost reply", "lost-reply?step=2", "reply-lost", []string{"→ 1; reply lost, sent again"}},
		{"an error before", atomicAfter("error.A.0_.start.1.0.0"), "never-ran", []string{"timed out, never ran", "lock: no key"}},
		{"an error after", atomicAfter("error-after.A.0_.start.1.0.0"), "reply-lost", []string{"ran, but reply lost", "set by A; TTL 3 s"}},
		{"an error reply", atomicAfter(typed("HGET stock a")), "failed", []string{"WRONGTYPE"}},
		{"a queue", atomicAfter(typed("RPUSH q b05816a1:32 x")), "answered", []string{"q: B b05816a1:32 (#1); x (#2)"}},
		{"a message for nobody", atomicAfter(typed("PUBLISH news hi")), "answered", []string{"→ 0; published, nobody listening"}},
		{"a mutex", "local?step=8", "", []string{"holds the lock in A", "waits for a mutex that B has"}},
		{"a time-out taken for a yes", "errors?step=6", "", []string{"but its command timed out"}},
		{"a subscription", "wake?step=10", "answered", []string{"never gets a message", "listens to lock:released"}},
		{"an aborted transaction", "watch?side=fixed&step=13", "refused", []string{"EXEC → (nil); aborted"}},
		{"a long queue", atomicAfter(typed("RPUSH q a b c d e f g")), "answered", []string{"d (#4); and 3 more"}},
		{"a sorted set", atomicAfter(typed("ZADD z 2 late 1 soon")), "answered", []string{"z: soon (1); late (2)"}},
		{"threads", strings.Replace(atomicAfter("step.A2.0_.start.1.0.0"), "&step", "&threads=2&step", 1), "answered", []string{"A: Thread A;", "A2: holds the lock"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := scene.Of(sourceOf(open(t, player, c.link)))
			said := strings.Join(s.Sentences(), "\n")
			for _, want := range c.want {
				if !strings.Contains(said, want) {
					t.Errorf("no %q in\n%s", want, said)
				}
			}
			fate := ""
			if arrows := parse(t, s.SVG(scene.Narrow, "s")).with("data-fate"); len(arrows) > 0 {
				fate = arrows[0].get("data-fate")
			}
			if fate != c.fate {
				t.Errorf("the arrow is %q, want %q", fate, c.fate)
			}
		})
	}
}

func TestReadersShareALockThatADeadOneSet(t *testing.T) {
	source := sourceOf(open(t, newPlayer(t), "read-write?side=fixed"))
	shared := false
	for source.Step = range source.Frames {
		said := strings.Join(scene.Of(source).Sentences(), "\n")
		shared = shared || strings.Count(said, "shares the lock") == 2
		if strings.Contains(said, "holders at once") || strings.Contains(said, "shares the lock") && strings.Contains(said, "and left it") || regexp.MustCompile(`HKEYS.*refus`).MatchString(said) {
			t.Fatalf("step %d says\n%s", source.Step, said)
		}
	}
	if !shared {
		t.Error("no step has two readers")
	}
}

func TestWithoutALockNobodyIsSaidToHoldOne(t *testing.T) {
	said := strings.Join(scene.Of(sourceOf(open(t, newPlayer(t), "setnx?step=3"))).Sentences(), "\n")
	if strings.Contains(said, "lock") || !strings.Contains(said, "A and B are selling at once") {
		t.Error(said)
	}
}

func TestTextFromARunStaysText(t *testing.T) {
	const value = `<b>&'{left}`
	source := sourceOf(open(t, newPlayer(t), atomicAfter(typed(`SET lock "%3Cb%3E%26'{left}"`))))
	if texts := parse(t, scene.Of(source).SVG(scene.Wide, "s")).texts(); !slices.Contains(texts, `"`+value+`"`) {
		t.Errorf("the drawing reads %q", texts)
	}
}

// A renderer that is not a browser knows no style sheet, no variables and no HTML.
func TestADrawingCanStandAlone(t *testing.T) {
	source := sourceOf(open(t, newPlayer(t), "redlock?side=fixed&scenario=freeze"))
	tag := regexp.MustCompile(`<(\w+)`)
	for source.Step = range source.Frames {
		svg := web.WithLightColours(scene.Of(source).SVG(scene.Wide, "s"))
		for _, found := range tag.FindAllStringSubmatch(svg, -1) {
			if !slices.Contains([]string{"svg", "g", "rect", "path", "text"}, found[1]) {
				t.Fatalf("step %d has a <%s>", source.Step, found[1])
			}
		}
		for _, e := range parse(t, svg).with("fill") {
			if fill := e.get("fill"); fill != "none" && fill[0] != '#' || strings.Contains(e.get("stroke")+e.get("font-family"), "var(") {
				t.Fatalf("step %d has %v", source.Step, e.Attributes)
			}
		}
	}
}
