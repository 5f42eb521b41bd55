package server

import (
	"context"
	"encoding/json"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/server/classes"
	"github.com/locklab-dev/locklab/server/site"
	"github.com/locklab-dev/locklab/server/socket"
	"github.com/locklab-dev/locklab/web"
)

// live steps one run over a socket. The run starts from the link in the
// socket's address, so a page that reconnects needs nothing from the server's memory.
func (s *server) live(c echo.Context) error {
	return s.WithPeer(c, func(ctx context.Context, p *site.Peer) error {
		reader, member := site.ReaderOf(c).ShowingLayout(c.QueryParam("layout")), s.classes.MemberOf(c)
		session, err := s.open(ctx, c, member)
		if err != nil {
			return err
		}
		defer session.Close()
		if member != nil {
			defer member.Watch()()
		}
		reporter := classes.NewReporter(member, session)
		var shown site.Shown
		for awake := true; ; {
			var update socket.Update
			if err != nil {
				update.Problem = s.Explain(err, reader.Lang).Problem
			}
			var packed []byte
			if awake {
				reader.HideFixed = classes.HidesFixed(member, session.Link)
				packed, shown = s.Screens.Change(shown, session, reader, update.Problem)
			} else {
				packed = update.Pack()
			}
			// The page may be slow to read, and may then stay open for hours.
			session.Idle()
			if !p.Send(ctx, packed) {
				return nil
			}
			m, open := <-p.Messages
			if !open {
				return nil
			}
			err = session.Wake(ctx)
			if awake = err == nil; awake {
				err = handle(ctx, session, &reader, member, reporter, m)
			}
			if err == nil {
				err = reporter.After(ctx, session)
			}
		}
	})
}

func handle(ctx context.Context, session *play.Session, reader *web.Reader, member *classroom.Member, reporter *classes.Reporter, m site.Message) error {
	if m.Refusal != nil {
		return m.Refusal
	}
	var request play.Request
	if err := json.Unmarshal(m.Text, &request); err != nil {
		return i18n.NewError("error.request")
	}
	if request.Op == "layout" {
		*reader = reader.ShowingLayout(request.Name)
		return nil
	}
	if request.ShowsFixed() && classes.HidesFixed(member, session.Link) {
		return i18n.NewError("class.error.hidden")
	}
	if err := reporter.Before(ctx, session, request); err != nil {
		return err
	}
	return session.Do(ctx, request)
}
