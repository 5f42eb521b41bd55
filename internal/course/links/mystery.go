package links

import "github.com/locklab-dev/locklab/internal/course"

// Unsolved reports whether the lesson is a mystery whose fix is still hidden.
// A link straight to the fix, as an instructor would use, counts as solved.
func (l Link) Unsolved() bool {
	m := l.Lesson.Mystery
	return m != nil && !l.ShowsFixed() && l.Buggy.Name == l.Lesson.Buggy && l.Accused != m.Culprit()
}

func accusedIn(link Link, id string) *course.Suspect {
	switch m := link.Lesson.Mystery; {
	case m == nil:
		return nil
	case link.ShowsFixed():
		return m.Culprit()
	default:
		return m.Suspect(id)
	}
}

// LineUpKey names a mystery's line-up in class logs, as a question's key names a question.
func (l Link) LineUpKey() string { return l.Lesson.ID + "/" + l.Buggy.Name + "/line-up" }
