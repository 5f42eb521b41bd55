// Package backup copies classes out of either store into one file, and from that file into either store.
// A backup holds one page of records in memory at a time, and a restore one class.
package backup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"unicode/utf8"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
)

// Store is the part of a classlog.Store that a backup needs.
type Store interface {
	Codes(ctx context.Context) ([]string, error)
	ReadPage(ctx context.Context, code, after string) ([]classlog.Record, error)
	Create(ctx context.Context, code string, records ...[]byte) error
	Append(ctx context.Context, code string, data []byte) error
}

// eachEvent goes through a stored class. A log only grows, so what it sees is the class as it stood at one moment.
func eachEvent(ctx context.Context, store Store, code string, use func(event []byte) error) error {
	for after := ""; ; {
		page, err := store.ReadPage(ctx, code, after)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, record := range page {
			if err := use(record.Data); err != nil {
				return err
			}
			after = record.Position
		}
	}
}

// Summary stands for a class in a backup, without its events.
type Summary struct {
	Code   string
	Events int
	work   digest
}

func (s *Summary) add(event []byte) {
	s.Events++
	s.work.add(event)
}

// IsIn reports whether a store has the class with all the work that the backup has, and perhaps more.
func (s Summary) IsIn(ctx context.Context, store Store) (bool, error) {
	var stored digest
	err := eachEvent(ctx, store, s.Code, func(event []byte) error {
		if stored.events < s.work.events {
			stored.add(event)
		}
		return nil
	})
	if errors.Is(err, classlog.ErrNoLog) {
		return false, nil
	}
	return bytes.Equal(stored.sum(), s.work.sum()), err
}

// digest tells whether two lists of events have the same work.
type digest struct {
	events int
	hash   hash.Hash
}

// newLink begins the event that a restore adds. Copies of a class that differ only in those have the same work.
var newLink = fmt.Appendf(nil, `{"kind":%q`, classroom.KindOf(classroom.InstructorAdded{}))

func (d *digest) add(event []byte) {
	if bytes.HasPrefix(event, newLink) {
		return
	}
	if !utf8.Valid(event) {
		event = []byte(string(bytes.Runes(event))) // as JSON will have it
	}
	if d.events++; d.hash == nil {
		d.hash = sha256.New()
	}
	fmt.Fprintf(d.hash, "%d:%s", len(event), event)
}

func (d *digest) sum() []byte {
	if d.hash == nil {
		return nil
	}
	return d.hash.Sum(nil)
}

// Class is one class of a backup. Its events are as they were stored, even a damaged one.
type Class struct {
	Summary
	events [][]byte
}

// Outcome is what restoring a class came to.
type Outcome int

// The work of a class that is in the store is never changed, since it may have some that the backup lacks.
const (
	Restored    Outcome = iota
	AlreadyHere         // with all the work that the backup has
	Differs
)

// Restore puts the class into a store, whole or not at all. Unless another copy of it is in the
// way, it also makes a new pass for the instructor, since a backup has only the hashes of the old ones.
func (c Class) Restore(ctx context.Context, store Store) (Outcome, classroom.Pass, error) {
	pass, record := classroom.NewInstructorPass(c.Code)
	if err := store.Create(ctx, c.Code, append(c.events, record)...); !errors.Is(err, classlog.ErrExists) {
		return Restored, pass, err
	}
	if here, err := c.IsIn(ctx, store); err != nil || !here {
		return Differs, "", err
	}
	return AlreadyHere, pass, store.Append(ctx, c.Code, record)
}
