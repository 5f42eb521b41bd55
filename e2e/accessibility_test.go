package e2e

import (
	"os"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

const seriousViolations = `axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
	.filter(({impact}) => impact === "serious" || impact === "critical")
	.map(({id, nodes}) => id + " at " + nodes.map((node) => node.target).join(", ") + "\n" + nodes[0].failureSummary))`

// wantAccessible has axe-core check the page as it stands. A quick run gives each test
// one of the two themes, and an exhaustive one both.
func (tb *tab) wantAccessible() {
	tb.t.Helper()
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil {
		skipOutsideCI(tb.t, "needs axe-core; run npm ci", err)
	}
	run(tb, chromedp.Evaluate[chromedp.Void](string(axe)))
	themes, turn := []string{"light", "dark"}, len(tb.t.Name())%2
	for _, theme := range testkit.Pick(themes[turn:turn+1], themes) {
		tb.prefer("prefers-color-scheme", theme)
		for _, violation := range evaluate[[]string](tb, seriousViolations) {
			tb.t.Errorf("%s: %s", theme, violation)
		}
	}
}

func TestEveryKindOfPageIsAccessible(t *testing.T) {
	site := startSite(t)
	for name, reach := range map[string]func(*tab){
		"home with progress": func(tb *tab) {
			tb.beginLesson3()
			tb.follow(".brand")
			tb.click("#more")
		},
		"problem": func(tb *tab) {
			tb.tolerate("status of 404")
			tb.visit("/lessons/token?scenario=none&lang=zh")
		},
		"opening with notes": func(tb *tab) {
			tb.visit("/lessons/lua")
			tb.click("#menu [data-toggles=notes]", "#java summary")
		},
		"question after a wrong answer": func(tb *tab) {
			tb.visit("/lessons/atomic")
			tb.nextUntil(".question")
			tb.click(rightOnFixed, "#tab-diff")
		},
		"two holders with knobs and a notice": func(tb *tab) {
			tb.visit("/lessons/token")
			tb.nextUntil(twoHolders)
			tb.click("#menu [data-toggles=knobs]")
			tb.submit("[data-knob=ttl]", "soon")
		},
		"break it with completions": func(tb *tab) {
			tb.visit("/lessons/renewal?side=fixed&mode=break&step=4")
			tb.click(move("freeze", "A"), "#tab-lua")
			tb.fill("#command", "h")
		},
		"line-up, and an accusation": func(tb *tab) {
			lessons := coursetest.Load(tb.t).Lessons
			i := slices.IndexFunc(lessons, func(l *course.Lesson) bool { return l.Mystery != nil })
			if i < 0 {
				tb.t.Skip("the course has no mystery")
			}
			tb.visit("/lessons/" + lessons[i].ID)
			tb.toEnd()
			tb.wantAccessible()
			tb.click(".line-up [data-name]")
		},
		"compare": func(tb *tab) {
			tb.visit("/lessons/token?side=compare")
			tb.click("#jump")
		},
		"ending on a projector": func(tb *tab) {
			tb.visit("/lessons/reentrant?side=fixed")
			tb.click("#more", "#projector")
			tb.press(kb.Escape, kb.End)
		},
		"console lesson": func(tb *tab) { tb.visit("/lessons/commands?step=5") },
		"measures":       func(tb *tab) { tb.visit("/lessons/retry?side=compare&step=8") },
		"five nodes":     func(tb *tab) { tb.visit("/lessons/redlock?side=fixed&mode=break&step=12") },
		"matrix":         func(tb *tab) { tb.visitOnBothScreens("/matrix") },
		"review": func(tb *tab) {
			tb.beginLesson3()
			tb.visitOnBothScreens("/review?lang=zh")
			tb.click(".again [data-choice]", ".interview summary")
		},
		"the narrowest phone": func(tb *tab) {
			tb.resize(screen{"narrow", 320, 568})
			for _, path := range []string{"/", "/matrix", "/challenges/orphan", "/lessons/reentrant?side=fixed", "/lessons/timer-id?step=5"} {
				tb.visit(path)
				tb.wantFits()
				tb.wantAccessible()
			}
		},
		"challenges": func(tb *tab) { tb.visitOnBothScreens("/challenges") },
		"challenge, hinted and won": func(tb *tab) {
			tb.visitOnBothScreens("/challenges")
			tb.follow(orphanedKey)
			tb.click("#show-idea", "#hint")
			tb.wantShown("#follow-hint")
			tb.wantFits()
			tb.wantAccessible()
			tb.winByHints()
		},
		"findings": func(tb *tab) {
			tb.visit("/lessons/token")
			tb.findFailures()
			tb.resize(phone)
			tb.wantFits()
		},
		"phone in Chinese": func(tb *tab) {
			tb.resize(phone)
			tb.visit("/lessons/token?lang=zh")
			tb.nextUntil(twoHolders)
		},
	} {
		if !testkit.Exhaustive() && !slices.Contains([]string{"home with progress", "question after a wrong answer", "compare", "phone in Chinese"}, name) {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			tb := blankTab(t, site)
			reach(tb)
			tb.wantFits()
			tb.wantAccessible()
		})
	}
}
