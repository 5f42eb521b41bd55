package web

import (
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// LessonURL returns the address of a lesson's first step.
func LessonURL(lesson *course.Lesson) string { return "/lessons/" + lesson.ID }

// EditorURL returns the address at which the lock that a link shows is edited.
func EditorURL(link links.Link) string { return strings.Replace(link.String(), "?", "/edit?", 1) }

// saveURL returns the address from which a link's run is downloaded as one file.
func saveURL(link links.Link) string { return strings.Replace(link.String(), "?", "/save?", 1) }

// ExerciseURL returns an exercise's address.
func ExerciseURL(e *course.Exercise) string { return "/exercises/" + e.ID }

// ChallengeURL returns the address at which a challenge is begun.
func ChallengeURL(c *course.Challenge) string { return "/challenges/" + c.ID }

func lessonsIn(c *course.Course, part course.Part) []*course.Lesson {
	return slices.DeleteFunc(slices.Clone(c.Lessons), func(l *course.Lesson) bool { return l.Part != part })
}

// serviceClass picks a service's colour and shape.
func serviceClass(thread string) string { return "of-" + sim.ServiceOf(thread) }

func badgeText(thread string) string {
	switch service := sim.WorkerOf(thread); {
	case service == sim.Console:
		return ">"
	case service != thread:
		return service + "◷"
	default:
		return service
	}
}

// backLabel returns the phrase for the link that leads away from an error page.
func backLabel(address string) string {
	switch address {
	case "/join":
		return "join.title"
	case "/teach":
		return "teach.title"
	}
	return "problem.lesson"
}

func lessonIDs(c *course.Course) (ids string) {
	for _, lesson := range c.Lessons {
		ids += lesson.ID + " "
	}
	return ids
}
