package server_test

import (
	"net/http"
	"path"
	"regexp"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/web"
)

const maxPageBytes = 45_000

var assetReference = regexp.MustCompile(`"(/static/[^"]+|\./[\w-]+\.js)"`)

func TestALessonWithAllThatItLoadsIsLight(t *testing.T) {
	redis := redistest.Embedded(t)
	site := servertest.Start(t, redis)
	player := play.NewPlayer(coursetest.Load(t), redis)
	assets := 0
	for name := range assetsOf(t, site, "/lessons/atomic", map[string]bool{}) {
		assets += gzippedSize(t, site, name)
	}
	for _, lesson := range player.Course.Lessons {
		t.Run(lesson.ID, func(t *testing.T) {
			t.Parallel()
			var addresses []string
			for _, scenario := range lesson.Scenarios {
				addresses = append(addresses, fullestSteps(t, player, links.Start(lesson, scenario))...)
			}
			heaviest := 0
			for _, link := range addresses {
				for _, lang := range i18n.Languages() {
					heaviest = max(heaviest, gzippedSize(t, site, link+"&lang="+string(lang)))
				}
			}
			t.Logf("%d bytes: %d of page and %d of assets", heaviest+assets, heaviest, assets)
			if heaviest+assets > maxPageBytes {
				t.Errorf("the limit is %d", maxPageBytes)
			}
		})
	}
}

// fullestSteps returns, for each side, the link to the step whose panels are longest.
func fullestSteps(t *testing.T, player *play.Player, link links.Link) []string {
	t.Helper()
	var addresses []string
	for _, link.Side = range []links.Side{links.Buggy, links.Fixed, links.Compare} {
		session, err := player.Open(t.Context(), link)
		if err != nil {
			t.Fatal(err)
		}
		fullest, most := link, 0
		// A long run is sampled, from its end.
		for step := session.LastStep(); step >= 0; step -= 1 + session.LastStep()/12 {
			session.Link.Step = step
			length := 0
			for _, element := range web.NewScreen(web.Reader{Lang: i18n.English}, session, player.Redis).Since(nil) {
				length += len(element)
			}
			if length > most {
				fullest, most = session.Link, length
			}
		}
		addresses = append(addresses, fullest.String())
	}
	return addresses
}

// assetsOf adds to found all that a page loads, and all that its scripts import.
func assetsOf(t *testing.T, site *servertest.Site, name string, found map[string]bool) map[string]bool {
	t.Helper()
	for _, reference := range assetReference.FindAllStringSubmatch(site.Visit().Get(name).Raw, -1) {
		asset := reference[1]
		if !path.IsAbs(asset) {
			asset = path.Join(path.Dir(name), asset)
		}
		if !found[asset] {
			found[asset] = true
			assetsOf(t, site, asset, found)
		}
	}
	return found
}

func gzippedSize(t *testing.T, site *servertest.Site, address string) int {
	t.Helper()
	got := site.Visit("Accept-Encoding", "gzip").Get(address)
	if got.Status != http.StatusOK || got.Header.Get("Content-Encoding") != "gzip" {
		t.Fatalf("%s: status %d with headers %v", address, got.Status, got.Header)
	}
	return len(got.Raw)
}
