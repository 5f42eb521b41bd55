package classroom

import (
	"cmp"
	"context"
	"slices"

	"github.com/locklab-dev/locklab/internal/i18n"
)

var errClosed = i18n.NewError("class.error.closed")

// JoiningSet opens or closes the class to new students.
type JoiningSet struct {
	Open bool `json:"on,omitempty"`
}

func (JoiningSet) refusal(*Class) error { return nil }
func (e JoiningSet) apply(c *Class)     { c.Closed = !e.Open }

// Joined adds a student, whose id is the next one.
type Joined struct {
	Hash   string `json:"hash"` // of their pass
	Name   string `json:"name"`
	Number string `json:"number,omitempty"`
}

func (e Joined) refusal(c *Class) error {
	switch {
	case c.knowsPass(e.Hash):
		return ErrStale
	case c.Closed:
		return errClosed
	case c.numberTaken(e.Number):
		return errNumberTaken
	case len(c.Students) >= MaxStudents:
		return overLimit("class.error.full", MaxStudents)
	}
	return nil
}

func (e Joined) apply(c *Class) {
	student := &Student{ID: len(c.Students) + 1, Name: e.Name, Wins: map[string]Win{}, Hints: map[string]int{}, Answers: map[string]Answer{}}
	c.Students, c.byHash[e.Hash] = append(c.Students, student), student
	c.giveNumber(student, e.Number)
}

func (c *Class) knowsPass(hash string) bool { return hash != "" && c.byHash[hash] != nil }

// Join adds a student, given the code, the name and any number as they were typed. browser is a
// secret of the student's browser, or "". Joining again with the same secret and name
// returns the same student, even if the two requests overlap or go to two servers.
func (reg *Registry) Join(ctx context.Context, typedCode, typedName, typedNumber, browser string) (Pass, error) {
	name, err := CleanName(typedName)
	if err != nil {
		return "", err
	}
	room, err := reg.room(ctx, CleanCode(typedCode))
	if err != nil {
		return "", err
	}
	who := Enrolled{Name: name}
	room.View(func(c *Class) {
		if len(c.Roster) > 0 {
			who, err = c.enrolled(typedNumber, name)
		}
	})
	if err != nil {
		return "", err
	}
	var pass Pass
	room.View(func(c *Class) { pass = c.passFor(who, browser) })
	joining := Joined{Name: who.Name, Number: who.Number, Hash: pass.hash()}
	if err := room.RecordOnce(ctx, joining); err != nil {
		return "", err
	}
	room.View(func(c *Class) {
		if c.byHash[joining.Hash] == nil { // another request took the number first, or closed joining
			err = cmp.Or[error](c.refusal(joining), errClosed)
		}
	})
	return pass, err
}

// passFor returns the pass that a student gets by joining from a browser.
func (c *Class) passFor(who Enrolled, browser string) Pass {
	if browser == "" {
		return newPass(c.Code)
	}
	pass := derivedPass(c.Code, browser+" "+nameKey(who.Name)+NumberKey(who.Number))
	// A student who was removed may join afresh, but does not get the old pass back.
	for c.byHash[pass.hash()] != nil && c.byHash[pass.hash()].Removed {
		pass = derivedPass(c.Code, browser+" "+string(pass))
	}
	return pass
}

// HasNamesake reports whether Join would add a second student of a name, to a class with no roster to tell the two
// apart. That may be one student who has lost their pass. If the class cannot be read, Join says why.
func (reg *Registry) HasNamesake(ctx context.Context, code, typedName, browser string) (has bool) {
	room, err := reg.room(ctx, code)
	if err != nil {
		return false
	}
	name, _ := CleanName(typedName) // one that is refused is empty, and nobody's
	room.View(func(c *Class) {
		has = len(c.Roster) == 0 && !c.Closed && !c.knowsPass(c.passFor(Enrolled{Name: name}, browser).hash()) &&
			slices.ContainsFunc(c.Present(), func(s *Student) bool { return SameName(s.Name, name) })
	})
	return has
}
