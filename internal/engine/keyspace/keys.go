package keyspace

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// MaxTTLMillis is the longest TTL that a Key can have. Redis accepts longer ones
// than a time.Duration can hold. 200 years leaves room to add a run's time.
const MaxTTLMillis = int64(200 * 365 * 24 * time.Hour / time.Millisecond)

// Field is one entry of a hash.
type Field struct {
	Name, Value string
	Owner       string // as for a Key
}

// Member is one entry of a sorted set.
type Member struct {
	Name  string
	Score float64
}

// ScoreText writes the score as short as it can be read back, and a time in full.
func (m Member) ScoreText() string {
	switch size := math.Abs(m.Score); {
	case math.IsInf(m.Score, 1):
		return "inf"
	case math.IsInf(m.Score, -1):
		return "-inf"
	case size >= 1e17 || size < 1e-4:
		return strconv.FormatFloat(m.Score, 'g', -1, 64)
	}
	return strconv.FormatFloat(m.Score, 'f', -1, 64)
}

// Key is a Redis string, hash, list or sorted set. Redis keeps no empty collection, so
// a key with no fields, items or members is a string.
type Key struct {
	Name    string
	Value   string        // a string's value
	Fields  []Field       // a hash's, sorted by name
	Items   []string      // a list's, from its head
	Members []Member      // a sorted set's, by score and then by name
	TTL     time.Duration // 0 means no expiry; Redis sees it rounded up to a millisecond
	Owner   string        // who set it; the caller's note, never sent to Redis
}

// Type is what Redis's TYPE command would say: "string", "hash", "list" or "zset".
func (k Key) Type() string {
	switch {
	case len(k.Fields) > 0:
		return "hash"
	case len(k.Items) > 0:
		return "list"
	case len(k.Members) > 0:
		return "zset"
	}
	return "string"
}

// Len counts a key's fields, items or members. It is 0 for a string.
func (k Key) Len() int { return len(k.Fields) + len(k.Items) + len(k.Members) }

// Field finds a hash's field by name.
func (k Key) Field(name string) (Field, bool) {
	if i := slices.IndexFunc(k.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return k.Fields[i], true
	}
	return Field{}, false
}

// SameValue compares contents only, not names, TTLs or owners.
func (k Key) SameValue(o Key) bool {
	return k.Value == o.Value && slices.Equal(k.Items, o.Items) && slices.Equal(k.Members, o.Members) &&
		slices.EqualFunc(k.Fields, o.Fields, func(a, b Field) bool { return a.Name == b.Name && a.Value == b.Value })
}

// Size estimates the bytes that a key keeps alive.
func (k Key) Size() int {
	const perKey, perEntry = 128, 64 // for the structs, so that many empty ones count too
	size := perKey + len(k.Name) + len(k.Value) + perEntry*k.Len()
	for _, field := range k.Fields {
		size += len(field.Name) + len(field.Value)
	}
	for _, item := range k.Items {
		size += len(item)
	}
	for _, member := range k.Members {
		size += len(member.Name)
	}
	return size
}

func (k Key) expires() bool { return k.TTL > 0 }

func (k Key) equal(o Key) bool {
	return k.Name == o.Name && k.TTL == o.TTL && k.Owner == o.Owner && k.Value == o.Value &&
		slices.Equal(k.Fields, o.Fields) && slices.Equal(k.Items, o.Items) && slices.Equal(k.Members, o.Members)
}

// withOwnersOf gives a key, and each of its fields, the owner that it has in old.
func (k Key) withOwnersOf(old Key) Key {
	k.Owner = old.Owner
	shared := true
	for i, field := range k.Fields {
		if was, _ := old.Field(field.Name); was.Owner != field.Owner {
			if shared {
				k.Fields, shared = slices.Clone(k.Fields), false
			}
			k.Fields[i].Owner = was.Owner
		}
	}
	return k
}

// Keys is one node's keys, sorted by name. It is never changed in place, so
// any number of frames can share one.
type Keys []Key

// Get finds a key by name.
func (ks Keys) Get(name string) (Key, bool) {
	if i, found := ks.search(name); found {
		return ks[i], true
	}
	return Key{}, false
}

// With returns a copy with k added or replaced.
func (ks Keys) With(k Key) Keys {
	i, found := ks.search(k.Name)
	if found {
		return slices.Concat(ks[:i], Keys{k}, ks[i+1:])
	}
	return slices.Concat(ks[:i], Keys{k}, ks[i:])
}

// Equal compares names, values, TTLs and owners.
func (ks Keys) Equal(o Keys) bool {
	return slices.EqualFunc(ks, o, Key.equal)
}

// After lets d pass. A key is gone exactly at its deadline. Expired keys are
// returned as they last were, so the caller can tell whose they were.
func (ks Keys) After(d time.Duration) (left, expired Keys) {
	if d <= 0 || !slices.ContainsFunc(ks, Key.expires) {
		return ks, nil
	}
	left = make(Keys, 0, len(ks))
	for _, k := range ks {
		switch {
		case !k.expires():
			left = append(left, k)
		case k.TTL <= d:
			expired = append(expired, k)
		default:
			k.TTL -= d
			left = append(left, k)
		}
	}
	return left, expired
}

// WithWritten is With for a key that came back from Redis. Redis knows no owners,
// so the key and its fields keep theirs. If nothing changed, ks is not copied.
func (ks Keys) WithWritten(k Key) Keys {
	old, found := ks.Get(k.Name)
	k = k.withOwnersOf(old)
	if found && old.equal(k) {
		return ks
	}
	return ks.With(k)
}

// WithOwnersOf gives back its owner to whatever was deleted and written again. It
// returns before itself if nothing changed.
func (ks Keys) WithOwnersOf(before Keys) Keys {
	if len(ks) > 0 && len(ks) == len(before) && &ks[0] == &before[0] {
		return before
	}
	for _, key := range ks {
		old, _ := before.Get(key.Name)
		if owned := key.withOwnersOf(old); !owned.equal(key) {
			ks = ks.With(owned)
		}
	}
	if ks.Equal(before) {
		return before
	}
	return ks
}

// Digest returns the fingerprint of sum followed by the keys, with their TTLs and owners.
func (ks Keys) Digest(sum digest.Sum) digest.Sum {
	sum = sum.Int(int64(len(ks)))
	for i := range ks {
		k := &ks[i]
		sum = sum.Text(k.Name).Text(k.Value).Text(k.Owner).Int(int64(k.TTL))
		for _, field := range k.Fields {
			sum = sum.Text(field.Name).Text(field.Value).Text(field.Owner)
		}
		if len(k.Items) > 0 {
			sum = digestTexts(sum, k.Items)
		}
		for _, member := range k.Members {
			sum = sum.Text(member.Name).Int(int64(math.Float64bits(member.Score)))
		}
	}
	return sum
}

// Without returns the keys with the named one left out.
func (ks Keys) Without(name string) Keys {
	i, found := ks.search(name)
	if !found {
		return ks
	}
	return slices.Concat(ks[:i], ks[i+1:])
}

// search is linear because a node has a handful of keys.
func (ks Keys) search(name string) (index int, found bool) {
	for i := range ks {
		if ks[i].Name >= name {
			return i, ks[i].Name == name
		}
	}
	return len(ks), false
}
