// Package transcript formats a run: for the page's log, for a terminal and as JSON.
package transcript

import (
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/locklab-dev/locklab/internal/course/narration"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/i18n/explain"
)

// Entry is one line of the log: a command with its reply, or a remark.
type Entry struct {
	Kind   sim.Kind
	At     time.Duration
	Thread string
	Node   string // set where there are several to tell apart
	// Command and Reply are as redis-cli shows them, with a script by its name.
	Command, Reply string
	// Folded retries were sent Times times, from At to LastAt.
	Times  int
	LastAt time.Duration
	Remark string
}

// Entries returns the log's lines for one frame.
func Entries(frame *sim.Frame, version *versions.Version, lang i18n.Lang) []Entry {
	var entries []Entry
	for _, e := range frame.Events {
		entry := Entry{Kind: e.Kind, At: e.At, Thread: e.Thread, Times: e.Count, LastAt: e.LastAt}
		if len(frame.LockNodes()) > 1 && e.Node != shop.Node {
			entry.Node = e.Node
		}
		if e.Command != nil {
			entry.Command, entry.Reply = Command(version, e.Command), lang.Say("log.no-answer")
			if e.Kind == sim.NeverRan {
				entry.Reply = lang.Say("log.timed-out-before")
			} else if e.Reply != "" {
				entry.Reply = e.Reply.String()
			}
		} else if entry.Remark = Describe(e, lang); entry.Remark == "" {
			continue
		}
		entries = append(entries, entry)
	}
	return entries
}

// Until says when the last of several folded retries was sent. It is empty for any other entry.
func (e Entry) Until(lang i18n.Lang) string {
	if e.Times < 2 {
		return ""
	}
	return lang.Say("log.until", "time", lang.Duration(e.LastAt))
}

// Command writes a command as it would be typed.
func Command(version *versions.Version, command []string) string {
	return console.Line(version.Abbreviate(command))
}

// Describe puts into words an event that is not a command. It is empty for one that the log leaves out.
func Describe(e sim.Event, lang i18n.Lang) string {
	key := "log." + string(e.Kind)
	if _, logged := i18n.Catalog()[key]; !logged || e.Kind == sim.Finished && e.Error == "" {
		return ""
	}
	var name string
	switch e.Kind {
	case sim.Broke:
		name = lang.Say("verdict." + string(e.Verdict))
	case sim.Blocked, sim.Unblocked:
		name = narration.Awaited(process.Awaited(e.Text), e.Other, lang)
	case sim.Delivered, sim.MessageLost:
		name = console.Line([]string{e.Published[0].Channel, e.Published[0].Text})
	case sim.Printed:
		if e.Count > 1 {
			key = "log.printed-often"
		}
		return lang.Say(key, "text", printable(e.Text), "times", strconv.Itoa(e.Count))
	case sim.Skipped:
		name = lang.Say("action." + string(e.Action))
		if e.Refusal != nil {
			name = explain.In(lang, e.Refusal)
		}
	default:
	}
	if e.Node == sim.Replica && e.Kind == sim.NodeCutOff {
		key = "log.held-back"
	}
	return lang.Say(key, "name", cmp.Or(name, e.Key.Name), "duration", lang.Duration(e.Duration),
		"error", OneLine(lang.ErrorText(e.Error)))
}

// OneLine makes an error from a student's code fit in a sentence.
func OneLine(text string) string { return printable(strings.ReplaceAll(text, "\n", "; ")) }

// printable keeps a student's text from steering the terminal of whoever plays their link.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
