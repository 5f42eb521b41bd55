package loadlab

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/keyspace/redisconn"
)

const sampleEvery = 100 * time.Millisecond

// driver runs one load, in a process of its own.
type driver struct {
	job
	end   context.CancelFunc // cuts the load short
	redis *redis.Client
	shops [len(ShopNames)]*shopProcess
	// idleSince is when stalled first found nothing left to wait for, or zero.
	idleSince time.Time

	mu           sync.Mutex
	began        time.Time
	report       Report
	commands     [len(ShopNames)]int64
	traps        [len(ShopNames)]Fault // each goes out with its shop's next request
	lastActivity time.Time             // the latest answer, or change in a shop's state
	closing      bool                  // the shops are being killed because the load is over
}

func runDriver(j job, input *json.Decoder) error {
	// A dead parent brings SIGPIPE at the next report, and SIGHUP too if a shop
	// is frozen. Neither may end this process before it has cleaned up.
	ctx, cancel := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer cancel()
	signal.Ignore(syscall.SIGPIPE)

	ended, end := context.WithCancel(ctx)
	defer end()
	d := &driver{job: j, end: end, report: Report{Sample: Sample{Stock: j.Stock}}}
	go func() {
		defer end()
		for strike := (strikeRequest{}); input.Decode(&strike) == nil; {
			d.setTrap(strike)
		}
	}()

	ending, err := d.run(ended)
	report := d.snapshot()
	if report.Ending = ending; err != nil {
		report.Ending, report.Error = Failed, err.Error()
	}
	send(os.Stdout, report)
	return nil
}

func (d *driver) run(ctx context.Context) (ending Ending, err error) {
	// Setting up is not cut short, so that no key can appear after the clean-up.
	setUp := context.WithoutCancel(ctx)
	asked := d.job
	var name string
	if d.Redis, name, err = openRedis(setUp, asked.Redis); err != nil {
		return Failed, err
	}
	if d.redis, err = redisconn.NewClient(d.Redis, 1, redisTimeout); err != nil {
		return Failed, err
	}
	defer func() { err = errors.Join(err, removeKeys(asked)) }()
	if err := d.fillStock(setUp); err != nil {
		return Failed, err
	}
	defer d.closeShops()
	if err := d.openShops(); err != nil {
		return Failed, err
	}
	d.update(func(r *Report) {
		r.Redis, r.Shops = name, [...]ShopState{Selling, Selling}
		d.began, d.lastActivity = time.Now(), time.Now()
	})

	served := make(chan struct{})
	go func() {
		defer close(served)
		d.sendRequests()
	}()
	ending, err = d.watch(ctx, served)
	took := time.Since(d.began)
	d.closeShops()
	<-served
	if err := cmp.Or(d.shops[0].failure, d.shops[1].failure, err); err != nil {
		return Failed, err
	}
	// Nothing moves any more, so the figures are final.
	stock, err := d.readStock()
	d.update(func(r *Report) {
		if r.At = took; err == nil {
			r.Stock = stock
		}
	})
	return ending, err
}

// watch reports on the load until it has a reason to end.
func (d *driver) watch(ctx context.Context, served <-chan struct{}) (Ending, error) {
	ticks, limit := time.Tick(sampleEvery), time.After(TimeLimit)
	for {
		select {
		case <-ctx.Done():
			return Canceled, nil
		case <-limit:
			return TimedOut, nil
		case <-served:
			if d.snapshot().Answered < d.Stock {
				return Failed, errors.New("both shops have died")
			}
			return Done, nil
		case <-ticks:
		}
		// Sales are counted before the stock is read, so that one which lands in
		// between never looks lost.
		report := d.snapshot()
		stock, err := d.readStock()
		if err != nil {
			return Failed, err
		}
		report.At, report.Stock = time.Since(d.began), stock
		d.update(func(r *Report) { r.At, r.Stock = report.At, stock })
		send(os.Stdout, report)
		if d.stalled() {
			return Stalled, nil
		}
	}
}

// update runs change with mu held. Use it for every field that mu guards.
func (d *driver) update(change func(*Report)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change(&d.report)
}

func (d *driver) snapshot() (report Report) {
	d.update(func(r *Report) { report = *r })
	return report
}
