package process

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/lock/stages"
)

// Subscriber is a connection for messages. It belongs to its service, so one thread may
// open it and another listen. go-redis's own PubSub cannot be stepped: it has no hooks.
type Subscriber struct {
	p      *instance
	node   string
	number int
}

// NewSubscriber opens a connection to a node, and sends nothing.
func (r Runtime) NewSubscriber(node string) *Subscriber {
	// The lowest free number, so that a loop which opens and closes one comes back to the same state.
	// One that was closed in this step is not free, as the simulator has yet to see it go.
	number := 1
	inUse := func(c *coroutine) bool { return c.Subscriber == number }
	for slices.Contains(r.p.subscribers, number) || slices.Contains(r.p.justClosed, number) || slices.ContainsFunc(r.p.threads, inUse) {
		number++
	}
	r.p.subscribers = append(r.p.subscribers, number)
	return &Subscriber{r.p, node, number}
}

// Number returns what the snapshot calls the connection, or 0 once it is closed.
func (s *Subscriber) Number() int { return s.number }

type subscriberKey struct{}

// Carry returns a context whose commands go on this connection, and not on their thread's.
// A WATCH needs that, since it guards only the transactions of its own connection.
func (s *Subscriber) Carry(ctx context.Context) context.Context {
	return context.WithValue(ctx, subscriberKey{}, s.number)
}

func subscriberIn(ctx context.Context) int {
	number, _ := ctx.Value(subscriberKey{}).(int)
	return number
}

// Send sends SUBSCRIBE or UNSUBSCRIBE, and waits for Redis to confirm it.
func (s *Subscriber) Send(ctx context.Context, command ...string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	reply, err := s.p.send(Thread{Node: s.node, Command: command, Subscriber: s.number})
	if refusal, refused := strings.CutPrefix(reply, "-"); refused {
		return errors.New(strings.TrimSpace(refusal))
	}
	return err
}

// Receive waits for a message. It reports false if the timeout, unless that is 0, came
// first, or if another thread closed the connection.
func (s *Subscriber) Receive(timeout time.Duration) (channel, text string, ok bool) {
	if s.number == 0 {
		return "", "", false
	}
	answer := s.p.ask(Thread{Wants: Message, Awaits: OnMessage, Node: s.node, Subscriber: s.number, Delay: deadline(timeout)})
	return answer.Channel, answer.Reply, !answer.TimedOut && s.number != 0
}

// Close drops the connection, and with it the subscriptions. A thread that is in Receive gets a way on.
func (s *Subscriber) Close() {
	s.p.subscribers = slices.DeleteFunc(s.p.subscribers, func(number int) bool { return number == s.number })
	for _, c := range s.p.threads {
		if c.Wants == Message && c.Subscriber == s.number && c != s.p.current {
			c.Ways = 1
		}
	}
	s.p.justClosed, s.number = append(s.p.justClosed, s.number), 0
}

// subscription is a stages.Subscription.
type subscription struct{ *Subscriber }

func (r Runtime) subscribe(ctx context.Context, channel string) (stages.Subscription, error) {
	s := r.NewSubscriber(r.p.config.LockNodes[0])
	if err := s.Send(ctx, "SUBSCRIBE", channel); err != nil {
		s.Close()
		return nil, err
	}
	return subscription{s}, nil
}

func (s subscription) Receive(timeout time.Duration) (string, bool) {
	_, text, ok := s.Subscriber.Receive(timeout)
	return text, ok
}
