package play_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestARetiredQuestionIsNotAskedAndStillHasItsAnswer(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	retired := 0
	for _, lesson := range player.Course.Lessons[:8] {
		session, err := player.OpenText(t.Context(), "/lessons/"+lesson.ID+"?side=fixed")
		testkit.Must(t, err)
		for _, q := range session.Replay.Questions {
			testkit.Must(t, session.Seek(t.Context(), q.Step))
			_, asked := session.Asking()
			stored, found := session.AskedAs(session.Replay.QuestionKey(q))
			if asked == q.Retired || !found || stored.Right != q.Right {
				t.Errorf("%s/%s: retired %t, asked %t, found %t", lesson.ID, q.ID, q.Retired, asked, found)
			}
			if q.Retired {
				retired++
			}
		}
	}
	if retired == 0 {
		t.Error("no question is retired")
	}
}
