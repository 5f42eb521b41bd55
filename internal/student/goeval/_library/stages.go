package stages

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"locklab/host"
)

var ErrNotHeld = errNotHeld()

type Lock interface {
	Lock(ctx context.Context) (context.Context, error)
	Unlock(ctx context.Context) error
}

type ReadWriteLock interface {
	Lock
	ReadLock() Lock
}

type Constructor func(ctx context.Context, env Env) Lock

type Env struct {
	Clock
	Redis                  *redis.Client
	Nodes                  []*redis.Client
	Key                    string
	TTL, Retry, RenewEvery time.Duration
	Mutex                  sync.Locker
	NewQueue               func() Queue
	Subscribe              func(ctx context.Context, channel string) (Subscription, error)
}

type Queue interface {
	Send(item string)
	Receive(timeout time.Duration) (item string, ok bool)
}

type Subscription interface {
	Receive(timeout time.Duration) (message string, ok bool)
	Close()
}

type Clock interface {
	Now() time.Time
	Sleep(d time.Duration)
	AfterFunc(d time.Duration, f func(ctx context.Context)) (stop func() bool)
	Jitter(limit time.Duration) time.Duration
}

type (
	threadKey struct{}
	tokenKey  struct{}
)

func WithThread(ctx context.Context, serviceUUID string, thread int) context.Context {
	return context.WithValue(ctx, threadKey{}, serviceUUID+":"+strconv.Itoa(thread))
}

func ThreadID(ctx context.Context) string {
	id, _ := ctx.Value(threadKey{}).(string)
	return id
}

func WithToken(ctx context.Context, token int64) context.Context {
	return context.WithValue(ctx, tokenKey{}, token)
}

func Token(held context.Context) int64 {
	token, _ := held.Value(tokenKey{}).(int64)
	return token
}

// clock passes each call on to the host's.
type clock struct{}

func (clock) Now() time.Time                           { return now() }
func (clock) Sleep(d time.Duration)                    { sleep(d) }
func (clock) Jitter(limit time.Duration) time.Duration { return jitter(limit) }

func (clock) AfterFunc(d time.Duration, f func(context.Context)) func() bool {
	timer := host.StartTimer(int64(d), func() { f(threadContext(timerID())) })
	return func() bool { return host.StopTimer(timer) }
}

func now() time.Time
func sleep(d time.Duration)
func jitter(limit time.Duration) time.Duration

// timerID returns the ThreadID of the timer thread that is running.
func timerID() string

type queue struct {
	empty host.Gate
	items []string
}

func newQueue() Queue { return &queue{empty: host.Gate{Count: 1}} }

func (q *queue) Send(item string) { q.items, q.empty.Count = append(q.items, item), 0 }

func (q *queue) Receive(timeout time.Duration) (string, bool) {
	if !host.Await(&q.empty, host.OnChannel, int64(timeout)) {
		return "", false
	}
	item := q.items[0]
	if q.items = q.items[1:]; len(q.items) == 0 {
		q.items, q.empty.Count = nil, 1
	}
	return item, true
}

type subscription struct{ messages *redis.PubSub }

func subscribe(ctx context.Context, client *redis.Client, channel string) (Subscription, error) {
	messages := client.Subscribe(ctx, channel)
	if _, err := messages.Receive(ctx); err != nil {
		messages.Close()
		return nil, err
	}
	return subscription{messages}, nil
}

func (s subscription) Receive(timeout time.Duration) (string, bool) {
	received, _ := s.messages.ReceiveTimeout(context.Background(), timeout)
	if message, ok := received.(*redis.Message); ok {
		return message.Payload, true
	}
	return "", false
}

func (s subscription) Close() { s.messages.Close() }

// The evaluator calls the rest, to pass values between a sale and the lock.

func newEnv(nodes []*redis.Client, key string, ttl, retry, renewEvery time.Duration) Env {
	first := nodes[0]
	return Env{
		clock{}, first, nodes, key, ttl, retry, renewEvery, &sync.Mutex{}, newQueue,
		func(ctx context.Context, channel string) (Subscription, error) { return subscribe(ctx, first, channel) },
	}
}

func threadContext(id string) context.Context {
	return context.WithValue(context.Background(), threadKey{}, id)
}

func isNotHeld(err error) bool { return errors.Is(err, ErrNotHeld) }

func isReadWrite(l Lock) bool {
	_, is := l.(ReadWriteLock)
	return is
}
