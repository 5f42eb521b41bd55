package loadlab

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
)

// segmentPrefixes returns what goes before the names of each segment's keys.
func (j job) segmentPrefixes() []string {
	if j.Segments <= 1 {
		return []string{j.Prefix}
	}
	prefixes := make([]string, j.Segments)
	for i := range prefixes {
		prefixes[i] = j.Prefix + strconv.Itoa(i+1) + ":"
	}
	return prefixes
}

// fillStock deals the items out as evenly as they go.
func (d *driver) fillStock(ctx context.Context) error {
	prefixes := d.segmentPrefixes()
	for i, prefix := range prefixes {
		items := (d.Stock + len(prefixes) - 1 - i) / len(prefixes)
		if err := d.redis.Set(ctx, prefix+shop.StockKey, items, 0).Err(); err != nil {
			return fmt.Errorf("set the stock: %w", err)
		}
	}
	return nil
}

// readStock adds the segments up, and notes when it first finds one empty while another is not.
func (d *driver) readStock() (total int, err error) {
	keys := d.segmentPrefixes()
	for i := range keys {
		keys[i] += shop.StockKey
	}
	values, err := d.redis.MGet(context.Background(), keys...).Result()
	if err != nil {
		return 0, fmt.Errorf("read the stock: %w", err)
	}
	someEmpty := false
	for _, value := range values {
		text, exists := value.(string)
		if !exists {
			return 0, errors.New("the stock's key is gone: Redis was restarted or flushed")
		}
		items, err := strconv.Atoi(text)
		if err != nil {
			return 0, fmt.Errorf("read the stock: %w", err)
		}
		total, someEmpty = total+items, someEmpty || items <= 0
	}
	d.update(func(r *Report) {
		if someEmpty && total > 0 && r.FirstEmpty.At == 0 {
			r.FirstEmpty = Sample{At: time.Since(d.began), Stock: total, Sold: r.Sold}
		}
	})
	return total, nil
}
