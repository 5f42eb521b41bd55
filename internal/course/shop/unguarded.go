package shop

import "context"

// Unguarded reads, works and writes, with no lock.
func Unguarded(ctx context.Context, s *Shop) error {
	n, err := inStock(s.Redis.Get(ctx, StockKey).Int())
	if err != nil {
		return err
	}
	s.Work(s.WorkTime) // work out the price

	// BUG: the stock may have changed since the read.
	return s.Redis.Set(ctx, StockKey, n-1, 0).Err()
}
