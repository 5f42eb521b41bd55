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
		if i := slices.IndexFunc(plan.Steps, func(s Step) bool { return s.ID == old.Steps[c.PlanStep].ID }); i >= 0 {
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
}

func (e PlanStepped) refusal(*Class) error { return refuseIf(e.Step < 0, errMalformed) }

func (e PlanStepped) apply(c *Class) {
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
