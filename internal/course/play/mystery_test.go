package play_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

// waysToTheFix are the clicks that would show a mystery's fixed version.
var waysToTheFix = []play.Request{
	{Op: "side", Name: string(links.Fixed)},
	{Op: "side", Name: string(links.Compare)},
	{Op: "watch", Name: string(links.Fixed)},
}

// openCase is a mystery at the last step of its buggy run.
type openCase struct {
	*play.Session
	*course.Mystery
	player *play.Player
}

func eachMystery(t *testing.T, test func(*testing.T, openCase)) {
	t.Helper()
	player := newPlayer(t, redistest.Embedded(t))
	for _, id := range []string{"lost-reply", "zero-ttl", "hung-holder", "early-unlock"} {
		t.Run(id, func(t *testing.T) {
			s := open(t, player, "/lessons/"+id)
			if s.Link.Lesson.Mystery == nil {
				t.Fatal("it is not a mystery")
			}
			testkit.Must(t, s.Seek(ctx, s.LastStep()))
			test(t, openCase{s, s.Link.Lesson.Mystery, player})
		})
	}
}

func (c openCase) accuse(t *testing.T, id string) {
	t.Helper()
	testkit.Must(t, c.Do(ctx, play.Request{Op: "accuse", Name: id}))
}

// wantHidden tries the session, and then whoever is sent its link.
func (c openCase) wantHidden(t *testing.T) {
	t.Helper()
	link := c.Link.String()
	for _, s := range []*play.Session{c.Session, open(t, c.player, link)} {
		for _, request := range waysToTheFix {
			wantProblem(t, s.Do(ctx, request), "The fix is hidden")
			if s.Link.String() != link {
				t.Fatalf("after %+v the link is %s, want %s", request, s.Link, link)
			}
		}
	}
}

// wantSolved tries whoever is sent the session's link, and then the session.
func (c openCase) wantSolved(t *testing.T) {
	t.Helper()
	if c.Link.Accused != c.Culprit() {
		t.Errorf("the accused is %+v, want the guilty line", c.Link.Accused)
	}
	link := c.Link.String()
	for _, request := range waysToTheFix {
		s := open(t, c.player, link)
		testkit.Must(t, s.Do(ctx, request))
		if string(s.Link.Side) != request.Name {
			t.Errorf("%+v shows %s", request, s.Link.Side)
		}
	}
	testkit.Must(t, c.Do(ctx, waysToTheFix[0]))
}

func TestTheFixIsHiddenUntilTheGuiltyLineIsNamed(t *testing.T) {
	eachMystery(t, func(t *testing.T, c openCase) {
		c.wantHidden(t)
		c.accuse(t, c.Culprit().ID)
		c.wantSolved(t)
	})
}

func TestAWrongAccusationKeepsTheFixHidden(t *testing.T) {
	eachMystery(t, func(t *testing.T, c openCase) {
		for _, suspect := range c.Suspects {
			if suspect.Guilty {
				continue
			}
			c.accuse(t, suspect.ID)
			if c.Link.Accused != suspect {
				t.Errorf("the accused is %+v, want %s", c.Link.Accused, suspect.ID)
			}
			c.wantHidden(t)
		}
	})
}

func TestGivingUpNamesTheGuiltyLine(t *testing.T) {
	eachMystery(t, func(t *testing.T, c openCase) {
		c.accuse(t, "")
		c.wantSolved(t)
	})
}

func TestAnUnknownSuspectSolvesNothing(t *testing.T) {
	eachMystery(t, func(t *testing.T, c openCase) {
		if err := c.Do(ctx, play.Request{Op: "accuse", Name: "butler"}); err == nil {
			t.Error("the butler can be accused")
		}
		c.wantHidden(t)
	})
}

func TestASolvedMysteryStaysSolved(t *testing.T) {
	eachMystery(t, func(t *testing.T, c openCase) {
		c.accuse(t, c.Culprit().ID)
		for _, suspect := range c.Suspects {
			c.accuse(t, suspect.ID)
		}
		testkit.Must(t, c.Do(ctx, play.Request{Op: "reset"}))
		c.wantSolved(t)
	})
}

func TestALinkStraightToTheFixCountsAsSolved(t *testing.T) {
	eachMystery(t, func(t *testing.T, c openCase) {
		c.Session = open(t, c.player, "/lessons/"+c.Link.Lesson.ID+"?side=fixed")
		testkit.Must(t, c.Do(ctx, play.Request{Op: "side", Name: string(links.Buggy)}))
		c.wantSolved(t)
	})
}
