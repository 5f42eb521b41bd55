package recording

import (
	"context"
	"maps"
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/web"
)

const (
	// A saved run has its other sides too if they fit in savedBytes, which more than savedScreens hardly ever do.
	savedBytes, savedScreens = 200_000, 300
	// maxSavedSteps bounds the memory, since each screen is some 40 KB once it is unpacked.
	maxSavedSteps = 1000
)

// Save returns a link's run as one HTML file, which opens at the link's step in the reader's
// wording. server, if it is not empty, is where the file sends its reader for what is not in it.
func Save(ctx context.Context, player *play.Player, link links.Link, reader web.Reader, server string) ([]byte, error) {
	link.Mode = links.Guided
	session, err := player.Open(ctx, link)
	if err != nil {
		return nil, err
	}
	if err := session.DropPause(ctx); err != nil {
		return nil, err
	}
	if last := session.LastStep(); last > maxSavedSteps {
		return nil, i18n.NewError("error.too-long-to-save", "steps", strconv.Itoa(last), "max", strconv.Itoa(maxSavedSteps))
	}
	if codes := web.LanguagesOf(link); len(codes) == 1 {
		reader = reader.Reading(codes[0])
	}
	save := func(within reach) ([]byte, error) {
		stops, err := walk(ctx, within, session)
		if err != nil {
			return nil, err
		}
		w := wordings{Langs: []i18n.Lang{reader.Lang.Tag()}, Codes: []source.Language{reader.Code()}, hideFixed: reader.HideFixed}
		run, made := w.recordRun(stops, player.Redis)
		name, index := recordValue([]indexed{run})
		maps.Copy(made, index)
		m := manifest{wordings: w, Lessons: map[string]string{web.LessonURL(link.Lesson): name}, Home: session.Link.String(), Server: server}
		return []byte(web.Render(savedRun(m, made))), nil
	}
	if !reader.HideFixed && session.LastStep() < savedScreens {
		// Another side may be too long, or not play at all. Neither is a reason to go without this one.
		if file, err := save(reach{screens: savedScreens}); err == nil && len(file) < savedBytes {
			return file, nil
		}
	}
	return save(reach{oneSide: true})
}
