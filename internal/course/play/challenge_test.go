package play_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func attempt(t *testing.T, player *play.Player, id string) *play.Session {
	t.Helper()
	challenge, err := player.Course.Challenge(id)
	testkit.Must(t, err)
	session := open(t, player, links.Attempt(player.Course, challenge).String())
	t.Cleanup(session.Close)
	return session
}

func askForHint(t *testing.T, s *play.Session) search.Finding {
	t.Helper()
	testkit.Must(t, s.Do(ctx, play.Request{Op: "hint"}))
	for s.Hint().Result == nil {
		testkit.Must(t, s.Do(ctx, play.Request{Op: "poll"}))
	}
	return s.Hint().Result.Findings[s.Link.Challenge.Breaks]
}

// requestFor returns the request that makes an action, or Next for none.
func requestFor(a sim.Action) play.Request {
	if a.Kind == "" {
		return play.Request{Op: "next"}
	}
	return play.Request{Op: "move", Name: string(a.Kind), Target: a.Target, Text: i18n.Seconds(a.Duration)}
}

func wantRefusal(t *testing.T, err error, key string) {
	t.Helper()
	if refusal, ok := errors.AsType[*i18n.Error](err); !ok || refusal.Key != key {
		t.Errorf("got the error %v, want %s", err, key)
	}
}

func TestEveryChallengeIsWonInParByItsHintsOrByAClaim(t *testing.T) {
	player := playerWithin(t, admit.New(admit.Least))
	if n := len(player.Course.Challenges); n < 20 {
		t.Errorf("only %d challenges", n)
	}
	for _, c := range player.Course.Challenges {
		t.Run(c.ID, func(t *testing.T) {
			s := attempt(t, player, c.ID)
			if s.Won() || s.Frame().Broken.Has(c.Breaks) {
				t.Fatal("it is won before the first step")
			}
			if c.Par == 0 {
				winByClaim(t, s)
			} else {
				winByHints(t, s, c)
			}
			if !open(t, player, s.Link.String()).Won() {
				t.Errorf("the win is not in its link: %s", s.Link)
			}
		})
	}
}

func winByClaim(t *testing.T, s *play.Session) {
	t.Helper()
	if hint := askForHint(t, s); hint.Status != search.Holds {
		t.Fatalf("par is 0, and the search says %s in %d steps", hint.Status, hint.Steps)
	}
	testkit.Must(t, s.Do(ctx, play.Request{Op: "claim"}))
	if !s.Won() {
		t.Error("a right claim does not win")
	}
}

func winByHints(t *testing.T, s *play.Session, c *course.Challenge) {
	t.Helper()
	wantRefusal(t, s.Do(ctx, play.Request{Op: "claim"}), "error.challenge-claim")
	for left := c.Par; left > 0; left-- {
		hint := askForHint(t, s)
		if s.Won() || hint.Status != search.Broken || hint.Steps != left {
			t.Fatalf("with %d steps of par left, the hint says %s in %d steps: %s", left, hint.Status, hint.Steps, s.Link)
		}
		testkit.Must(t, s.Do(ctx, requestFor(hint.First)))
	}
	if score := s.Score(); score.WonAt != c.Par {
		t.Fatalf("the score is %+v, want a win at step %d: %s", score, c.Par, s.Link)
	}
	testkit.Must(t, s.Flip(ctx, links.Fixed))
	if s.Replay.Run.Last().Broken.Has(c.Breaks) {
		t.Errorf("the shortest win breaks %s too: %s", c.Fixed, s.Link)
	}
	testkit.Must(t, s.Flip(ctx, links.Buggy))
}

func TestAChallengeRefusesWhatItsBudgetDoesNotCover(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	for name, tc := range map[string]struct {
		request play.Request
		refusal string
	}{
		"another kind of fault":      {requestFor(sim.Action{Kind: sim.Hang, Target: "A"}), "error.challenge-budget"},
		"a console line":             {play.Request{Op: "move", Name: "type", Text: "DEL lock"}, "error.challenge-budget"},
		"a wait over a ready thread": {requestFor(sim.Action{Kind: sim.Wait, Duration: 5 * time.Second}), "error.challenge-budget"},
		"a shorter TTL":              {play.Request{Op: "knob", Name: "ttl", Text: "0.1"}, "error.challenge-rules"},
		"longer work":                {play.Request{Op: "knob", Name: "work", Target: "A", Text: "9"}, "error.challenge-rules"},
		"a search for the whole run": {play.Request{Op: "find", Text: "slow", Number: 1}, "error.request"},
	} {
		t.Run(name, func(t *testing.T) {
			s := attempt(t, player, "overtime")
			testkit.Must(t, s.Seek(ctx, 1))
			before := s.Link.String()
			wantRefusal(t, s.Do(ctx, tc.request), tc.refusal)
			if s.Link.String() != before {
				t.Errorf("the link became %s", s.Link)
			}
		})
	}
	t.Run("one fault too many", func(t *testing.T) {
		s := attempt(t, player, "orphan")
		testkit.Must(t, s.Move(ctx, sim.Action{Kind: sim.Crash, Target: "A"}))
		wantRefusal(t, s.Move(ctx, sim.Action{Kind: sim.Crash, Target: "B"}), "error.challenge-budget")
	})
}

func TestADoctoredLinkWinsNothing(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	honest := attempt(t, player, "overtime").Link.String()
	for from, to := range map[string]string{"buggy=atomic": "buggy=nolock", "ttl=3000": "ttl=100", "&client=0.1000.1": "&client=0.9000.1"} {
		_, err := links.Parse(player.Course, strings.Replace(honest, from, to, 1))
		wantRefusal(t, err, "error.challenge-rules")
	}
	for _, foul := range []string{
		"&move=freeze.A.5000_A.read.1.0.0",
		"&move=wait..5000_A.took.1.0.0",
		"&move=type..0_A.read.1.0.0_DEL+lock",
		"&move=slow.A.1000_A.read.1.0.0&move=slow.A.4000_A.read.1.0.0",
	} {
		s := open(t, player, honest+foul)
		testkit.Must(t, s.Seek(ctx, s.LastStep()))
		if !s.Frame().Broken.Has(sim.Exclusion) || s.Won() || s.Score().Foul == "" {
			t.Errorf("%s breaks %v and scores %+v, want exclusion broken by a foul", foul, s.Frame().Broken.List(), s.Score())
		}
		wantRefusal(t, s.Do(ctx, play.Request{Op: "hint"}), "error.challenge-budget")
	}
	if open(t, player, honest+"&holds=yes").Won() {
		t.Error("a wrong claim wins when it is written into the link")
	}
}

func TestBreakingAnEasierFixedVersionWinsNothing(t *testing.T) {
	player := newPlayer(t, redistest.Embedded(t))
	honest := attempt(t, player, "overtime").Link.String()
	for _, side := range []string{"side=fixed", "side=compare"} {
		s := open(t, player, strings.NewReplacer("fixed=renewal", "fixed=nolock", "side=buggy", side).Replace(honest))
		testkit.Must(t, s.Seek(ctx, s.LastStep()))
		if s.Won() {
			t.Errorf("%s wins", s.Link)
		}
	}
}

func TestAHintAfterAHopelessMoveSaysThatNoWinIsLeft(t *testing.T) {
	s := attempt(t, newPlayer(t, redistest.Embedded(t)), "orphan")
	testkit.Must(t, s.Move(ctx, sim.Action{Kind: sim.Crash, Target: "A"}))
	if hint := askForHint(t, s); hint.Status != search.Holds {
		t.Errorf("with the only crash wasted, the hint is %+v", hint)
	}
	testkit.Must(t, s.Do(ctx, play.Request{Op: "back"}))
	if s.Hint() != nil {
		t.Error("the hint is still on show at another step")
	}
	if hint := askForHint(t, s); hint.Steps != s.Link.Challenge.Par {
		t.Errorf("with the crash taken back, the hint is %+v", hint)
	}
}

func TestNextAloneWinsNoChallenge(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	for _, challenge := range player.Course.Challenges {
		session, err := player.Open(t.Context(), links.Attempt(player.Course, challenge))
		testkit.Must(t, err)
		testkit.Must(t, session.Seek(t.Context(), session.LastStep()))
		if session.Won() {
			t.Errorf("%s is won with no move", challenge.ID)
		}
	}
}
