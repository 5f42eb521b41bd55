package course

import (
	"cmp"

	"github.com/locklab-dev/locklab/internal/i18n"
)

const plansFile = "plans/plans.yaml"

// Plan is a way to teach the course in one sitting. Its steps follow those of the plan before it.
type Plan struct {
	ID    string
	Title i18n.Text
	Steps []PlanStep
}

// PlanStep is a run to open.
type PlanStep struct {
	Link string
	Note i18n.Text // plain text, for the instructor alone
}

func (c *Course) checkPlans() (err error) {
	for i, plan := range c.Plans {
		err = cmp.Or(err, inItem(i, within("title", plan.Title.Check(nil))))
		for j, step := range plan.Steps {
			err = cmp.Or(err, inItem(i, withinItem("steps", j, step.Link, within("note", step.Note.Check(nil)))))
		}
	}
	return err
}
