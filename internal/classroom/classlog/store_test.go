package classlog_test

import (
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestALogIsReadInOrderFromAnyPosition(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() classlog.Store) {
		// More than ten, since positions that sort as text would put 10 before 2.
		store, log := open(), []string{"李雷", "", "\x00\xff\r\n", "3", "4", "5", "6", "7", "8", "9", "9", "11"}
		write(t, store, code, log[0], log[1:]...)
		write(t, store, "ABC235", "another class")
		wantLog(t, store, code, log...)
		_, positions := read(t, store, code, "")
		for i, position := range positions {
			if got, _ := read(t, store, code, position); !slices.Equal(got, log[i+1:]) {
				t.Errorf("after %s: got %q, want %q", position, got, log[i+1:])
			}
		}
	})
}

func TestALogOutlivesItsServer(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() classlog.Store) {
		first := open()
		write(t, first, code, "a", "b")
		testkit.Must(t, first.Close())
		second := open()
		testkit.Must(t, second.Append(t.Context(), code, []byte("c")))
		wantLog(t, second, code, "a", "b", "c")
	})
}

func TestADeletedLogIsGoneAndALateWriteCannotRaiseIt(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() classlog.Store) {
		store, ctx := open(), t.Context()
		write(t, store, code, "a")
		write(t, store, "ABC235", "another class")
		_, positions := read(t, store, code, "")
		testkit.Must(t, store.Delete(ctx, code))

		wantError(t, store.Append(ctx, code, []byte("late")), classlog.ErrNoLog)
		wantError(t, store.Delete(ctx, code), classlog.ErrNoLog)
		for _, after := range []string{"", positions[0]} {
			_, err := store.Read(ctx, code, after)
			wantError(t, err, classlog.ErrNoLog)
		}
		wantLog(t, store, "ABC235", "another class")
	})
}

func TestOneOfManyGetsACode(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() classlog.Store) {
		store, errs := open(), make([]error, 20)
		var writers sync.WaitGroup
		for i := range errs {
			writers.Go(func() { errs[i] = store.Create(t.Context(), code, []byte(strconv.Itoa(i))) })
		}
		writers.Wait()
		var winners []string
		for i, err := range errs {
			if err == nil {
				winners = append(winners, strconv.Itoa(i))
			} else {
				wantError(t, err, classlog.ErrExists)
			}
		}
		if len(winners) != 1 {
			t.Fatalf("the code went to %q", winners)
		}
		wantLog(t, store, code, winners...)
	})
}

// A write that fails makes bbolt run the rest of its batch again.
func TestWritesBesideFailingOnesAreStoredOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() classlog.Store) {
		store, want := open(), []string{""}
		write(t, store, code, "")
		var writers sync.WaitGroup
		for i := range 100 {
			data := strconv.Itoa(i)
			want = append(want, data)
			writers.Go(func() { wantError(t, store.Append(t.Context(), code, []byte(data)), nil) })
			writers.Go(func() { wantError(t, store.Append(t.Context(), "NOSUCH", []byte(data)), classlog.ErrNoLog) })
		}
		writers.Wait()
		got, _ := read(t, store, code, "")
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestPagesAddUpToTheLog(t *testing.T) {
	eachStore(t, func(t *testing.T, open func() classlog.Store) {
		store, after := open(), ""
		testkit.Must(t, store.Create(t.Context(), code, slices.Repeat([][]byte{[]byte("a")}, 2*classlog.PageRecords+1)...))
		for _, want := range []int{classlog.PageRecords, classlog.PageRecords, 1, 0} {
			page, err := store.ReadPage(t.Context(), code, after)
			if err != nil || len(page) != want {
				t.Fatalf("after %q: %d records and %v, want %d", after, len(page), err, want)
			}
			if want > 0 {
				after = page[want-1].Position
			}
		}
	})
}
