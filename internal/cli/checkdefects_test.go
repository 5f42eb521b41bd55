package cli_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestALockThatFailsAloneIsNotPassed(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ path, want string }{
		"a script with no then": {saved(t, "lua", "id then", "id"), `release\.lua:\d+`},
		"an endless Unlock":     {written(t, patientLock, `for { l.Redis.Get(ctx, l.Key); l.Sleep(l.Retry) }`), `lock\.go:15: .*Unlock never returns`},
		"an empty Unlock":       {written(t, patientLock, `return nil`), `lock\.go:15: .*leaves the key "lock" behind`},
		"the wrong key":         {written(t, patientLock, `return l.Redis.Del(ctx, l.Key+"s").Err()`), `lock\.go:15: .*leaves the key`},
		"an ignored error":      {written(t, patientLock, `l.Redis.HDel(ctx, l.Key, "a"); return nil`), `ignores this error from Redis: WRONGTYPE`},
		"an Unlock that errs":   {written(t, patientLock, `l.Redis.Del(ctx, l.Key); return errBusy`), `Unlock returns an error: busy`},
		"a Lock that errs":      {written(t, `return ctx, errBusy`, plainUnlock), `lock\.go:13: .*Lock returns an error: busy`},
		"a Lock for nobody":     {written(t, `for { l.Sleep(l.Retry) }`, plainUnlock), `lock\.go:13: .*lets nobody in`},
	} {
		t.Run(name, func(t *testing.T) {
			var out strings.Builder
			status := withStudent().Main(t.Context(), []string{"check", tc.path, "--faults", "none"}, &out, &out)
			if status != 1 && status != 2 || !regexp.MustCompile(tc.want).MatchString(out.String()) || strings.Contains(out.String(), ": holds") {
				t.Errorf("exit %d, want a failure that matches %s:\n%s", status, tc.want, &out)
			}
		})
	}
}
