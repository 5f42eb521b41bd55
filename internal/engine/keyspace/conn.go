package keyspace

import (
	"context"
	"slices"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/digest"
)

// Conn is what Redis remembers of one connection: the keys that it watches, its open
// transaction and its subscriptions. It is never changed in place. Nil is a fresh
// connection, and one that holds nothing goes back to nil.
type Conn struct {
	watched []string // sorted; dropped once touched, since they then make no difference
	touched bool     // a watched key was written, so EXEC will run nothing

	inMulti bool
	queued  [][]string
	refused bool // a command could not be queued, so EXEC will fail

	channels []string // sorted
}

const (
	replyOK      Reply = "+OK" + crlf
	replyQueued  Reply = "+QUEUED" + crlf
	replyNoArray Reply = "*-1" + crlf
)

// Send runs one command on the connection, and returns the connection as it then is.
// listeners counts a channel's subscribers, and nil means that there are none. A PUBLISH
// inside a script always counts 0.
//
// The connection's own writes touch it. The caller passes Result.Written to the others' Touch.
func (c *Conn) Send(ctx context.Context, redis Redis, keys Keys, command []string, listeners func(channel string) int) (*Conn, Result, error) {
	row, err := Lookup(command)
	if err != nil || c == nil && row.Runs == OnServer {
		result, err := redis.Apply(ctx, keys, command) // which refuses an unknown command in its own words
		return c, result, err
	}
	if _, err := KeyNames(command); err != nil {
		return c, Result{}, err
	}
	s := sending{redis: redis, listeners: listeners}
	if c != nil {
		s.Conn = *c
	}
	result, err := s.receive(ctx, keys, row, command)
	if err != nil {
		return c, Result{}, err
	}
	return s.orNil().Touch(result.Written), result, nil
}

// Touch says that somebody wrote the named keys, or that they expired.
func (c *Conn) Touch(names []string) *Conn {
	if c == nil || !slices.ContainsFunc(names, func(name string) bool { return slices.Contains(c.watched, name) }) {
		return c
	}
	next := *c
	next.watched, next.touched = nil, true
	return &next
}

// Listens reports whether the connection is subscribed to a channel.
func (c *Conn) Listens(channel string) bool { return slices.Contains(c.Channels(), channel) }

// Channels lists the subscriptions, sorted.
func (c *Conn) Channels() []string {
	if c == nil {
		return nil
	}
	return c.channels
}

// InMulti reports whether a transaction is open, so that commands are queued and not run.
func (c *Conn) InMulti() bool { return c != nil && c.inMulti }

// Queued lists the commands that wait for EXEC.
func (c *Conn) Queued() [][]string {
	if c == nil {
		return nil
	}
	return c.queued
}

// Digest returns the fingerprint of sum followed by the connection.
func (c *Conn) Digest(sum digest.Sum) digest.Sum {
	if c == nil {
		return sum.Bool(false)
	}
	sum = sum.Bool(true).Bool(c.touched).Bool(c.inMulti).Bool(c.refused).Int(int64(len(c.queued)))
	for _, command := range c.queued {
		sum = digestTexts(sum, command)
	}
	return digestTexts(digestTexts(sum, c.watched), c.channels)
}

func digestTexts(sum digest.Sum, texts []string) digest.Sum {
	sum = sum.Int(int64(len(texts)))
	for _, text := range texts {
		sum = sum.Text(text)
	}
	return sum
}

// sending is a private copy of a connection, which one command changes.
type sending struct {
	Conn
	redis     Redis
	listeners func(channel string) int
}

func (s *sending) orNil() *Conn {
	if len(s.watched) == 0 && !s.touched && !s.inMulti && len(s.channels) == 0 {
		return nil
	}
	return new(s.Conn)
}

// receive refuses a command, queues it or runs it, checking in the order that Redis does.
func (s *sending) receive(ctx context.Context, keys Keys, row *Command, command []string) (Result, error) {
	var refusal Reply
	switch {
	case !row.Fits(command):
		refusal = row.Misfit()
	case len(s.channels) > 0 && row.Name != "SUBSCRIBE" && row.Name != "UNSUBSCRIBE":
		refusal = ErrorReply("ERR Can't execute '" + strings.ToLower(row.Name) +
			"': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context")
	case s.inMulti && !slices.Contains([]string{"EXEC", "DISCARD", "MULTI", "WATCH"}, row.Name):
		s.queued = append(slices.Clip(s.queued), command)
		return Result{Reply: replyQueued, Keys: keys}, nil
	default:
		return s.run(ctx, keys, row, command)
	}
	s.refused = s.inMulti
	if row.Name == "EXEC" {
		s.endTransaction()
		refusal = "-EXECABORT Transaction discarded because of: " + refusal[len("-ERR "):]
	}
	return Result{Reply: refusal, Keys: keys}, nil
}

func (s *sending) run(ctx context.Context, keys Keys, row *Command, command []string) (Result, error) {
	switch {
	case row.Name == "EXEC":
		return s.exec(ctx, keys)
	case row.Runs == OnConn:
		return Result{Reply: s.change(row.Name, command[1:]), Keys: keys}, nil
	}
	result, err := s.redis.Apply(ctx, keys, command)
	if row.Runs == InProcess && s.listeners != nil {
		result.Reply = IntegerReply(s.listeners(command[1]))
	}
	return result, err
}

func (s *sending) exec(ctx context.Context, before Keys) (Result, error) {
	was := s.Conn
	if !was.inMulti {
		return Result{Reply: ErrorReply("ERR EXEC without MULTI"), Keys: before}, nil
	}
	s.endTransaction()
	switch {
	case was.refused:
		return Result{Reply: ErrorReply("EXECABORT Transaction discarded because of previous errors."), Keys: before}, nil
	case was.touched:
		return Result{Reply: replyNoArray, Keys: before}, nil
	}
	keys := before
	parts, replies := make([]Result, len(was.queued)), make([]Reply, len(was.queued))
	for i, command := range was.queued {
		row, err := Lookup(command)
		if err == nil {
			parts[i], err = s.run(ctx, keys, row, command)
		}
		if err != nil {
			return Result{}, err
		}
		keys, replies[i] = parts[i].Keys, parts[i].Reply
	}
	return Together(before, parts, ArrayReply(replies...)), nil
}

func (s *sending) endTransaction() { s.Conn = Conn{channels: s.channels} }

// change answers a command that changes only the connection.
func (s *sending) change(name string, args []string) Reply {
	switch name {
	case "WATCH":
		return s.watch(args)
	case "UNWATCH":
		s.watched, s.touched = nil, false
	case "MULTI":
		if s.inMulti {
			return ErrorReply("ERR MULTI calls can not be nested")
		}
		s.inMulti = true
	case "DISCARD":
		if !s.inMulti {
			return ErrorReply("ERR DISCARD without MULTI")
		}
		s.endTransaction()
	case "SUBSCRIBE":
		return s.confirmEach("subscribe", args, withName)
	case "UNSUBSCRIBE":
		if len(args) == 0 {
			args = s.channels
		}
		return s.confirmEach("unsubscribe", args, withoutName)
	}
	return replyOK
}

func (s *sending) watch(names []string) Reply {
	if s.inMulti {
		return ErrorReply("ERR WATCH inside MULTI is not allowed")
	}
	if !s.touched {
		for _, name := range names {
			s.watched = withName(s.watched, name)
		}
	}
	return replyOK
}

// confirmEach joins or leaves channels. Redis sends a reply for each, one after another.
func (s *sending) confirmEach(verb string, channels []string, change func([]string, string) []string) (replies Reply) {
	if len(channels) == 0 {
		return ArrayReply(BulkReply(verb), NilReply, IntegerReply(0))
	}
	for _, channel := range channels {
		s.channels = change(s.channels, channel)
		replies += ArrayReply(BulkReply(verb), BulkReply(channel), IntegerReply(len(s.channels)))
	}
	return replies
}
