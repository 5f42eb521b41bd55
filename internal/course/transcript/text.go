package transcript

import (
	"fmt"
	"strings"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// UpTo returns a run's log as far as a step.
func UpTo(story course.Story, step int, lang i18n.Lang) string { return log(story, step, lang, false) }

func log(story course.Story, last int, lang i18n.Lang, narrated bool) string {
	var out strings.Builder
	for step := range last + 1 {
		frame := &story.Run.Frames[step]
		for _, entry := range Entries(frame, story.Version, lang) {
			fmt.Fprintf(&out, "%9.3f  %-7s  %s\n", entry.At.Seconds(), entry.Thread, entry.text(lang))
		}
		if narration := story.Narrate(step, lang); narrated && narration.Head.Text != nil {
			fmt.Fprintf(&out, "%20s| %s\n", "", narration.Plain(lang))
		}
	}
	return out.String()
}

// Text returns a run for a terminal. If narrated, each step has what the lesson says of it.
func Text(story course.Story, lang i18n.Lang, narrated bool) string {
	var out strings.Builder
	fmt.Fprintln(&out, log(story, len(story.Run.Frames)-1, lang, narrated))
	for i := range story.Run.Moves {
		if !story.Run.Applied(i) {
			fmt.Fprintln(&out, lang.Say("moves.not-applied", "move", Move(story.Run.Moves[i], lang)))
		}
	}
	if ending := story.Run.Ending; ending != replay.Rested {
		fmt.Fprintln(&out, lang.Say("ending."+string(ending)))
	}
	last := story.Run.Last()
	for _, verdict := range story.Version.Verdicts() {
		mark := "holds "
		if last.Broken.Has(verdict) {
			mark = "BROKEN"
		}
		fmt.Fprintf(&out, "%s  %-9s  %s\n", mark, verdict, lang.Say("verdict."+string(verdict)))
	}
	fmt.Fprintln(&out, lang.Say("outcome", "stock", shop.StockText(last.Data()), "sold", fmt.Sprint(last.Sold)))
	return out.String()
}

func (e Entry) text(lang i18n.Lang) string {
	if e.Node != "" && e.Command != "" {
		e.Command = e.Node + "> " + e.Command
	} else if e.Node != "" {
		e.Remark = e.Node + ": " + e.Remark
	}
	switch {
	case e.Command == "":
		return "-- " + e.Remark
	case strings.Contains(e.Reply, "\n"):
		return strings.ReplaceAll(e.Command+"\n"+e.Reply, "\n", fmt.Sprintf("\n%20s", ""))
	case e.Times > 0:
		return strings.TrimSpace(fmt.Sprintf("%-44s  %s  ×%d %s", e.Command, e.Reply, e.Times, e.Until(lang)))
	}
	return fmt.Sprintf("%-44s  %s", e.Command, e.Reply)
}
