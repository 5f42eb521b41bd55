package loadlab

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

// listener gives a shop's waiters their subscriptions. They share one connection for each
// channel, since a new one for each request would measure mostly the cost of dialling.
type listener struct {
	redis *redis.Client

	mu       sync.Mutex
	channels map[string]map[*subscription]bool
}

func (l *listener) subscribe(ctx context.Context, channel string) (stages.Subscription, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.channels[channel] == nil {
		connection := l.redis.Subscribe(ctx, channel)
		if _, err := connection.Receive(ctx); err != nil { // the confirmation
			_ = connection.Close() // err says what went wrong
			return nil, err
		}
		if l.channels == nil {
			l.channels = map[string]map[*subscription]bool{}
		}
		l.channels[channel] = map[*subscription]bool{}
		go l.relay(connection)
	}
	s := &subscription{l, channel, make(chan string, 1)}
	l.channels[channel][s] = true
	return s, nil
}

// relay runs for as long as the process does.
func (l *listener) relay(connection *redis.PubSub) {
	for message := range connection.Channel() {
		l.mu.Lock()
		for s := range l.channels[message.Channel] {
			select {
			case s.inbox <- message.Payload:
			default: // it has one to wake it already
			}
		}
		l.mu.Unlock()
	}
}

type subscription struct {
	listener *listener
	channel  string
	inbox    chan string
}

func (s *subscription) Receive(timeout time.Duration) (string, bool) {
	var late <-chan time.Time
	if timeout > 0 {
		late = time.After(timeout)
	}
	select {
	case message := <-s.inbox:
		return message, true
	case <-late:
		return "", false
	}
}

func (s *subscription) Close() {
	s.listener.mu.Lock()
	defer s.listener.mu.Unlock()
	delete(s.listener.channels[s.channel], s)
}
