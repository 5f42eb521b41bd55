package shop

import "context"

// Whole runs code that is the whole sale, and so reads and writes the stock itself.
func Whole(ctx context.Context, s *Shop) error {
	sale := s.NewLock(ctx)
	// Up to its first command on the stock.
	if _, err := sale.Lock(ctx); err != nil {
		return err
	}
	s.Work(s.WorkTime) // charge the card
	// The rest of it.
	return sale.Unlock(ctx)
}
