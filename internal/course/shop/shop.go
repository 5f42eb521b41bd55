// Package shop is the business code that a lock protects: selling one item.
package shop

import (
	"context"
	"embed"
	"errors"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/lock/stages"
)

// Node is the Redis that holds the stock. It never fails as a whole.
const Node = "stock"

const (
	// StockKey holds the number of items left.
	StockKey = "stock"
	// TokenKey holds the newest fencing token that the stock has seen.
	TokenKey = StockKey + ":token"
)

// What a service's request may come with.
const (
	Coupon = "coupon" // sends the nested sale into its inner call
	Reader = "reader" // takes the lock's shared side, if it has one
)

// Inputs has them all.
var Inputs = []string{Coupon, Reader}

// Shop is what a sale is given.
type Shop struct {
	Redis   *redis.Client // holds the stock
	NewLock func(ctx context.Context) stages.Lock
	// Work stands for the slow part of a sale, such as charging a card.
	Work      func(d time.Duration)
	WorkTime  time.Duration
	HasCoupon bool
	IsReader  bool // NewLock then gives the lock's shared side
}

// Sale sells one item.
type Sale func(ctx context.Context, s *Shop) error

// Run is the sale as the engine calls it.
func (sell Sale) Run(ctx context.Context, tools *process.Tools) error {
	s := &Shop{Redis: tools.Redis(Node), NewLock: tools.NewLock, Work: tools.Work, WorkTime: tools.WorkTime, HasCoupon: tools.Input == Coupon}
	if tools.Input == Reader {
		s.NewLock, s.IsReader = tools.NewReadLock, true
	}
	return sell(ctx, s)
}

// commitTime is how long a transaction's write takes to land.
const commitTime = 200 * time.Millisecond

// ErrSoldOut ends a sale that found no stock.
var ErrSoldOut = errors.New("sold out")

// Source holds the sales' files and their twins in Java, so that a page shows the very code that runs.
//
//go:embed *.go *.java *.lua
var Source embed.FS

// unlock releases the lock, and adds a failure to the sale's own error.
func unlock(ctx context.Context, lock stages.Lock, err *error) {
	*err = errors.Join(*err, lock.Unlock(ctx))
}

// inStock turns the reply to a read into a number of items worth selling from.
func inStock(items int, err error) (int, error) {
	if err == nil && items <= 0 {
		return 0, ErrSoldOut
	}
	return items, err
}
