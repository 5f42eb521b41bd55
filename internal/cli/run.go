package cli

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/web"
	"github.com/locklab-dev/locklab/web/recording"
)

type runCommand struct {
	What  string `arg:"" name:"lesson[/scenario]|link" help:"A lesson, a scenario from 'locklab list', or a link from the browser (in quotes)."`
	Fixed bool   `help:"Play the fixed version under the same faults."`
	redisFlag
	JSON    bool   `help:"Print JSON."`
	Narrate bool   `help:"Print the lesson's narration at each step."`
	Lang    string `default:"en" help:"The transcript's language: ${languages}."`
	SVG     string `placeholder:"FILE" env:"-" help:"Save one step as a picture, in place of the transcript: the link's step, or else the first at which something breaks."`
	HTML    string `placeholder:"FILE" env:"-" help:"Save the run as one page that steps with no server, in place of the transcript."`
	Code    string `default:"go" enum:"go,java" help:"The code that a saved file shows: go or java."`
}

func (runCommand) Help() string {
	return `The exit status is 0 whatever the verdicts.

Examples:

    locklab run atomic
    locklab run token/overrun --fixed --narrate
    locklab run token --svg token.svg
    locklab run lua --redis localhost:6379 --json
    locklab run renewal --html renewal.html --lang zh --code java`
}

func (c runCommand) Run(env environment) error {
	lang, err := parseLang(c.Lang)
	if err != nil {
		return err
	}
	link, err := links.Parse(env.course, c.link())
	if err != nil {
		return err
	}
	reader := web.Reader{Lang: lang.ForJava(c.Code == "java")}
	if c.SVG != "" {
		if err := c.savePicture(env, link, reader); err != nil || c.HTML == "" {
			return err
		}
	}
	if c.Fixed && link.Side != links.Fixed {
		link.Side, link.Step, link.Pause, link.Call = links.Fixed, 0, 0, 0
	}
	if c.HTML != "" {
		return c.saveRun(env, link, reader)
	}
	link.Step, link.Pause = 0, 0
	player, err := c.player(env)
	if err != nil {
		return err
	}
	defer player.Redis.Close()
	session, err := player.Open(env.ctx, link)
	if err != nil {
		return err
	}
	for step := range session.LastStep() {
		if err := session.Seek(env.ctx, step+1); err != nil {
			return err
		}
	}

	story := session.Replay.Story
	if c.JSON {
		return printJSON(env.stdout, transcript.NewReport(story, link.String()))
	}
	_, err = fmt.Fprintf(env.stdout, "%s (%s, %s)\n\n%s",
		link.Lesson.Title.In(lang, nil), story.Version.Label(), player.Redis.Version(), transcript.Text(story, lang, c.Narrate))
	return err
}

func (c runCommand) link() string {
	if strings.Contains(c.What, "/lessons/") || strings.Contains(c.What, "?") {
		return recording.ServerLink(c.What)
	}
	lesson, scenario, _ := strings.Cut(strings.TrimSpace(c.What), "/")
	return "/lessons/" + url.PathEscape(lesson) + "?scenario=" + url.QueryEscape(scenario)
}

func parseLang(tag string) (i18n.Lang, error) {
	lang := i18n.Match(tag)
	if !strings.HasPrefix(strings.ToLower(tag), string(lang)) {
		return lang, fmt.Errorf("there is no language %q; --lang takes %s", tag, languages())
	}
	return lang, nil
}

func languages() string {
	var tags []string
	for _, lang := range i18n.Languages() {
		tags = append(tags, string(lang))
	}
	return strings.Join(tags, ", ")
}
