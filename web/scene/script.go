package scene

import (
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// Script is a step's script, opened up at one of the commands that it sent.
type Script struct {
	Event *sim.Event // the EVAL
	Calls []keyspace.Call
	At    int // the call on show, from 1
}

// inside is the frame round Redis while a script has it to itself.
type inside struct {
	thread       string
	title, alone words
	line         string // of the script
}

// frames replaces the last of a run's frames with one for each of the script's commands so far.
func (s *Script) frames(past []sim.Frame) []sim.Frame {
	frames, before := slices.Clone(past[:len(past)-1]), s.Event.Before
	for _, call := range s.Calls[:s.At] {
		frame := frames[len(frames)-1]
		call.Keys = s.withOwners(call.Keys)
		frame.Nodes = slices.Clone(frame.Nodes)
		for i, node := range frame.Nodes {
			if node.Name == s.Event.Node {
				frame.Nodes[i].Keys = call.Keys
			}
		}
		e := sim.Event{Kind: sim.Typed, Thread: s.Event.Thread, Node: s.Event.Node, Command: call.Command, Before: before, Result: call.Result}
		if _, kept := call.Keys.Get(s.Event.Key.Name); s.Event.Kind == sim.DeletedOther && !kept && slices.Contains(call.Written, s.Event.Key.Name) {
			e.Kind, e.Key = sim.DeletedOther, s.Event.Key
		}
		frame.Events, before = []sim.Event{e}, call.Keys
		frames = append(frames, frame)
	}
	return frames
}

// withOwners gives the script's sender the keys and fields that it has made.
func (s *Script) withOwners(keys keyspace.Keys) keyspace.Keys {
	keys = slices.Clone(keys)
	for i := range keys {
		key := &keys[i]
		if _, existed := s.Event.Before.Get(key.Name); !existed {
			key.Owner = sim.WorkerOf(s.Event.Thread)
		}
		key.Fields = slices.Clone(key.Fields)
		for j := range key.Fields {
			if key.Fields[j].Owner == "" {
				key.Fields[j].Owner = sim.WorkerOf(s.Event.Thread)
			}
		}
	}
	return keys
}

// Call returns the one on show.
func (s *Script) Call() keyspace.Call { return s.Calls[s.At-1] }

// line returns the text of the line that sent it.
func (s *Script) line() string {
	lines := strings.Split(s.Event.Command[1], "\n")
	return oneLine(transcript.OneLine(lines[min(max(s.Call().Line, 1), len(lines))-1]))
}

// scriptScene has the keys as the script's commands so far have left them, and the threads as they stood before it.
func (b *builder) scriptScene() *Scene {
	s, frames := b.Script, b.Script.frames(b.past)
	for i := b.Step; i < len(frames); i++ {
		b.plan.addKeys(&frames[i])
	}
	name := b.commandWord(s.Event.Command)
	scene := b.upTo(frames).scene()
	scene.threads = b.upTo(b.past[:b.Step]).threads()
	for i := range scene.threads {
		if card := &scene.threads[i]; card.name == s.Event.Thread {
			card.rows[0] = row{icon: forward, text: b.say("script.sent", "name", name)}
		}
	}
	scene.inside = &inside{
		thread: s.Event.Thread, alone: b.say("script.alone"), line: s.line(),
		title: b.say("script", "name", name, "n", strconv.Itoa(s.At), "of", strconv.Itoa(len(s.Calls))),
	}
	return scene
}
