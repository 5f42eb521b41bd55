package homework

import (
	"context"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// What a challenge and an exercise are out of. A lesson has a mark for each question.
const (
	ChallengeMarks = 2
	ExerciseMarks  = 5
)

// NewItem returns the item with a key, such as "lesson/token", as the course has it today.
func NewItem(ctx context.Context, player *play.Player, key string) (item classroom.Item, err error) {
	kind, id, _ := strings.Cut(key, "/")
	switch item = (classroom.Item{Kind: classroom.ItemKind(kind), ID: id}); item.Kind {
	case classroom.ChallengeItem:
		item.Max = ChallengeMarks
		_, err = player.Course.Challenge(id)
	case classroom.ExerciseItem:
		item.Max = ExerciseMarks
		_, err = player.Course.Exercise(id)
	case classroom.LessonItem:
		if item.Questions, err = questionsOf(ctx, player, id); err == nil && len(item.Questions) == 0 {
			err = i18n.NewError("homework.error.no-questions", "name", id)
		}
		item.Max = len(item.Questions)
	default:
		err = i18n.NewError("error.request")
	}
	return item, err
}

// questionsOf returns what a student is asked who goes through a lesson: Buggy, Fixed, and the new case.
func questionsOf(ctx context.Context, player *play.Player, id string) (questions []classroom.Question, err error) {
	lesson, err := player.Course.Lesson(id)
	if err != nil {
		return nil, err
	}
	inFixed := func(s *course.Scenario) links.Link {
		link := links.Start(lesson, s)
		if link.Side = links.Fixed; lesson.Mystery != nil {
			link.Accused = lesson.Mystery.Culprit()
		}
		return link
	}
	runs := []links.Link{links.Start(lesson, lesson.Scenarios[0]), inFixed(lesson.Scenarios[0])}
	if newCase := lesson.NewCase(); newCase != nil {
		runs = append(runs, inFixed(newCase))
	}
	for _, link := range runs {
		session, err := player.Open(ctx, link)
		if err != nil {
			return nil, err
		}
		for _, asked := range session.Replay.Questions {
			q := QuestionOf(session, asked)
			if !asked.Retired && !slices.ContainsFunc(questions, func(earlier classroom.Question) bool { return earlier.Key == q.Key }) {
				questions = append(questions, q)
			}
		}
	}
	return questions, nil
}

// QuestionAt returns what the step on show asks: a prediction, or a mystery's line-up. It is nil for neither, and for no session.
func QuestionAt(session *play.Session) *classroom.Question {
	if asked, ok := session.Asking(); ok {
		return new(QuestionOf(session, asked))
	}
	if session == nil || !session.AtLineUp() {
		return nil
	}
	mystery := session.Link.Lesson.Mystery
	q := &classroom.Question{Key: session.Link.LineUpKey(), Link: session.Link.String(), Right: mystery.Culprit().ID}
	for _, suspect := range mystery.Suspects {
		q.Choices = append(q.Choices, suspect.ID)
	}
	return q
}

// QuestionOf returns one of a run's questions, as a class stores it.
func QuestionOf(session *play.Session, asked course.Asked) classroom.Question {
	link := session.Link
	link.Step = asked.Step
	q := classroom.Question{Key: session.Replay.QuestionKey(asked), Link: link.String(), Right: asked.Right.ID}
	for _, choice := range asked.Choices {
		q.Choices = append(q.Choices, choice.ID)
	}
	return q
}
