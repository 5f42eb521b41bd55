package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

func TestASecondStudentStartsAfreshAndTheFirstLosesNothing(t *testing.T) {
	tb := blankTab(t, startSite(t))
	tb.beginLesson3()
	tb.follow(".brand")
	tb.click("#whose summary")
	tb.fill("#new-name", "李雷")
	tb.follow("#claim-progress")
	tb.wantText("#whose", say("whose.named", "name", "李雷"))

	tb.click("#whose summary")
	tb.fill("#new-name", "Sam")
	tb.follow("#start-anew")
	tb.wantHidden(".score:not(:empty)")
	tb.wantValue("#student-name", "Sam")
	tb.visit("/lessons/setnx")
	tb.wantText("#owner", "Sam")

	tb.follow("#owner")
	tb.click("#whose summary")
	tb.follow("#earlier button")
	tb.wantLesson3Begun()
}

func TestTheNextStudentAtAComputerFindsNoneOfTheLastOnesCode(t *testing.T) {
	site := startSite(t)
	instructor := servertest.Visit(t, site.URL)
	join := "/join/" + instructor.StartClass()
	instructor.Assign(time.Hour, "exercise/expire").Want(http.StatusNoContent)
	pc := blankTab(t, site)
	pc.joinAs(join, "", "Eve")
	other := pc.openSibling("/exercises/expire")
	pc.visit("/exercises/expire")
	pc.retype("if took ||", "/* by Eve */ if took ||")

	pc.tap("#not-you", "#known")
	pc.fill("input[name=name]", "Zed")
	pc.tap("#join-new", "#whose-work[open]")
	pc.follow("#work-not-mine")
	other.reach("#begin")
	for _, tb := range []*tab{pc, other} {
		tb.visit("/exercises/expire")
		tb.await(`probe.want(() => [/if took/, /Eve/].map((part) => part.test(document.querySelector("#source").value)).join(), "true,false")`)
	}
}

func TestTwoStudentsOfOneNameEachKeepTheirOwnWork(t *testing.T) {
	site := startSite(t)
	code := site.Visit().StartClass()
	pc := blankTab(t, site)
	pc.joinAs("/join/"+code, "", "李雷")
	pc.visit("/lessons/atomic?step=1")
	pc.click(rightOnFixed)
	pc.wantShown(".feedback .wrong")

	pc.tap("#not-you", "#known")
	pc.fill(".fields [name=name]", "李雷")
	pc.tap("#join-new", "#whose-work[open]")
	pc.press(kb.Escape, kb.Escape)
	pc.wantText("#whose-work", say("whose.work.classmate", "name", "李雷"))
	pc.follow("#work-not-mine")
	pc.visit("/")
	pc.wantHidden(".score:not(:empty)")
	pc.visit("/class/homework")
	pc.answerConfirms(true)
	pc.tap("#sign-out button", "#begin")

	pc.visit("/join/" + code)
	pc.tap("#join-known button", "#student")
	pc.reachWhere(`localStorage.getItem("locklab.1.resume") !== null`)
	pc.visit("/")
	pc.wantLesson3Begun()
}

// reachWhere waits for a condition, through any page that loads meanwhile.
func (tb *tab) reachWhere(condition string) {
	tb.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if met, _ := chromedp.Run(tb.ctx, chromedp.Evaluate[bool](condition)); met { // it fails while a page loads
			return
		}
	}
	tb.t.Fatalf("never saw %s", condition)
}

func TestProgressChangesHandsOnlyAfterAJoinSucceedsAndTheStudentSaysSo(t *testing.T) {
	site := startSite(t)
	instructor := site.Visit()
	code := instructor.StartClass()
	tb := blankTab(t, site)
	tb.beginLesson3()
	tb.visit("/")
	tb.submit("#student-name", "Li")
	tb.joinAs("/join/"+code, "", "Li Lei")
	tb.wantText("#whose-work", say("whose.work.named", "name", "Li"))
	tb.wantAccessible()
	tb.click("#work-mine")
	tb.wantHidden("#whose-work")

	instructor.Instruct("joining-set", "false")
	tb.tolerate("status of 400")
	tb.tap("#not-you", "#known")
	tb.fill(".fields [name=name]", "Sam")
	tb.tap("#join-new", "main [role=alert]")
	tb.visit("/")
	tb.wantText("#whose", say("whose.named", "name", "Li Lei"))
	tb.wantLesson3Begun()

	t.Log("the next student at the home page is not taken for Li Lei")
	tb.click("#whose summary")
	tb.fill("#new-name", "Sam")
	tb.follow("#start-anew")
	tb.wantHidden("#rejoin")
}

func TestProgressSetAsideInFormat1IsOfferedAtJoiningAndOpensWhole(t *testing.T) {
	site := startSite(t)
	tb := openTab(t, site, "/")
	tb.await(`localStorage.setItem("locklab.aside.Ada", JSON.stringify([...Object.entries(JSON.parse(%s)), ["locklab.1.owner", '"Ada"']]))`, contentOf(t, "testdata/storage-format-1.json"))
	tb.joinAs("/join/"+site.Visit().StartClass(), "", "Ada")
	tb.follow("#whose-work [value=Ada]")
	tb.visit("/")
	tb.wantSampleProgress()
}

func TestDisowningWorkInTheEditorLeavesNoneOfItThere(t *testing.T) {
	site := startSite(t)
	pc := openTab(t, site, "/exercises/expire")
	pc.retype("if took ||", "/* by Eve */ if took ||")
	pc.joinAs("/join/"+site.Visit().StartClass(), "", "Zed")
	pc.visit("/exercises/expire")
	pc.follow("#work-not-mine")
	pc.click("#undo")
	pc.await(`probe.want(() => [/if took/, /Eve/].map((part) => part.test(document.querySelector("#source").value)).join(), "true,false")`)
}
