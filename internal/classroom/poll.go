package classroom

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// Question is a lesson's question as the run on show asked and settled it, a mystery's line-up, or the instructor's own.
type Question struct {
	Key     string   `json:"key"`  // lesson/version/question
	Link    string   `json:"link"` // to the step at which it is asked
	Choices []string `json:"choices"`
	Right   string   `json:"right"` // empty if no choice is
	// Text and Labels are the words of the instructor's own question, and of its choices.
	Text   string   `json:"text,omitempty"`
	Labels []string `json:"labels,omitempty"`
}

// Poll is one round of voting on a question.
type Poll struct {
	ID int // from 1
	Question
	Open    bool
	Settled bool           // the instructor has shown the answer, where no step of a run would
	Votes   map[int]string // by student

	earlier *Poll // the one before it on the same question of the same run, or nil
	// tiedToStep is set if the poll closes when the instructor steps on. Those in older
	// logs did not, and keep the votes that they were given afterwards.
	tiedToStep bool
}

// counts reports whether the poll is a round at all. One that ended with no votes
// was opened by mistake, and is left out of the numbering and the results.
func (p *Poll) counts() bool { return p.Open || len(p.Votes) > 0 }

// asks reports whether the poll is on a question.
func (p *Poll) asks(q *Question) bool {
	return p.Link == q.Link && p.Key == q.Key && slices.Equal(p.Labels, q.Labels)
}

// Follows reports whether the poll is a later round of another.
func (p *Poll) Follows(other *Poll) bool { return p.ID > other.ID && p.asks(&other.Question) }

// Rounds returns the rounds of the poll's question up to this one, the first first.
func (p *Poll) Rounds() (rounds []*Poll) {
	for ; p != nil; p = p.earlier {
		if p.counts() {
			rounds = append(rounds, p)
		}
	}
	slices.Reverse(rounds)
	return rounds
}

// Round counts from 1.
func (p *Poll) Round() int { return len(p.earlier.Rounds()) + 1 }

// Count returns the votes for a choice.
func (p *Poll) Count(choice string) (n int) {
	for _, vote := range p.Votes {
		if vote == choice {
			n++
		}
	}
	return n
}

// Rounds returns the polls that count, in the order that they were opened.
func (c *Class) Rounds() []*Poll {
	return slices.DeleteFunc(slices.Clone(c.Polls), func(p *Poll) bool { return !p.counts() })
}

// Variant numbers, from 1, the runs in which one question was asked. After a knob
// is turned the question has the same key, but may have another answer.
func (c *Class) Variant(poll *Poll) int {
	var links []string
	for _, p := range c.Polls {
		if p.Key == poll.Key && p.counts() && !slices.Contains(links, p.Link) {
			links = append(links, p.Link)
		}
	}
	return slices.Index(links, poll.Link) + 1
}

// NextPoll returns the id that the next poll will have.
func (c *Class) NextPoll() int { return len(c.Polls) + 1 }

// Voting reports whether a poll is open.
func (c *Class) Voting() bool { return c.Poll != nil && c.Poll.Open }

// PollOpened puts a question to the vote.
type PollOpened struct {
	Question *Question `json:"question"`
	// Poll is the id that it is to have. Older logs have none, here or in the events that end a poll.
	Poll int `json:"poll,omitempty"`
}

func (e PollOpened) refusal(c *Class) error {
	switch q := e.Question; {
	case q == nil || q.Labels != nil && len(q.Labels) != len(q.Choices):
		return errMalformed
	case e.Poll != 0 && (e.Poll != c.NextPoll() || q.Link != c.Link || c.Voting() && c.Poll.asks(q)):
		return ErrStale
	case len(c.Polls) >= maxPolls:
		return overLimit("class.error.polls", maxPolls)
	}
	return nil
}

func (e PollOpened) apply(c *Class) {
	c.closePoll()
	c.Poll = &Poll{ID: c.NextPoll(), Question: *e.Question, Open: true, Votes: map[int]string{}, tiedToStep: e.Poll != 0}
	for _, poll := range c.Polls {
		if poll.asks(e.Question) {
			c.Poll.earlier = poll
		}
	}
	c.Polls = append(c.Polls, c.Poll)
}

// Voted is a student's choice, which replaces any earlier one in that poll.
type Voted struct {
	Student int    `json:"student"`
	Poll    int    `json:"poll"`
	Choice  string `json:"choice"`
}

var errVoteOver = i18n.NewError("class.error.vote-over")

func (e Voted) refusal(c *Class) error {
	switch {
	case c.Student(e.Student) == nil:
		return errNoStudent
	case !c.Voting() || c.Poll.ID != e.Poll:
		return errVoteOver
	}
	return refuseIf(!slices.Contains(c.Poll.Choices, e.Choice), errMalformed)
}

func (e Voted) apply(c *Class) { c.Poll.Votes[e.Student] = e.Choice }

// PollShown ends the voting, and makes the counts public.
type PollShown struct {
	Poll int `json:"poll,omitempty"`
}

func (e PollShown) refusal(c *Class) error {
	return cmp.Or(refuseIf(e.Poll != 0 && (!c.Voting() || c.Poll.ID != e.Poll), ErrStale), refuseIf(c.Poll == nil, errMalformed))
}

func (PollShown) apply(c *Class) { c.closePoll() }

// PollSettled makes the right answer public.
type PollSettled struct {
	Poll int `json:"poll"`
}

func (e PollSettled) refusal(c *Class) error {
	return refuseIf(c.Poll == nil || c.Poll.ID != e.Poll || c.Poll.Settled, ErrStale)
}

func (PollSettled) apply(c *Class) { c.Poll.Open, c.Poll.Settled = false, true }

// PollCleared takes the poll off every page.
type PollCleared struct {
	Poll int `json:"poll,omitempty"`
}

func (e PollCleared) refusal(c *Class) error {
	return refuseIf(e.Poll != 0 && (c.Poll == nil || c.Poll.ID != e.Poll), ErrStale)
}

func (PollCleared) apply(c *Class) { c.clearPoll() }

func (c *Class) closePoll() {
	if c.Poll != nil {
		c.Poll.Open = false
	}
}

func (c *Class) clearPoll() {
	c.closePoll()
	c.Poll = nil
}

// closedBy reports whether showing a link ends the voting. A later step or another
// run may give the answer away. An earlier step of the same run is only a reminder.
func (p *Poll) closedBy(link string) bool {
	askedRun, askedStep := splitStep(p.Link)
	run, step := splitStep(link)
	return p.tiedToStep && (run != askedRun || step > askedStep)
}

// splitStep relies on the link format, in which the step is written last.
func splitStep(link string) (run string, step int) {
	run, number, _ := strings.Cut(link, "&step=")
	step, _ = strconv.Atoi(number)
	return run, step
}
