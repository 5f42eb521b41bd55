package classes

import (
	"errors"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

// HidesFixed reports whether a member must not see a link's fixed version yet.
func HidesFixed(member *classroom.Member, link links.Link) (hidden bool) {
	if member != nil && !member.IsInstructor() && link.Challenge == nil {
		member.View(func(class *classroom.Class) { hidden = class.Hides(link.Lesson.ID) })
	}
	return hidden
}

// LessonBar returns the bar above a member's own run. member may be nil.
func (s *Handlers) LessonBar(c echo.Context, member *classroom.Member) templ.Component {
	if member == nil {
		return s.signedOutNotice(c)
	}
	return s.bar(c, *member, classpage.InLesson).Embed()
}

// ExerciseBar returns a student's bar, or nothing for anyone else.
func (s *Handlers) ExerciseBar(c echo.Context) templ.Component {
	switch member := s.MemberOf(c); {
	case member == nil:
		return s.signedOutNotice(c)
	case member.IsInstructor():
		return templ.NopComponent
	default:
		return s.bar(c, *member, classpage.Aside).Embed()
	}
}

// signedOutNotice keeps a student whose pass has been made void from doing homework that nobody stores. It is empty for anyone else.
func (s *Handlers) signedOutNotice(c echo.Context) templ.Component {
	pass := student.current(c)
	if pass == "" || c.FormValue(asField) != classpage.AsStudent {
		return templ.NopComponent
	}
	if _, err := s.memberWith(c, student, pass); !errors.Is(err, classroom.ErrNotMember) {
		return templ.NopComponent
	}
	return classpage.SignedOut(site.ReaderOf(c), pass.Code())
}

// LoadBar returns the bar of an instructor at the load lab, or of a student who was sent there, and nothing for anyone else.
func (s *Handlers) LoadBar(c echo.Context) templ.Component {
	if member := s.MemberOf(c); member != nil && (member.IsInstructor() || c.QueryParam(asField) == classpage.AsStudent) {
		return s.bar(c, *member, classpage.AtLoad).Embed()
	}
	return templ.NopComponent
}
