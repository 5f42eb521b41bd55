package classroom

import (
	"cmp"
	"context"
	"reflect"
	"slices"
)

// Limits on plans.
const (
	MaxPlans     = 50
	MaxPlanSteps = 100
)

// Plan is the steps that an instructor means to show, in order.
type Plan struct {
	ID    string `json:"id,omitempty"`
	Title string `json:"title"`
	Steps []Step `json:"steps"`
	// Revision counts from 1, so that of two changes made to the same plan at once, one is made again.
	Revision int `json:"revision,omitempty"`
}

// Step is one of a plan's. Its note, and its question's answer, are for the instructor alone.
type Step struct {
	// ID comes with the form that adds it, so that sending that twice adds one.
	ID       string    `json:"id,omitempty"`
	Link     string    `json:"link"`
	Note     string    `json:"note,omitempty"`
	Question *Question `json:"question,omitempty"`
}

// OwnPlan returns the instructor's plan with an id, or nil.
func (c *Class) OwnPlan(id string) *Plan {
	if i := slices.IndexFunc(c.Plans, func(p *Plan) bool { return p.ID == id }); i >= 0 {
		return c.Plans[i]
	}
	return nil
}

// Prepared returns the question at the present step of the plan that is being taught, or nil.
func (c *Class) Prepared() *Question {
	if plan := c.OwnPlan(c.Plan); plan != nil && c.PlanStep < len(plan.Steps) {
		return plan.Steps[c.PlanStep].Question
	}
	return nil
}

// PlanSaved adds a plan, or replaces the one with its id by its next revision.
type PlanSaved struct {
	Plan *Plan `json:"plan"`
}

func (e PlanSaved) refusal(c *Class) error {
	if e.Plan == nil {
		return errMalformed
	}
	if old := c.OwnPlan(e.Plan.ID); old != nil {
		return refuseIf(e.Plan.Revision != old.Revision+1, ErrStale)
	}
	return cmp.Or(refuseIf(e.Plan.Revision != 1, ErrStale), refuseIf(len(c.Plans) >= MaxPlans, overLimit("plan.error.many", MaxPlans)))
}

func (e PlanSaved) apply(c *Class) {
	plan, old := e.Plan, c.OwnPlan(e.Plan.ID)
	if old == nil {
		c.Plans = append(c.Plans, plan)
		return
	}
	// The class stays at its step when others are moved or removed.
	if c.Plan == plan.ID && c.PlanStep < len(old.Steps) {
		sameStep := func(a, b Step) bool { return a.ID == b.ID }
		if len(plan.Steps) < c.PlanStep || !slices.EqualFunc(plan.Steps[:c.PlanStep], old.Steps[:c.PlanStep], sameStep) {
			c.planTrail = nil
		}
		if i := slices.IndexFunc(plan.Steps, func(s Step) bool { return sameStep(s, old.Steps[c.PlanStep]) }); i >= 0 {
			c.PlanStep = i
		}
	}
	c.Plans[slices.Index(c.Plans, old)] = plan
}

// PlanRemoved deletes one of the instructor's plans.
type PlanRemoved struct {
	ID string `json:"key"`
}

func (PlanRemoved) refusal(*Class) error { return nil }

func (e PlanRemoved) apply(c *Class) {
	c.Plans = slices.DeleteFunc(c.Plans, func(p *Plan) bool { return p.ID == e.ID })
}

// PlanStepped says where the class is in a plan.
type PlanStepped struct {
	Step int    `json:"step,omitempty"` // from 0
	Plan string `json:"key,omitempty"`  // its id, or empty to stop teaching any
	// Move is set for a walk to the next step or the one before. It is what PlanMoves is to become,
	// so that a second press from the same place does nothing.
	Move int `json:"move,omitempty"`
}

func (e PlanStepped) refusal(c *Class) error {
	return cmp.Or(refuseIf(e.Step < 0, errMalformed), refuseIf(e.Move != 0 && e.Move != c.PlanMoves+1, ErrStale))
}

// apply comes before the step is shown, so the class's link is still where the last one was left.
func (e PlanStepped) apply(c *Class) {
	c.PlanResumes = ""
	switch last := len(c.planTrail) - 1; {
	case e.Move != 0 && e.Step == c.PlanStep+1:
		c.planTrail = append(c.planTrail, c.Link)
	case e.Move != 0 && e.Step == c.PlanStep-1 && last >= 0:
		c.PlanResumes, c.planTrail = c.planTrail[last], c.planTrail[:last]
	default:
		c.planTrail = nil
	}
	c.Plan, c.PlanStep = e.Plan, e.Step
	c.PlanMoves++
}

// EditPlan changes the plan with an id, which is empty if it is new. change is called until it
// changes nothing, so doing it twice must be the same as doing it once.
func (r *Room) EditPlan(ctx context.Context, id string, change func(*Plan)) error {
	for {
		before := Plan{ID: id}
		r.View(func(c *Class) {
			if plan := c.OwnPlan(id); plan != nil {
				before = *plan
			}
		})
		after := before
		after.Steps = slices.Clone(before.Steps)
		if change(&after); reflect.DeepEqual(before, after) {
			return nil
		}
		if after.Revision++; len(after.Steps) > MaxPlanSteps {
			return overLimit("plan.error.long", MaxPlanSteps)
		}
		if err := r.RecordOnce(ctx, PlanSaved{Plan: &after}); err != nil {
			return err
		}
	}
}
