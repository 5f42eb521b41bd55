package classlog

import (
	"bytes"
	"context"
	"os"
	"strings"
	"time"

	"go.etcd.io/bbolt"
)

const (
	freePage     = "free" // as bbolt names the type
	releaseEvery = 1024   // pages
)

// wipe overwrites all of the file that is not in use. A deleted class is in the pages that it
// last had, and in older copies of them, since bbolt moves a page each time that it changes.
func (s *boltStore) wipe(db *bbolt.DB) error {
	// A reader that began before the deletion may still be in those pages.
	s.reading.Lock()
	defer s.reading.Unlock()
	// bbolt falls back on the transaction before the last. This one's commit makes that one whole again.
	return db.Update(func(tx *bbolt.Tx) error {
		file, err := os.OpenFile(s.path, os.O_RDWR, 0)
		if err != nil {
			return err
		}
		defer file.Close()
		return zeroFreePages(tx, file)
	})
}

func zeroFreePages(tx *bbolt.Tx, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	size := tx.DB().Info().PageSize
	content, zeros := make([]byte, size), make([]byte, size)
	for id := metaPages; id < int(info.Size())/size; id++ {
		if id%releaseEvery == 0 {
			releasePages(tx)
		}
		page, err := tx.Page(id) // nil past the last page in use, where a failed write may have left records
		if err != nil {
			return err
		}
		if page != nil && page.Type != freePage {
			continue
		}
		// A page that was never written takes no room on the disk, and should not begin to.
		offset := int64(id) * int64(size)
		if _, err = file.ReadAt(content, offset); err == nil && !bytes.Equal(content, zeros) {
			_, err = file.WriteAt(zeros, offset)
		}
		if err != nil {
			return err
		}
	}
	return file.Sync()
}

// wipe asks Redis to write its files afresh, since they keep a deleted class until then.
// A hosted Redis may refuse, and the class is deleted all the same.
func (s streamStore) wipe(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	// A rewrite that is under way began before the deletion, so it takes another.
	rewrite := func(command ...any) {
		for {
			err := s.redis.Do(ctx, command...).Err()
			if err == nil || !strings.Contains(err.Error(), "already in progress") {
				return
			}
			time.Sleep(100 * time.Millisecond)
		}
	}
	if s.redis.ConfigGet(ctx, "save").Val()["save"] != "" {
		rewrite("BGSAVE", "SCHEDULE")
	}
	if s.redis.InfoMap(ctx, "persistence").Item("Persistence", "aof_enabled") == "1" {
		rewrite("BGREWRITEAOF")
	}
}
