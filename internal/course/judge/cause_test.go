package judge

import (
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

func TestEachCauseNamesALesson(t *testing.T) {
	c := coursetest.Load(t)
	for _, known := range causes {
		if _, err := c.Lesson(known.lesson); err != nil {
			t.Errorf("%s: %v", known.id, err)
		}
	}
}
