package classes

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/plans"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

// firstPlan is the id of the plan that "Add this step" makes, when the instructor has none.
const firstPlan = "MINE"

func (s *Handlers) plansPage(c echo.Context, member classroom.Member) error {
	return site.Show(c, http.StatusOK, classpage.Plans(s.visit(c, member)))
}

func (s *Handlers) notesPage(c echo.Context, member classroom.Member) error {
	return site.Show(c, http.StatusOK, classpage.Notes(s.visit(c, member), s.bar(c, member, classpage.OnNotes)))
}

// plan returns a copy of the plan with an id.
func (s *Handlers) plan(member classroom.Member, lang i18n.Lang, id string) (plan classroom.Plan, err error) {
	err = i18n.NewError("plan.error.gone")
	member.View(func(class *classroom.Class) {
		if found := s.plans.Find(class, lang, id); found != nil {
			plan, err = *found, nil
		}
	})
	return plan, err
}

func (s *Handlers) exportPlan(c echo.Context, member classroom.Member) error {
	plan, err := s.plan(member, site.ReaderOf(c).Lang, cmp.Or(c.QueryParam("plan"), s.Player.Course.Plans[0].ID))
	if err != nil {
		return err
	}
	download(c, "locklab-plan.json")
	return c.Blob(http.StatusOK, echo.MIMEApplicationJSON, plans.Export(&plan))
}

// addPlan makes a plan from a file's text, or from another plan, or else an empty one.
func (s *Handlers) addPlan(c echo.Context, member classroom.Member) error {
	id, err := formID(c)
	if err != nil {
		return err
	}
	var made classroom.Plan
	switch form := c.Request().PostForm; {
	case form.Has("file"):
		made, err = plans.Import(s.Player.Course, form.Get("file"))
	case form.Has("copy"):
		if made, err = s.plan(member, site.ReaderOf(c).Lang, form.Get("copy")); err == nil {
			made, err = plans.Import(s.Player.Course, string(plans.Export(&made))) // which gives its steps ids
		}
	default:
		made.Title, err = classroom.CleanTitle(form.Get("title"))
	}
	if err != nil {
		return err
	}
	return done(c, member.EditPlan(c.Request().Context(), id, func(plan *classroom.Plan) {
		if plan.Revision == 0 {
			plan.Title, plan.Steps = made.Title, made.Steps
		}
	}))
}

// saveStep adds a step, or changes the one with the form's id. With no plan named, it goes to
// the instructor's own that is being taught, or else to their latest.
func (s *Handlers) saveStep(c echo.Context, member classroom.Member) error {
	id, err := formID(c)
	if err != nil {
		return err
	}
	step, err := plans.NewStep(s.Player.Course, id, c.FormValue("link"), c.FormValue("note"), c.FormValue("question"), c.FormValue("choices"), c.FormValue("right"))
	if err != nil {
		return err
	}
	reader := site.ReaderOf(c)
	target := classroom.Plan{ID: firstPlan, Title: reader.Say("plan.mine")}
	member.View(func(class *classroom.Class) {
		if own := class.OwnPlan(cmp.Or(c.FormValue("plan"), class.Plan)); own != nil {
			target = *own
		} else if len(class.Plans) > 0 {
			target = *class.Plans[len(class.Plans)-1]
		}
	})
	var place int
	err = member.EditPlan(c.Request().Context(), target.ID, func(plan *classroom.Plan) {
		plan.Title = cmp.Or(plan.Title, target.Title)
		if place = indexOf(plan, id); place < 0 {
			place, plan.Steps = len(plan.Steps), append(plan.Steps, step)
		} else {
			plan.Steps[place] = step
		}
	})
	if err != nil {
		return err
	}
	return c.String(http.StatusOK, reader.Say("plan.added", "n", strconv.Itoa(place+1), "title", target.Title))
}

func indexOf(plan *classroom.Plan, step string) int {
	return slices.IndexFunc(plan.Steps, func(s classroom.Step) bool { return s.ID == step })
}

// moveStep puts a step at the place "to", from 0, or removes it if there is none.
func moveStep(c echo.Context, member classroom.Member) error {
	to, noPlace := strconv.Atoi(c.FormValue("to"))
	return done(c, member.EditPlan(c.Request().Context(), c.FormValue("plan"), func(plan *classroom.Plan) {
		if i := indexOf(plan, c.FormValue("id")); i >= 0 {
			step := plan.Steps[i]
			if plan.Steps = slices.Delete(plan.Steps, i, i+1); noPlace == nil {
				plan.Steps = slices.Insert(plan.Steps, min(max(to, 0), len(plan.Steps)), step)
			}
		}
	}))
}

// stepPlan shows one of a plan's steps to the class. With no plan, it stops teaching any.
func (s *Handlers) stepPlan(ctx context.Context, member classroom.Member, form url.Values) error {
	e := classroom.PlanStepped{Plan: form.Get("plan")}
	if e.Plan == "" {
		return member.Record(ctx, e)
	}
	e.Step, _ = strconv.Atoi(form.Get("value"))
	e.Move, _ = strconv.Atoi(form.Get("move"))
	plan, err := s.plan(member, i18n.English, e.Plan)
	if err != nil || e.Step < 0 || e.Step >= len(plan.Steps) {
		return i18n.NewError("plan.error.gone")
	}
	link := plan.Steps[e.Step].Link
	if _, err := s.Player.OpenText(ctx, link); err != nil { // the plan must not move to a step that cannot be shown
		return err
	}
	if err := member.Record(ctx, e); err != nil {
		return err
	}
	member.View(func(class *classroom.Class) { link = cmp.Or(class.PlanResumes, link) })
	return s.showText(ctx, member, link)
}
