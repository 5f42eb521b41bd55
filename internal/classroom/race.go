package classroom

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

// Race ranks the wins of one task. Its ranking stands still once it has ended, and goes on if it is started again.
type Race struct {
	Task      string
	standings map[int]Standing // by student
	entries   map[Entered]int  // each one's order in the log
}

// Standing is a student's best win in a race.
type Standing struct {
	Student *Student
	Win
	Outside bool // it was made while the race was not on, as homework may be
}

// Ranking returns the winners who are still in the class, the best first. Of two equals,
// the earlier is. Wins from outside the race come last.
func (r *Race) Ranking() []Standing {
	var inside, outside []Standing
	byMerit := func(a, b Standing) int { return cmp.Or(a.compare(b.Win), a.order-b.order) }
	for _, standing := range slices.SortedFunc(maps.Values(r.standings), byMerit) {
		switch {
		case standing.Student.Removed:
		case standing.Outside:
			outside = append(outside, standing)
		default:
			inside = append(inside, standing)
		}
	}
	return append(inside, outside...)
}

// raceOn returns a task's race, be it on or ended, or nil.
func (c *Class) raceOn(task string) *Race {
	if i := slices.IndexFunc(c.Races, func(r *Race) bool { return r.Task == task }); i >= 0 {
		return c.Races[i]
	}
	return nil
}

// Racing reports whether the race on a task is on.
func (c *Class) Racing(task string) bool { return c.Race != nil && c.Race.Task == task }

// placeInRace returns where in the log a win counts as made, or 0 if it is in no race.
func (c *Class) placeInRace(win Won) int {
	race := c.raceOn(win.Task)
	if race == nil {
		return 0
	}
	if order := race.entries[entryOf(win.Student, win.Task, win.Link)]; order > 0 || race != c.Race {
		return order
	}
	return c.events
}

// RaceSet ends the race that is on, and may start one.
type RaceSet struct {
	Task string `json:"challenge,omitempty"` // empty to start none
	Ends string `json:"ends,omitempty"`      // the task of the race that it is meant to end
}

func (e RaceSet) refusal(c *Class) error {
	return refuseIf(e.Ends != "" && !c.Racing(e.Ends), ErrStale)
}

func (e RaceSet) apply(c *Class) {
	if c.Race = nil; e.Task == "" {
		return
	}
	race := cmp.Or(c.raceOn(e.Task), &Race{e.Task, map[int]Standing{}, map[Entered]int{}})
	c.Race, c.Races = race, append(slices.DeleteFunc(c.Races, func(r *Race) bool { return r == race }), race)
	for _, s := range c.Students {
		if win, won := s.Wins[e.Task]; won && race.standings[s.ID].Student == nil {
			race.standings[s.ID] = Standing{s, win, true}
		}
	}
}

// Entered says that a lock arrived while its race was on. If it passes, it counts from
// then, however long the server took to judge it.
type Entered struct {
	Student int    `json:"student"`
	Task    string `json:"challenge"`
	Hash    string `json:"hash"` // of the link that carries the lock
}

func entryOf(student int, task, link string) Entered { return Entered{student, task, hashOf(link)} }

func (e Entered) refusal(c *Class) error {
	if err := c.needStudent(e.Student); err != nil {
		return err
	}
	_, won := c.Student(e.Student).Wins[e.Task]
	return refuseIf(won || !c.Racing(e.Task) || c.Race.entries[e] > 0, ErrStale)
}

func (e Entered) apply(c *Class) { c.Race.entries[e] = c.events }

// Enter is called before a student's lock is judged. It stores nothing unless the task's race is on.
func (m Member) Enter(ctx context.Context, task, link string) error {
	return m.RecordOnce(ctx, entryOf(m.Student, task, link))
}
