package redis

import (
	"context"
	"time"
)

type Message struct {
	Channel, Pattern, Payload string
	PayloadSlice              []string
}

func (m *Message) String() string { return "Message<" + m.Channel + ": " + m.Payload + ">" }

type Subscription struct {
	Kind, Channel string
	Count         int
}

func (m *Subscription) String() string { return m.Kind + ": " + m.Channel }

// Pong is never received, but a type switch may name it.
type Pong struct{ Payload string }

// PubSub waits for Redis to confirm each SUBSCRIBE, and keeps that for the next Receive.
// After a failure it connects and subscribes again, as go-redis does.
type PubSub struct {
	client, conn *Client
	channels     []string
	confirmed    []*Subscription
	failure      error // of the first SUBSCRIBE, which has no other way to be reported
	closed       bool
	messages     chan *Message
}

func subscribe(conn *Client, ctx context.Context, command string, channels []string) error
func receive(conn *Client, timeout time.Duration) (channel, text string, ok bool)

func (c *Client) Subscribe(ctx context.Context, channels ...string) *PubSub {
	p := &PubSub{client: c}
	if len(channels) > 0 {
		p.failure = p.Subscribe(ctx, channels...)
	}
	return p
}

func (p *PubSub) Subscribe(ctx context.Context, channels ...string) error {
	if p.conn == nil {
		channels = append(p.channels, channels...)
		p.channels = nil
	}
	var confirmed []*Subscription
	for _, name := range channels {
		p.channels = append(without(p.channels, name), name)
		confirmed = append(confirmed, &Subscription{"subscribe", name, len(p.channels)})
	}
	return p.send(ctx, "SUBSCRIBE", channels, confirmed)
}

func (p *PubSub) Unsubscribe(ctx context.Context, channels ...string) error {
	dropped := channels
	if len(channels) == 0 {
		dropped = p.channels
	}
	var confirmed []*Subscription
	for _, name := range dropped {
		p.channels = without(p.channels, name)
		confirmed = append(confirmed, &Subscription{"unsubscribe", name, len(p.channels)})
	}
	if p.conn == nil {
		return p.Subscribe(ctx)
	}
	return p.send(ctx, "UNSUBSCRIBE", channels, confirmed)
}

func without(names []string, dropped string) (rest []string) {
	for _, name := range names {
		if name != dropped {
			rest = append(rest, name)
		}
	}
	return rest
}

func (p *PubSub) send(ctx context.Context, command string, channels []string, confirmed []*Subscription) error {
	if p.closed {
		return ErrClosed
	}
	if p.conn == nil {
		p.conn = connect(p.client)
	}
	if confirmed == nil {
		return nil
	}
	err := subscribe(p.conn, ctx, command, channels)
	if err != nil {
		p.hangUp()
	} else if p.messages == nil {
		p.confirmed = append(p.confirmed, confirmed...)
	}
	return err
}

func (p *PubSub) hangUp() {
	if p.conn != nil {
		disconnect(p.conn)
	}
	p.conn, p.confirmed = nil, nil
}

func (p *PubSub) Close() error {
	if p.closed {
		return ErrClosed
	}
	p.closed = true
	p.hangUp()
	return nil
}

// ReceiveTimeout heeds a context's deadline, and, like go-redis, not its cancellation.
func (p *PubSub) ReceiveTimeout(ctx context.Context, timeout time.Duration) (any, error) {
	for {
		wait := max(timeout, 0)
		if deadline, ok := ctx.Deadline(); ok && len(p.confirmed) == 0 {
			left := until(deadline)
			if left <= 0 {
				return nil, errTimeout()
			}
			if wait == 0 || left < wait {
				wait = left
			}
		}
		switch conn, failure := p.conn, p.failure; {
		case failure != nil:
			p.failure = nil
			return nil, failure
		case conn == nil:
			if err := p.Subscribe(ctx); err != nil {
				return nil, err
			}
		case len(p.confirmed) > 0:
			first := p.confirmed[0]
			p.confirmed = append([]*Subscription(nil), p.confirmed[1:]...)
			return first, nil
		default:
			if channel, text, ok := receive(conn, wait); ok {
				return &Message{Channel: channel, Payload: text}, nil
			}
			if p.conn == conn {
				return nil, errTimeout()
			}
		}
	}
}

func (p *PubSub) Receive(ctx context.Context) (any, error) { return p.ReceiveTimeout(ctx, 0) }

func (p *PubSub) ReceiveMessage(ctx context.Context) (*Message, error) {
	for {
		received, err := p.Receive(ctx)
		if message, ok := received.(*Message); ok || err != nil {
			return message, err
		}
	}
}

type (
	channel       struct{ size int }
	ChannelOption func(c *channel)
)

func WithChannelSize(size int) ChannelOption { return func(c *channel) { c.size = size } }

func (p *PubSub) Channel(opts ...ChannelOption) <-chan *Message {
	if p.messages == nil {
		options := channel{size: 100}
		for _, apply := range opts {
			apply(&options)
		}
		p.messages, p.confirmed = make(chan *Message, options.size), nil
		go p.forward()
	}
	return p.messages
}

// forward drops a message that finds the channel full for a minute.
func (p *PubSub) forward() {
	for failing := false; !p.closed; {
		message, err := p.ReceiveMessage(context.Background())
		if err == nil {
			select {
			case p.messages <- message:
			case <-time.After(time.Minute):
			}
		} else if failing && !p.closed {
			time.Sleep(100 * time.Millisecond)
		}
		failing = err != nil
	}
	close(p.messages)
}
