package web_test

import (
	"cmp"
	"html"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/web"
)

func panel(player *play.Player, session *play.Session, id string) string {
	for _, element := range web.NewScreen(reader, session, player.Redis).Since(nil) {
		if strings.HasPrefix(element, `<div id="`+id+`"`) {
			return html.UnescapeString(element)
		}
	}
	return ""
}

func TestBackGivesTheVerySameScene(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	for _, lesson := range player.Course.Lessons {
		for _, scenario := range testkit.Pick(lesson.Scenarios[:1], lesson.Scenarios) {
			session := open(t, player, "/lessons/"+lesson.ID+"?scenario="+scenario.ID)
			seen := []string{panel(player, session, "scene")}
			for session.Link.Step < session.LastStep() {
				testkit.Must(t, session.Do(t.Context(), play.Request{Op: "next"}))
				seen = append(seen, panel(player, session, "scene"))
			}
			for session.Link.Step > 0 {
				testkit.Must(t, session.Do(t.Context(), play.Request{Op: "back"}))
				if again := panel(player, session, "scene"); again == "" || again != seen[session.Link.Step] {
					t.Fatalf("%s was\n%s\nand is now\n%s", session.Link, seen[session.Link.Step], again)
				}
			}
		}
	}
}

func TestTheSceneKeepsBackWhatAQuestionAsks(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	for link, answer := range map[string]string{
		"setnx?step=6": "now 9", "token?step=8": "next sends DEL", "lua?step=11": "now B's",
		"expire?step=6": "never expires", "redlock?step=2": "behind",
	} {
		asked, free := open(t, player, "/lessons/"+link), open(t, player, "/lessons/"+link+"&mode=break")
		if _, asking := asked.Asking(); !asking || strings.Contains(panel(player, asked, "scene"), answer) {
			t.Errorf("%s: asking is %t, and the scene must not say %q", link, asking, answer)
		}
		if !strings.Contains(panel(player, free, "scene"), answer) {
			t.Errorf("%s: with no question, the scene does not say %q", link, answer)
		}
	}
}

func TestEveryScriptOpensUp(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	opened := 0
	for _, lesson := range player.Course.Lessons {
		session := open(t, player, "/lessons/"+lesson.ID+"?side=fixed")
		for step := range min(session.LastStep(), testkit.Pick(8, 100)) + 1 {
			if testkit.Must(t, session.Seek(t.Context(), step)); session.Script() == nil {
				continue
			}
			testkit.Must(t, session.Do(t.Context(), play.Request{Op: "enter"}))
			for session.Link.Call > 0 {
				opened++
				call, drawn := session.Calls[session.Link.Call-1], panel(player, session, "scene")
				if !strings.Contains(drawn, "nobody else can move") || !strings.Contains(strings.ToUpper(drawn), "('"+strings.ToUpper(call.Command[0])+"'") {
					t.Errorf("%s does not show the line that sent %v", session.Link, call.Command)
				}
				testkit.Must(t, session.Do(t.Context(), play.Request{Op: "next"}))
			}
		}
	}
	if opened < 20 {
		t.Errorf("only %d commands were seen inside scripts", opened)
	}
}

// Each move that the page offers is one that the run takes, and whatever comes of it can be drawn.
func TestRandomAttacksAreDrawn(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	button := regexp.MustCompile(`data-op="move" data-name="([^"]+)" data-target="([^"]*)"(?: data-number="(\d+)" data-repeatable aria-disabled="false"| data-text="([^"]+)")?>`)
	for i, lesson := range player.Course.Lessons {
		for seed := range testkit.Pick(1, 6) {
			random := rand.New(rand.NewPCG(uint64(i), uint64(seed)))
			session := open(t, player, "/lessons/"+lesson.ID+"?mode=break&side="+[]string{"fixed", "buggy"}[seed%2])
			if random.IntN(2) == 0 {
				testkit.Must(t, session.Do(t.Context(), play.Request{Op: "knob", Name: string(play.Replica)}))
			}
			for range 6 {
				testkit.Must(t, session.Seek(t.Context(), session.Link.Step+random.IntN(4)))
				offers := button.FindAllStringSubmatch(panel(player, session, "moves"), -1)
				if len(offers) == 0 || session.Replay.Run.Ending == replay.CutOff {
					break
				}
				offer := offers[random.IntN(len(offers))]
				way, _ := strconv.Atoi(offer[3])
				if err := session.Do(t.Context(), play.Request{Op: "move", Name: offer[1], Target: offer[2], Number: way, Text: cmp.Or(offer[4], "1.5")}); err != nil {
					t.Fatalf("%s offers %s: %v", session.Link, offer[0], err)
				}
				panel(player, session, "scene")
			}
			for _, step := range []int{session.Link.Step + 1, session.Link.Step + 3, session.LastStep()} {
				testkit.Must(t, session.Seek(t.Context(), step))
				panel(player, session, "scene")
			}
		}
	}
}
