package goeval_test

import (
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/student/source"
)

func TestANameThatIsNotAllowedSaysWhatToUse(t *testing.T) {
	for _, c := range []struct{ statement, key, advice string }{
		{"os.Exit(1)", "go.outside", "fmt.Println"},
		{`net.Dial("", "")`, "go.outside", "l.Redis"},
		{"l.Redis.Options()", "go.outside", "l.Redis"},
		{"l.Nodes[0].Conn()", "go.outside", "l.Redis"},
		{`os.Getenv("HOME")`, "go.environment", "HOME"},
		{`redis.NewScript("").Run(ctx, l.Redis.Pipeline(), nil)`, "go.script-cache", "Eval"},
		{"l.Redis.PSubscribe(ctx)", "go.name", "Subscribe"},
		{"struct{ *redis.Client }{l.Redis}.BLPop(ctx, 0)", "go.name", "Client.BLPop"},
		{"struct{ *redis.Client }{l.Redis}.Setnx(ctx, 0)", source.CompilerKey, "SetNX"},
		{"var _ interface{ Conn() error } = l.Redis", "go.outside", "Client.Conn"},
		{"var _ interface{ Shut() error } = l.Redis", source.CompilerKey, "Shut"},
		{"_ = (*redis.IntCmd)(l.Redis.Get(ctx, l.Key))", source.CompilerKey, "IntCmd"},
		{`l.Redis.Pipeline().EvalSha(ctx, "", nil)`, "go.script-cache", "Run"},
		{"l.Redis.FlushAll(ctx)", "go.name", "SetNX"},
		{"l.Redis.Setnx(ctx)", "go.name", "SetNX"},
		{"_ = l.Redis.real", "go.name", "SetNX"},
		{"fmt.Scan()", "go.name", "Println"},
		{"fmt.Println(complex(float64(l.TTL), 1))", "go.unsupported", "complex"},
		{`for range func(func() bool) {} { defer l.Unlock(ctx) }`, "go.unsupported", "defer"},
		{"l.Sleep(l.Retri)", source.CompilerKey, "Retri"},
	} {
		t.Run(c.statement, func(t *testing.T) { wantProblem(t, lockWith(t, c.statement+" // here", ""), c.key, c.advice) })
	}
}

func TestAnImportThatIsNotAllowedSaysWhatToUse(t *testing.T) {
	for _, c := range []struct{ path, key, advice string }{
		{"syscall", "go.outside", "fmt.Println"},
		{"os/exec", "go.outside", "l.Redis"},
		{"net/http", "go.outside", "l.Redis"},
		{"unsafe", "go.outside", "l.Redis"},
		{"reflect", "go.outside", "l.Redis"},
		{"C", "go.outside", "l.Redis"},
		{"github.com/oklog/ulid", "go.package", "github.com/google/uuid"},
		{"github.com/redis/rueidis", "go.package", "github.com/redis/go-redis/v9"},
		{"locklab/host", "go.package", "strconv"},
	} {
		text := strings.Replace(lockWith(t, "", ""), "import (", "import (\n_ `"+c.path+"` // here", 1)
		t.Run(c.path, func(t *testing.T) { wantProblem(t, text, c.key, c.advice) })
	}
}

func TestDirectivesReachNothing(t *testing.T) {
	for _, m := range []mistake{
		{"linkname", "go.unsupported", "exit(1) // here", "//go:linkname exit os.Exit\nfunc exit(int)"},
		{"embed", "go.missing-file", "", "//go:embed lock.go\nvar text string"},
		{"line", "go.loop", "\n//line other.go:99\nfor {} // here", ""},
	} {
		t.Run(m.name, func(t *testing.T) { wantProblem(t, lockWith(t, m.body, m.declarations), m.key, "") })
	}
}

// A function with no body is bound by its package's path, which a student cannot choose.
func TestAPackageCannotPassForOneOfTheLibrarys(t *testing.T) {
	text := strings.Replace(lockWith(t, "Print(``) // here", "func Print(string)"), "package mine", "package host", 1)
	wantProblem(t, text, "go.unsupported", "Print")
}

func TestALockNeedsItsConstructor(t *testing.T) {
	for _, text := range []string{"package mine // here\n", "package mine\n\nfunc New() {} // here\n"} {
		wantProblem(t, text, "go.constructor", "stages.Env")
	}
}
