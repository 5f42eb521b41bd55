package cli_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

// javaProject saves one of the sample locks as a Maven project has it, after replacing pairs of texts.
func javaProject(t *testing.T, class string, pairs ...string) string {
	t.Helper()
	javatest.Require(t)
	text := versions.FinishedJava().Text
	if class != "RedisLock" {
		saved, err := os.ReadFile("testdata/java/" + class + ".java")
		testkit.Must(t, err)
		text = string(saved)
	}
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s has no %q", class, pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	script, err := os.ReadFile("testdata/java/free.lua")
	testkit.Must(t, err)
	main := filepath.Join(t.TempDir(), "src", "main")
	lock := filepath.Join(main, "java", "com", "shop", class+".java")
	for name, data := range map[string]string{lock: text, filepath.Join(main, "resources", "lua", "free.lua"): string(script)} {
		testkit.Must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		testkit.Must(t, os.WriteFile(name, []byte(data), 0o644))
	}
	return lock
}

func TestJavaLocksInSeveralStylesGetTheirVerdicts(t *testing.T) {
	for _, tc := range []struct {
		name, class string
		edits       []string
		flags       string
		want        string // the verdicts that break, and then the warnings
	}{
		{"a watchdog", "Watchdog", nil, "--faults crash,slow", "try-lock.blocks"},
		{"a watchdog, frozen", "Watchdog", nil, "--faults freeze", "exclusion stock try-lock.blocks"},
		{"the timer's own id", "Watchdog", []string{"id = owner", `id = uuid + ":" + Thread.currentThread().getId()`}, "--faults slow", "exclusion stock try-lock.blocks"},
		{"a thread id with no UUID", "Watchdog", []string{`owner = uuid + ":"`, `owner = ""`}, "--faults none", "exclusion ownership stock try-lock.true-when-held"},
		{"a tryLock that lies", "Watchdog", []string{"return tryLock(-1", "tryLock(-1"}, "--faults none", "try-lock.false-when-taken"},
		{"a UUID with no thread id", "Watchdog", []string{` + ":" + Thread.currentThread().getId()`, ""}, "--faults none", "try-lock.blocks try-lock.second-thread"},
		{"a TTL from @Value", "Watchdog", []string{"private long seconds = 30", `@Value("${lock.ttl:30}") private long seconds`}, "--faults crash", "try-lock.blocks"},
		{"a renewal in the wrong unit", "Watchdog", []string{`id, "" + seconds`, `id, "" + seconds * 1000`}, "--faults none", "try-lock.blocks ttl.unit"},
		{"a TTL in the wrong unit", "Prefixed", []string{"10, TimeUnit.SECONDS", "30, TimeUnit.MILLISECONDS"}, "--faults none", "ttl.unit"},
		{"a prefix", "Prefixed", nil, "--faults crash", ""},
		{"a prefix, with slow work", "Prefixed", nil, "--faults slow", "exclusion stock"},
		{"no TTL", "Prefixed", []string{", 10, TimeUnit.SECONDS", ""}, "--faults crash", "progress"},
		{"a plain delete", "Prefixed", []string{"template.execute(FREE, Collections.singletonList(key), me())", "template.delete(key)"}, "--faults slow", "exclusion ownership stock"},
		{"five tries", "Prefixed", []string{"while (!tryLock())", "for (int i = 0; i < 5 && !tryLock(); i++)"}, "--faults none", "exclusion stock try-lock.second-thread"},
		{"a looping thread", "Looping", nil, "--faults crash", ""},
		{"a looping thread, frozen", "Looping", nil, "--faults freeze", "exclusion ownership stock"},
		{"the take-home lock", "RedisLock", nil, "--faults crash,slow,lost-reply --like reentrant+nested", ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			status := 0
			if tc.want != "" && !strings.HasPrefix(tc.want, "try-lock") && tc.want != "ttl.unit" {
				status = 1
			}
			report := decode[struct {
				Broken   map[string]struct{}
				Warnings []struct{ Kind string }
			}](t, checked(t, javaProject(t, tc.class, tc.edits...)+" --json "+tc.flags, status))
			got := slices.Sorted(maps.Keys(report.Broken))
			for _, w := range report.Warnings {
				got = append(got, w.Kind)
			}
			if strings.Join(got, " ") != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestLuaWithNoResultTypeIsRefused(t *testing.T) {
	lock := javaProject(t, "Prefixed", "FREE.setResultType(Long.class);", "")
	wantAll(t, checked(t, lock+" --faults none", 1), "its result type must be Long")
}

func TestCheckOfJavaUsesItsOwnTTLAndGivesALinkThatPlays(t *testing.T) {
	lock := javaProject(t, "Watchdog")
	wantAll(t, checked(t, lock+" --faults none", 0), "changes no verdict", "Watchdog.java:38: tryLock() does not keep")
	link := decode[checkJSON](t, checked(t, lock+" --faults freeze --json", 1)).Broken["exclusion"].Link
	wantAll(t, link, "&ttl=30000&")
	wantAll(t, succeed(t, "run", link), "INFO 加锁成功")
}

func TestCheckNamesTheLineOfJavaThatCannotRun(t *testing.T) {
	for _, tc := range []struct{ old, with, want string }{
		{"renewLater();", "renewLater()", "Watchdog.java:53: ';' expected"},
		{`"" + seconds`, "seconds", "Watchdog.java:49"},
	} {
		wantAll(t, refuse(t, "check", javaProject(t, "Watchdog", tc.old, tc.with), "--faults", "none"), tc.want)
	}
}

func TestALockThatDependsOnAnUnseenSerializerIsNotPassed(t *testing.T) {
	lock := javaProject(t, "Prefixed", "core.StringRedisTemplate", "core.RedisTemplate", "final StringRedisTemplate", "final RedisTemplate<String, Object>",
		", StringRedisTemplate", ", RedisTemplate<String, Object>", "(key), me())", `(key), me(), "3000")`,
		"return tryLock();", "throw new UnsupportedOperationException();")
	wantAll(t, checked(t, lock, 3), "not all was judged", "depends on a serializer", "It was run as with a StringRedisSerializer")
	wantAll(t, checked(t, lock+" --faults none --json", 3), "depends on a serializer")
}
