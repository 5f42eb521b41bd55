package narration

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// View is one event with the frames before and after it. Every fact that a
// note or a question can use is read from one.
type View struct {
	*sim.Event
	version       *versions.Version
	run           *replay.Run
	before, after *sim.Frame
	cause         *sim.Event // the event itself, or for a broken verdict what broke it
	lang          i18n.Lang
	step          int
	subject       string // the service that a question is about, while it is being settled
}

// service returns the event's service in a frame, or a blank one if it has none.
func (v View) service(f *sim.Frame) *sim.Worker {
	return cmp.Or(f.Worker(v.Thread), &sim.Worker{})
}

// keyFound returns the key that expired, or else the lock's key as the event found it.
func (v View) keyFound() keyspace.Key {
	// An expired lock comes from the earlier frame, which has the TTL that was on screen.
	if v.cause.Kind == sim.Expired && v.cause.Key.Name == v.before.Leases[0] {
		key, _ := v.before.LockIn(v.before.Node(v.cause.Node).Keys)
		return key
	}
	if v.cause.Kind == sim.Expired || v.cause.Node != "" && v.cause.Node != shop.Node && v.cause.Node != sim.Replica {
		return v.cause.Key
	}
	return v.before.Lock()
}

// name returns what to call a key's owner in a sentence.
func (v View) name(owner string) string {
	if owner == "" {
		return v.lang.Say("nobody")
	}
	if owner == sim.Console {
		return v.lang.Say("the-console")
	}
	return owner
}

// relation says whether a key's owner is the event's own service.
func (v View) relation(owner string) string {
	switch owner {
	case "":
		return "nobody"
	case sim.WorkerOf(v.Thread):
		return "self"
	}
	return "other"
}

func (v View) commandName(command []string) string {
	if script := v.version.Script(command); script != nil {
		return script.Name()
	}
	return strings.Join(command[:min(len(command), 1)], "")
}

// reply is the reply without redis-cli's decoration: 1, OK, nil, 10.
func (v View) reply() string {
	if v.cause.Reply == "" {
		return ""
	}
	bare := strings.TrimPrefix(strings.TrimPrefix(v.cause.Reply.String(), "(integer) "), "(error) ")
	return cmp.Or(strings.Trim(bare, `"()`), bare)
}

// sentID says which of its service's two ids a command carries.
func (v View) sentID() string {
	switch service := v.service(v.after); {
	case slices.Contains(v.cause.Command, threadID(service, service.WorkerNumber)):
		return "worker"
	case slices.Contains(v.cause.Command, threadID(service, service.TimerNumber)):
		return "timer"
	}
	return "none"
}

func (v View) token() int64 { return max(v.service(v.before).Token, v.service(v.after).Token) }

// tokenRank compares the service's fencing token with the highest of the other believers'.
func (v View) tokenRank() string {
	var rival int64
	for _, name := range v.otherBelievers() {
		rival = max(rival, v.after.Worker(name).Token)
	}
	if rival == 0 || v.token() == 0 {
		return "none"
	}
	return ranks[cmp.Compare(v.token(), rival)+1]
}

// lockValue is a string lock's value, the count in a hash lock, or any other's contents.
func (v View) lockValue() string {
	switch key := v.after.Lock(); key.Type() {
	case "string":
		return key.Value
	case "hash":
		return key.Fields[0].Value
	default:
		return key.Text()
	}
}

func (v View) otherBelievers() []string {
	return slices.DeleteFunc(v.after.Believers(), func(name string) bool { return name == sim.WorkerOf(v.Thread) })
}

// rivals counts the other services that believe they hold the lock both before
// and after the step. A question is filled in from the frame before, so it can
// name only those.
func (v View) rivals() string {
	return howMany(slices.DeleteFunc(v.otherBelievers(), func(name string) bool { return !v.before.Worker(name).Believes }))
}

// awaits says what the event's thread is, or was, blocked on.
func (v View) awaits() string {
	if v.Kind != sim.Blocked && v.Kind != sim.Unblocked {
		return ""
	}
	return Awaited(process.Awaited(v.Text), v.Other, v.lang)
}

// blocked says whether the event's worker is blocked.
func (v View) blocked() string { return yesNo(v.service(v.after).Status == sim.Awaiting) }

func (v View) message() string {
	if len(v.Published) == 0 {
		return ""
	}
	return console.Line([]string{v.Published[0].Channel, v.Published[0].Text})
}

func (v View) values(texts ...i18n.Text) i18n.Values {
	values := i18n.Values{}
	for _, text := range texts {
		for _, name := range append(text.Placeholders(v.lang), text.Placeholders(i18n.English)...) {
			values[name] = facts[name](v)
		}
	}
	return values
}

func threadID(s *sim.Worker, number int) string { return fmt.Sprintf("%s:%d", s.UUID, number) }

// In returns the view with its facts in a language.
func (v View) In(lang i18n.Lang) View {
	v.lang = lang
	return v
}

// About returns the view for a question that is about one worker.
func (v View) About(subject string) View {
	v.subject = subject
	return v
}

// Beforehand returns the view with the facts of the step before, which cannot give away what the event does.
func (v View) Beforehand() View {
	v.after = v.before
	return v
}
