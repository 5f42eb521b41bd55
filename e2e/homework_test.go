package e2e

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"

	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

// cutOff fails every request that the page's scripts make, until the page is loaded again.
func (tb *tab) cutOff() {
	tb.t.Helper()
	tb.await(`void (window.fetch = () => Promise.reject(new TypeError("offline")))`)
}

func TestHomeworkGoesFromTheInstructorsFormToTheGradebook(t *testing.T) {
	site := startSite(t)
	teacher, li, laptop := openTab(t, site, "/"), blankTab(t, site), blankTab(t, site)
	run(teacher, command(emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Europe/London"}))
	run(li, command(emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "Asia/Shanghai"}))
	li.resize(phone)
	teacher.tap("#start-class", "#code")
	teacher.tap("nav [href*=homework]", "#new-assignment")
	teacher.fill("[name=title]", "Week 1")
	teacher.choose("[name=due]", "2099-01-05T12:30")
	teacher.click("[value='lesson/atomic']", "[value='exercise/expire']")
	teacher.wantAccessible()
	teacher.tap("#new-assignment .primary", ".assignment")
	link := strings.TrimPrefix(evaluate[string](teacher, `document.querySelector(".assignment textarea").value`), site.URL)
	teacher.tap("nav [href*=marks]", "#marks")

	li.joinAs(link, "", "Li")
	li.wantText("time", "8:30 PM")
	li.wantFits()
	li.wantAccessible()

	t.Log("an answer and a lock that could not be sent go later")
	li.visit("/lessons/atomic?step=1")
	li.cutOff()
	li.click(rightOnBuggy)
	li.wantText("#stored", say("work.queued"))
	li.click("#back", rightOnFixed)
	li.reload()
	li.wantText("#stored", say("work.stored"))
	teacher.wantText("#marks", "1/6")
	li.resize(desktop)
	li.visit("/exercises/expire")
	li.retype("if took ||", "if took { l.Redis.Expire(ctx, l.Key, l.TTL) }; if took ||")
	li.cutOff()
	li.checkExercise()
	li.wantText("#stored", say("work.queued"))
	li.reload()
	teacher.wantText("#marks", "5/5")
	teacher.wantAccessible()
	teacher.tap("#marks .done a", "#their-run")
	teacher.wantText("pre", "if took { l.Redis.Expire")

	t.Log("another device, and signing out of this one")
	li.tap("#to-homework", "#show-code")
	li.tap("#show-code", "#personal-code")
	personal := "/join#" + li.text("#personal-code")
	laptop.visit("/")
	laptop.await("void setTimeout(() => location.assign(%s))", personal)
	laptop.reach("#homework")
	laptop.wantText(".assignment", "6 / 11")
	li.visit("/class/homework")
	li.await("void (window.confirm = () => true)")
	li.tap("#sign-out button", "#begin")
	li.wantHidden("#rejoin, #whose")
	li.await("probe.want(() => localStorage.length, 0)")
}

func TestAPlanIsMadeWalkedAndFollowed(t *testing.T) {
	site := startSite(t)
	teacher, li := openTab(t, site, "/"), blankTab(t, site)
	teacher.tap("#start-class", "#code")
	li.joinAs("/join/"+teacher.text("#code"), "", "Li")
	for _, link := range []string{"/lessons/lua?side=fixed&step=2", "/lessons/atomic?step=1"} {
		teacher.visit(link)
		lesson, _, _ := strings.Cut(link, "?")
		teacher.reach("#class[data-shown^='" + lesson + "']") // the bar's buttons move when it hears of this step
		teacher.click("#class [data-toggles=add-step]")
		teacher.fill("#add-step [name=note]", "for me alone")
		teacher.click("#add-step .primary")
		teacher.wantText("#class-notice", "My plan")
	}
	teacher.visit("/teach/class/plans")
	teacher.wantAccessible()
	teacher.tap("#p-MINE .primary", at("fixed", 2))
	teacher.click("#tab-lua")
	li.reach("#state[data-lesson=lua] ~ main [data-tab=lua]")
	teacher.wantFits()

	teacher.press(kb.End)
	teacher.reach("#state[data-end]")
	teacher.await(`void setTimeout(() => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "PageDown", bubbles: true})))`)
	teacher.reach("#state[data-lesson=atomic][data-step='1']")
	li.reach("#state[data-lesson=atomic]")

	teacher.tap("#class [data-toggles=own-question]", "#own-question[open]")
	teacher.tolerate("status of 400")
	teacher.fill("#own-question [name=question]", "Safe?")
	teacher.click("#own-question .primary")
	teacher.wantText("#own-question [role=alert]", "choices")
	teacher.wantValue("#own-question [name=question]", "Safe?")
	teacher.fill("#own-question [name=choices]", "Yes\nNo")
	teacher.tap("#own-question .primary", "#asked")
	li.tap("[data-vote]", "#voted")

	teacher.visit("/load")
	li.reach("body.load #class")
	teacher.visit("/teach/class/notes")
	teacher.wantText("#plan-notes", "for me alone")
	teacher.click("#plan-back")
	li.reach("#state[data-lesson=lua]")
}

func TestEveryAcknowledgedAnswerSurvivesSIGKILLAndCountsOnce(t *testing.T) {
	for store, flags := range map[string]func(*testing.T) []string{
		"file": func(t *testing.T) []string { return []string{"--data", t.TempDir()} },
		"redis": func(t *testing.T) []string {
			return []string{"--class-store", "redis://" + redistest.Start(t).Addr, "--accept-data-loss"}
		},
	} {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			const size, killAfter = 40, 15
			flags := flags(t)
			victim := serve(t, flags...)
			instructor, students := startClass(t, victim.url, size)
			instructor.Assign(time.Hour, "lesson/setnx").Want(http.StatusNoContent)
			var (
				acknowledged [size]bool
				count        atomic.Int32
				answering    sync.WaitGroup
			)
			for i, student := range students {
				answering.Go(func() {
					reply, _ := student.Try(http.MethodPost, "/class/work", servertest.AnswerFields(servertest.RightChoice)...) // those after the kill fail
					if acknowledged[i] = reply.Status == http.StatusOK; acknowledged[i] && count.Add(1) == killAfter {
						victim.kill()
					}
				})
			}
			if answering.Wait(); count.Load() < killAfter {
				t.Fatalf("only %d answers were acknowledged", count.Load())
			}
			instructor.URL = serve(t, flags...).url
			for i, student := range students {
				student.URL = instructor.URL
				student.Answer(map[bool]string{true: servertest.WrongChoice, false: servertest.RightChoice}[acknowledged[i]]).Want(http.StatusOK)
			}
			for i, row := range instructor.Marks() {
				if row["total (of 6)"] != "1" {
					t.Errorf("student %d, acknowledged %t, has %q", i, acknowledged[i], row)
				}
			}
		})
	}
}
