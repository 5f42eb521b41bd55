package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// reach waits for an element across any page loads, which a class causes from afar.
func (tb *tab) reach(selector string) {
	tb.t.Helper()
	ctx, cancel := context.WithTimeout(tb.ctx, patience)
	defer cancel()
	ready := fmt.Sprintf(`document.readyState === "complete" && document.querySelector(%q) !== null`, selector)
	for {
		if found, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](ready)); found { // it fails while a page loads
			return
		}
		select {
		case <-ctx.Done():
			tb.t.Fatalf("never saw %s", selector)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// tap clicks, and waits for what the click should bring.
func (tb *tab) tap(selector, result string) {
	tb.t.Helper()
	tb.reach(selector)
	run(tb, tb.mouseOn(selector))
	tb.reach(result)
}

func (tb *tab) joinAs(path, code, name string) {
	tb.t.Helper()
	tb.visit(path)
	if code != "" {
		tb.fill("[name=code]", code)
	}
	tb.fill("[name=name]", name)
	tb.tap(".fields button", "#class")
}

func instruction(kind string) string { return "[data-instruct=" + kind + "]" }

func at(side string, step int) string {
	return fmt.Sprintf(`#state[data-side=%s][data-step="%d"]`, side, step)
}

func TestAnInstructorTeachesTwoStudents(t *testing.T) {
	site := startSite(t)
	teacher, li, sam := openTab(t, site, "/"), blankTab(t, site), blankTab(t, site)
	li.resize(phone)

	teacher.tap("#start-class", "#code")
	teacher.wantText("#phones", "Phones cannot join yet")
	code := teacher.text("#code")
	li.joinAs("/join/"+code+"?lang=zh", "", "李雷")
	li.wantText("h1", "已加入")
	teacher.tap(instruction("hiding-set"), instruction("hiding-set")+"[data-value=false]")

	t.Log("follow, and a latecomer")
	teacher.visit("/lessons/token?step=3")
	li.reach(at("buggy", 3))
	teacher.tap("#next", at("buggy", 4))
	li.reach(at("buggy", 4))
	li.wantText(".narration", "B 收到")
	li.wantFits()
	sam.joinAs("/join", " "+strings.ToLower(code[:3])+"　"+code[3:], "=1+1")
	sam.reach(at("buggy", 4))

	t.Log("two rounds of voting")
	teacher.tap(instruction("poll-opened"), "#vote-count")
	li.tap("[data-vote]:nth-child(1)", "#voted")
	sam.tap("[data-vote]:nth-child(2)", "#voted")
	li.reload()
	li.reach("[data-vote]:nth-child(1)[aria-pressed=true]")
	li.wantHidden(".histogram")
	li.wantFits()
	teacher.wantText("#vote-count", "2 of 2")
	teacher.tap(instruction("poll-shown"), ".histogram")
	teacher.wantHidden(".histogram .right")
	teacher.tap(instruction("poll-opened"), "#vote-count")
	li.tap(`[data-poll="2"]:nth-child(2)`, "#voted")
	teacher.tap(instruction("poll-shown"), ".histogram td + td")
	teacher.tap("#settle", ".histogram .right")
	li.reach(".histogram .right .tag")
	li.wantFits()

	t.Log("exploring while Fixed is hidden, then the call back and the reveal")
	sam.reach(at("buggy", 5))
	sam.tap("#explore", "#rejoin")
	sam.tap("#next", at("buggy", 6))
	sam.tap(fixedSide, "#notice:not([hidden])")
	sam.wantText("#notice", "not revealed")
	teacher.tap(instruction("called-back"), "#class[data-calls='1']")
	sam.reach("#explore")
	teacher.tap(fixedSide, at("fixed", 5))
	li.reach(at("fixed", 5) + ":not([data-unsolved])")
	sam.reach(at("fixed", 5))

	t.Log("a race, and the winner's run on the projector")
	teacher.visit("/teach/class")
	teacher.tap("[data-from='#challenge']", "#winners")
	li.tap("#race", "#show-idea")
	li.tap("#show-idea", "#hint")
	for !evaluate[bool](li, `document.querySelector("#victory") !== null`) {
		next := at("buggy", evaluate[int](li, "Number(probe.state().step)")+1)
		li.tap("#hint", "#follow-hint")
		li.tap("#follow-hint", next)
	}
	teacher.wantText("#winners", "李雷")
	teacher.tap("#winners a", "#victory")
	sam.reach("#victory")
	teacher.tap("#watch", "#state[data-side=fixed]")
	sam.reach("#state[data-side=fixed]")

	t.Log("results")
	teacher.visit("/teach/class/results")
	teacher.wantText(".result", "50% of 2")
	rows := strings.Split(evaluate[string](teacher, `fetch("/teach/class/results.csv").then((response) => response.text())`), "\r\n")
	if len(rows) != 4 || !strings.HasPrefix(rows[1], "1,李雷,0,1,") || strings.HasSuffix(rows[1], ",") || rows[2] != "2,'=1+1,1,," {
		t.Errorf("the CSV is %q", rows)
	}
}

func TestClassPagesAreAccessible(t *testing.T) {
	site := startSite(t)
	teacher, student := openTab(t, site, "/teach"), blankTab(t, site)
	student.resize(phone)
	teacher.wantAccessible()
	teacher.tap("[name=another]", "#code")
	student.visit("/join")
	student.wantAccessible()
	student.joinAs("/join", teacher.text("#code"), "Ada")
	teacher.reach(".roster li")
	teacher.wantAccessible()
	teacher.visit("/lessons/token?step=4")
	teacher.tap(instruction("poll-opened"), "#vote-count")
	student.reach(at("buggy", 4))
	student.tap("[data-vote]", "#voted")
	student.wantAccessible()
	teacher.tap(instruction("poll-shown"), ".histogram")
	teacher.wantAccessible()
	teacher.visit("/teach/class/results")
	teacher.wantAccessible()
}
