package server_test

import (
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
)

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(servertest.Timeout); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("never: %s", what)
		}
	}
}

// admitted reports whether a new page gets its lesson.
func admitted(site *servertest.Site) bool {
	s, err := site.Visit().TryDial("/lessons/atomic/live")
	if err != nil {
		return false
	}
	defer s.Close()
	u, _ := s.Await("")
	return u.HTML != ""
}

func TestASocketTooManyIsToldToWait(t *testing.T) {
	site := startSite(t, func(c *server.Config) { c.Limits.Sockets = 1 })
	first, _ := site.Visit().DialLesson("/lessons/atomic")
	extra, refusal := site.Visit().DialLesson("/lessons/atomic")
	if refusal != (servertest.Update{Problem: i18n.English.Say("advice.wait", "cause", english("error.busy")), Temporary: true}) {
		t.Errorf("the second socket was told %.200v", refusal)
	}
	extra.WantClosed()
	wantStep(t, first.Ask(next), "1")
	first.Close()
	eventually(t, "the place is free again", func() bool { return admitted(site) })
}

func TestAConnectionTooManyIsToldToWait(t *testing.T) {
	const limit = 10
	site := startSite(t, func(c *server.Config) { c.Limits.Connections = limit })
	status := func() int {
		reply, _ := site.Visit().Try(http.MethodGet, "/")
		return reply.Status
	}
	var silent []net.Conn
	for range limit {
		silent = append(silent, dialTCP(t, site))
	}
	eventually(t, "a refusal", func() bool { return status() == http.StatusServiceUnavailable })
	_ = silent[0].Close()
	eventually(t, "a page", func() bool { return status() == http.StatusOK })
}

func TestAPageThatSendsTooFastIsToldAndGoesOn(t *testing.T) {
	site := startSite(t, func(c *server.Config) { c.Limits.MessagesPerSecond = 1 })
	s, _ := site.Visit().DialLesson("/lessons/atomic")
	var u servertest.Update
	eventually(t, "a refusal", func() bool {
		u = s.Ask(`{"op":"back"}`)
		return u.Problem != ""
	})
	if u != (servertest.Update{Problem: i18n.English.Say("error.too-fast", "max", "1"), Temporary: true}) {
		t.Errorf("the page was told %.200v", u)
	}
	time.Sleep(time.Second) // as the page does
	wantStep(t, s.Ask(next), "1")
}

func TestAnEnormousFormOrAddressIsRefused(t *testing.T) {
	visitor, enormous := startSite(t).Visit(), strings.Repeat("x", 80<<10)
	visitor.Post("/join", "name", enormous).Want(http.StatusBadRequest, i18n.English.Say("error.request-size", "max", "65536"))
	visitor.Get("/?" + enormous).Want(http.StatusRequestHeaderFieldsTooLarge)
}
