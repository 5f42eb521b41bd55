package keyspace

import "slices"

// Result is what one command answered and left behind. Its slices may be shared, so
// they are never changed in place.
type Result struct {
	Reply Reply
	// Keys and fields that still exist keep their Owner; new ones have none. This is the
	// caller's own slice when nothing changed.
	Keys Keys
	// Written names the keys that the command wrote as WATCH sees it, even with the
	// value that they had. It is sorted. A Server sends a script as it is, for MONITOR to
	// show, and so sees only the writes that changed something. A Cache sees them all.
	Written []string
	// Replaced names those of Written that exist, and whose whole value was set anew.
	Replaced []string
	// Published has the messages that the command sent, in order.
	Published []Message
}

// Message is what PUBLISH sends.
type Message struct{ Channel, Text string }

// Reply is the bytes that a subscriber reads.
func (m Message) Reply() Reply {
	return ArrayReply(BulkReply("message"), BulkReply(m.Channel), BulkReply(m.Text))
}

// Call is one command inside a script.
type Call struct {
	Line    int // in the script, from 1
	Command []string
	Result
}

// Outcome makes the Result of a command that turned before into after. Of a script it
// knows only the writes that changed something.
func Outcome(before Keys, command []string, reply Reply, after Keys) Result {
	r := Result{Reply: reply, Keys: after}
	answer, _, _ := parseValue(string(reply))
	r.noteCommand(before, command, answer)
	r.noteChanges(before)
	return r
}

// Together makes one Result of commands that ran at once, in a script or in EXEC.
func Together(before Keys, parts []Result, reply Reply) Result {
	r := Result{Reply: reply, Keys: before}
	for _, part := range parts {
		for _, name := range part.Written {
			_, existed := r.Keys.Get(name)
			if _, existedAtFirst := before.Get(name); existedAtFirst && !existed {
				r.Replaced = withName(r.Replaced, name) // it was deleted, and is written again
			}
			r.Written = withName(r.Written, name)
		}
		for _, name := range part.Replaced {
			r.Replaced = withName(r.Replaced, name)
		}
		r.Keys, r.Published = part.Keys, append(r.Published, part.Published...)
	}
	r.Keys = r.Keys.WithOwnersOf(before)
	for _, name := range r.Replaced {
		if _, exists := r.Keys.Get(name); !exists {
			r.Replaced = withoutName(r.Replaced, name)
		}
	}
	return r
}

// noteCommand adds what a command's row says that it did, given its reply.
func (r *Result) noteCommand(before Keys, command []string, reply value) {
	c, err := Lookup(command)
	if err != nil || reply.kind == kindError || !c.Fits(command) {
		return
	}
	if c.Runs == InProcess {
		r.Published = append(r.Published, Message{command[1], command[2]})
	}
	if c.wrote == nil || !c.wrote(command, reply) {
		return
	}
	for _, name := range c.keys(command).names(command) {
		if _, existed := before.Get(name); existed || !c.needsKey {
			r.Written = withName(r.Written, name)
		}
	}
	if c.replaces {
		r.Replaced = r.Written
	}
}

// noteChanges adds the writes that show in the keys.
func (r *Result) noteChanges(before Keys) {
	for _, old := range before {
		if key, found := r.Keys.Get(old.Name); !found || key.TTL != old.TTL || !key.SameValue(old) {
			r.Written = withName(r.Written, old.Name)
		}
	}
	for _, key := range r.Keys {
		if _, existed := before.Get(key.Name); !existed {
			r.Written = withName(r.Written, key.Name)
		}
	}
}

// withName adds to a sorted set of names, which it does not change in place.
func withName(names []string, name string) []string {
	i, found := slices.BinarySearch(names, name)
	if found {
		return names
	}
	return slices.Concat(names[:i], []string{name}, names[i:])
}

func withoutName(names []string, name string) []string {
	i, found := slices.BinarySearch(names, name)
	if !found {
		return names
	}
	return slices.Concat(names[:i], names[i+1:])
}
