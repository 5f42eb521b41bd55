package java_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/locklab-dev/locklab/internal/engine/process/hosttest"
	"github.com/locklab-dev/locklab/internal/engine/process/hosttest/locks"
	"github.com/locklab-dev/locklab/internal/student/java"
)

const takeKey = `redis.opsForValue().setIfAbsent(key, uuid + ":" + Thread.currentThread().getId())`

// translations has the members of each of the contract's locks.
var translations = map[string]string{
	"retry": `public void lock() { // at: lock
		while (!` + takeKey + `) { // at: set
			sleep(retry); // at: sleep
		}
	}`,
	"counting": `public void lock() {
		for (int i = 0; i < 5 && !` + takeKey + `; i++) sleep(retry);
	}`,
	"recursive": `public void lock() {
		if (!` + takeKey + `) { sleep(retry); lock(); }
	}`,
	"deadline": `public void lock() {
		long end = System.currentTimeMillis() + ttl.toMillis();
		while (!` + takeKey + `) {
			if (System.currentTimeMillis() > end) throw new IllegalStateException("waited too long");
			sleep(retry);
		}
	}`,
	"watchdog": `public void lock() {
		timer.schedule(new TimerTask() { // at: schedule
			public void run() {
				redis.expire(key, ttl); // at: renew
				lock();
			}
		}, renewEvery.toMillis());
	}`,
	"told": `public void lock() {
		Thread holder = Thread.currentThread();
		timer.schedule(new TimerTask() { public void run() { holder.interrupt(); } }, renewEvery.toMillis());
	}`,
	"panics": `public void lock() {
		throw new AssertionError("boom"); // at: panic
	}`,
}

func TestHostPassesTheContract(t *testing.T) {
	programs := map[string]*java.Program{}
	hosttest.Run(t, func(t *testing.T, lock locks.Lock) hosttest.Subject {
		if slices.Contains([]string{"guarded", "handover", "listening", "watching", "sharing", "numbered"}, lock.Name) {
			t.Skip("this host has one worker, which never blocks")
		}
		text := fmt.Sprintf(`import java.util.*;
			public class L extends locklab.BaseLock implements locklab.FencedLock {
				final Timer timer = new Timer();
				public L(org.springframework.data.redis.core.StringRedisTemplate redis, String key, String uuid) { super(redis, key, uuid); }
				%s
				public long token() { return 7; }
				public boolean tryLock() { return false; }
				public void unlock() { // at: unlock
					timer.cancel();
					redis.delete(key); // at: del
				}
			}`, translations[lock.Name])
		if programs[lock.Name] == nil {
			programs[lock.Name] = mustCompile(t, text)
		}
		host := programs[lock.Name].NewHost(t.Context(), java.Options{Sale: "Plain", Folder: "yours", NumberThreadsApart: true})
		return hosttest.Subject{Host: host, File: "yours/L.java", Source: text}
	})
}
