package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/recording"
)

type exportCommand struct {
	Dir       string `arg:"" help:"A new or an empty folder, or one that holds an earlier export."`
	PublicURL string `placeholder:"URL" help:"Your Lock Lab server, such as https://locks.example.org. What is not recorded opens there, at the same step."`
}

func (exportCommand) Help() string {
	return `Open DIR/index.html, or put the folder on any static host. Students can do every
lesson there, and hand in a file for 'locklab grade'.

Examples:

    locklab export site
    locklab export site --lessons ours --public-url https://locks.example.org`
}

func (c exportCommand) Run(env environment) error {
	public, err := publicURLFlag{c.PublicURL}.publicURL()
	if err != nil {
		return err
	}
	// An export is the same however slow the machine is.
	player, err := redisFlag{}.playerWithin(env, admit.New(admit.Default).Unhurried(), env.JDK)
	if err != nil {
		return err
	}
	defer player.Redis.Close()
	export := recording.Export{Player: player, LockSource: env.LockSource}
	if public != nil {
		export.Server = public.String()
	}
	fmt.Fprintln(env.stderr, "Recording the course. This takes a minute or two.")
	made, err := export.Write(env.ctx, c.Dir)
	if err != nil {
		return fmt.Errorf("%w\nThe folder is as it was", cmp.Or(context.Cause(env.ctx), err))
	}
	_, err = fmt.Fprintf(env.stdout, "Recorded %d screens of %d runs, as %d files and %.0f MB.\nOpen index.html in %s, or put that folder on a static host.\n",
		made.Screens, made.Runs, made.Files, float64(made.Bytes)/1e6, c.Dir)
	return err
}

// saveRun writes the run as a page that opens at the link's step.
func (c runCommand) saveRun(env environment, link links.Link, reader web.Reader) error {
	if c.JSON {
		return errors.New("--html prints no transcript, so it does not go with --json")
	}
	player, err := c.player(env)
	if err != nil {
		return err
	}
	defer player.Redis.Close()
	page, err := recording.Save(env.ctx, player, link, reader, "")
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.HTML, page, 0o644); err != nil {
		return fmt.Errorf("--html: %w", err)
	}
	_, err = fmt.Fprintf(env.stdout, "Saved the run to %s\n", c.HTML)
	return err
}
