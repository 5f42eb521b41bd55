package goeval_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// drawn returns the value of an expression in each of two sales, by each of some workers of two services.
func drawn(t *testing.T, expression string, workers int) (values []string) {
	t.Helper()
	program, err := compile(lockWith(t, "fmt.Println("+expression+"); time.Sleep(time.Second)", ""))
	testkit.Must(t, err)
	for service := range 2 {
		config := oneWorker(service)
		config.Workers, config.Sales = workers, 2
		first := func(int) int { return 0 }
		got, again := playAs(t.Context(), program, config, first), playAs(t.Context(), program, config, first)
		if testkit.Must(t, got.err); !slices.Equal(got.printed, again.printed) || len(got.printed) != 2*workers {
			t.Fatalf("one run gave %+v, and the next %+v", got, again)
		}
		values = append(values, got.printed...)
	}
	return values
}

func TestTokensDifferAsRealOnesDoAndARunRepeats(t *testing.T) {
	for _, c := range []struct {
		expression, form string
		distinct         int // of eight
	}{
		{"uuid.NewString()", `[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}`, 8},
		{"uuid.New() == uuid.New()", "false", 1},
		{"rand.Text()", `[A-Z2-7]{26}`, 8},
		{"func() string { b := make([]byte, 16); io.ReadFull(rand.Reader, b); return base64.RawURLEncoding.EncodeToString(b) }()", `[\w-]{22}`, 8},
		{"rand.Int63()", `\d+`, 8},
		{"rand.Float64()", `0\.\d+`, 8},
		{"rand.New(rand.NewSource(42)).Int63()", `\d+`, 1},
		{"rand.New(rand.NewSource(time.Now().UnixNano())).Int63()", `\d+`, 8},
		{"time.Now().UnixNano()", `\d+`, 8},
		{"os.Getpid()", `\d+`, 2},
		{"os.Hostname()", `host-. <nil>`, 2},
	} {
		values := drawn(t, c.expression, 2)
		slices.Sort(values)
		malformed := func(value string) bool { return !regexp.MustCompile("^" + c.form + "$").MatchString(value) }
		if slices.ContainsFunc(values, malformed) || len(slices.Compact(slices.Clone(values))) != c.distinct {
			t.Errorf("%s gave %q, want %d different values like %s", c.expression, values, c.distinct, c.form)
		}
	}
}
