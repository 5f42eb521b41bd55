package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

// typeExpire opens the exercise of lesson 2, and types a lock that passes.
func (tb *tab) typeExpire() {
	tb.t.Helper()
	tb.visit("/exercises/expire")
	tb.retype("if took ||", "if took { l.Redis.Expire(ctx, l.Key, l.TTL) }; if took ||")
}

func (tb *tab) awaitAllSent() {
	tb.t.Helper()
	tb.await(`probe.want(() => Object.keys(localStorage).some((key) => key.includes("outbox")), false)`)
}

// wantTotal waits for the first student's marks for the term.
func wantTotal(t *testing.T, instructor *servertest.Visitor, column, want string) {
	t.Helper()
	for deadline := time.Now().Add(patience); instructor.Marks()[0][column] != want; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the gradebook has %q, want %s in %s", instructor.Marks()[0], want, column)
		}
	}
}

func TestWorkDoneBeforeJoiningCountsWheneverItIsSet(t *testing.T) {
	site := startSite(t)
	instructor := site.Visit()
	code := instructor.StartClass()
	li := openTab(t, site, "/challenges/orphan")
	li.winByHints()
	li.visit("/lessons/atomic?step=1")
	li.click(rightOnBuggy)
	li.typeExpire()
	li.checkExercise()

	li.joinAs("/join/"+code, "", "Li")
	li.click("#work-mine")
	li.awaitAllSent()
	li.visit("/")
	instructor.Assign(time.Hour, "lesson/atomic", "challenge/orphan", "exercise/expire").Want(http.StatusNoContent)
	wantTotal(t, instructor, "total (of 13)", "8")
}

func TestASkippedHomeworkQuestionEarnsNothingAndThePageSaysSoFirst(t *testing.T) {
	site := startSite(t)
	instructor := site.Visit()
	code := instructor.StartClass()
	instructor.Assign(time.Hour, "lesson/atomic").Want(http.StatusNoContent)
	li := blankTab(t, site)
	li.resize(inWeChat)
	li.joinAs("/join/"+code, "", "Li")
	li.visit("/lessons/atomic")
	li.wantText("#skip-rule", say("work.skip-rule"))
	li.click("#ahead")
	li.wantStep(1)
	li.wantText(".question", say("work.at-stake"))
	li.click("#ahead")
	li.wantStep(2)
	li.click("#back")
	li.wantText(".question", say("work.skipped"))
	li.click(rightOnBuggy)
	li.wantStep(2)

	t.Log("landing at the end of Fixed, and going back from there, skips nothing")
	li.toEnd()
	li.click(fixedSide)
	li.reach("#state[data-side=fixed]")
	li.choose("#scrubber", "1")
	li.wantStep(1)
	li.click(rightOnFixed)
	li.awaitAllSent()
	wantTotal(t, instructor, "total (of 6)", "1")
}

// failWith has the server seem to answer each request that a pattern finds with a 503, until tb.await("mend()").
func (tb *tab) failWith(path, message string) {
	tb.t.Helper()
	tb.await(`((path, message, real = fetch) => {
		window.mend = () => void (window.fetch = real);
		window.fetch = (url, request) => new RegExp(path).test(url + " " + request.body) ?
			Promise.resolve(new Response(message, { status: 503, headers: { "Content-Type": "text/plain" } })) : real(url, request);
	})(%s, %s)`, path, message)
}

func TestWorkThatTheServerCouldNotTakeIsKeptWithTheTrueCauseAndIsNotLate(t *testing.T) {
	site := startSite(t)
	instructor := site.Visit()
	code := instructor.StartClass()
	instructor.Assign(time.Hour, "lesson/atomic", "exercise/expire").Want(http.StatusNoContent)
	li := blankTab(t, site)
	li.joinAs("/join/"+code, "", "Li")
	li.visit("/lessons/atomic?step=1")
	li.failWith("/class/work", say("class.error.disk"))
	li.click(rightOnBuggy)
	li.wantText("#stored", say("work.kept")+" "+say("class.error.disk"))

	t.Log("a lock that was not judged outlasts a later one that fails")
	li.typeExpire()
	li.failWith("/judge|/class/work.*kind=lock", say("error.busy"))
	li.click("#check")
	li.wantText("#stored", say("work.kept")+" "+say("error.busy"))
	li.await(`probe.want(() => Object.entries(localStorage).every(([key, work]) => !key.includes("outbox") || work.includes("receipt")), true)`)
	instructor.Assign(0, "lesson/atomic", "exercise/expire").Want(http.StatusNoContent)
	li.retype("l.Redis.Expire(ctx, l.Key, l.TTL)", " ")
	li.await("mend()")
	li.checkExercise()
	wantTotal(t, instructor, "total (of 11)", "6")
	wantTotal(t, instructor, "Week 1: late", "")
}
