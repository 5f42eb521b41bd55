package classpage

import (
	"crypto/rand"
	"strconv"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/plans"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/web"
)

// Visit is what one of a member's pages is made from.
type Visit struct {
	web.Reader
	Member    classroom.Member
	Player    *play.Player
	Plans     plans.Library
	ClassName string
	Origin    string // the address that students use
}

// render makes a page while it has the class, since that must not be kept.
func (v Visit) render(page func(*classroom.Class) templ.Component) templ.Component {
	var html string
	v.Member.View(func(class *classroom.Class) { html = web.Render(page(class)) })
	return templ.Raw(html)
}

// teaching returns the address of one of the instructor's pages, below the class's own.
func (v Visit) teaching(page string) string { return withRole("/teach/class"+page, v.Member.Code) }

// apart opens a link outside the class, so that looking at a run neither shows it to the room nor counts as work.
func apart(link string) string { return withRole(link, AsNobody) }

// newID is short, since an assignment's is in its link.
func newID() string { return rand.Text()[:10] }

func className(r web.Reader, class *classroom.Class) string {
	if class.Name != "" {
		return class.Name + " · " + class.Code
	}
	return r.Say("class.title", "code", class.Code)
}

// offering is an item as the course has it. One that it no longer has is known by its key, and has no address.
type offering struct {
	key, title, address string
	brief               i18n.Text
}

func lessonOffering(r web.Reader, l *course.Lesson) offering {
	title := strconv.Itoa(l.Number) + ". " + r.Text(l.Title)
	return offering{classroom.Item{Kind: classroom.LessonItem, ID: l.ID}.Key(), title, web.LessonURL(l), l.Asks}
}

func challengeOffering(r web.Reader, c *course.Challenge) offering {
	title := "⚑ " + strconv.Itoa(c.Number) + ". " + r.Text(c.Title)
	return offering{classroom.Item{Kind: classroom.ChallengeItem, ID: c.ID}.Key(), title, web.ChallengeURL(c), c.Brief}
}

func exerciseOffering(r web.Reader, e *course.Exercise) offering {
	return offering{classroom.ExerciseTask(e.ID), "✎ " + r.Text(e.Title), web.ExerciseURL(e), e.Title}
}

// offerings returns all that a course has of one kind.
func offerings(r web.Reader, c *course.Course, kind classroom.ItemKind) (all []offering) {
	switch kind {
	case classroom.LessonItem:
		for _, l := range c.Lessons {
			all = append(all, lessonOffering(r, l))
		}
	case classroom.ChallengeItem:
		for _, challenge := range c.Challenges {
			all = append(all, challengeOffering(r, challenge))
		}
	case classroom.ExerciseItem:
		for _, e := range c.Exercises {
			all = append(all, exerciseOffering(r, e))
		}
	}
	return all
}

func offeringOf(r web.Reader, c *course.Course, item classroom.Item) offering {
	switch item.Kind {
	case classroom.LessonItem:
		if l, err := c.Lesson(item.ID); err == nil {
			return lessonOffering(r, l)
		}
	case classroom.ChallengeItem:
		if challenge, err := c.Challenge(item.ID); err == nil {
			return challengeOffering(r, challenge)
		}
	case classroom.ExerciseItem:
		if e, err := c.Exercise(item.ID); err == nil {
			return exerciseOffering(r, e)
		}
	}
	return offering{key: item.Key(), title: item.Key()}
}

func taskOffering(r web.Reader, c *course.Course, task string) offering {
	if id, ok := classroom.ExerciseOf(task); ok {
		return offeringOf(r, c, classroom.Item{Kind: classroom.ExerciseItem, ID: id})
	}
	return offeringOf(r, c, classroom.Item{Kind: classroom.ChallengeItem, ID: task})
}

// nextStop returns where a student goes on with an item: in a lesson that is begun, the first question that is left.
func nextStop(o offering, student *classroom.Student, item classroom.Item, mark classroom.Mark) string {
	for _, q := range item.Questions {
		if _, answered := student.Answers[q.Key]; !answered && mark.Begun {
			return withRole(q.Link, AsStudent)
		}
	}
	return withRole(o.address, AsStudent)
}
