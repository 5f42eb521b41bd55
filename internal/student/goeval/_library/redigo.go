// Package redis is redigo, as far as Do goes. A connection is that of the thread which uses it, and nothing is dialled.
package redis

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	v9 "github.com/redis/go-redis/v9"
)

var ErrNil = errors.New("redigo: nil returned")

type Error string

func (err Error) Error() string { return string(err) }

type Conn interface {
	Close() error
	Err() error
	Do(commandName string, args ...any) (reply any, err error)
}

type conn struct{}

func (conn) Close() error { return nil }
func (conn) Err() error   { return nil }

func (conn) Do(name string, args ...any) (any, error) {
	if strings.EqualFold(name, "PING") {
		return "PONG", nil
	}
	words := []any{name}
	for _, arg := range args {
		switch arg.(type) {
		case nil, string, []byte, int, int64, float64, bool:
		default:
			arg = fmt.Sprint(arg)
		}
		words = append(words, arg)
	}
	raw, err := v9.NewClient(nil).DoRaw(context.Background(), words...).Result()
	if err != nil {
		return nil, err
	}
	reply, _ := parse(string(raw))
	if refusal, refused := reply.(Error); refused {
		return reply, refusal
	}
	return reply, nil
}

// parse reads one reply. Unlike go-redis, redigo tells a status from a bulk string.
func parse(raw string) (reply any, rest string) {
	line, rest, _ := strings.Cut(raw[1:], "\r\n")
	number, _ := strconv.ParseInt(line, 10, 64)
	switch {
	case raw[0] == '+':
		return line, rest
	case raw[0] == '-':
		return Error(line), rest
	case raw[0] == ':':
		return number, rest
	case number < 0:
		return nil, rest
	case raw[0] == '$':
		return []byte(rest[:number]), rest[number+2:]
	}
	items := make([]any, number)
	for i := range items {
		items[i], rest = parse(rest)
	}
	return items, rest
}

type DialOption struct{}

func Dial(network, address string, options ...DialOption) (Conn, error) { return conn{}, nil }
func DialURL(rawurl string, options ...DialOption) (Conn, error)        { return conn{}, nil }

func DialPassword(string) DialOption              { return DialOption{} }
func DialDatabase(int) DialOption                 { return DialOption{} }
func DialConnectTimeout(time.Duration) DialOption { return DialOption{} }
func DialReadTimeout(time.Duration) DialOption    { return DialOption{} }
func DialWriteTimeout(time.Duration) DialOption   { return DialOption{} }

type Pool struct {
	Dial                         func() (Conn, error)
	TestOnBorrow                 func(c Conn, lastUsed time.Time) error
	MaxIdle, MaxActive           int
	IdleTimeout, MaxConnLifetime time.Duration
	Wait                         bool
}

func (p *Pool) Get() Conn                                    { return conn{} }
func (p *Pool) GetContext(ctx context.Context) (Conn, error) { return conn{}, nil }
func (p *Pool) Close() error                                 { return nil }

type Script struct {
	keyCount int
	source   string
}

func NewScript(keyCount int, src string) *Script { return &Script{keyCount, src} }

func (s *Script) Do(c Conn, keysAndArgs ...any) (any, error) {
	words := []any{s.source}
	if s.keyCount >= 0 {
		words = append(words, s.keyCount)
	}
	return c.Do("EVAL", append(words, keysAndArgs...)...)
}

func unusable(reply any, wanted string) error {
	switch reply := reply.(type) {
	case nil:
		return ErrNil
	case Error:
		return reply
	}
	return fmt.Errorf("redigo: unexpected type for %s, got type %T", wanted, reply)
}

func String(reply any, err error) (string, error) {
	if err != nil {
		return "", err
	}
	switch reply := reply.(type) {
	case string:
		return reply, nil
	case []byte:
		return string(reply), nil
	}
	return "", unusable(reply, "String")
}

func Bytes(reply any, err error) ([]byte, error) {
	text, err := String(reply, err)
	if err != nil {
		return nil, err
	}
	return []byte(text), nil
}

func Int64(reply any, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	switch reply := reply.(type) {
	case int64:
		return reply, nil
	case []byte:
		return strconv.ParseInt(string(reply), 10, 64)
	}
	return 0, unusable(reply, "Int64")
}

func Int(reply any, err error) (int, error) {
	n, err := Int64(reply, err)
	return int(n), err
}

func Bool(reply any, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	switch reply := reply.(type) {
	case int64:
		return reply != 0, nil
	case []byte:
		return strconv.ParseBool(string(reply))
	}
	return false, unusable(reply, "Bool")
}
