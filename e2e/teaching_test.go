package e2e

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
)

func TestARosterIsPickedFromATableAndOutlastsARefusal(t *testing.T) {
	teacher := openTab(t, startSite(t), "/")
	teacher.tap("#start-class", "#code")
	teacher.visit("/teach/class/roster")
	paste := func(text string) {
		evaluate[string](teacher, `document.querySelector("[name=roster]").value = %s`, text)
	}
	const list = "教师\t学号\t姓名\t证件号\n周老师\t0042\t李雷\t9901\n周老师\t0043\t韩梅梅\t9902\n合计\t2\t人\n"
	paste(list)
	teacher.tap("#read-roster", "#save-roster:disabled")
	teacher.choose("[name=column-1]", "number")
	teacher.choose("[name=column-2]", "name")
	teacher.wantText("#understood", "3 students")
	teacher.click("[name=row-4]")
	teacher.wantText("#understood", "2 students")
	teacher.wantAccessible()

	teacher.tolerate("status of 400")
	paste(list + "x")
	teacher.click("#save-roster")
	teacher.wantText("form > [role=alert]", "has changed")
	teacher.wantValue("[name=column-2]", "name")
	paste(list)
	teacher.tap("#save-roster", ".late")
	teacher.wantValue("[name=roster]", "0042\t李雷\n0043\t韩梅梅\n")
}

// clicker presses keys at one instant, and does not wait, since they may load another page.
func (tb *tab) clicker(keys ...string) {
	tb.t.Helper()
	evaluate[bool](tb, `!!setTimeout(() => %s.split(" ").forEach((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}))))`, strings.Join(keys, " "))
}

func TestTheClickerKeepsAVoteOpenAndNeverLosesItsPlaceInAPlan(t *testing.T) {
	teacher := openTab(t, startSite(t), "/")
	teacher.tap("#start-class", "#code")
	teacher.visit("/teach/class/plans")
	evaluate[string](teacher, `document.querySelector("[name=file]").value = %s`, `{"format": "locklab-plan", "version": 1, "title": "Mine", "steps": [
		{"link": "/lessons/lua?side=fixed&step=2"}, {"link": "/lessons/atomic?step=1"}, {"link": "/lessons/setnx?step=1"}]}`)
	teacher.tap("#import-plan", "[name=kind][value=plan-removed]")
	teacher.tap(".assignment:has([value=plan-removed]) .primary", at("fixed", 2))
	ask := func() {
		teacher.tap("#class [data-toggles=own-question]", "#own-question[open]")
		teacher.fill("#own-question [name=question]", "Safe?")
		teacher.fill("#own-question [name=choices]", "Yes\nNo")
		teacher.clicker("PageDown")
		teacher.tap("#own-question .primary", "#asked")
	}
	teacher.toEnd()
	teacher.reach("#state[data-end]")
	end := evaluate[int](teacher, "Number(probe.state().step)")

	t.Log("an open vote holds the clicker, which may still look back")
	ask()
	teacher.clicker("PageDown")
	teacher.wantText("#class-notice", "vote is open")
	teacher.clicker("PageUp")
	teacher.reach(at("fixed", end-1))
	teacher.clicker("PageDown")
	teacher.reach(at("fixed", end))
	teacher.tap(instruction("poll-shown"), ".histogram")

	t.Log("presses that come before the next page make one move")
	teacher.await(`void document.addEventListener("class", () => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "PageDown", bubbles: true})))`)
	teacher.clicker("PageDown", "PageDown")
	teacher.reach("#state[data-lesson=atomic][data-step='1']")
	teacher.wantText("#plan-place", "2 / 3")

	t.Log("at the start of a plan's step, PageUp leaves a ballot alone")
	ask()
	teacher.clicker("PageUp")
	teacher.reach("#state[data-lesson=atomic][data-step='0']")
	teacher.clicker("PageUp")
	teacher.wantText("#class-notice", "vote is open")
	teacher.tap(instruction("poll-shown"), ".histogram")
	teacher.clicker("PageUp")
	teacher.reach("#state[data-lesson=lua][data-end]")
	teacher.wantText("#plan-place", "1 / 3")
}

func TestAStudentInAnExerciseHearsOfTheRacesEndAndIsCalledBack(t *testing.T) {
	site := startSite(t)
	teacher, li := openTab(t, site, "/"), blankTab(t, site)
	li.resize(phone)
	teacher.tap("#start-class", "#code")
	li.joinAs("/join/"+teacher.text("#code"), "", "Li")
	teacher.choose("#challenge", "exercise/setnx")
	teacher.tap("[data-from='#challenge']", "#end-race")
	li.tap("#race", "#check")
	teacher.tap("#end-race", "#race-ended")
	li.reach(".race-over:not([hidden])")
	teacher.click(instruction("called-back"))
	li.reach("#class[data-place=following]")

	li.visit("/lessons/setnx/edit?as=student")
	li.reach("#class[data-calls='1']")
	teacher.click(instruction("called-back"))
	li.reach("#class[data-place=following]")
}

// fullStore takes no writes while it is full.
type fullStore struct {
	classlog.Store
	full atomic.Bool
}

func (s *fullStore) Append(ctx context.Context, code string, data []byte) error {
	if s.full.Load() {
		return i18n.NewError("class.error.disk")
	}
	return s.Store.Append(ctx, code, data)
}

func TestTheInstructorIsToldWhileAStudentsWriteCannotBeStored(t *testing.T) {
	var store fullStore
	site := servertest.Start(t, redistest.Embedded(t), func(config *server.Config) { store.Store, config.Classes = config.Classes, &store })
	teacher, li := openTab(t, site, "/"), blankTab(t, site)
	teacher.tap("#start-class", "#code")
	li.joinAs("/join/"+teacher.text("#code"), "", "Li")
	teacher.visit("/lessons/token?step=4")
	teacher.tap(instruction("poll-opened"), "#vote-count")
	li.reach(at("buggy", 4))
	store.full.Store(true)
	li.tolerate("status of")
	li.tap("[data-vote]", "#class-notice:not([hidden])")
	teacher.wantText("#store-failure", "disk")
	store.full.Store(false)
	li.tap("[data-vote]:nth-child(2)", "#voted")
	teacher.reach("#store-failure[hidden]")
}
