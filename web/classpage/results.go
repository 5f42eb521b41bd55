package classpage

import (
	"context"
	"slices"

	"github.com/a-h/templ"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course/play"
)

// Results is the page of how a class has voted, the worst answered question first.
func Results(ctx context.Context, v Visit) templ.Component {
	questions := map[string]*play.Session{}
	v.Member.View(func(class *classroom.Class) {
		for _, poll := range class.Polls {
			questions[poll.Link] = nil
		}
	})
	for link := range questions {
		questions[link], _ = v.Player.OpenText(ctx, link) // a question that a lesson no longer has is still in the CSV
	}
	return v.render(func(class *classroom.Class) templ.Component {
		var polls []*pollView
		voted := slices.DeleteFunc(class.Rounds(), func(poll *classroom.Poll) bool { return len(poll.Votes) == 0 })
		for i, poll := range voted {
			superseded := slices.ContainsFunc(voted[i+1:], func(later *classroom.Poll) bool { return later.Follows(poll) })
			if w, ok := wordsOf(v.Reader, poll.Question, questions[poll.Link]); ok && !superseded {
				polls = append(polls, &pollView{poll, w, true, class.Variant(poll)})
			}
		}
		slices.SortStableFunc(polls, func(a, b *pollView) int { return a.percentRight() - b.percentRight() })
		return resultsPage(v, class, polls)
	})
}

// percentRight is of the first round, before any discussion. Where no choice is right, nobody was wrong.
func (b *pollView) percentRight() int {
	first := b.rounds()[0]
	if b.Right == "" {
		return 100
	}
	return 100 * first.Count(first.Right) / max(len(first.Votes), 1)
}

// leadingMistake returns the wrong choice that most took at first, or nil if none did.
func (b *pollView) leadingMistake() *choiceWords {
	var leading *choiceWords
	first, most := b.rounds()[0], 0
	for _, choice := range b.choices {
		if n := first.Count(choice.id); n > most && choice.id != b.Right && b.Right != "" {
			leading, most = &choice, n
		}
	}
	return leading
}
