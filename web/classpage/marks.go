package classpage

import (
	"context"
	"slices"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/web"
)

const troublesShown = 5

// trouble is something that many got wrong, in words.
type trouble struct {
	classroom.Trouble
	about   templ.Component
	address string
}

// shownAssignments returns the one with an id, or else all.
func shownAssignments(class *classroom.Class, id string) []*classroom.Assignment {
	if a := class.Assignment(id); a != nil {
		return []*classroom.Assignment{a}
	}
	return class.Assignments
}

// troublesIn opens runs, so it must not be called with the class in hand.
func troublesIn(ctx context.Context, r web.Reader, player *play.Player, room *classroom.Room, assignment string) (worded []trouble) {
	var troubles []classroom.Trouble
	room.View(func(class *classroom.Class) { troubles = class.Troubles(shownAssignments(class, assignment)...) })
	for _, t := range troubles[:min(len(troubles), troublesShown)] {
		if t.Question == nil {
			o := taskOffering(r, player.Course, t.Miss.Task)
			worded = append(worded, trouble{t, templ.Join(plain(o.title+" · "), goalTitle(r, player.Course, t.Miss)), o.address})
			continue
		}
		session, _ := player.OpenStored(ctx, t.Question.Link) // without its words, it is left out
		if w, ok := wordsOf(r, *t.Question, session); ok {
			worded = append(worded, trouble{t, templ.Join(plain(lessonOffering(r, w.at.Lesson).title+" · "), w.ask), t.Question.Link})
		}
	}
	return worded
}

func goalTitle(r web.Reader, c *course.Course, miss classroom.Miss) templ.Component {
	id, _ := classroom.ExerciseOf(miss.Task)
	if e, err := c.Exercise(id); err == nil {
		if i := slices.IndexFunc(e.Goals, func(g *course.Goal) bool { return g.ID == miss.Goal }); i >= 0 {
			return r.Line(narration.Line{Text: e.Goals[i].Title})
		}
	}
	return plain(miss.Goal)
}

// answerView is one question of a student's work.
type answerView struct {
	words
	classroom.Answer
}

// Work is one student's marks, and all that they did for the item with a key, if one is named.
func Work(ctx context.Context, v Visit, id int, key string) templ.Component {
	var item classroom.Item
	var given []classroom.Answer
	v.Member.View(func(class *classroom.Class) {
		if student := class.Student(id); student != nil {
			item, _ = class.Item(func(item classroom.Item) bool { return item.Key() == key })
			for _, q := range item.Questions {
				given = append(given, student.Answers[q.Key])
			}
		}
	})
	var answers []answerView
	for i, answer := range given {
		session, _ := v.Player.OpenStored(ctx, answer.Link)
		if text, ok := wordsOf(v.Reader, item.Questions[i], session); ok {
			answers = append(answers, answerView{words: text, Answer: answer})
		}
	}
	return v.render(func(class *classroom.Class) templ.Component {
		if class.Student(id) == nil {
			return web.Problem(v.Reader, v.Say("class.error.student"), "", false)
		}
		return workPage(v, class, class.Student(id), item, answers)
	})
}
