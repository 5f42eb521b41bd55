package server_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/server"
	"github.com/locklab-dev/locklab/server/socket"
)

func TestOnLoopbackOnlyLoopbackNamesAreAnswered(t *testing.T) {
	site := startSite(t)
	for host, want := range map[string]int{
		"localhost:8080":         http.StatusOK,
		"LOCALHOST":              http.StatusOK,
		"lab.localhost":          http.StatusOK,
		"[::1]:8080":             http.StatusOK,
		"other.example":          http.StatusMisdirectedRequest,
		"localhost.example:8080": http.StatusMisdirectedRequest,
	} {
		if got := site.Visit("Host", host).Get("/").Status; got != want {
			t.Errorf("Host %s: status %d, want %d", host, got, want)
		}
	}
}

func TestOnlyOurOwnPagesMayOpenASocket(t *testing.T) {
	site := startSite(t)
	site.Visit("Origin", site.URL).DialLesson("/lessons/atomic")
	for _, origin := range []string{"http://other.example", "null"} {
		if _, err := site.Visit("Origin", origin).TryDial("/lessons/atomic/live"); !errors.Is(err, socket.RefusedError(http.StatusForbidden)) {
			t.Errorf("Origin %s: error %v, want a refusal", origin, err)
		}
	}
}

func TestPagesMayLoadNothingFromElsewhere(t *testing.T) {
	site := startSite(t)
	for _, path := range []string{"/", "/lessons/atomic", "/nowhere"} {
		if policy := site.Visit().Get(path).Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'self';") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}

func TestOnlyAnEmbeddedRunMayBeFramed(t *testing.T) {
	visitor := startSite(t).Visit()
	paths := []string{"/nowhere", "/embed", "/embed/teach", "/embed/lessons", "/teach?then=/embed/lessons/token"}
	for _, route := range server.Routes() {
		if route.Method == http.MethodGet && !isSocket(route.Path) {
			paths = append(paths, strings.Replace(route.Path, ":id", "token", 1))
		}
	}
	for _, path := range paths {
		policy := visitor.Get(path).Header.Get("Content-Security-Policy")
		if framable := !strings.Contains(policy, "frame-ancestors 'none'"); framable != (path == "/embed/lessons/token") {
			t.Errorf("%s has the policy %q", path, policy)
		}
	}
}
