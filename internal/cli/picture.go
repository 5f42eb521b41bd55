package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/web"
)

// savePicture draws the link's step. For a run that names none, it draws the first at which a verdict is broken, or else the last.
func (c runCommand) savePicture(env environment, link links.Link, reader web.Reader) error {
	if c.JSON {
		return errors.New("--svg prints no transcript, so it does not go with --json")
	}
	player, err := c.player(env)
	if err != nil {
		return err
	}
	defer player.Redis.Close()
	session, err := player.Open(env.ctx, link)
	if err != nil {
		return err
	}
	if !strings.Contains(c.What, "step=") {
		step := slices.IndexFunc(session.Replay.Run.Frames, func(f sim.Frame) bool { return f.Broken != nil })
		if step < 0 || link.Side == links.Compare {
			step = session.LastStep()
		}
		if err := session.Seek(env.ctx, step); err != nil {
			return err
		}
	}
	if c.Fixed {
		if err := session.Flip(env.ctx, links.Fixed); err != nil {
			return err
		}
	}
	if err := os.WriteFile(c.SVG, []byte(web.Picture(reader, session)), 0o644); err != nil {
		return fmt.Errorf("--svg: %w", err)
	}
	_, err = fmt.Fprintf(env.stdout, "Saved step %d of %d to %s\n", session.Link.Step, session.LastStep(), c.SVG)
	return err
}
