package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/judge"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// exerciseReport is what check --exercise --json prints.
type exerciseReport struct {
	Exercise string        `json:"exercise"`
	Result   search.Status `json:"result"`
	Met      []string      `json:"met"`
	Missed   string        `json:"missed,omitempty"`
	Property string        `json:"property,omitempty"`
	Reason   judge.Reason  `json:"reason,omitempty"`
	Message  string        `json:"message,omitempty"`
	Link     string        `json:"link,omitempty"`
}

func (c checkCommand) judgeExercise(env environment, player *play.Player, src source.Source, lang i18n.Lang) error {
	e, err := env.course.Exercise(c.Exercise)
	if err != nil {
		return err
	}
	result, err := player.Judge.Exercise(env.ctx, e, src, nil)
	if err != nil {
		return err
	}
	report := exerciseReport{Exercise: e.ID, Result: search.Holds, Met: []string{}}
	var text strings.Builder
	for _, goal := range e.Goals[:result.Met] {
		report.Met = append(report.Met, goal.ID)
		fmt.Fprintf(&text, "met     %s\n", goal.Title.In(lang, nil))
	}
	if f := result.Failure; f != nil {
		goal := e.Goals[result.Met]
		report.Result, report.Missed, report.Property, report.Reason = search.Unknown, goal.ID, f.Property.ID, f.Reason
		report.Message = strings.Join(append([]string{f.Cause(lang)}, f.Conditions(lang)...), " ")
		if result.MissedOnlyWithstands(e) && f.IsTypical() {
			report.Message = strings.Join([]string{f.Property.Finding.In(lang, nil), report.Message, f.Property.Advice.In(lang, nil)}, " ")
		}
		if f.Problem != nil {
			report.Message = f.Problem.In(lang)
		}
		fmt.Fprintf(&text, "missed  %s\n\n%s\n", goal.Title.In(lang, nil), report.Message)
		if f.Run != nil {
			report.Result, report.Link = search.Broken, f.Run.Link.String()
			fmt.Fprintf(&text, "\n%s", runText(*f.Run, lang))
		}
	}
	if c.JSON {
		err = printJSON(env.stdout, report)
	} else {
		_, err = fmt.Fprintf(env.stdout, "%s: %s\n\n%s", e.ID, report.Result, &text)
	}
	return cmp.Or[error](err, checkStatuses[report.Result])
}
