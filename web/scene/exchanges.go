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
	reply      words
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
			all[at].fate, all[at].reply, all[at].remark = replyLost, words{}, b.say("reply-lost")
		case at >= 0 && e.Kind == sim.Resent:
			all[at].fate, all[at].remark = replyLost, b.say("resent")
		case at >= 0 && e.Command != nil && all[at].fate == replyLost:
			all[at].reply = b.reply(e)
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
	x := exchange{thread: e.Thread, node: e.Node, key: keyOf(e), reply: b.reply(e)}
	x.head, x.rest = b.commandWords(e.Command)
	phrase, isRefusal := refusals[e.Kind]
	// In Lock, the engine calls any command refused that leaves the lease as it was.
	if onlyLooks(e) || e.Kind == sim.Refused && x.key != b.frame.Leases[0] {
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
	case e.Count > 1 && !isRefusal:
		x.remark = b.say("often", "n", strconv.Itoa(e.Count))
	case e.Count > 1 && b.frame.Event(sim.Expired) != nil:
		x.fate, x.remark = refused, b.say("refused.until-expiry", "n", strconv.Itoa(e.Count))
	case e.Count > 1:
		x.fate, x.remark = refused, b.say("refused.often", "n", strconv.Itoa(e.Count))
	case isRefusal:
		x.fate, x.remark = refused, b.say(phrase)
	default:
		x.remark = b.publication(e)
	}
	return x
}

func (b *builder) message(e *sim.Event) exchange {
	message := e.Published[0]
	x := exchange{
		thread: e.Thread, node: e.Node, head: []string{keyspace.Quote(message.Channel)},
		reply: verbatim(keyspace.Quote(message.Text)), remark: b.say("message"), fate: delivered,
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
	if items, isArray := reply.Items(); isArray {
		var texts []string
		for _, item := range items {
			texts = append(texts, strings.Trim(shortReply(item), `"`))
		}
		return "[" + strings.Join(texts, ", ") + "]"
	}
	text := reply.String()
	return oneLine(transcript.OneLine(strings.TrimPrefix(strings.TrimPrefix(text, "(integer) "), "(error) ")))
}

// replyOf is shortReply for an event. SUBSCRIBE's reply only repeats the command.
func replyOf(e *sim.Event) string {
	if items, _ := e.Reply.Items(); e.Kind == sim.Prepared && len(items) > 0 {
		return shortReply(items[0])
	}
	return shortReply(e.Reply)
}

// reply is replyOf, or short of room the length of an array.
func (b *builder) reply(e *sim.Event) words {
	said := verbatim(replyOf(e))
	if items, _ := e.Reply.Items(); len(items) > 1 && e.Kind != sim.Prepared {
		said.short = b.say("items", "n", strconv.Itoa(len(items))).long
	}
	return said
}

// publication says whether anybody was listening for what a command published. It is empty if it published nothing.
func (b *builder) publication(e *sim.Event) words {
	switch {
	case len(e.Published) == 0:
		return words{}
	case e.Session == nil || !slices.Contains(e.Session.Listening, e.Published[0].Channel):
		return b.say("unheard")
	}
	return b.say("published")
}
