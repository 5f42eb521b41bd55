package recording_test

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/recording"
)

// save returns the file, and the sides that are in it.
func save(t *testing.T, player *play.Player, link links.Link, reader web.Reader) (string, []links.Side) {
	t.Helper()
	file, err := recording.Save(t.Context(), player, link, reader, "")
	testkit.Must(t, err)
	page := string(file)
	index := decode[recording.Manifest](t, blockIn(page, "manifest")).Lessons[web.LessonURL(link.Lesson)]
	unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(blockIn(page, index))))
	testkit.Must(t, err)
	var packed recording.Packed
	testkit.Must(t, json.NewDecoder(unzipped).Decode(&packed))
	return page, decode[[]recording.Indexed](t, unpack(packed, ""))[0].Sides
}

func TestASavedRunIsSmall(t *testing.T) {
	t.Parallel()
	player := newPlayer(t)
	// The quick sample is the course's longest run.
	texts := []string{"/lessons/renewal?scenario=long-work&side=fixed"}
	for _, lesson := range testkit.Pick(nil, player.Course.Lessons) {
		for _, scenario := range lesson.Scenarios {
			for _, side := range []string{"buggy", "fixed", "compare"} {
				texts = append(texts, web.LessonURL(lesson)+"?scenario="+scenario.ID+"&side="+side)
			}
		}
	}
	for _, text := range texts {
		link, err := links.Parse(player.Course, text)
		testkit.Must(t, err)
		if page, sides := save(t, player, link, web.Reader{Lang: "zh"}); len(page) > 200_000 || !slices.Contains(sides, link.Side) {
			t.Errorf("%s is saved in %d bytes, with %v", text, len(page), sides)
		}
	}
}

func TestAShortRunIsSavedWithEverySideThatItsReaderMaySee(t *testing.T) {
	t.Parallel()
	player := newPlayer(t)
	link, err := links.Parse(player.Course, "/lessons/setnx")
	testkit.Must(t, err)
	if _, sides := save(t, player, link, web.Reader{Lang: i18n.English}); len(sides) != 3 {
		t.Errorf("it has %v", sides)
	}
	if _, sides := save(t, player, link, web.Reader{Lang: i18n.English, HideFixed: true}); !slices.Equal(sides, []links.Side{links.Buggy}) {
		t.Errorf("with Fixed hidden it has %v", sides)
	}
	yours := link.WithYours(versions.FromSource(link.Fixed.Editable(), link.Fixed))
	if page, sides := save(t, player, yours, web.Reader{Lang: i18n.English}); len(page) > 200_000 || !slices.Contains(sides, links.Yours) {
		t.Errorf("a student's lock is saved in %d bytes, with %v", len(page), sides)
	}
}

func TestTheAddressOfARecordedStepIsALinkToo(t *testing.T) {
	c := newPlayer(t).Course
	for _, address := range []string{"file:///C:/site/index.html?at=/lessons/token&side=fixed&step=3", "https://example.org/locks/?at=%2Flessons%2Ftoken&side=fixed&step=3&lang=zh"} {
		link, err := links.Parse(c, recording.ServerLink(address))
		if err != nil || !strings.HasPrefix(link.String(), "/lessons/token?") || link.Side != links.Fixed || link.Step != 3 {
			t.Errorf("%s is read as %+v, %v", address, link, err)
		}
	}
}
