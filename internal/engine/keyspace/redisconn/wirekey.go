package redisconn

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

const (
	pttlNoKey    = -2
	pttlNoExpiry = -1
)

var errOtherType = fmt.Errorf("%w: it left a key that is not a string, a hash, a list or a sorted set", keyspace.ErrUnsupported)

// wireKey is one key's trip to Redis and back, inside a transaction.
type wireKey struct {
	name       string
	sentType   string // empty if it did not exist
	sentMillis int64
	value      *redis.StringCmd
	fields     *redis.MapStringStringCmd
	items      *redis.StringSliceCmd
	members    *redis.ZSliceCmd
	pttl       *redis.IntCmd
}

func (w *wireKey) write(ctx context.Context, pipe redis.Pipeliner, key keyspace.Key, millis int64) {
	switch key.Type() {
	case "hash":
		pairs := make([]string, 0, 2*len(key.Fields))
		for _, field := range key.Fields {
			pairs = append(pairs, field.Name, field.Value)
		}
		pipe.HSet(ctx, prefix+w.name, pairs)
	case "list":
		pipe.RPush(ctx, prefix+w.name, key.Items)
	case "zset":
		args := []any{"zadd", prefix + w.name}
		for _, member := range key.Members {
			args = append(args, member.ScoreText(), member.Name)
		}
		pipe.Do(ctx, args...)
	default:
		pipe.Set(ctx, prefix+w.name, key.Value, 0)
	}
	if millis > 0 {
		pipe.Do(ctx, "pexpire", prefix+w.name, millis)
	}
	w.sentType, w.sentMillis = key.Type(), millis
}

// read asks for the key as the type that it was sent as. A transaction cannot branch on
// TYPE, so one that was not sent, or may have changed its type, is asked for as each.
func (w *wireKey) read(ctx context.Context, pipe redis.Pipeliner, anyType bool) {
	mayBe := func(kind string) bool { return anyType || w.sentType == "" || w.sentType == kind }
	if mayBe("string") {
		w.value = pipe.Get(ctx, prefix+w.name)
	}
	if mayBe("hash") {
		w.fields = pipe.HGetAll(ctx, prefix+w.name)
	}
	if mayBe("list") {
		w.items = pipe.LRange(ctx, prefix+w.name, 0, -1)
	}
	if mayBe("zset") {
		w.members = pipe.ZRangeWithScores(ctx, prefix+w.name, 0, -1)
	}
	w.pttl = queuePTTL(ctx, pipe, prefix+w.name)
}

// queuePTTL keeps the reply as a number, which go-redis's PTTL would overflow.
func queuePTTL(ctx context.Context, pipe redis.Pipeliner, name string) *redis.IntCmd {
	cmd := redis.NewIntCmd(ctx, "pttl", name)
	_ = pipe.Process(ctx, cmd) // only queues
	return cmd
}

// merge puts what was read back into keys.
func (w *wireKey) merge(keys keyspace.Keys) (keyspace.Keys, error) {
	key := keyspace.Key{Name: w.name}
	switch millis := w.pttl.Val(); millis {
	case pttlNoKey, 0:
		return keys.Without(w.name), nil
	case pttlNoExpiry:
	case w.sentMillis:
		old, _ := keys.Get(w.name)
		key.TTL = old.TTL // undoes the rounding on the way out
	default:
		key.TTL = time.Duration(min(millis, keyspace.MaxTTLMillis)) * time.Millisecond
	}
	switch {
	case w.value != nil && w.value.Err() == nil:
		key.Value = w.value.Val()
	case w.fields != nil && w.fields.Err() == nil:
		key.Fields = sortedFields(w.fields.Val())
	case w.items != nil && w.items.Err() == nil:
		key.Items = w.items.Val()
	case w.members != nil && w.members.Err() == nil:
		for _, z := range w.members.Val() {
			key.Members = append(key.Members, keyspace.Member{Name: fmt.Sprint(z.Member), Score: z.Score})
		}
	default:
		return nil, errOtherType
	}
	return keys.WithWritten(key), nil
}

func sortedFields(hash map[string]string) []keyspace.Field {
	fields := make([]keyspace.Field, 0, len(hash))
	for _, name := range slices.Sorted(maps.Keys(hash)) {
		fields = append(fields, keyspace.Field{Name: name, Value: hash[name]})
	}
	return fields
}
