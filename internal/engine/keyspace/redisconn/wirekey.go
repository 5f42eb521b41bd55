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

// wireKey is one key's trip to Redis and back, inside a transaction.
type wireKey struct {
	name       string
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
	w.sentMillis = millis
}

// read asks for every type, since a transaction cannot branch on TYPE.
func (w *wireKey) read(ctx context.Context, pipe redis.Pipeliner) {
	w.value = pipe.Get(ctx, prefix+w.name)
	w.fields = pipe.HGetAll(ctx, prefix+w.name)
	w.items = pipe.LRange(ctx, prefix+w.name, 0, -1)
	w.members = pipe.ZRangeWithScores(ctx, prefix+w.name, 0, -1)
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
	case w.value.Err() == nil:
		key.Value = w.value.Val()
	case w.fields.Err() == nil:
		key.Fields = sortedFields(w.fields.Val())
	case w.items.Err() == nil:
		key.Items = w.items.Val()
	case w.members.Err() == nil:
		for _, z := range w.members.Val() {
			key.Members = append(key.Members, keyspace.Member{Name: fmt.Sprint(z.Member), Score: z.Score})
		}
	default:
		return nil, fmt.Errorf("%w: it left %s neither a string, a hash, a list nor a sorted set", keyspace.ErrUnsupported, keyspace.Quote(w.name))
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
