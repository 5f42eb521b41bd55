// Package scene draws one step of a run: the services on one side, Redis on the other,
// and the commands between them. It knows no lesson. docs/scene.md says how to read it.
//
// Of works out what there is to say, as cards of rows. SVG lays those out and draws
// them, and Sentences gives the same rows to a screen reader.
package scene

import (
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Source is what a scene is made from.
type Source struct {
	// Frames is the whole run. Those after Step decide only how much room each card gets,
	// so that nothing changes place as the run goes on.
	Frames  []sim.Frame
	Step    int
	Version *versions.Version
	Lang    i18n.Lang
	// Asking leaves out what would answer a question: what is about to happen, and which reads are stale.
	Asking bool
	// Script is set to look inside the script that the step ran.
	Script *Script
}

// Scene is one step, in the reader's language.
type Scene struct {
	lang      i18n.Lang
	step      int
	clock     string
	banner    banner
	threads   []threadCard
	servers   []server
	exchanges []exchange
	stream    []streamEntry // the newest first
	inside    *inside
}

// banner is a broken verdict that lies between threads, and not in one of them.
type banner struct {
	text    words
	threads []string
}

// words is one thing to say, with a shorter way to say it where room is tight.
type words struct{ long, short string }

func verbatim(text string) words { return words{text, text} }

// mood is how much attention something asks for.
type mood int

const (
	plain mood = iota
	quiet
	good
	warning
	bad
	alarm // a verdict broke here
)

// row is one line of a card. The zero row keeps a place empty.
type row struct {
	icon   icon
	owner  string // a thread, whose badge stands in place of the icon
	text   words
	mood   mood
	code   bool // the text is Redis's
	struck bool
	// The tag stands at the row's right end.
	tag     words
	tagMood mood
}

// builder has what each part of a scene is worked out from.
type builder struct {
	Source
	past  []sim.Frame // up to and with the frame on show
	frame *sim.Frame
	plan  plan
}

// Of works out the scene of a step.
func Of(source Source) *Scene {
	b := builder{Source: source, past: source.Frames[:source.Step+1], plan: planOf(source.Frames)}
	b.frame = &b.past[source.Step]
	if source.Script != nil {
		return b.scriptScene()
	}
	return b.scene()
}

func (b *builder) scene() *Scene {
	return &Scene{
		lang: b.Lang, step: len(b.past) - 1, clock: "t = " + b.Lang.Duration(b.frame.Time), banner: b.banner(),
		threads: b.threads(), servers: b.servers(), exchanges: b.exchanges(), stream: b.stream(),
	}
}

// upTo returns a builder for the last of some frames.
func (b *builder) upTo(frames []sim.Frame) *builder {
	other := *b
	other.past, other.frame = frames, &frames[len(frames)-1]
	return &other
}

// say returns the phrase scene.KEY, and scene.KEY.short if there is one.
func (b *builder) say(key string, pairs ...string) words {
	key = "scene." + key
	said := verbatim(b.Lang.Say(key, pairs...))
	if _, found := i18n.Catalog()[key+".short"]; found {
		said.short = b.Lang.Say(key+".short", pairs...)
	}
	return said
}

// span writes a time. Short of room, it keeps only hundredths of a second, and is never 0 unless the time is.
func (b *builder) span(d time.Duration) words {
	const hundredth = 10 * time.Millisecond
	if d < hundredth {
		return verbatim(b.Lang.Duration(d))
	}
	return words{b.Lang.Duration(d), b.Lang.Duration(d.Truncate(hundredth))}
}

func (b *builder) sayLeft(key string, left time.Duration) words {
	span := b.span(left)
	return words{b.say(key, "left", span.long).long, b.say(key, "left", span.short).short}
}

// name is what the scene calls a thread, or the console.
func (b *builder) name(thread string) string {
	if thread == sim.Console {
		return b.Lang.Say("the-console")
	}
	return sim.WorkerOf(thread)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
