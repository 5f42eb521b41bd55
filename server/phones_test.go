package server_test

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
	"github.com/locklab-dev/locklab/server/site"
)

const (
	letIn   = "/teach/class/phones"
	shutOut = "/teach/phones/out"
)

// letPhonesIn returns the address that the class's page then gives to students.
func letPhonesIn(instructor *servertest.Visitor, fields ...string) string {
	instructor.Post(letIn, append(fields, "address", "127.0.0.1")...).Want(http.StatusNoContent)
	page := instructor.Get("/teach/class").Want(http.StatusOK, english("phones.shut-out"), english("phones.opens"))
	return regexp.MustCompile(`class="address">(\S+)/join`).FindStringSubmatch(page)[1]
}

func wantUnreachable(t *testing.T, origin string) {
	t.Helper()
	if reply, err := servertest.Visit(t, origin).Try(http.MethodGet, "/"); err == nil {
		t.Errorf("%s still answers, with %d", origin, reply.Status)
	}
}

func TestOnePressLetsPhonesInAndOneShutsThemOut(t *testing.T) {
	c := startClass(t)
	c.instructor.Get("/teach/class").Want(http.StatusOK, english("phones.let-in"), english("phones.opens"))
	origin := letPhonesIn(c.instructor)
	feed := servertest.Visit(t, origin).Join(c.code, "Ann").Dial(followSocket)
	feed.Next()

	if again := letPhonesIn(c.instructor); again != origin || origin == c.site.URL {
		t.Errorf("the server is at %s, and phones at %s and then %s", c.site.URL, origin, again)
	}
	lesson, _ := c.instructor.DialLesson("/lessons/setnx?step=1")
	lesson.Ask(next)
	feed.Until(`data-step="2"`) // so the second press dropped nobody
	c.instructor.Get("/teach/class/private-link.txt").Want(http.StatusOK, c.site.URL+"/teach#")

	for range 2 {
		c.instructor.Post(shutOut).Want(http.StatusNoContent)
	}
	if u, err := feed.Await("what no page says"); err == nil {
		t.Errorf("the phone's socket is open, and said %q", u.Problem)
	}
	wantUnreachable(t, origin)
	c.instructor.Get("/teach/class").Want(http.StatusOK, english("phones.let-in"), "Ann")

	origin = letPhonesIn(c.instructor)
	c.instructor.Post("/teach/class/delete", "code", c.code).Want(http.StatusSeeOther)
	c.instructor.Get("/teach").Want(http.StatusOK, english("phones.shut-out"))
	c.site.Stop()
	wantUnreachable(t, origin)
}

func wantNoSayOverPhones(t *testing.T, instructor *servertest.Visitor) {
	t.Helper()
	if page := instructor.Get("/teach/class").Want(http.StatusOK); strings.Contains(page, `id="phones"`) {
		t.Error("the class's page offers it")
	}
	instructor.Post(letIn, "address", "127.0.0.1").Want(http.StatusForbidden, english("phones.error.not-here"))
	instructor.Post(shutOut).Want(http.StatusForbidden)
	instructor.Get("/teach/phones").Want(http.StatusForbidden)
}

func TestOnlyThePersonAtTheMachineHasASayOverPhones(t *testing.T) {
	for name, option := range map[string]func(*server.Config){
		"--public-url": func(c *server.Config) { c.PublicURL = &url.URL{Scheme: "http", Host: "localhost"} },
		"--trusted-proxy": func(c *server.Config) {
			c.TrustedProxies = []*net.IPNet{{IP: net.IPv6loopback, Mask: net.CIDRMask(128, 128)}}
		},
	} {
		t.Run(name, func(t *testing.T) { wantNoSayOverPhones(t, startClass(t, option).instructor) })
	}
	c := startClass(t)
	for name, value := range map[string]string{
		"X-Forwarded-For": "192.0.2.7", "Forwarded": "for=192.0.2.7", "Via": "1.1 proxy",
		"Host": "127.0.0.1:1", "Referer": "https://locks.example.org/teach",
	} {
		t.Run(name, func(t *testing.T) {
			c.instructor.Header.Set(name, value)
			defer c.instructor.Header.Del(name)
			wantNoSayOverPhones(t, c.instructor)
		})
	}
	t.Run("an instructor on a phone", func(t *testing.T) {
		phone := servertest.Visit(t, letPhonesIn(c.instructor))
		phone.StartClass()
		wantNoSayOverPhones(t, phone)
		phone.Header.Set("Host", c.site.Addr)
		phone.Post(shutOut).Want(http.StatusForbidden)
		phone.Header.Set("Host", "rebound.example")
		phone.Get("/").Want(http.StatusForbidden, "only to its own network")
	})
}

func TestPhonesGetJavaOnlyWithATick(t *testing.T) {
	compiler := versions.NewCompiler(new(versions.JDK), 0)
	c := startClass(t, func(c *server.Config) { c.Player.Compiler = compiler })
	c.instructor.Get("/teach/class").Want(http.StatusOK, english("phones.java.ask"))

	letPhonesIn(c.instructor)
	c.instructor.Get("/teach/class").Want(http.StatusOK, english("phones.java.withheld"))
	if compiler.RunsJava() {
		t.Error("Java was opened unasked")
	}
	c.instructor.Post(shutOut).Want(http.StatusNoContent)
	if !compiler.RunsJava() {
		t.Error("Java did not come back")
	}
	letPhonesIn(c.instructor, "java", "yes")
	c.instructor.Get("/teach/class").Want(http.StatusOK, english("phones.java.open"))
	if !compiler.RunsJava() {
		t.Error("the tick did nothing")
	}
}

func TestPhonesAreLetInOnlyOnANetworkThatTheMachineIsOn(t *testing.T) {
	var left atomic.Bool
	c := startClass(t, func(c *server.Config) {
		c.Networks = func() []site.Network { return map[bool][]site.Network{false: {servertest.Network}}[left.Load()] }
	})
	for _, address := range []string{"", "0.0.0.0", "localhost"} {
		c.instructor.Post(letIn, "address", address).Want(http.StatusBadRequest, english("phones.error.network"))
	}
	origin := letPhonesIn(c.instructor)
	left.Store(true)
	c.instructor.Get("/teach/class").Want(http.StatusOK, english("phones.no-network"))
	wantUnreachable(t, origin)
}

func TestAPeerFromBeyondTheNetworkIsRefused(t *testing.T) {
	alone := site.Network{Prefix: netip.MustParsePrefix("198.51.100.7/24")}
	for peer, want := range map[string]bool{"198.51.100.9": true, "10.20.30.40": true, "100.64.1.2": true, "203.0.113.5": false} {
		if got := alone.Has(netip.MustParseAddr(peer)); got != want {
			t.Errorf("%s: got %v", peer, got)
		}
	}
}
