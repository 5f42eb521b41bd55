// Package classlog stores each class as an append-only log of records.
package classlog

import (
	"context"
	"errors"
	"fmt"

	"github.com/locklab-dev/locklab/internal/i18n"
)

var (
	// ErrNoLog means that a class was never made, or has been deleted.
	ErrNoLog = errors.New("no such class")
	// ErrExists means that a class has that code already.
	ErrExists = errors.New("the code is taken")
	// ErrBusy means that another process has the data folder open.
	ErrBusy = i18n.NewError("class.error.folder-busy")
	// ErrUnavailable means that the store failed, and the same call may succeed
	// later. It comes with a *i18n.Error that says why.
	ErrUnavailable = errors.New("class store unavailable")
)

// unavailable keeps paths and addresses out of the words, which students read.
func unavailable(key string, cause error) error {
	return fmt.Errorf("%w (%w: %w)", i18n.NewError(key), ErrUnavailable, cause)
}

// PageRecords is the most that ReadPage returns.
const PageRecords = 1000

// Record is one entry, with its place in the log.
type Record struct {
	Position string
	Data     []byte
}

// Store keeps logs by class code. A write that returns nil has been stored.
// It is safe for concurrent use.
type Store interface {
	// Create stores all of a new log's first records, or none.
	Create(ctx context.Context, code string, records ...[]byte) error
	Append(ctx context.Context, code string, data []byte) error
	// Read returns the records after a position, or all of them after "".
	Read(ctx context.Context, code, after string) ([]Record, error)
	// ReadPage is Read, but stops after PageRecords.
	ReadPage(ctx context.Context, code, after string) ([]Record, error)
	// Wait returns when another server may have written past a position, or ctx ends.
	// Any number of classes can wait at once, and no other call is slower for it.
	Wait(ctx context.Context, code, after string)
	// Delete also clears what is left of the log from the store's files.
	Delete(ctx context.Context, code string) error
	// Codes lists the logs, in order.
	Codes(ctx context.Context) ([]string, error)
	// Risks says, for whoever runs the server, how the store's settings could lose a write that it has acknowledged.
	Risks(ctx context.Context) []string
	// Check returns why the store could not take a write now.
	Check(ctx context.Context) error
	Close() error
}
