package classes

import (
	"context"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Reporter passes on to a class what one page does in a lesson: the instructor's
// steps, or a student's win, which the session's own replay has judged.
type Reporter struct {
	member   *classroom.Member // nil if the page is in no class
	reported string            // the link that the class last heard of from this page
	// given is a run that was already won when the page opened it, as it is from a
	// classmate's link. Stepping through it again earns nothing.
	given *links.Link
}

// NewReporter returns the reporter of a page that has just opened a session. member may be nil.
func NewReporter(member *classroom.Member, session *play.Session) *Reporter {
	link := session.Link
	r := &Reporter{member: member, reported: link.String()}
	if session.Won() {
		r.given = &link
	}
	return r
}

// Before is called before each request. A hint is given only once the class knows of it.
func (r *Reporter) Before(ctx context.Context, session *play.Session, request play.Request) error {
	challenge := session.Link.Challenge
	if r.member == nil || r.member.IsInstructor() || challenge == nil || request.Op != "hint" {
		return nil
	}
	return r.member.RecordOnce(ctx, classroom.Hinted{Student: r.member.Student, Task: challenge.ID, Hints: classroom.MoveHint})
}

// After is called after each request. One that leaves the page at the same step, such
// as asking how a search is going, must not pull the class away from another tab.
func (r *Reporter) After(ctx context.Context, session *play.Session) error {
	if r.member == nil {
		return nil
	}
	link := session.Link.String()
	if link == r.reported {
		return nil
	}
	var err error
	if r.member.IsInstructor() {
		err = show(ctx, *r.member, session.Link)
	} else {
		err = r.recordWin(ctx, session)
	}
	if err != nil {
		return i18n.NewError("class.error.not-told")
	}
	r.reported = link
	return nil
}

func (r *Reporter) recordWin(ctx context.Context, session *play.Session) error {
	link := session.Link
	if link.Step == 0 && len(link.Moves) == 0 && !link.Claimed {
		r.given = nil // they have started again from nothing
	}
	if !session.Won() || r.given != nil && r.given.SameRun(link) {
		return nil
	}
	return recordWin(ctx, *r.member, link.Challenge.ID, link.String(), session.Score().WonAt, time.Now().UnixMilli())
}

// show moves the class to a link. It stores nothing if that would change nothing.
func show(ctx context.Context, member classroom.Member, link links.Link) error {
	e := classroom.Shown{Link: link.String(), Lesson: link.Lesson.ID, Fixed: link.ShowsFixed()}
	already := false
	member.View(func(class *classroom.Class) { already = class.Link == e.Link && !class.AtLoad })
	if already {
		return nil
	}
	return member.Record(ctx, e)
}

// EnterRace is called before a student's lock is judged, so that a slow or failed judgement
// cannot cost them their place in a race. member may be nil.
func EnterRace(ctx context.Context, member *classroom.Member, e *course.Exercise, src source.Source) {
	if member != nil && !member.IsInstructor() {
		// If this is not stored, the lock still counts from when it passes.
		_ = member.Enter(ctx, classroom.ExerciseTask(e.ID), judge.ExerciseLink(e, src).String())
	}
}

func recordWin(ctx context.Context, member classroom.Member, task, link string, steps int, at int64) error {
	win := classroom.Won{Student: member.Student, Task: task, Link: link, Steps: steps, At: at}
	counts := false
	if member.View(func(class *classroom.Class) { counts = class.WouldCount(win) }); !counts {
		return nil
	}
	return member.Record(ctx, win)
}
