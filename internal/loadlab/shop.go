package loadlab

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/child"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace/redisconn"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/lock/stages"
)

// maxConnections is for each of a shop's clients.
const maxConnections = 64

// answer is a shop's reply to a request.
type answer struct {
	Sold         bool
	Waited       time.Duration
	Aborts, Hops int
	Commands     int64 // all that the shop has sent so far
}

// service is a shop, in a process of its own.
type service struct {
	Settings
	uuid     string
	sale     process.Sale
	newLock  stages.Constructor
	segments []segment
	commands atomic.Int64
	trap     trap
}

// segment is a part of the stock, and what its lock is given. A stock that is not split is one segment.
type segment struct {
	stock *redis.Client
	env   stages.Env
}

// runShop prints its URL, and sells until its input closes.
func runShop(j job, input *json.Decoder) error {
	s, err := newService(j)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /"+j.Secret, s.sell)
	send(os.Stdout, "http://"+listener.Addr().String()+"/"+j.Secret)

	ended := make(chan error)
	go func() { ended <- (&http.Server{Handler: routes, ReadHeaderTimeout: TimeLimit}).Serve(listener) }()
	go func() {
		for input.Decode(&resume{}) == nil {
			s.trap.opened <- resume{}
		}
		ended <- nil
	}()
	return <-ended
}

func newService(j job) (*service, error) {
	code, err := findCode(j.Version)
	if err != nil {
		return nil, err
	}
	s := &service{Settings: j.Settings, uuid: randomID(), sale: code.sale, trap: trap{opened: make(chan resume, 1)}}
	// The clients never time out: a deadline that passed during a freeze would
	// turn a command that landed into one that seems to have failed.
	locks, err := redisconn.NewClient(j.Redis, maxConnections, TimeLimit)
	if err != nil {
		return nil, err
	}
	locks.AddHook(countCommands(&s.commands))
	env := stages.Env{
		Clock: &realClock{uuid: s.uuid},
		Redis: locks, Nodes: []*redis.Client{locks},
		TTL: j.TTL, Retry: j.Retry, RenewEvery: j.TTL / 3,
		Subscribe: (&listener{redis: locks}).subscribe,
	}
	if s.newLock = code.newLock; s.newLock == nil {
		s.newLock = finalConstructor(env)
	}
	for _, prefix := range j.segmentPrefixes() {
		stock, err := redisconn.NewClient(j.Redis, maxConnections, TimeLimit)
		if err != nil {
			return nil, err
		}
		stock.AddHook(countCommands(&s.commands))
		stock.AddHook(prefixKeys(prefix))
		stock.AddHook(commandHook(enterStock))
		stock.AddHook(commandHook(noteWatch))
		env.Key, env.Mutex = prefix+lockName, new(sync.Mutex)
		s.segments = append(s.segments, segment{stock, env})
	}
	return s, nil
}

func (s *service) sell(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	if fault := Fault(query.Get("trap")); fault != "" {
		s.trap.set.Store(&fault)
	}
	thread, _ := strconv.Atoi(query.Get("thread")) // only the driver asks
	v := &saleProgress{trap: &s.trap}
	defer v.leave()

	// A client starts at its own segment, as a customer would by their id. The
	// clients take the shops in turn, so this has both shops at every segment.
	first := (thread - 1) / len(ShopNames)
	ctx := context.WithValue(stages.WithThread(context.Background(), s.uuid, thread), progressKey{}, v)
	var got answer
	for {
		outcome := s.sellFrom(ctx, s.segments[(first+got.Hops)%len(s.segments)], v, &got)
		if got.Sold = outcome == nil; !errors.Is(outcome, shop.ErrSoldOut) || got.Hops == len(s.segments)-1 {
			break
		}
		got.Hops++
		v.leave() // it has written nothing, and may now wait for a lock that a trapped sale holds
	}
	got.Commands = s.commands.Load()

	// The whole answer must be on its way before v.leave lets a kill go ahead.
	body, _ := json.Marshal(got) // plain numbers always encode
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if _, err := w.Write(body); err == nil {
		w.(http.Flusher).Flush()
	}
}

// sellFrom returns the sale's own error. It ends the process at a panic, which net/http would swallow,
// and if Redis cannot serve. Both would otherwise just count as unsold items.
func (s *service) sellFrom(ctx context.Context, from segment, v *saleProgress, got *answer) (outcome error) {
	var failure error
	defer func() {
		if failure != nil {
			child.Fail(failure)
		}
	}()
	defer process.CatchPanic(&failure)

	tries := new(watches)
	outcome = s.sale(context.WithValue(ctx, watchesKey{}, tries), &process.Tools{
		Redis: func(string) *redis.Client { return from.stock },
		NewLock: func(ctx context.Context) stages.Lock {
			// With equal sleeps, waiters would all wake together and only one would
			// win, so the last hundred would need a hundred sleeps.
			env := from.env
			env.Retry = env.Retry/2 + env.Jitter(env.Retry)
			return timedLock{s.newLock(ctx, env), &got.Waited}
		},
		Work: func(d time.Duration) {
			v.passTrap()
			time.Sleep(d)
		},
		WorkTime: s.Work,
		Input:    shop.Coupon,
	})
	got.Aborts, got.Waited = got.Aborts+tries.aborts, got.Waited+tries.wasted
	if redisconn.CannotServe(outcome) {
		failure = outcome
	}
	return outcome
}

// timedLock adds up a request's time in Lock.
type timedLock struct {
	inner  stages.Lock
	waited *time.Duration
}

func (l timedLock) Lock(ctx context.Context) (context.Context, error) {
	began := time.Now()
	held, err := l.inner.Lock(ctx)
	*l.waited += time.Since(began)
	return held, err
}

// Unlock never fails: a sale whose write landed has sold its item, even if the
// lock was someone else's by then.
func (l timedLock) Unlock(ctx context.Context) error {
	_ = l.inner.Unlock(ctx)
	return nil
}
