package server_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

// pressOn opens the page that one of an embedded run's controls leads to.
func pressOn(visitor *servertest.Visitor, page, control string) servertest.Reply {
	return visitor.Get(regexp.MustCompile(`id="` + control + `"[^>]* href="([^"]+)"`).FindStringSubmatch(page)[1])
}

func TestAnEmbeddedRunStepsByItsLinksAndKeepsItsLanguage(t *testing.T) {
	visitor := startSite(t).Visit()
	page := visitor.Get("/embed/lessons/token?lang=zh&code=java&theme=dark").Want(http.StatusOK)
	page = pressOn(visitor, page, "back").Want(http.StatusOK, `value="0"`)
	page = pressOn(visitor, page, "next").Want(http.StatusOK, `value="1"`, `lang="zh"`, `data-code="java"`, `media="screen"`)
	for atEnd := regexp.MustCompile(`id="next"[^>]* aria-disabled="true"`); !atEnd.MatchString(page); {
		if strings.Contains(page, "<button") || strings.Contains(page, "<form") {
			t.Fatalf("it is not read-only:\n%s", page)
		}
		page = pressOn(visitor, page, "next").Want(http.StatusOK)
	}
	pressOn(visitor, page, "open").Want(http.StatusOK, "data-end", `lang="zh"`)
}

func TestAnEmbeddedRunNeitherReadsNorSetsACookie(t *testing.T) {
	c := startClass(t)
	c.instructor.SetCookie("locklab-lang", "zh")
	before := c.stored()
	for path, status := range map[string]int{
		"/embed/lessons/setnx?step=2&as=" + c.code: http.StatusOK,
		"/embed/lessons/setnx?step=999":            http.StatusBadRequest,
		"/embed/lessons/nowhere":                   http.StatusNotFound,
	} {
		reply := c.instructor.Get(path)
		if page := reply.Want(status, "/embed.js"); page != c.visitor().Get(path).Body || reply.Header.Get("Set-Cookie") != "" {
			t.Errorf("%s depends on who asks, or sets %q", path, reply.Header.Get("Set-Cookie"))
		}
	}
	c.wantStored(before)
}
