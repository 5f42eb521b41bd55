package scene

import (
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// exchange is a command with its reply, or a message.
type exchange struct {
	thread    string
	node, key string
	// The command is its name and first argument, and then the rest.
	head, rest []string
	reply      string
	remark     words
	fate       fate
}

// fate is how far a command got, and what came of it.
type fate int

const (
	answered  fate = iota
	refused        // it reached its key, and changed nothing
	failed         // the reply is an error
	harmful        // it broke a verdict
	neverRan       // it did not reach Redis
	replyLost      // Redis ran it, and the reply did not come back
	delivered      // a message, which no command asked for
	messageLost
)

// refusals are the kinds of command that failed at what they were sent to do, with the phrase for each.
var refusals = map[sim.Kind]string{
	sim.Refused: "refused", sim.Retried: "refused", sim.NotRenewed: "not-renewed",
	sim.ReleasedNothing: "released-nothing", sim.Aborted: "aborted", shop.Refused: "refused",
}

// exchanges returns the step's, with one at most for each worker.
func (b *builder) exchanges() (all []exchange) {
	for i := range b.frame.Events {
		e := &b.frame.Events[i]
		at := slices.IndexFunc(all, func(x exchange) bool { return sim.WorkerOf(x.thread) == sim.WorkerOf(e.Thread) })
		switch {
		case at >= 0 && e.Kind == sim.TimedOut:
			all[at].fate, all[at].reply, all[at].remark = replyLost, "", b.say("reply-lost")
		case at >= 0 && e.Kind == sim.Resent:
			all[at].fate, all[at].remark = replyLost, b.say("resent")
		case at >= 0 && e.Command != nil && all[at].fate == replyLost:
			all[at].reply = shortReply(e.Reply)
		case at >= 0 && e.Command != nil:
			all[at] = b.exchange(e)
		case e.Command != nil:
			all = append(all, b.exchange(e))
		case at < 0 && (e.Kind == sim.Delivered || e.Kind == sim.MessageLost):
			all = append(all, b.message(e))
		}
	}
	return all
}

func (b *builder) exchange(e *sim.Event) exchange {
	x := exchange{thread: e.Thread, node: e.Node, key: keyOf(e), reply: shortReply(e.Reply)}
	x.head, x.rest = b.commandWords(e.Command)
	phrase, isRefusal := refusals[e.Kind]
	// In Lock, the engine calls any command refused that leaves the lease as it was.
	if keyRead(e) != "" && e.Kind != sim.Retried || e.Kind == sim.Refused && (x.key != b.frame.Leases[0] || strings.HasSuffix(commandName(e), "TTL")) {
		isRefusal = false
	}
	switch {
	case e.Kind == sim.NeverRan:
		x.fate, x.remark = neverRan, b.say("never-ran")
	case e.Reply == "":
		x.fate, x.remark = neverRan, b.say("no-answer")
	case e.Reply.IsError():
		x.fate = failed
	case e.Kind == sim.DeletedOther, e.Kind == shop.Overwrote && b.frame.Broken.Has(shop.AddsUp):
		x.fate = harmful
	case e.Count > 1 && b.frame.Event(sim.Expired) != nil:
		x.fate, x.remark = refused, b.say("refused.until-expiry", "n", strconv.Itoa(e.Count))
	case e.Count > 1:
		x.fate, x.remark = refused, b.say("refused.often", "n", strconv.Itoa(e.Count))
	case isRefusal:
		x.fate, x.remark = refused, b.say(phrase)
	case len(e.Published) > 0 && e.Kind != sim.Published:
		x.remark = b.say("published")
	}
	return x
}

func (b *builder) message(e *sim.Event) exchange {
	message := e.Published[0]
	x := exchange{
		thread: e.Thread, node: e.Node, head: []string{keyspace.Quote(message.Channel)},
		reply: keyspace.Quote(message.Text), remark: b.say("message"), fate: delivered,
	}
	if e.Kind == sim.MessageLost {
		x.fate, x.remark = messageLost, b.say("message-lost")
	}
	return x
}

// commandWords splits a command for its label. A script goes by its name and its
// arguments, since the arrow shows its key.
func (b *builder) commandWords(command []string) (head, rest []string) {
	var quoted []string
	for _, word := range command {
		quoted = append(quoted, keyspace.Quote(word))
	}
	if row, err := keyspace.Lookup(command); err == nil && row.Script && row.Fits(command) {
		keys, _ := keyspace.KeyIndexes(command)
		return []string{b.commandWord(command)}, quoted[min(3+len(keys), len(quoted)):]
	}
	const shortCommand = 13 // letters, as in SET stock 100
	split := min(2, len(quoted))
	if len(strings.Join(quoted, " ")) <= shortCommand {
		split = len(quoted)
	}
	return quoted[:split], quoted[split:]
}

// commandWord is a command's name, or its script's.
func (b *builder) commandWord(command []string) string {
	if script := b.Version.Script(command); script != nil {
		return script.Name()
	}
	return keyspace.Quote(command[0])
}

// shortReply is a reply as redis-cli shows it, on one line and without the word for its type.
func shortReply(reply keyspace.Reply) string {
	if reply == "" {
		return ""
	}
	return oneLine(transcript.OneLine(strings.NewReplacer("(integer) ", "", "(error) ", "", "\n", " ").Replace(reply.String())))
}
