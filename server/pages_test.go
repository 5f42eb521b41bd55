package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

func TestHomeLeadsToEveryLesson(t *testing.T) {
	home := startSite(t).Visit().Get("/")
	for _, lesson := range coursetest.Load(t).Lessons {
		home.Want(http.StatusOK, `href="/lessons/`+lesson.ID+`"`)
	}
}

func TestFirstPaintShowsTheLinksStep(t *testing.T) {
	site := startSite(t)
	c, _ := site.Visit().DialLesson("/lessons/atomic?side=fixed")
	link := c.Ask(`{"op":"seek","number":2}`).Link()
	site.Restart()
	site.Visit().Get(link).Want(http.StatusOK, `data-step="2"`, `data-link="`+link+`"`, "SET lock 111 EX 3 NX", english("scene.crashed"))
}

func TestLanguageComesFromTheLinkThenTheCookieThenTheBrowser(t *testing.T) {
	site := startSite(t)
	for _, c := range []struct{ query, cookie, browser, want string }{
		{"", "", "", "en"},
		{"", "", "fr", "en"},
		{"", "", "zh-CN,zh;q=0.9,en;q=0.8", "zh"},
		{"", "", "zh-TW", "zh"},
		{"", "en", "zh-CN", "en"},
		{"zh", "en", "en-US", "zh"},
		{"nonsense", "", "zh-CN", "zh"},
	} {
		page := site.Visit("Cookie", "locklab-lang="+c.cookie, "Accept-Language", c.browser).Get("/?lang=" + c.query)
		if !strings.Contains(page.Body, `<html lang="`+c.want+`"`) {
			t.Errorf("%+v gave %.60s", c, page.Body)
		}
	}
}

func TestBadLinksAreExplainedWithAWayBack(t *testing.T) {
	site := startSite(t)
	_, greeting := site.Visit().DialLesson("/lessons/atomic")
	good := greeting.Link()
	altered := func(old, replacement string) string { return strings.Replace(good, old, replacement, 1) }
	const home, afresh = `href="/"`, `href="/lessons/atomic"`

	for name, c := range map[string]struct {
		link, phrase, way string
		status            int
	}{
		"unknown page":     {"/nowhere?", "error.page", home, http.StatusNotFound},
		"unknown asset":    {"/static/1/nothing.js?", "error.page", home, http.StatusNotFound},
		"unknown lesson":   {"/lessons/atomc?", "error.lesson", home, http.StatusNotFound},
		"odd lesson":       {"/lessons/a%25b%3Fc?", "error.lesson", home, http.StatusNotFound},
		"unknown scenario": {"/lessons/atomic?scenario=x", "error.scenario", afresh, http.StatusNotFound},
		"cut short":        {good[:len(good)/2], "error.link-missing", afresh, http.StatusBadRequest},
		"bad escape":       {good + "&x=%zz", "error.link-syntax", afresh, http.StatusBadRequest},
		"too long":         {good + "&x=" + strings.Repeat("x", links.MaxLength), "error.link-length", afresh, http.StatusBadRequest},
		"newer format":     {altered("v=1", "v=2"), "error.link-format", afresh, http.StatusBadRequest},
		"not a number":     {altered("ttl=3000", "ttl=soon"), "error.link-field", afresh, http.StatusBadRequest},
		"unknown version":  {altered("buggy=expire", "buggy=x"), "error.version", afresh, http.StatusBadRequest},
		"unknown service":  {altered("crash.A", "crash.Z"), "error.target", afresh, http.StatusBadRequest},
		"past the end":     {altered("step=0", "step=999"), "error.step", afresh, http.StatusBadRequest},
	} {
		for _, lang := range i18n.Languages() {
			t.Run(name+"/"+string(lang), func(t *testing.T) {
				servertest.Visit(t, site.URL).Get(c.link+"&lang="+string(lang)).Want(c.status, append(fixedParts(c.phrase, lang), c.way)...)
			})
		}
	}
}

// fixedParts returns the stretches of a phrase between its placeholders.
func fixedParts(key string, lang i18n.Lang) []string {
	phrase, gaps := i18n.Phrase(key), i18n.Values{}
	for _, name := range phrase.Placeholders(lang) {
		gaps[name] = "\x00"
	}
	return strings.Split(phrase.In(lang, gaps), "\x00")
}

func TestAProblemPageShowsMarkupAsText(t *testing.T) {
	page := startSite(t).Visit().Get("/lessons/atomic?scenario=%3Cimg%20src=x%3E")
	page.Want(http.StatusNotFound, "<img src=x>")
	if strings.Contains(page.Raw, "<img") {
		t.Errorf("the link's markup is in the page:\n%s", page.Body)
	}
}
