package lock_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/lock"
)

func TestTokensAreExactBeyondWhatADoubleHolds(t *testing.T) {
	onBothBackends(t, func(w *world) {
		const start = 1798281393043779584
		w.do("SET", tokenKey, start)
		locker, network := w.proxied(longTTL, resends)
		first := w.lock(locker)
		w.wantToken(first, start+1)
		next := w.queue(w.ctx, locker)
		network.next(fault{noReply: true})
		w.unlock(first)
		second := w.granted(next)
		w.wantToken(second, start+2)
		w.unlock(second)
		network.next(fault{noReply: true})
		w.wantToken(w.lock(locker), start+3)
	})
}

func TestACounterThatCannotRiseIsReportedAndTakesNothing(t *testing.T) {
	w := newWorld(t)
	for counter, cause := range map[string]string{"9223372036854775807": "overflow", "-9": "negative", "many": "not an integer"} {
		w.do("SET", tokenKey, counter)
		if _, err := w.locker(longTTL).Lock(w.ctx, name); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("with a counter of %s: got %v, want %q", counter, err, cause)
		}
		w.wantKey(false)
	}
}

func TestTheDocumentedACLIsEnough(t *testing.T) {
	w := newWorld(t)
	doc, err := os.ReadFile(testkit.Path("docs/lock.md"))
	testkit.Must(t, err)
	var rule []any
	for word := range strings.FieldsSeq(regexp.MustCompile(`(?s)ACL SETUSER.*?\n\n`).FindString(string(doc))) {
		rule = append(rule, strings.ReplaceAll(word, "stock-lock", name))
	}
	w.do(rule...)
	w.do("SCRIPT", "FLUSH")
	user := redis.Options{Addr: w.addr, Username: "shop", Password: "PASSWORD", DisableIdentity: true}
	here, there := w.lockerOn(w.client(&user), shortTTL), w.lockerOn(w.client(&user), shortTTL)

	lease := w.lock(here)
	_, err = there.TryLock(w.ctx, name)
	w.wantErr(err, lock.ErrHeld)
	w.do("RPUSH", lineKey, "dead")
	waiting := w.queue(w.ctx, there)
	w.awaitLine(2)
	w.unlock(lease)
	w.unlock(w.granted(waiting))

	denials, err := w.rdb.ACLLog(w.ctx, 100).Result()
	testkit.Must(t, err)
	for _, denial := range denials {
		if denial.Object != "client" { // go-redis's own handshake, which Redis 6.2 logs
			t.Errorf("%s was refused", denial.Object)
		}
	}
}

// releasedScript runs a script of the first release, as a process on that version would. Those files are never rewritten.
func (w *world) releasedScript(file, claim string, args ...any) int64 {
	w.Helper()
	script, err := os.ReadFile("testdata/first-release/" + file)
	testkit.Must(w.T, err)
	keys := []string{name, tokenKey, lineKey, turnKey, "stock:{stock}:receipt:" + claim}
	answer, err := w.rdb.Eval(w.ctx, string(script), keys, append([]any{claim, longTTL.Milliseconds(), deadline.Milliseconds()}, args...)...).Int64()
	testkit.Must(w.T, err)
	return answer
}

func TestHoldersOnTheFirstReleaseAndOnThisOneExcludeEachOther(t *testing.T) {
	w := newWorld(t)
	locker := w.locker(longTTL)
	w.releasedScript("acquire.lua", "old-1", true)
	_, err := locker.TryLock(w.ctx, name)
	w.wantErr(err, lock.ErrHeld)

	waiting := w.queue(w.ctx, locker)
	w.awaitLine(1)
	w.releasedScript("release.lua", "old-1", "", false, channel)
	lease := w.granted(waiting)
	w.wantToken(lease, 2)
	if answer := w.releasedScript("acquire.lua", "old-2", true); answer > 0 {
		t.Fatal("the old version took a lock that was held")
	}
	w.unlock(lease)
	if token := w.releasedScript("acquire.lua", "old-2", true); token != 3 {
		t.Errorf("the old version's next token is %d, want 3", token)
	}
}
