package keyspace

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"
)

// markerTTL stands in for a key's real TTL while a command is observed. If the key
// still has it afterwards, the command kept the TTL; otherwise it set a new one.
// It is over a century, and random, so that no command sets it by chance.
var markerTTL = time.Duration(MaxTTLMillis/2+rand.N(MaxTTLMillis/4)) * time.Millisecond

// effect is what a command did, in a form that holds whatever the TTLs are.
type effect struct {
	result  Result // with no Keys
	deleted []string
	writes  []write
}

type write struct {
	key      Key
	keepsTTL bool
	ttlOf    string // whose TTL it keeps: its own, unless a script renamed it
}

// observe runs the command on the named keys and notes what changed. Unless
// exactTTLs is set, each expiring key goes with a marker of its own.
func observe(ctx context.Context, redis Redis, keys Keys, command, names []string, exactTTLs bool) (*effect, error) {
	var sent Keys
	for i, name := range names {
		if key, found := keys.Get(name); found {
			if key.expires() && !exactTTLs {
				key.TTL = markerTTL + time.Duration(i)*time.Millisecond
			}
			sent = append(sent, key)
		}
	}
	result, err := redis.Apply(ctx, sent, command)
	if err != nil {
		return nil, err
	}

	e := &effect{result: result}
	e.result.Keys = nil
	for _, key := range sent {
		if _, found := result.Keys.Get(key.Name); !found {
			e.deleted = append(e.deleted, key.Name)
		}
	}
	for _, key := range result.Keys {
		if old, found := sent.Get(key.Name); found && old.equal(key) {
			continue
		}
		w := write{key: key}
		if i := slices.IndexFunc(sent, func(old Key) bool { return old.TTL == key.TTL }); i >= 0 && key.expires() {
			w.keepsTTL, w.ttlOf = true, sent[i].Name
		}
		e.writes = append(e.writes, w)
	}
	return e, nil
}

func (e *effect) applyTo(before Keys) Result {
	after := before
	for _, name := range e.deleted {
		after = after.Without(name)
	}
	for _, w := range e.writes {
		if w.keepsTTL {
			old, _ := before.Get(w.ttlOf)
			w.key.TTL = old.TTL
		}
		after = after.WithWritten(w.key)
	}
	result := e.result
	result.Keys = after
	return result
}

// size estimates the bytes that the effect keeps alive.
func (e *effect) size() int {
	const overhead = 128 // for a struct, its headers and its slot
	size := overhead*(2+len(e.deleted)+len(e.result.Written)) + len(e.result.Reply)
	for _, w := range e.writes {
		size += w.key.Size()
	}
	for _, message := range e.result.Published {
		size += overhead + len(message.Channel) + len(message.Text)
	}
	return size
}
