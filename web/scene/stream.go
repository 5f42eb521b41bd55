package scene

import (
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// streamLength is more entries than any layout has room for.
const streamLength = 12

// streamEntry is a recent command with its reply, or something that befell the run.
type streamEntry struct {
	thread, text string
	isCommand    bool
	latest       bool // it is of the step on show
}

// unstreamed are the log's events that are not worth the stream's little room, since a card shows them.
var unstreamed = []sim.Kind{sim.Arrived, sim.Finished, sim.Broke, sim.Blocked, sim.Unblocked, sim.Resumed, sim.Resent, sim.NodeBack, sim.Skipped}

func (b *builder) stream() (entries []streamEntry) {
	for i := len(b.past) - 1; i >= 0 && len(entries) < streamLength; i-- {
		frame := &b.past[i]
		for j := len(frame.Events) - 1; j >= 0; j-- {
			e := &frame.Events[j]
			entry := streamEntry{thread: e.Thread, isCommand: e.Command != nil, latest: frame == b.frame}
			if entry.isCommand {
				entry.text = b.commandInBrief(e)
				if said := b.publication(e).long; said != "" {
					entries = append(entries, streamEntry{text: said, latest: entry.latest})
				}
			} else if entry.text = transcript.Describe(*e, b.Lang); entry.text == "" || slices.Contains(unstreamed, e.Kind) {
				continue
			}
			if len(frame.LockNodes()) > 1 && e.Node != "" && e.Node != shop.Node {
				entry.text = e.Node + " " + entry.text
			}
			entries = append(entries, entry)
		}
	}
	return entries
}

func (b *builder) commandInBrief(e *sim.Event) string {
	head, rest := b.commandWords(e.Command)
	if commandName(e) == "SET" && len(rest) > 1 { // its options say more than its value
		head = slices.Concat(head, []string{"…"}, rest[1:])
	}
	reply := replyOf(e)
	if reply == "" {
		reply = b.say("no-answer").long
	}
	text := strings.Join(head, " ") + " → " + reply
	if e.Count > 1 {
		text += " ×" + strconv.Itoa(e.Count)
	}
	return text
}
