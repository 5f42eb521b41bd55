package loadlab

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/child"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace/redisconn"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/lock/stages"
)

// maxConnections is for each of a shop's two clients.
const maxConnections = 64

// answer is a shop's reply to a request.
type answer struct {
	Sold     bool
	Waited   time.Duration
	Commands int64 // all that the shop has sent so far
}

// service is a shop, in a process of its own.
type service struct {
	Settings
	uuid     string
	sale     process.Sale
	newLock  func(context.Context) stages.Lock
	stock    *redis.Client
	commands atomic.Int64
	trap     trap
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
	if s.stock, err = redisconn.NewClient(j.Redis, maxConnections, TimeLimit); err != nil {
		return nil, err
	}
	locks.AddHook(countCommands(&s.commands))
	s.stock.AddHook(countCommands(&s.commands))
	s.stock.AddHook(prefixKeys(j.Prefix))
	s.stock.AddHook(commandHook(enterStock))

	env := stages.Env{
		Clock: &realClock{uuid: s.uuid},
		Redis: locks, Nodes: []*redis.Client{locks}, Key: j.Prefix + lockName,
		TTL: j.TTL, Retry: j.Retry, RenewEvery: j.TTL / 3,
	}
	if code.newLock == nil {
		code.newLock = finalConstructor(env)
	}
	s.newLock = func(ctx context.Context) stages.Lock {
		// With equal sleeps, waiters would all wake together and only one would
		// win, so the last hundred would need a hundred sleeps.
		own := env
		own.Retry = env.Retry/2 + env.Jitter(env.Retry)
		return code.newLock(ctx, own)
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

	var waited time.Duration
	ctx := context.WithValue(stages.WithThread(context.Background(), s.uuid, thread), progressKey{}, v)
	sold, err := s.trySale(ctx, &process.Tools{
		Redis:   func(string) *redis.Client { return s.stock },
		NewLock: func(ctx context.Context) stages.Lock { return timedLock{s.newLock(ctx), &waited} },
		Work: func(d time.Duration) {
			v.passTrap()
			time.Sleep(d)
		},
		WorkTime: s.Work,
		Input:    shop.Coupon,
	})
	if err != nil {
		child.Fail(err)
	}

	// The whole answer must be on its way before v.leave lets a kill go ahead.
	body, _ := json.Marshal(answer{sold, waited, s.commands.Load()}) // plain numbers always encode
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if _, err := w.Write(body); err == nil {
		w.(http.Flusher).Flush()
	}
}

// trySale returns an error for a panic, which net/http would swallow, and for a
// Redis that cannot serve. Both would otherwise just count as unsold items.
func (s *service) trySale(ctx context.Context, at *process.Tools) (sold bool, err error) {
	defer process.CatchPanic(&err)
	outcome := s.sale(ctx, at)
	if redisconn.CannotServe(outcome) {
		return false, outcome
	}
	return outcome == nil, nil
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
