package classroom

import (
	"cmp"
	"slices"
)

// Trouble is a question that some of a class got wrong, or a goal that their locks failed.
type Trouble struct {
	Question *Question // or else
	Miss     Miss
	Wrong    int
	Tried    int
}

// Troubles returns those of some assignments, the one that most got wrong first.
func (c *Class) Troubles(assignments ...*Assignment) (troubles []Trouble) {
	students, seen := c.Present(), map[string]bool{}
	for _, a := range assignments {
		for _, item := range a.Items {
			if seen[item.Key()] {
				continue
			}
			seen[item.Key()] = true
			for i := range item.Questions {
				troubles = append(troubles, troubleWith(students, &item.Questions[i]))
			}
			if item.Kind == ExerciseItem {
				troubles = append(troubles, missesIn(students, item.Task())...)
			}
		}
	}
	slices.SortStableFunc(troubles, func(a, b Trouble) int { return cmp.Compare(b.Wrong, a.Wrong) })
	return slices.DeleteFunc(troubles, func(t Trouble) bool { return t.Wrong == 0 })
}

func troubleWith(students []*Student, q *Question) Trouble {
	t := Trouble{Question: q}
	for _, s := range students {
		if answer, ok := s.Answers[q.Key]; ok && !answer.Skipped() {
			if t.Tried++; !answer.Right {
				t.Wrong++
			}
		}
	}
	return t
}

func missesIn(students []*Student, task string) (troubles []Trouble) {
	tried := 0
	for _, s := range students {
		_, hasTried := s.Wins[task]
		for _, miss := range s.Misses {
			if miss.Task != task {
				continue
			}
			i := slices.IndexFunc(troubles, func(t Trouble) bool { return t.Miss == miss })
			if hasTried = true; i < 0 {
				i, troubles = len(troubles), append(troubles, Trouble{Miss: miss})
			}
			troubles[i].Wrong++
		}
		if hasTried {
			tried++
		}
	}
	for i := range troubles {
		troubles[i].Tried = tried
	}
	return troubles
}
