package shop

import "context"

// Browse shows the stock to a reader, and sells to a writer.
func Browse(ctx context.Context, s *Shop) (err error) {
	lock := s.NewLock(ctx) // a reader gets its ReadLock
	held, err := lock.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock(ctx, lock, &err)

	n, err := inStock(s.Redis.Get(held, StockKey).Int())
	if err != nil {
		return err
	}
	s.Work(s.WorkTime) // draw the page, or charge the card
	if s.IsReader {
		return nil
	}
	return s.Redis.Set(held, StockKey, n-1, 0).Err()
}
