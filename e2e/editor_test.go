package e2e

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

// takeTheKey is the command with which the stage atomic, and several after it, take the key.
const takeTheKey = `l.Redis.SetNX(ctx, l.Key, "111", l.TTL)`

// selectCode selects the first place in the editor that has some text.
func (tb *tab) selectCode(text string) {
	tb.t.Helper()
	tb.wantCode(text)
	tb.await(`((area, text) => { area.focus(); area.setSelectionRange(area.value.indexOf(text), area.value.indexOf(text) + text.length); })(document.querySelector("#source"), %s)`, text)
}

// retype types over some of the editor's text, key by key.
func (tb *tab) retype(old string, keys ...string) {
	tb.t.Helper()
	tb.selectCode(old)
	tb.press(keys...)
}

func (tb *tab) wantCode(part string) {
	tb.t.Helper()
	tb.await(`probe.wantPart(() => document.querySelector("#source").value, %s)`, part)
}

// checkLock presses Check, and waits for the whole report.
func (tb *tab) checkLock() {
	tb.t.Helper()
	tb.click("#check")
	tb.wantShown("#summary")
	tb.await(`probe.want(() => document.body.matches(".submitting, .outdated"), false)`)
}

func TestAWrongLockIsTypedSteppedAndMended(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/atomic")
	tb.follow("#edit")
	tb.wantCode("SETNX")

	// A lock that takes the key in one command, and forgets its TTL.
	tb.fill("#source", `package mine

type lock struct{ stages.Env }

func New(_ context.Context, env stages.Env) stages.Lock { return &lock{env} }

func (l *lock) Unlock(ctx context.Context) error { return l.Redis.Del(ctx, l.Key).Err() }

func (l *lock) Lock(ctx context.Context) (context.Context, error) {`)
	tb.press(kb.Enter, `for !l.Redis.SetNX(ctx, l.Key, "me", 0).Val() {`, kb.Enter, "l.Sleep(l.Retri)", kb.Enter, "}", kb.Enter, "return ctx, nil", kb.Enter, "}")
	tb.wantCode("{\n\t\tl.Sleep(l.Retri)\n\t}\n\treturn ctx, nil\n}")
	tb.click("#check")
	tb.wantText("#problems", "Retri")
	tb.wantText("#lines .wrong", "l.Sleep(l.Retri)")
	tb.retype("Retri", "Retry")
	tb.wantHidden("#problems li")

	tb.checkLock()
	tb.wantText("#summary", "1 bug")
	tb.wantText("#report .bug [data-line]", "lock.go:")
	tb.wantAccessible()
	tb.follow("[data-finding=crash-in-sale] a.run")
	tb.wantInAddress("/lessons/atomic?")
	tb.wantBroken("progress")
	tb.wantText("#sources", `"me", 0`)
	tb.wantText("#sources .here", "l.Sleep(l.Retry)")
	tb.click("#back")
	tb.wantBroken("")

	tb.follow("#edit")
	tb.wantShown("[data-finding=crash-in-sale]")
	tb.retype(`"me", 0`, `"me", l.TTL`)
	tb.wantShown(".if-outdated")
	tb.checkLock()
	tb.wantHidden("[data-finding=crash-in-sale]")
	tb.wantShown("[data-finding=slow-release]")
}

func TestRunPlaysTheStudentsOwnMovesAgainstTheirLock(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token?scenario=calm")
	tb.resize(phone)
	tb.click(breakItMode, "#next", move("crash", "A"))
	tb.follow("#edit")
	tb.wantFits()
	tb.retype("l.Sleep(", `fmt.Println("no luck");l.Sleep(`)
	tb.retype("l.TTL", "0")
	tb.follow("#run")
	tb.wantShown("#switches .yours[aria-pressed=true]")
	tb.toEnd()
	tb.wantBroken("progress")
	tb.wantText("#log", "no luck")
	tb.wantFits()

	tb.click("#against-buggy")
	tb.toEnd()
	tb.wantShown("#scene .yours [data-verdict=progress].broken")
	tb.wantHidden("#scene .buggy .broken")
	tb.follow("#edit-again")
	tb.wantCode(`"111", 0`)
}

func TestADraftSurvivesAReloadASecondTabAndALostConnection(t *testing.T) {
	site := startSite(t)
	tb := openTab(t, site, "/lessons/token/edit")
	tb.retype("111", "one")
	tb.reload()
	tb.wantCode(`"one"`)

	second := tb.openSibling("/lessons/token/edit")
	second.retype(`"one"`, `"two"`)
	tb.wantCode(`"two"`)

	site.Stop()
	tb.tolerate("ERR_CONNECTION")
	tb.click("#run")
	tb.wantText("#editor-status", "Your code is still here")
	site.Restart()
	tb.follow("#run")
	tb.wantText("#sources", `"two"`)
}

func TestAnInstructorProjectsAStudentsLockWhichLeavesOtherDraftsAlone(t *testing.T) {
	site := startSite(t)
	author := openTab(t, site, "/lessons/token/edit")
	author.retype("111", "Han Meimei")
	author.follow("#run")
	instructor := site.Visit()
	code := instructor.StartClass()

	classmate := openTab(t, site, "/lessons/token/edit")
	classmate.retype("111", "Li Lei")
	classmate.joinAs("/join/"+code, "", "Li Lei")
	classmate.click("#work-mine")
	socket, _ := instructor.DialLesson(author.address())
	socket.Ask(`{"op":"next"}`)
	classmate.reach("#state[data-side=yours]")
	classmate.wantText("#sources", "Han Meimei")

	classmate.follow("#edit")
	classmate.retype("Han Meimei", "both")
	classmate.visit("/lessons/token/edit")
	classmate.wantCode("Li Lei")
}

func TestAnInputMethodComposesUndisturbed(t *testing.T) {
	tb := openTab(t, startSite(t), "/lessons/token/edit")
	compose := func(spelling, text string) {
		for i := range len(spelling) {
			run(tb, command(input.ImeSetComposition, input.ImeSetCompositionParams{Text: spelling[:i+1], SelectionStart: int64(i + 1), SelectionEnd: int64(i + 1)}))
		}
		run(tb, command(input.InsertText, input.InsertTextParams{Text: text}))
	}
	tb.selectCode("111")
	compose("suo", "锁，")
	tb.selectCode("(l.Retry)")
	compose("(", "（l.Retry）")
	tb.wantCode(strings.Replace(takeTheKey, "111", "锁，", 1))
	tb.wantCode("l.Sleep(l.Retry)")
	tb.wantText("#lines", "锁，")
}

// answerConfirms has the page's confirm() give an answer, until the page is loaded again.
func (tb *tab) answerConfirms(yes bool) {
	tb.t.Helper()
	tb.await("void (window.confirm = () => %s === 'true')", strconv.FormatBool(yes))
}

func TestADraftIsReplacedOnlyIfItsAuthorAgrees(t *testing.T) {
	tb := openTab(t, startSite(t), "/exercises/expire")
	tb.retype("if took ||", "/* mine */ if took ||")
	tb.answerConfirms(false)
	tb.click("#ways [value=lines]", "#to-editor")
	tb.wantShown("#puzzle")
	tb.click("#ways [value=typing]", "#start-again", "#origins button")
	tb.reload()
	tb.wantCode("/* mine */")

	tb.visit("/lessons/lua/edit?side=fixed")
	tb.retype("l.Sleep(", "/* mine */ l.Sleep(")
	tb.follow("#run")
	tb.follow("#edit")
	tb.answerConfirms(false)
	tb.click("#start-again", "#origins button:last-child", "#files button:last-child", "#remove-file")
	tb.wantText("#files button", "release.lua")
	tb.click("#files button")
	tb.wantCode("/* mine */")
	tb.answerConfirms(true)
	tb.click("#origins button:last-child")
	tb.await(`probe.want(() => document.querySelector("#source").value.includes("/* mine */"), false)`)
}
