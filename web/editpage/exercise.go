package editpage

import (
	"strconv"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/i18n"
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

// hintList is the hints for one goal, or for one property of the goal that an exercise's Withstands make.
type hintList struct {
	id    string
	hints []i18n.Text
}

func hintLists(e *course.Exercise) (lists []hintList) {
	for _, goal := range e.Goals {
		if goal.ID != course.WithstandsGoal {
			lists = append(lists, hintList{goal.ID, goal.Hints})
			continue
		}
		for _, p := range goal.Properties {
			if p.Hint != nil {
				lists = append(lists, hintList{goal.ID + "-" + p.ID, []i18n.Text{p.Hint}})
			}
		}
	}
	return lists
}

// hinted returns the id of the hints that are offered: those for what was missed, or else for the next of the exercise's own goals.
func hinted(e *course.Exercise, result judge.ExerciseResult) string {
	switch {
	case result.MissedOnlyWithstands(e):
		return course.WithstandsGoal + "-" + result.Failure.Property.ID
	case result.Failure != nil:
		return e.Goals[result.Met].ID
	}
	last := len(e.Goals) - 1
	if e.Goals[last].ID == course.WithstandsGoal {
		last--
	}
	return e.Goals[min(max(len(e.Keeps), result.Met), last)].ID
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
