package classlog

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"runtime"
	"time"

	"go.etcd.io/bbolt"

	"github.com/locklab-dev/locklab/internal/child"
)

const (
	checkerRole = "check-classes"
	// checkBegun is all that the child prints. If it fails after that, the file is the cause.
	checkBegun = "checking"

	metaPages = 2 // at the start of the file

	// margin is mapped past the file's end, so that an offset which leaves the file faults here, and
	// does not find other memory by luck. It is the 4 GB that an offset can span, or 0 on 32 bits.
	margin = math.MaxInt >> 31
)

// The role is handled here and not in main, so that every program that can open a store
// can also be its child. That includes the tests of many packages.
func init() { child.Handle(checkerRole, checkFile) }

// checkFile is the child's main function.
func checkFile(args []string) error {
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1) // the parent has gone
	}()
	info, err := os.Stat(args[0])
	if err != nil {
		return err
	}
	db, err := bbolt.Open(args[0], 0, &bbolt.Options{ReadOnly: true, InitialMmapSize: int(info.Size()) + margin, Timeout: lockTimeout})
	if err != nil {
		return err
	}
	fmt.Print(checkBegun)
	// The transaction lasts until the child exits, since bbolt's check cannot be stopped early.
	tx, err := db.Begin(false)
	if err != nil {
		return err
	}
	go limitMemory(tx)
	if err := <-tx.Check(); err != nil {
		return err
	}
	if err := checkFreeList(tx); err != nil {
		return err
	}
	return tx.ForEach(func(_ []byte, log *bbolt.Bucket) error { return checkLog(log) })
}

// limitMemory ends a check that is going round in a circle of pages.
// A sound file takes far less: some 100 bytes for each page.
func limitMemory(tx *bbolt.Tx) {
	limit := uint64(64<<20 + tx.Size()/8)
	for range time.Tick(5 * time.Millisecond) {
		releasePages(tx)
		var memory runtime.MemStats
		if runtime.ReadMemStats(&memory); memory.HeapAlloc+memory.StackInuse > limit {
			child.Fail(errors.New("its pages lead on without end"))
		}
	}
}

// checkFreeList finds a page that is listed as free, but is past the end or inside a long record.
// bbolt's check misses those, and whatever is listed will be overwritten.
func checkFreeList(tx *bbolt.Tx) error {
	pages, free := int(tx.Size())/tx.DB().Info().PageSize, 0
	for id := metaPages; id < pages; id++ {
		page, err := tx.Page(id)
		if err != nil {
			return err
		}
		if page.Type == freePage {
			free++
		} else if id += page.OverflowCount; id >= pages {
			return fmt.Errorf("page %d runs past the end", page.ID)
		}
	}
	if listed := tx.DB().Stats().FreePageN; listed != free {
		return fmt.Errorf("%d pages are listed as free, and %d are", listed, free)
	}
	return nil
}

// checkLog reads every record as a server will. bbolt's check reads no value, and skips small buckets.
func checkLog(log *bbolt.Bucket) error {
	if log == nil {
		return errors.New("it has a record that is in no class")
	}
	var n uint64
	err := log.ForEach(func(key, data []byte) error {
		// A small bucket lies inside one page of its parent.
		if n++; !bytes.Equal(key, positionOf(n)) || log.RootPage() == 0 && len(data) > log.Tx().DB().Info().PageSize {
			return fmt.Errorf("record %d of a class is out of place", n)
		}
		crc32.ChecksumIEEE(data) // only to touch it: one that leaves the file faults
		return nil
	})
	if err == nil && n != log.Sequence() {
		return fmt.Errorf("a class has %d records of %d", n, log.Sequence())
	}
	return err
}
