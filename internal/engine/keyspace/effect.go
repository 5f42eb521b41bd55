package keyspace

import (
	"context"
	"math/rand/v2"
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
}

// observe runs the command on the named keys and notes what changed. Unless
// exactTTLs is set, each expiring key goes with the marker.
func (c *Cache) observe(ctx context.Context, keys Keys, row *Command, command []string, exactTTLs bool) (*effect, error) {
	var sent Keys
	for _, name := range row.keys(command).names(command) {
		if key, found := keys.Get(name); found {
			if key.expires() && !exactTTLs {
				key.TTL = markerTTL
			}
			sent = append(sent, key)
		}
	}
	apply := c.redis.Apply
	if row.Script {
		apply = c.applyScript
	}
	result, err := apply(ctx, sent, command)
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
		if old, found := sent.Get(key.Name); !found || !old.equal(key) {
			e.writes = append(e.writes, write{key, found && old.TTL == key.TTL})
		}
	}
	return e, nil
}

// applyScript also finds the writes that leave no mark on the keys, by going through
// the script's commands one at a time.
func (c *Cache) applyScript(ctx context.Context, before Keys, command []string) (Result, error) {
	result, sent, err := trace(ctx, c.redis, before, command)
	if err != nil {
		return Result{}, err
	}
	keys, parts := before, make([]Result, len(sent))
	for i, inner := range sent {
		if parts[i], err = c.Apply(ctx, keys, inner); err != nil {
			return Result{}, err
		}
		keys = parts[i].Keys
	}
	whole := Together(before, parts, result.Reply)
	result.Written, result.Replaced = whole.Written, whole.Replaced
	return result, nil
}

func (e *effect) applyTo(before Keys) Result {
	after := before
	for _, name := range e.deleted {
		after = after.Without(name)
	}
	for _, w := range e.writes {
		if w.keepsTTL {
			old, _ := before.Get(w.key.Name)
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
