package shop

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
)

// Optimistic starts again if the stock changes under it.
func Optimistic(ctx context.Context, s *Shop) error {
	try := func(tx *redis.Tx) error { return trySale(ctx, s, tx) }
	for {
		err := s.Redis.Watch(ctx, try, StockKey)
		if !errors.Is(err, redis.TxFailedErr) {
			return err
		}
	}
}

// trySale runs while the stock is watched.
func trySale(ctx context.Context, s *Shop, tx *redis.Tx) error {
	n, err := inStock(tx.Get(ctx, StockKey).Int())
	if err != nil {
		return err
	}
	s.Work(s.WorkTime) // work out the price

	// EXEC runs nothing if the stock has changed.
	_, err = tx.TxPipelined(ctx, func(p redis.Pipeliner) error {
		return p.Set(ctx, StockKey, n-1, 0).Err()
	})
	return err
}
