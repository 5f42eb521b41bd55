package classlog_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.etcd.io/bbolt"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

const deletedName, keptName, keptCode = "韩梅梅", "李雷", "ABC235"

// writeTwoClasses writes them by turns, so that their pages are mixed and have old copies.
func writeTwoClasses(t *testing.T, store classlog.Store, repeats int) (kept []string) {
	t.Helper()
	kept = []string{keptName}
	write(t, store, code, deletedName)
	write(t, store, keptCode, keptName)
	for i := range 12 {
		kept = append(kept, strings.Repeat(keptName, 1+i*repeats))
		testkit.Must(t, store.Append(t.Context(), code, bytes.Repeat([]byte(deletedName), 1+i*repeats)))
		testkit.Must(t, store.Append(t.Context(), keptCode, []byte(kept[i+1])))
	}
	return kept
}

func filesWith(t *testing.T, folder, name string) (paths []string) {
	t.Helper()
	testkit.Must(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte(name)) { // Redis may have just removed it
			paths = append(paths, path)
		}
		return nil
	}))
	return paths
}

func TestADeletedClassIsGoneFromTheFile(t *testing.T) {
	for _, repeats := range []int{0, 20, 200} { // within its parent's page, in pages of its own, and in long records
		folder := t.TempDir()
		store := inFolder(t, folder)
		kept := writeTwoClasses(t, store, repeats)
		testkit.Must(t, store.Delete(t.Context(), code))
		if filesWith(t, folder, deletedName) != nil || filesWith(t, folder, keptName) == nil {
			t.Errorf("with %d repeats, want only the other class's names in the file", repeats)
		}
		testkit.Must(t, store.Close())
		wantLog(t, inFolder(t, folder), keptCode, kept...)
	}
}

func TestAClassThatWasDeletedAndNotWipedIsWipedAtTheNextStart(t *testing.T) {
	folder := t.TempDir()
	store := inFolder(t, folder)
	kept := writeTwoClasses(t, store, 200)
	testkit.Must(t, store.Close())
	db, err := bbolt.Open(filepath.Join(folder, "classes.db"), 0, nil)
	testkit.Must(t, err)
	testkit.Must(t, db.Update(func(tx *bbolt.Tx) error { return tx.DeleteBucket([]byte(code)) }))
	testkit.Must(t, db.Close())

	before := filesWith(t, folder, deletedName)
	wantLog(t, inFolder(t, folder), keptCode, kept...)
	if after := filesWith(t, folder, deletedName); before == nil || after != nil {
		t.Errorf("the name was in %q, and is in %q", before, after)
	}
}

func TestWipingSpoilsNoReadOrWriteThatIsUnderWay(t *testing.T) {
	store, record := inFolder(t, t.TempDir()), bytes.Repeat([]byte("x"), 500)
	write(t, store, keptCode, "first")
	for range 10 {
		testkit.Must(t, store.Create(t.Context(), code, slices.Repeat([][]byte{record}, 2000)...))
		var others sync.WaitGroup
		others.Go(func() { wantError(t, store.Append(t.Context(), keptCode, record), nil) })
		others.Go(func() {
			for {
				log, err := store.Read(t.Context(), code, "")
				if err != nil {
					wantError(t, err, classlog.ErrNoLog)
					return
				}
				if len(log) != 2000 || slices.ContainsFunc(log, func(r classlog.Record) bool { return !bytes.Equal(r.Data, record) }) {
					t.Error("a reader saw a class that was partly wiped")
				}
			}
		})
		testkit.Must(t, store.Delete(t.Context(), code))
		others.Wait()
	}
	wantLog(t, store, keptCode, append([]string{"first"}, slices.Repeat([]string{string(record)}, 10)...)...)
}

func TestADeletedClassIsGoneFromRedissFiles(t *testing.T) {
	folder := t.TempDir()
	server := redistest.Start(t, append([]string{"--dir", folder, "--save", "3600", "1", "--rdbcompression", "no"}, durable...)...)
	store := inRedis(t, server.Addr)
	kept := writeTwoClasses(t, store, 1)
	testkit.Must(t, operator(t, server).Save(t.Context()).Err())
	if paths := filesWith(t, folder, deletedName); len(paths) != 2 {
		t.Fatalf("want the name in the snapshot and the append-only file, and it is in %q", paths)
	}
	testkit.Must(t, store.Delete(t.Context(), code))
	for giveUp := time.Now().Add(time.Minute); filesWith(t, folder, deletedName) != nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatalf("the name is still in %q", filesWith(t, folder, deletedName))
		}
	}
	wantLog(t, store, keptCode, kept...)
}
