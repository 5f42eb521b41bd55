package play_test

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestEveryLinkOfTheReviewProvesItsClaim(t *testing.T) {
	player := play.NewPlayer(coursetest.Load(t), redistest.Embedded(t))
	var proofs []course.Proof
	for _, stop := range player.Course.Review.Path {
		proofs = append(proofs, stop.Fault.Proof, stop.Fix.Proof, stop.Still.Proof)
	}
	for _, q := range player.Course.Review.Interview {
		if q.Link != "" {
			proofs = append(proofs, q.Proof)
		}
	}
	for _, proof := range proofs {
		session, err := player.OpenText(t.Context(), proof.Link)
		testkit.Must(t, err)
		broken := session.Replay.Run.Last().Broken
		if proof.Breaks+proof.Keeps == "" || proof.Breaks != "" && !broken.Has(proof.Breaks) || proof.Keeps != "" && broken.Has(proof.Keeps) {
			t.Errorf("%+v, but the run breaks %v", proof, broken.List())
		}
	}
}
