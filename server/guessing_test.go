package server

import (
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/server/site"
)

const (
	sharedAddress = "192.168.0.1"
	otherAddress  = "192.168.0.2"
	proxy         = "192.168.0.9"
	manyMistakes  = 60 // twice as many as are free
)

var behindProxy = site.Config{
	PublicURL:      &url.URL{Scheme: "https", Host: "locks.example.org"},
	TrustedProxies: []*net.IPNet{{IP: net.ParseIP(proxy), Mask: net.CIDRMask(32, 32)}},
}

// joinForm is the real router with no network, so that it can run on synctest's clock.
type joinForm struct {
	t      *testing.T
	routes http.Handler
	code   string
}

func newJoinForm(t *testing.T, shared site.Config) joinForm {
	t.Helper()
	config := Config{Config: shared}
	config.Classes, config.Log = classlog.InFolder(t.TempDir()), slog.New(slog.DiscardHandler)
	t.Cleanup(func() { _ = config.Classes.Close() })
	s := newServerWithNoCourse(config, &net.TCPAddr{})
	pass, err := (&classroom.Registry{Store: config.Classes}).Start(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return joinForm{t, s.routes(), pass.Code()}
}

// delayed posts a form, and reports whether the answer was held back. Headers alternate names and values.
func (d joinForm) delayed(from, path, form string, status int, headers ...string) bool {
	d.t.Helper()
	request := httptest.NewRequest(http.MethodPost, "http://localhost"+path, strings.NewReader(form))
	request.RemoteAddr = from + ":1234"
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, start := httptest.NewRecorder(), time.Now()
	d.routes.ServeHTTP(response, request)
	if response.Code != status {
		d.t.Errorf("%s %s: status %d, want %d", path, form, response.Code, status)
	}
	return time.Since(start) >= time.Second/2
}

func (d joinForm) joinDelayed(from string, headers ...string) bool {
	d.t.Helper()
	return d.delayed(from, "/join", "namesake=yes&name=Ann&code="+d.code, http.StatusSeeOther, headers...)
}

// guess gets a code wrong many times at once, as a script would.
func (d joinForm) guess(from string, forwardedFor func(try int) string) {
	for try := range manyMistakes {
		go d.delayed(from, "/join", "name=Eve&code=OOOOOO", http.StatusNotFound, "X-Forwarded-For", forwardedFor(try))
		synctest.Wait()
	}
}

func TestGuessingSlowsAnAddressWhateverItClaimsAndARightCodeStillGetsIn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newJoinForm(t, behindProxy)
		for range manyMistakes {
			if d.joinDelayed(sharedAddress) {
				t.Fatal("a class that shares an address was slowed, with no mistake made")
			}
		}
		d.guess(sharedAddress, func(try int) string { return "198.51.100." + strconv.Itoa(try) })
		if d.joinDelayed(otherAddress) {
			t.Error("another address was slowed")
		}
		if !d.joinDelayed(sharedAddress) {
			t.Error("the guesser's address was not slowed")
		}
		time.Sleep(time.Minute)
		if d.joinDelayed(sharedAddress) {
			t.Error("the penalty did not wear off")
		}
	})
}

func TestBehindAProxyOnlyTheGuesserIsSlowed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newJoinForm(t, behindProxy)
		d.guess(proxy, func(try int) string { return "198.51.100." + strconv.Itoa(try) + ", " + sharedAddress })
		if d.joinDelayed(proxy, "X-Forwarded-For", otherAddress) {
			t.Error("another address was slowed")
		}
		if !d.joinDelayed(proxy, "X-Forwarded-For", sharedAddress) {
			t.Error("the guesser's address was not slowed")
		}
		time.Sleep(time.Minute)
	})
}

func TestGuessingTheKeyIsSlowedInAFormAndInACookie(t *testing.T) {
	for name, guess := range map[string]func(joinForm) bool{
		"form": func(d joinForm) bool {
			return d.delayed(sharedAddress, "/teach/key", "key=guess", http.StatusForbidden)
		},
		"cookie": func(d joinForm) bool {
			return d.delayed(sharedAddress, "/load/cancel", "", http.StatusForbidden, "Cookie", "locklab-key=guess")
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				d, slowed := newJoinForm(t, site.Config{InstructorKey: "sesame"}), false
				for range manyMistakes {
					slowed = guess(d) || slowed
				}
				if !slowed {
					t.Errorf("%d wrong keys were answered at once", manyMistakes)
				}
			})
		})
	}
}
