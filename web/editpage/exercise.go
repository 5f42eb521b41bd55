package editpage

import (
	"strconv"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/web"
)

func exerciseStart(r web.Reader, e *course.Exercise, runsJava bool) Start {
	first, solution := e.Versions("")
	start, language := newStart(r, web.LanguagesOf(links.Link{Buggy: first, Fixed: solution}), runsJava)
	// The draft is in its lesson's place, so that Edit on one of its runs goes on with it.
	start.Draft, start.Source = draftName(e.Lesson.ID, "exercise", language), e.Source(language)
	if e.Blank {
		start.Origins = []Origin{{r.Say("exercise.origin.blank"), start.Source}}
	}
	start.Origins = append(start.Origins, Origin{r.Say("edit.origin.stage", "name", first.Stage), first.In(language).Editable().WithoutHints()})
	if puzzle := e.PuzzleIn(language); len(puzzle.Gaps) > 0 {
		start.Puzzle = puzzle
	}
	return start
}

// goalState is a class for the goal at an index: met, missed, next or later.
func goalState(result judge.ExerciseResult, i int) string {
	switch {
	case i < result.Met:
		return "met"
	case i > result.Met:
		return "later"
	case result.Failure != nil:
		return "missed"
	}
	return "next"
}

// hinted returns the goal whose hints are offered: the one missed, or else the exercise's first own.
func hinted(e *course.Exercise, result judge.ExerciseResult) *course.Goal {
	if result.Failure != nil {
		return e.Goals[result.Met]
	}
	return e.Goals[min(max(len(e.Keeps), result.Met), len(e.Goals)-1)]
}

// onward returns where a student goes after passing, and the phrase for it.
func onward(c *course.Course, e *course.Exercise) (address, phrase string) {
	if next := c.After(e.Lesson); next != nil {
		return web.LessonURL(next), "story.next-lesson"
	}
	return "/exercises", "exercises.title"
}

// exerciseNumber is its lesson's, or else the sign of the last exercise.
func exerciseNumber(c *course.Course, e *course.Exercise) string {
	if e.Lesson == c.Workbench {
		return "★"
	}
	return strconv.Itoa(e.Lesson.Number)
}
