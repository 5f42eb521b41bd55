package play

import (
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// accuse names the line that the student suspects. An empty id means that the
// student gives up, and the guilty line is named for them.
func (s *Session) accuse(id string) error {
	if !s.Link.Unsolved() {
		return nil
	}
	accused := s.Link.Lesson.Mystery.Culprit()
	if id != "" {
		if accused = s.Link.Lesson.Mystery.Suspect(id); accused == nil {
			return i18n.NewError("error.request")
		}
	}
	s.Link.Accused = accused
	return nil
}

// AtLineUp reports whether the step on show asks for the guilty line.
func (s *Session) AtLineUp() bool {
	return s.Link.Unsolved() && s.Link.Side == links.Buggy && s.Link.Step == s.LastStep()
}
