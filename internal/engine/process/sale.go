package process

import (
	"context"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/lock/stages"
)

// Sale is the work that a worker does with the lock. The engine only runs it.
type Sale func(ctx context.Context, tools *Tools) error

// Tools are what a sale is given.
type Tools struct {
	Redis   func(node string) *redis.Client
	NewLock func(ctx context.Context) stages.Lock
	// NewReadLock gives a shared hold if the stage has one, and is otherwise NewLock.
	NewReadLock func(ctx context.Context) stages.Lock
	// Work stands for business work that takes time.
	Work     func(d time.Duration)
	WorkTime time.Duration
	Input    string
}
