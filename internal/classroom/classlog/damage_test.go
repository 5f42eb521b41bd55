package classlog_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/testkit"
)

// usedDatabase returns a file with leaves, a branch, a record longer than a page
// and free pages, and the log that it holds.
func usedDatabase(t *testing.T) (file []byte, log []string) {
	t.Helper()
	folder := t.TempDir()
	store := inFolder(t, folder)
	for i := range 30 {
		log = append(log, strings.Repeat(fmt.Sprint(i%10), 700))
	}
	log = append(log, strings.Repeat("long", 3000))
	write(t, store, code, log[0], log[1:]...)
	write(t, store, "ABC235", "a small class")
	testkit.Must(t, store.Close())
	file, err := os.ReadFile(filepath.Join(folder, "classes.db"))
	testkit.Must(t, err)
	return file, log
}

// openCopy returns a store on a file with the given content, or nil if the store
// says that the file is damaged, in which case it must have left the file alone.
func openCopy(t *testing.T, content []byte) classlog.Store {
	t.Helper()
	path := filepath.Join(t.TempDir(), "classes.db")
	testkit.Must(t, os.WriteFile(path, content, 0o600))
	store := inFolder(t, filepath.Dir(path))
	if store.Check(t.Context()) == nil {
		return store
	}
	wantCause(t, store.Create(t.Context(), "ABC236", nil), "classes.db is damaged", "已损坏")
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, content) {
		t.Errorf("the damaged file was changed: %v", err)
	}
	return nil
}

func TestAFileCutAtAnyLengthIsRefusedOrWhole(t *testing.T) {
	file, log := usedDatabase(t)
	lengths := []int{1, 100, 4095, 4097, len(file) - 1}
	for length := 0; length < len(file); {
		length += testkit.Pick(4096, 256)
		lengths = append(lengths, length)
	}
	refused := 0
	for _, length := range lengths {
		store := openCopy(t, file[:length])
		if store == nil {
			refused++
			continue
		}
		// Only unused room at the end was lost.
		testkit.Must(t, store.Append(t.Context(), code, []byte("more")))
		wantLog(t, store, code, append(slices.Clip(log), "more")...)
		testkit.Must(t, store.Close())
	}
	if refused < 10 || refused == len(lengths) {
		t.Errorf("%d of %d lengths were refused", refused, len(lengths))
	}
}

// bbolt has no checksum for a record, so not all damage can be noticed. What is
// not noticed must still do no harm to the server.
func TestADamagedPageIsRefusedOrHarmless(t *testing.T) {
	const pageBytes = 4096
	file, _ := usedDatabase(t)
	random, refused := rand.NewChaCha8([32]byte{}), 0
	for start := 0; start < len(bytes.TrimRight(file, "\x00")); start += pageBytes {
		damages := []func(page []byte){
			func(page []byte) { clear(page) },
			func(page []byte) { _, _ = random.Read(page) },
			func(page []byte) { _, _ = random.Read(page[16:]) }, // all but its header
		}
		for range testkit.Pick(3, 200) {
			damages = append(damages, func(page []byte) { page[random.Uint64()%64] ^= 1 << (random.Uint64() % 8) })
		}
		for _, damage := range damages {
			content := bytes.Clone(file)
			damage(content[start : start+pageBytes])
			store := openCopy(t, content)
			if store == nil {
				refused++
				continue
			}
			testkit.Must(t, store.Create(t.Context(), "ABC236", []byte("new")))
			_ = store.Append(t.Context(), code, []byte("more")) // the damage may have changed its code
			_ = store.Delete(t.Context(), code)
			wantLog(t, store, "ABC236", "new")
			testkit.Must(t, store.Close())
		}
	}
	if refused < 20 {
		t.Errorf("only %d damaged files were refused", refused)
	}
}

func TestABranchThatLeadsOutOfItsPageOrBackToItIsRefused(t *testing.T) {
	const pageBytes, branch = 4096, 1
	file, _ := usedDatabase(t)
	for name, damage := range map[string]func(page []byte){
		"a key of 4 MB":       func(page []byte) { binary.NativeEndian.PutUint32(page[20:], 4<<20) },
		"its own first child": func(page []byte) { copy(page[24:32], page[:8]) },
	} {
		content := bytes.Clone(file)
		for page := range slices.Chunk(content, pageBytes) {
			if binary.NativeEndian.Uint16(page[8:]) == branch {
				damage(page)
			}
		}
		if openCopy(t, content) != nil {
			t.Errorf("%s: the file was accepted", name)
		}
	}
}

func TestARecordThatRunsOutOfTheFileIsRefused(t *testing.T) {
	const pageBytes, leaf = 4096, 2
	file, _ := usedDatabase(t)
	for _, length := range []int{len(file), 2 * len(file), 1 << 30} {
		content := bytes.Clone(file)
		for page := range slices.Chunk(content, pageBytes) {
			if binary.NativeEndian.Uint16(page[8:]) == leaf && binary.NativeEndian.Uint32(page[28:]) == 700 {
				binary.NativeEndian.PutUint32(page[28:], uint32(length))
			}
		}
		if openCopy(t, content) != nil {
			t.Errorf("a record of %d bytes was accepted", length)
		}
	}
}

func TestAFileThatIsCutWhileOpenIsRefusedFromThenOn(t *testing.T) {
	folder := t.TempDir()
	store := inFolder(t, folder)
	write(t, store, code, "a", "b")
	if err := os.Truncate(filepath.Join(folder, "classes.db"), 4096); err != nil {
		t.Skip("this system does not let an open file be cut:", err)
	}
	_, readErr := store.Read(t.Context(), code, "")
	for _, err := range []error{readErr, store.Append(t.Context(), code, nil), store.Check(t.Context())} {
		wantCause(t, err, "classes.db is damaged", "已损坏")
	}
}

func TestAFileFromWhichClassesWereDeletedIsNotTakenForDamaged(t *testing.T) {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var codes []string
	for round := range testkit.Pick(3, 20) {
		store := inFolder(t, folder)
		testkit.Must(t, store.Check(t.Context()))
		for i := range 20 {
			codes = append(codes, fmt.Sprintf("%03d%02d%02d", random.IntN(1000), round, i))
			write(t, store, codes[len(codes)-1], strings.Repeat("x", random.IntN(1200)))
		}
		slices.Sort(codes) // so that pages lose their first keys
		for range 10 {
			i := random.IntN(1 + len(codes)/2)
			testkit.Must(t, store.Delete(t.Context(), codes[i]))
			codes = slices.Delete(codes, i, i+1)
		}
		testkit.Must(t, store.Close())
	}
}
