package classes

import (
	"context"
	"sync/atomic"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/plans"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/server/socket"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/classpage"
)

// broadcast renders and packs each change in a class once for all who see the same thing.
type broadcast struct {
	player  *play.Player
	screens *site.Screens
	plans   plans.Library
	views   *memo.Cache[viewKey, *view]
	changes *memo.Cache[[2]int64, []byte] // from one view to another, by serial
	serials atomic.Int64
}

// viewKey is all that a view depends on. Members with the same key share one view.
type viewKey struct {
	code, revision string
	lang           i18n.Lang
	viewer         classpage.Viewer
}

// view is all that a page shows of the class. Idle pages keep theirs, so it holds no run.
type view struct {
	serial int64
	bar    classpage.Bar
	step   step
	panels *web.Panels // nil unless they follow a step
}

// step is where a class is, as its followers of one language see it.
type step struct {
	link   string // empty before the first
	reader web.Reader
}

func stepOf(room *classroom.Room, lang i18n.Lang) step {
	at := step{reader: web.Reader{Lang: lang}}
	room.View(func(class *classroom.Class) { at.link, at.reader.HideFixed = class.Link, class.Hides(class.Lesson) })
	return at
}

func (v *view) size() int {
	size := site.EntryBytes + len(v.bar.HTML) + len(v.step.link)
	if v.panels != nil {
		size += v.panels.Size()
	}
	return size
}

func newBroadcast(player *play.Player, screens *site.Screens, library plans.Library) *broadcast {
	return &broadcast{
		player: player, screens: screens, plans: library,
		views:   admit.NewCache(player.Queue, admit.ClassViews, func(_ viewKey, v *view) int { return v.size() }),
		changes: admit.NewCache(player.Queue, admit.ClassChanges, func(_ [2]int64, packed []byte) int { return site.EntryBytes + cap(packed) }),
	}
}

// screen returns a class's step, or nil before the first.
func (b *broadcast) screen(ctx context.Context, at step) (*web.Screen, error) {
	if at.link == "" {
		return nil, nil
	}
	session, err := b.player.OpenText(context.WithoutCancel(ctx), at.link)
	if err != nil {
		return nil, err
	}
	return b.screens.Of(session, at.reader), nil
}

// view returns what a member sees now, and a channel that is closed when that changes.
func (b *broadcast) view(ctx context.Context, member classroom.Member, place classpage.Place, assignment, storeFailure string, lang i18n.Lang) (*view, <-chan struct{}, error) {
	revision, outdated := member.Revision()
	viewer, present := classpage.ViewerOf(member, place, assignment)
	if !present {
		return nil, nil, classroom.ErrNotMember
	}
	viewer.Name, viewer.ID = "", "" // the page has them already
	viewer.StoreFailure = storeFailure
	v, err := b.views.Get(viewKey{member.Code, revision, lang, viewer}, func() (v *view, err error) {
		v = &view{serial: b.serials.Add(1)}
		v.bar, err = classpage.NewBar(context.WithoutCancel(ctx), web.Reader{Lang: lang}, b.player, b.plans, member.Room, viewer)
		if err != nil || viewer.Place != classpage.Following {
			return v, err
		}
		v.step = stepOf(member.Room, lang)
		screen, err := b.screen(ctx, v.step)
		if screen != nil {
			v.panels = screen.Panels
		}
		return v, err
	})
	return v, outdated, err
}

// change returns the packed update that leads from one view, or from nil, to another.
func (b *broadcast) change(ctx context.Context, from, to *view) ([]byte, error) {
	if from == nil {
		from = &view{}
	}
	return b.changes.Get([2]int64{from.serial, to.serial}, func() ([]byte, error) {
		var u socket.Update
		if to.bar.HTML != from.bar.HTML {
			u.Elements = []string{to.bar.HTML}
		}
		if to.panels != nil && to.step != from.step {
			screen, err := b.screen(ctx, to.step)
			if err != nil {
				return nil, err
			}
			u.Page, u.Elements = screen.LayoutKey(), append(u.Elements, screen.Since(from.panels)...)
		}
		return u.Pack(), nil
	})
}
