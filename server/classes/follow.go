package classes

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/web/classpage"
)

const (
	// countEvery limits how often the instructor's page is updated while votes pour in.
	countEvery = 100 * time.Millisecond
	// marksEvery does the same for the gradebook, which is far larger.
	marksEvery = time.Second
	// heartbeat lets a page tell a quiet class from a dead connection. bar.js
	// warns soon after one is missed.
	heartbeat = 3 * time.Second
)

// bar renders the class's bar. If its question fails to load, the page is shown without it.
func (s *Handlers) bar(c echo.Context, member classroom.Member, place classpage.Place) classpage.Bar {
	viewer, present := classpage.ViewerOf(member, place, c.QueryParam("assignment"))
	if !present {
		return classpage.Bar{}
	}
	bar, _ := classpage.NewBar(c.Request().Context(), site.ReaderOf(c), s.Player, s.plans, member.Room, viewer)
	return bar
}

func (s *Handlers) followPage(c echo.Context, member classroom.Member) error {
	atLoad := false
	if member.View(func(class *classroom.Class) { atLoad = class.AtLoad }); atLoad {
		return c.Redirect(http.StatusFound, "/load?"+asField+"="+classpage.AsStudent)
	}
	reader, bar := site.ReaderOf(c), s.bar(c, member, classpage.Following)
	screen, err := s.broadcast.screen(c.Request().Context(), stepOf(member.Room, reader.Lang))
	if err != nil {
		return err
	}
	if screen == nil {
		return site.Show(c, http.StatusOK, classpage.Lobby(reader, bar))
	}
	return site.Show(c, http.StatusOK, screen.Page(reader, bar.Embed()))
}

// explore opens the instructor's step as a run of the student's own. An attempt at a
// challenge opens as an ordinary run, since its moves are somebody else's.
func (s *Handlers) explore(c echo.Context, member classroom.Member) error {
	var shown string
	member.View(func(class *classroom.Class) { shown = class.Link })
	link, err := links.Parse(s.Player.Course, shown)
	if err != nil { // nothing is on show yet
		return c.Redirect(http.StatusFound, "/class")
	}
	if link.Step > 0 || len(link.Moves) > 0 || link.Claimed {
		link.Challenge, link.Claimed = nil, false
	}
	return c.Redirect(http.StatusFound, link.String()+"&"+asField+"="+classpage.AsStudent)
}

func vote(c echo.Context, member classroom.Member) error {
	poll, err := strconv.Atoi(c.FormValue("poll"))
	if err != nil {
		return i18n.NewError("error.request")
	}
	if err := member.Vote(c.Request().Context(), member.Student, poll, c.FormValue("choice")); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// storeFailure tells an instructor why the class can store nothing. It is empty if it can, and for a student.
func (s *Handlers) storeFailure(ctx context.Context, member classroom.Member, lang i18n.Lang) string {
	if !member.IsInstructor() {
		return ""
	}
	if err := member.StoreFailure(ctx); err != nil {
		return s.Explain(err, lang).Message
	}
	return ""
}

// classLive pushes the class's bar, and for a follower the instructor's step too.
// Any message from the page asks for an update. One that falls behind
// skips to the latest step.
func (s *Handlers) classLive(r role) echo.HandlerFunc {
	return func(c echo.Context) error {
		return s.WithPeer(c, func(ctx context.Context, p *site.Peer) error {
			member, err := s.authenticate(c, r)
			if err != nil {
				return err
			}
			defer member.Watch()()
			lang, place := site.ReaderOf(c).Lang, classpage.Place(c.QueryParam("place"))
			quiet := time.NewTicker(heartbeat)
			var shown *view
			for open := true; open; {
				latest, outdated, err := s.broadcast.view(ctx, member, place, c.QueryParam("assignment"), s.storeFailure(ctx, member, lang), lang)
				if err != nil {
					return err
				}
				packed, err := s.broadcast.change(ctx, shown, latest)
				if err != nil {
					return err
				}
				if !p.Send(ctx, packed) {
					return nil
				}
				if shown = latest; member.IsInstructor() && place == classpage.OnMarks {
					time.Sleep(marksEvery)
				} else if member.IsInstructor() {
					time.Sleep(countEvery)
				}
				select {
				case <-outdated:
				case <-quiet.C:
				case _, open = <-p.Messages:
				}
			}
			return nil
		})
	}
}
