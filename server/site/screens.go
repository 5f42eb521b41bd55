package site

import (
	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/server/socket"
	"github.com/locklab-dev/locklab/web"
)

// EntryBytes is about what a cache spends on an entry, apart from its key's and value's own text.
const EntryBytes = 300

// Screens renders and packs each step once for all who are at the same link, as
// most of a class are. It keeps HTML, and no run.
type Screens struct {
	player  *play.Player
	panels  *memo.Cache[screenKey, *web.Panels]
	changes *memo.Cache[[2]screenKey, []byte]
}

// screenKey is all that a screen depends on. The zero key is for no screen at all.
type screenKey struct {
	link   string
	reader web.Reader
}

func keyOf(session *play.Session, reader web.Reader) screenKey {
	reader.Theme, reader.Switches = "", "" // they change the page round the panels, and no panel
	return screenKey{session.Link.String(), reader}
}

// Shown is what a socket remembers of the last step that it sent, or the zero
// value before the first. It holds no run.
type Shown struct {
	panels  *web.Panels
	key     screenKey
	private bool // it shows a search, which is not in the link, so it cannot be shared
}

// NewScreens returns an empty cache.
func NewScreens(player *play.Player) *Screens {
	return &Screens{
		player: player,
		panels: admit.NewCache(player.Queue, admit.Screens, func(key screenKey, panels *web.Panels) int {
			return EntryBytes + len(key.link) + panels.Size()
		}),
		changes: admit.NewCache(player.Queue, admit.Changes, func(keys [2]screenKey, packed []byte) int {
			return EntryBytes + len(keys[0].link) + len(keys[1].link) + cap(packed)
		}),
	}
}

// Of returns a session's step. The screen holds the session's runs, so do not keep it.
func (s *Screens) Of(session *play.Session, reader web.Reader) *web.Screen {
	return s.screen(keyOf(session, reader), session)
}

func (s *Screens) screen(key screenKey, session *play.Session) *web.Screen {
	reader := key.reader
	render := func() (*web.Panels, error) { return web.NewScreen(reader, session, s.player.Redis).Panels, nil }
	var panels *web.Panels
	if session.Search != nil {
		panels, _ = render()
	} else {
		panels, _ = s.panels.Get(key, render)
	}
	return panels.Screen(reader, session, s.player.Redis)
}

// Change returns the packed update that leads from what a page shows to a session's
// step, and tells of a problem if there is one. It also returns what the page then shows.
func (s *Screens) Change(from Shown, session *play.Session, reader web.Reader, problem socket.Problem) ([]byte, Shown) {
	key := keyOf(session, reader)
	screen := s.screen(key, session)
	to := Shown{screen.Panels, key, session.Search != nil}
	pack := func() []byte { return socket.Update{Elements: screen.Since(from.panels), Problem: problem}.Pack() }
	if from.private || to.private || problem.Message != "" {
		return pack(), to
	}
	shared, _ := s.changes.Get([2]screenKey{from.key, to.key}, func() ([]byte, error) { return pack(), nil })
	return shared, to
}
