package classlog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/keyspace/redisconn"
)

const (
	keyPrefix = "locklab:class:"
	field     = "event"
	// With many connections, a roomful of votes shares a few of Redis's syncs to disk.
	connections = 256
	patience    = 5 * time.Second
)

var create = redis.NewScript(`
if redis.call('EXISTS', KEYS[1]) == 1 then return 0 end
for i = 2, #ARGV do redis.call('XADD', KEYS[1], '*', ARGV[1], ARGV[i]) end
return 1`)

// streamStore has a Redis Stream for each class.
type streamStore struct {
	redis   *redis.Client
	watcher *watcher
}

// InRedis returns a store that any number of servers can share.
func InRedis(address string) (Store, error) {
	client, err := redisconn.NewClient(address, connections, patience)
	if err != nil {
		return nil, err
	}
	return streamStore{client, newWatcher(client)}, nil
}

func (s streamStore) failure(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	key := "class.error.redis-lost"
	if redis.IsOOMError(err) {
		key = "class.error.redis-full"
	} else if _, answered := errors.AsType[redis.Error](err); answered {
		key = "class.error.redis-refused"
	}
	return unavailable(key, fmt.Errorf("at %s: %w", s.redis.Options().Addr, err))
}

func (s streamStore) Create(ctx context.Context, code string, records ...[]byte) error {
	args := []any{field}
	for _, record := range records {
		args = append(args, record)
	}
	created, err := create.Run(ctx, s.redis, []string{keyPrefix + code}, args...).Bool()
	if err == nil && !created {
		return ErrExists
	}
	return s.failure(err)
}

func (s streamStore) Append(ctx context.Context, code string, data []byte) error {
	err := s.redis.XAdd(ctx, &redis.XAddArgs{Stream: keyPrefix + code, NoMkStream: true, Values: []string{field, string(data)}}).Err()
	if errors.Is(err, redis.Nil) {
		return ErrNoLog
	}
	return s.failure(err)
}

func (s streamStore) Read(ctx context.Context, code, after string) ([]Record, error) {
	return s.records(s.redis.XRange(ctx, keyPrefix+code, cmp.Or(after, "-"), "+"), after)
}

func (s streamStore) ReadPage(ctx context.Context, code, after string) ([]Record, error) {
	records, err := s.records(s.redis.XRangeN(ctx, keyPrefix+code, cmp.Or(after, "-"), "+", 1+PageRecords), after)
	return records[:min(len(records), PageRecords)], err
}

// records takes a range that starts with the record at a position, whose absence shows a deletion.
func (s streamStore) records(reply *redis.XMessageSliceCmd, after string) ([]Record, error) {
	messages, err := reply.Result()
	if err != nil {
		return nil, s.failure(err)
	}
	if len(messages) == 0 || after != "" && messages[0].ID != after {
		return nil, ErrNoLog
	}
	var records []Record
	for _, message := range messages {
		if data, _ := message.Values[field].(string); message.ID != after {
			records = append(records, Record{message.ID, []byte(data)})
		}
	}
	return records, nil
}

func (s streamStore) Codes(ctx context.Context) (codes []string, err error) {
	keys := s.redis.ScanType(ctx, 0, keyPrefix+"*", 1000, "stream").Iterator()
	for keys.Next(ctx) {
		codes = append(codes, strings.TrimPrefix(keys.Val(), keyPrefix))
	}
	slices.Sort(codes)
	return slices.Compact(codes), s.failure(keys.Err()) // SCAN may give a key twice
}

func (s streamStore) Wait(ctx context.Context, code, after string) {
	s.watcher.wait(ctx, keyPrefix+code, after)
}

func (s streamStore) Delete(ctx context.Context, code string) error {
	deleted, err := s.redis.Del(ctx, keyPrefix+code).Result()
	if err != nil {
		return s.failure(err)
	}
	if deleted == 0 {
		return ErrNoLog
	}
	s.wipe(ctx)
	return nil
}

// Check appends to a log that never exists, since a Redis that is full or
// read-only still answers PING.
func (s streamStore) Check(ctx context.Context) error {
	if err := s.Append(ctx, "", nil); !errors.Is(err, ErrNoLog) {
		return err
	}
	return nil
}

func (s streamStore) Close() error {
	s.watcher.close()
	return s.redis.Close()
}
