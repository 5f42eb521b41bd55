package course_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// quoted is the code that one question shows in one version.
type quoted map[source.Language][]string

func (q quoted) count(language source.Language, part string) int {
	return strings.Count(strings.Join(q[language], "\n"), part)
}

// allQuotes returns what each question that a student is asked shows, by lesson/version/id.
func allQuotes(t *testing.T) map[string]quoted {
	t.Helper()
	all := map[string]quoted{}
	for _, p := range embeddedFixture(t).playAll(t) {
		for _, story := range p.both() {
			for _, asked := range live(story) {
				if !story.Lesson.Console {
					all[story.Lesson.ID+"/"+story.Version.Name+"/"+asked.ID] = quotedIn(story, asked.Lines)
				}
			}
		}
	}
	return all
}

func quotedIn(story course.Story, passages course.Passages) quoted {
	q := quoted{}
	for _, language := range source.Languages {
		version := story.Version.In(language)
		for _, quote := range passages.In(version) {
			for _, n := range quote.Lines {
				q[language] = append(q[language], strings.Split(version.Files[quote.File].Text, "\n")[n-1])
			}
		}
	}
	return q
}

func TestEveryQuestionShowsCodeThatFitsAPhone(t *testing.T) {
	const fitsAPhone = 9
	for key, q := range allQuotes(t) {
		for _, language := range source.Languages {
			if lines := len(q[language]); lines == 0 || lines > fitsAPhone {
				t.Errorf("%s shows %d lines of %s", key, lines, language)
			}
		}
	}
}

// inJava has, for each thing that a line of Go can do, the Java that does it.
var inJava = map[string][]string{
	`"SETNX"`: {"setIfAbsent("}, ".SetNX(": {"setIfAbsent(", "while (!tryLock())"}, ".Expire(": {".expire("},
	".Get(ctx, l.Key)": {".get(key)"}, ".Del(": {".delete("}, "ErrNotHeld": {"NOT_HELD", "interrupt"},
	"l.Sleep(": {"sleep(retry)"}, "return l.Lock(": {"  lock();"}, "ThreadID(": {"getId()", "threadId()"},
	"l.TTL": {"ttl", "while (!tryLock())"}, "l.run(ctx, renew)": {"run(RENEW)"}, "l.run(ctx, release)": {"run(RELEASE)"},
	"l.keepAlive)": {"TIMER.schedule(this::keepAlive"}, "l.stop()": {"renewal.cancel("}, "l.stop != nil &&": {"renewal != null"},
	"l.held.Err()": {"if (timeIsUp)"}, "maxLeases*": {"MAX_LEASES *", "TIMER.schedule(stop"}, ".Run(": {".execute("},
	"l.acquireAll(": {"acquireAll()"}, "l.leaseFor(": {"leaseFor("}, "l.AfterFunc(d": {"TIMER.schedule(stop"},
	"lock.Lock(": {"lock.lock()"}, "defer unlock(": {"lock.unlock()"}, "reserve(": {"reserve()"},
	"Get(held, StockKey)": {".get(STOCK)"}, "s.Redis.Set(": {".set(STOCK"}, "s.Work(s.WorkTime)": {"work(workTime)"}, "commitTime": {"COMMIT_TIME"},
}

func TestAQuestionShowsInJavaAllThatItShowsInGo(t *testing.T) {
	for key, q := range allQuotes(t) {
		for goCode, java := range inJava {
			if q.count(source.Go, goCode) > 0 && !slices.ContainsFunc(java, func(code string) bool { return q.count(source.Java, code) > 0 }) {
				t.Errorf("%s shows %q in Go, and none of %q in Java", key, goCode, java)
			}
		}
		if timers := q.count(source.Java, "this::keepAlive"); timers > 1 {
			t.Errorf("%s shows one timer %d times in Java", key, timers)
		}
	}
}

func TestAQuestionShowsTheLineThatDecidesIt(t *testing.T) {
	type code struct{ inGo, inJava string }
	rearms := code{"l.AfterFunc(l.RenewEvery, l.keepAlive)", "TIMER.schedule(this::keepAlive"}
	throws := code{"ErrNotHeld", "throw new IllegalMonitorStateException"}
	all := allQuotes(t)
	for key, want := range map[string]code{
		"reentrant/reentrant+nested/inner-lock":   {"redis.call('HEXISTS', key, id)", "redis.call('HEXISTS', key, id)"},
		"reentrant/lua+nested/outer-unlock":       throws,
		"renewal/renewal/last-timer":              rearms,
		"timer-id/timerid/whose-id":               {"id := stages.ThreadID(ctx)", "Thread.currentThread().getId()"},
		"timer-id/timerid/after-renewal":          rearms,
		"timer-id/timerid/unlock":                 throws,
		"timer-id/renewal/after-renewal":          rearms,
		"timer-id/renewal/key-lost":               rearms,
		"stop-renewing/renewal/idle":              rearms,
		"stop-renewing/renewal/next-sale":         rearms,
		"stop-renewing/renewal/sixth-sale":        rearms,
		"stop-renewing/cancel/sixth-sale":         {"l.stop != nil &&", "if (renewal != null)"},
		"hung-holder/renewal/countdown":           rearms,
		"hung-holder/renewal/newcomer":            rearms,
		"hung-holder/capped/newcomer":             {"l.held.Err() != nil", "if (timeIsUp)"},
		"hung-holder/capped/at-the-cap":           {"l.stopCap = l.AfterFunc", "cap = TIMER.schedule"},
		"early-unlock/lua+early-unlock/next-read": {"func reserve(", "int reserve()"},
	} {
		if q := all[key]; q.count(source.Go, want.inGo) == 0 || q.count(source.Java, want.inJava) == 0 {
			t.Errorf("%s shows %q, want %q in it", key, q, want)
		}
	}
}
