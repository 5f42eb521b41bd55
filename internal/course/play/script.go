package play

import (
	"context"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/luabox"
)

// Script returns the script that the step on show ran, or nil. A mystery's scripts stay
// closed until it is solved, since one of their lines may be the culprit.
func (s *Session) Script() *sim.Event {
	if s.Link.Side == links.Compare || s.Link.Unsolved() {
		return nil
	}
	var script *sim.Event
	events := s.Frame().Events
	for i := range events {
		if e := &events[i]; e.Command != nil && e.Kind != sim.Retried {
			if script != nil {
				return nil // a script that was sent twice has no one inside to show
			}
			script = e
		}
	}
	if script == nil || script.Reply == "" || script.Kind == sim.Prepared {
		return nil
	}
	if row, err := keyspace.Lookup(script.Command); err != nil || !row.Script {
		return nil
	}
	return script
}

// enterScript goes to one of the commands inside the step's script, or to its last if it has fewer.
func (s *Session) enterScript(ctx context.Context, call int) error {
	script := s.Script()
	if script == nil {
		return i18n.NewError("error.request")
	}
	calls, err := luabox.Trace(ctx, script.Before, script.Command)
	if err != nil {
		return err
	}
	if len(calls) == 0 {
		return i18n.NewError("error.empty-script")
	}
	s.Link.Call, s.Calls = min(call, len(calls)), calls
	return nil
}

// stepInScript goes to another of an open script's commands. Past either end, it leaves the script.
func (s *Session) stepInScript(call int) {
	if s.Link.Call = call; call < 1 || call > len(s.Calls) {
		s.Link.Call, s.Calls = 0, nil
	}
}
