// Package classpage renders a class's pages, and the bar that a member sees above a
// lesson. Like package web, it offers no API.
package classpage

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/classroom/plans"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/web"
)

// Place is the kind of page that a member of a class is on.
type Place string

// The places.
const (
	InLesson    Place = "lesson"    // anyone, in a run of their own
	AtLoad      Place = "load"      // the instructor at the load lab, or a student who follows them there
	Following   Place = "following" // a student, at the instructor's step
	Aside       Place = "aside"     // a student, at an exercise or their list of homework
	OnDashboard Place = "dashboard" // the instructor, at the class's own page
	OnMarks     Place = "marks"     // at the gradebook
	OnNotes     Place = "notes"     // on their second device
)

// The values of "as" in a page's address, other than the code of the class that the page teaches.
// They matter in a browser that has several passes.
const (
	AsStudent = "student"
	AsNobody  = "none"
)

// Viewer is all that a class's bar shows of the member whom it is for.
type Viewer struct {
	Instructor bool
	Place      Place
	Name, ID   string // of a student
	Vote       string // in the poll on show
	Assignment string // on show in the gradebook
	// StoreFailure says to an instructor why nothing can be stored now.
	StoreFailure string
}

// ViewerOf describes a member on a page. A place that is not open to their role
// counts as InLesson. It reports false if the member has been removed.
func ViewerOf(member classroom.Member, claimed Place, assignment string) (viewer Viewer, present bool) {
	viewer = Viewer{Instructor: member.IsInstructor(), Place: InLesson}
	open := []Place{AtLoad, Following, Aside}
	if viewer.Instructor {
		open = []Place{AtLoad, OnDashboard, OnMarks, OnNotes}
	}
	if slices.Contains(open, claimed) {
		viewer.Place = claimed
	}
	member.View(func(class *classroom.Class) {
		student := class.Student(member.Student)
		if present = viewer.Instructor || student != nil; student != nil {
			viewer.Name, viewer.ID = student.Name, member.ID()
		}
		if class.Poll != nil {
			viewer.Vote = class.Poll.Votes[member.Student]
		}
		if viewer.Place == OnMarks && len(class.Assignments) > 0 {
			viewer.Assignment = cmp.Or(assignment, class.Assignments[len(class.Assignments)-1].ID)
		}
	})
	return viewer, present
}

// Bar is the rendered part of a page that changes with the class. The zero Bar shows nothing.
type Bar struct {
	HTML   string
	reader web.Reader
	viewer Viewer
}

// barData is what the class's templates read.
type barData struct {
	web.Reader
	Viewer
	class  *classroom.Class
	course *course.Course
	onShow *questionView // of the step on show, or nil
	poll   *pollView
	plan   *classroom.Plan // that is being taught, or nil. A student's bar never has it
}

type questionView struct {
	words
	Right string
}

// pollView is a poll with its question's words.
type pollView struct {
	*classroom.Poll
	words
	settled bool // the class has seen the answer
	variant int  // see classroom.Class.Variant
}

// NewBar renders a member's bar, or the live part of one of the instructor's pages.
// If it returns an error too, the bar can still be shown, but lacks its question.
func NewBar(ctx context.Context, r web.Reader, player *play.Player, library plans.Library, room *classroom.Room, viewer Viewer) (Bar, error) {
	// Runs are opened outside the class's lock, since a cold one takes a while.
	var shownLink, pollLink string
	room.View(func(class *classroom.Class) {
		if shownLink = class.Link; class.Poll != nil {
			pollLink = class.Poll.Link
		}
	})
	shown, shownErr := player.OpenStored(ctx, shownLink)
	polled, polledErr := player.OpenStored(ctx, pollLink)
	var troubles []trouble
	if viewer.Place == OnMarks {
		troubles = troublesIn(ctx, r, player, room, viewer.Assignment)
	}

	bar := Bar{reader: r, viewer: viewer}
	room.View(func(class *classroom.Class) {
		s := barData{Reader: r, Viewer: viewer, class: class, course: player.Course}
		if q := homework.QuestionAt(shown); q != nil {
			w, _ := wordsOf(r, *q, shown)
			s.onShow = &questionView{w, q.Right}
		}
		if class.Poll != nil && class.Poll.Link == pollLink {
			s.poll = s.viewOf(class.Poll, polled, shown)
		}
		if viewer.Instructor {
			if plan := library.Find(class, r.Lang, class.Plan); plan != nil && len(plan.Steps) > 0 {
				s.plan = plan
			}
		}
		switch {
		case viewer.Place == OnDashboard:
			bar.HTML = web.Render(dashboardPanel(s))
		case viewer.Place == OnMarks:
			bar.HTML = web.Render(marksPanel(s, troubles))
		case viewer.Place == OnNotes:
			bar.HTML = web.Render(notesPanel(s))
		case viewer.Instructor:
			bar.HTML = web.Render(instructorBar(s))
		default:
			bar.HTML = web.Render(studentBar(s))
		}
	})
	return bar, cmp.Or(shownErr, polledErr)
}

// viewOf returns nil for a closed poll, once the class has moved to another run or a later question.
// The instructor's own outlasts later questions, since the very next step may have one, and its answer is due then.
func (s barData) viewOf(poll *classroom.Poll, polled, shown *play.Session) *pollView {
	w, ok := wordsOf(s.Reader, poll.Question, polled)
	sameRun := ok && shown != nil && shown.Link.SameRun(w.at)
	if !ok || !poll.Open && (!sameRun || s.onShow != nil && poll.Labels == nil && shown.Link.Step > max(w.settledAt, w.at.Step)) {
		return nil
	}
	view := &pollView{Poll: poll, words: w, settled: poll.Settled}
	switch {
	case !sameRun || poll.Settled:
	case view.isLineUp():
		view.settled = !shown.Link.Unsolved()
	case w.settledAt > 0:
		view.settled = shown.Link.Step >= w.settledAt
	default: // no step shows the answer to the instructor's own, so any later one does
		view.settled = shown.Link.Step > w.at.Step
	}
	return view
}

func (b *pollView) isLineUp() bool { return b.Labels == nil && b.settledAt == 0 }

// race is nil if there is none.
func (s barData) race() *offering {
	if s.class.Race == nil {
		return nil
	}
	if o := taskOffering(s.Reader, s.course, s.class.Race.Task); o.address != "" {
		return &o
	}
	return nil
}

// planStep stays within a plan that has since been shortened.
func (s barData) planStep() int { return min(s.class.PlanStep, len(s.plan.Steps)-1) }

// as names the viewer's role, for the addresses that their page uses.
func (s barData) as() string {
	if s.Instructor {
		return s.class.Code
	}
	return AsStudent
}

// withRole adds a role to an address, so that the page there opens in the same one.
func withRole(address, as string) string {
	if strings.Contains(address, "?") {
		return address + "&as=" + as
	}
	return address + "?as=" + as
}

func (s barData) voting() bool { return s.poll != nil && s.poll.Open }

// atPoll reports whether the step on show is the one whose question was put to the vote.
func (s barData) atPoll() bool { return s.poll != nil && s.poll.Link == s.class.Link }

// coversQuestion reports whether the bar stands in for the lesson's own question. A student's ballot
// must be the only set of choices on the page. An instructor's bar has only the count until the vote closes.
func (s barData) coversQuestion() bool {
	if s.Instructor {
		return s.atPoll() && (!s.voting() || s.poll.Labels != nil)
	}
	return s.voting() || s.atPoll() && s.Place == Following
}

// rounds returns the first round and, if there was more than one, the latest. If nobody
// has voted in any, it returns the poll itself.
func (b *pollView) rounds() []*classroom.Poll {
	switch all := b.Rounds(); len(all) {
	case 0:
		return []*classroom.Poll{b.Poll}
	case 1:
		return all
	default:
		return []*classroom.Poll{all[0], all[len(all)-1]}
	}
}
