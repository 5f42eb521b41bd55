package classlog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// spareBytes is the room on the disk below which Check calls it full.
const spareBytes = 64 << 10

// lockTimeout is how long to wait for another server to let go of the file. 0 would be for ever.
const lockTimeout = time.Millisecond

// boltStore has a bucket for each class.
type boltStore struct {
	path string

	reading sync.RWMutex // shared by readers, and held alone to wipe

	mu     sync.Mutex
	db     *bbolt.DB
	length int64 // of the file, when it was last used
	damage error // once set, the file is left alone until the server restarts
}

// InFolder returns a store in a file of the folder. Only one server can have it
// open, so each use tries again until this one does.
func InFolder(folder string) Store { return &boltStore{path: filepath.Join(folder, "classes.db")} }

func (s *boltStore) open() (*bbolt.DB, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.damage
	if err == nil && s.db == nil {
		err = s.openFile()
	}
	if err == nil {
		err = s.checkLength()
	}
	switch {
	case err == nil:
		return s.db, nil
	case errors.Is(err, errDamaged):
		s.damage = err
		return nil, i18n.NewError("class.error.damaged", "error", err.Error())
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrBusy
	}
	return nil, i18n.NewError("class.error.folder", "error", err.Error())
}

func (s *boltStore) openFile() (err error) {
	if err := os.MkdirAll(filepath.Dir(s.path), 0o700); err != nil {
		return err
	}
	if err := verify(s.path); err != nil {
		return err
	}
	if s.db, err = bbolt.Open(s.path, 0o600, &bbolt.Options{Timeout: lockTimeout}); err != nil {
		return err
	}
	s.db.MaxBatchDelay = time.Millisecond
	// A server may have stopped between deleting a class and wiping it.
	_ = s.wipe(s.db) // a disk that refuses this can still be read, and Check reports it
	return nil
}

// checkLength notices a file that was cut while it was open, since bbolt never shrinks one.
func (s *boltStore) checkLength() error {
	info, err := os.Stat(s.path)
	if err != nil {
		return err
	}
	if info.Size() < s.length {
		return fmt.Errorf("%w: it shrank from %d bytes to %d", errDamaged, s.length, info.Size())
	}
	s.length = info.Size()
	return nil
}

// write lets a roomful of votes share one sync to disk. When one change
// of a batch fails, the others are rolled back and run again, so a change must
// touch nothing but its transaction.
func (s *boltStore) write(change func(*bbolt.Tx) error) error {
	db, err := s.open()
	if err != nil {
		return err
	}
	err = db.Batch(change)
	if err == nil || errors.Is(err, ErrNoLog) || errors.Is(err, ErrExists) {
		return err
	}
	return unavailable("class.error.disk", err)
}

func (s *boltStore) Create(_ context.Context, code string, records ...[]byte) error {
	return s.write(func(tx *bbolt.Tx) error {
		if tx.Bucket([]byte(code)) != nil {
			return ErrExists
		}
		log, err := tx.CreateBucket([]byte(code))
		for i := 0; i < len(records) && err == nil; i++ {
			err = put(log, records[i])
		}
		return err
	})
}

func (s *boltStore) Append(_ context.Context, code string, data []byte) error {
	return s.write(func(tx *bbolt.Tx) error { return put(tx.Bucket([]byte(code)), data) })
}

func put(log *bbolt.Bucket, data []byte) error {
	if log == nil {
		return ErrNoLog
	}
	n, err := log.NextSequence()
	if err != nil {
		return err
	}
	log.FillPercent = 1 // bbolt would leave half of each page for records in between
	return log.Put(positionOf(n), data)
}

// positionOf returns the key of a log's nth record, counting from 1.
func positionOf(n uint64) []byte { return fmt.Appendf(nil, "%012d", n) }

func (s *boltStore) view(look func(*bbolt.Tx) error) error {
	db, err := s.open()
	if err != nil {
		return err
	}
	s.reading.RLock()
	defer s.reading.RUnlock()
	return db.View(look)
}

func (s *boltStore) Read(_ context.Context, code, after string) (records []Record, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		records, err = readLog(tx, code, after, math.MaxInt)
		return err
	})
	return records, err
}

func (s *boltStore) ReadPage(_ context.Context, code, after string) (records []Record, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		defer releasePages(tx)
		records, err = readLog(tx, code, after, PageRecords)
		return err
	})
	return records, err
}

func readLog(tx *bbolt.Tx, code, after string, most int) (records []Record, err error) {
	log := tx.Bucket([]byte(code))
	if log == nil {
		return nil, ErrNoLog
	}
	cursor := log.Cursor()
	for position, data := cursor.Seek([]byte(after + "\x00")); position != nil && len(records) < most; position, data = cursor.Next() {
		records = append(records, Record{string(position), bytes.Clone(data)})
	}
	return records, nil
}

func (s *boltStore) Codes(context.Context) (codes []string, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(code []byte, _ *bbolt.Bucket) error {
			codes = append(codes, string(code))
			return nil
		})
	})
	return codes, err
}

// Risks has none, since every write is synced.
func (s *boltStore) Risks(context.Context) []string { return nil }

// Wait has no other server to wait for.
func (s *boltStore) Wait(ctx context.Context, _, _ string) { <-ctx.Done() }

func (s *boltStore) Delete(_ context.Context, code string) error {
	err := s.write(func(tx *bbolt.Tx) error {
		if tx.Bucket([]byte(code)) == nil {
			return ErrNoLog
		}
		return tx.DeleteBucket([]byte(code))
	})
	if err != nil {
		return err
	}
	if err := s.wipe(s.db); err != nil {
		return unavailable("class.error.disk", err)
	}
	return nil
}

// Check writes beside the database, since a small write inside it would reuse a
// free page and succeed on a full disk.
func (s *boltStore) Check(context.Context) error {
	if _, err := s.open(); err != nil {
		return err
	}
	if err := tryWriting(filepath.Dir(s.path)); err != nil {
		return unavailable("class.error.disk", err)
	}
	return nil
}

func tryWriting(folder string) error {
	file, err := os.CreateTemp(folder, "check-")
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, spareBytes))
	return errors.Join(err, file.Close(), os.Remove(file.Name()))
}

func (s *boltStore) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.db == nil {
		return nil
	}
	return s.db.Close()
}
