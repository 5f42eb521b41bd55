package redisconn

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
)

const (
	prefix = keyspace.Prefix

	// The witness is a key with a known TTL. If that has changed by the end of
	// EXEC, the server's clock ticked meanwhile, as it can on Redis 7.0, and the
	// other keys' TTLs cannot be trusted.
	witness       = prefix + keyspace.ReservedKey
	witnessMillis = 60_000
	maxAttempts   = 50

	crlf = "\r\n"
)

var errClockTicks = errors.New("it is too slow to run a command within one millisecond")

// Apply implements keyspace.Redis. It publishes nothing on the server.
func (s *Server) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	row, err := keyspace.Lookup(command)
	switch {
	case err != nil:
		return keyspace.Result{}, err
	case row.Script && keyspace.MayPublish(command):
		return keyspace.Muted(ctx, verbatim{s}, keys, command)
	case row.Runs == keyspace.OnServer:
		return verbatim{s}.Apply(ctx, keys, command)
	case row.Runs != keyspace.InProcess:
		return keyspace.Result{}, fmt.Errorf("%w: %s is not sent to a server", keyspace.ErrUnsupported, row.Name)
	case !row.Fits(command):
		return keyspace.Result{Reply: row.Misfit(), Keys: keys}, nil
	}
	return keyspace.Outcome(keys, command, keyspace.IntegerReply(0), keys), nil
}

// verbatim sends each command as it is, but for the prefix on its keys.
type verbatim struct{ *Server }

// Apply runs the command in one MULTI/EXEC that writes the keys it names, runs
// it, reads them back and deletes them.
func (s verbatim) Apply(ctx context.Context, keys keyspace.Keys, command []string) (keyspace.Result, error) {
	names, err := keyspace.KeyNames(command)
	if err != nil {
		return keyspace.Result{}, err
	}
	anyType := false
	for range maxAttempts {
		tx := s.queue(ctx, keys, command, names, anyType)
		if err := tx.failure(tx.pipe.Exec(ctx)); err != nil {
			return keyspace.Result{}, s.unreachable(ctx, err)
		}
		if reply, refused := tx.refusal(); refused {
			return keyspace.Result{Reply: reply, Keys: keys}, nil
		}
		if tx.witnessTTL.Val() != witnessMillis {
			continue
		}
		result, err := tx.result(keys, command)
		if anyType || !errors.Is(err, errOtherType) {
			return result, err
		}
		anyType = true // the command changed a key's type, which is rare
	}
	return keyspace.Result{}, s.unreachable(ctx, errClockTicks)
}

// transaction is one attempt at a command, with the replies still to come.
type transaction struct {
	pipe       redis.Pipeliner
	command    *redis.RawCmd
	keys       []wireKey
	witnessTTL *redis.IntCmd
}

func (s *Server) queue(ctx context.Context, keys keyspace.Keys, command, names []string, anyType bool) *transaction {
	tx := &transaction{pipe: s.client.TxPipeline()}
	ours := []string{witness}
	for _, name := range names {
		tx.keys = append(tx.keys, wireKey{name: name})
		ours = append(ours, prefix+name)
	}

	tx.pipe.Del(ctx, ours...) // a key put there by hand must not show up in a run
	tx.pipe.Do(ctx, "set", witness, "", "px", witnessMillis)
	for i := range tx.keys {
		if key, found := keys.Get(tx.keys[i].name); found {
			tx.keys[i].write(ctx, tx.pipe, key, millisToSend(key.TTL))
		}
	}
	tx.command = redis.NewRawCmd(ctx, prefixed(command)...)
	_ = tx.pipe.Process(ctx, tx.command) // only queues
	for i := range tx.keys {
		tx.keys[i].read(ctx, tx.pipe, anyType)
	}
	tx.witnessTTL = queuePTTL(ctx, tx.pipe, witness)
	tx.pipe.Del(ctx, ours...)
	return tx
}

func millisToSend(ttl time.Duration) int64 {
	if ttl <= 0 {
		return 0
	}
	return int64((ttl-1)/time.Millisecond) + 1
}

func prefixed(command []string) []any {
	args := make([]any, len(command))
	for i, word := range command {
		args[i] = word
	}
	indexes, _ := keyspace.KeyIndexes(command) // Apply has checked the command
	for _, i := range indexes {
		args[i] = prefix + command[i]
	}
	return args
}

// refusal is the reply to a command that Redis would not even queue, say for
// its arity. Any code but ERR is about the server, as is an EXECABORT.
func (tx *transaction) refusal() (reply keyspace.Reply, refused bool) {
	err := tx.command.Err()
	if err == nil || !strings.HasPrefix(err.Error(), "ERR ") {
		return "", false
	}
	return keyspace.ErrorReply(err.Error()).WithoutPrefix(), true
}

// failure finds the first error that is the server's fault, not the command's.
// Each command carries its own, and some are expected.
func (tx *transaction) failure(cmds []redis.Cmder, first error) error {
	if _, answered := errors.AsType[redis.Error](first); first != nil && !answered {
		return first // go-redis does not hand a failed dial on to the commands
	}
	if reply := tx.command.Val(); scriptDenied.Match(reply) {
		return errors.New(strings.Trim(string(reply), "-"+crlf))
	}
	_, refused := tx.refusal()
	var aborted error
	for _, cmd := range cmds {
		switch err := cmd.Err(); {
		case err == nil, errors.Is(err, redis.Nil), redis.HasErrorPrefix(err, "WRONGTYPE"):
			// A key may be read back as a type that it does not have.
		case cmd == redis.Cmder(tx.command) && refused:
		case redis.IsExecAbortError(err):
			aborted = err
		default:
			return err
		}
	}
	if refused {
		return nil
	}
	return aborted
}

func (tx *transaction) result(before keyspace.Keys, command []string) (keyspace.Result, error) {
	keys := before
	for _, key := range tx.keys {
		var err error
		if keys, err = key.merge(keys); err != nil {
			return keyspace.Result{}, err
		}
	}
	return keyspace.Outcome(before, command, keyspace.Reply(tx.command.Val()).WithoutPrefix(), keys), nil
}
