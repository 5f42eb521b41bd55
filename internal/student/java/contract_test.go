package java_test

import (
	"fmt"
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
	"numbered": `public void lock() {
		` + takeKey + `;
		timer.schedule(new TimerTask() { public void run() {} }, renewEvery.toMillis());
	}`,
	"guarded": `static final Lock MUTEX = new ReentrantLock();
	public void lock() {
		MUTEX.lock(); // at: block
	}
	public void unlock() { MUTEX.unlock(); }`,
	"handover": `@SneakyThrows public void lock() {
		BlockingQueue<String> words = new LinkedBlockingQueue<>();
		timer.schedule(new TimerTask() { public void run() { words.add("go"); } }, renewEvery.toMillis());
		redis.opsForValue().setIfAbsent(key, next(words));
	}`,
	"listening": `@SneakyThrows public void lock() {
		BlockingQueue<String> words = new LinkedBlockingQueue<>();
		MessageListener listener = (message, pattern) -> words.add(message.toString());
		listeners().addMessageListener(listener, ChannelTopic.of(key));
		String word = next(words);
		listeners().removeMessageListener(listener);
		redis.opsForValue().setIfAbsent(key, word);
	}`,
	"watching": `public void lock() {
		List<Object> results = redis.execute(new SessionCallback<List<Object>>() {
			public List<Object> execute(RedisOperations ops) {
				ops.watch(key);
				ops.multi();
				ops.opsForList().rightPush(key, "me");
				return ops.exec();
			}
		});
		if (results.isEmpty()) throw new IllegalStateException("aborted");
	}`,
	"sharing": `String side = "write";
	public void lock() { redis.opsForValue().setIfAbsent(key, side); }
	public Lock writeLock() { return this; }
	public Lock readLock() { L reader = new L(redis, key, uuid); reader.side = "read"; return reader; }`,
	"panics": `public void lock() {
		throw new AssertionError("boom"); // at: panic
	}`,
}

const contractLock = `import java.util.*; import java.util.concurrent.*; import java.util.concurrent.locks.*;
	import org.springframework.data.redis.connection.*; import org.springframework.data.redis.core.*; import org.springframework.data.redis.listener.*;
	public class L extends Base %s {
		public L(StringRedisTemplate redis, String key, String uuid) { super(redis, key, uuid); }
		%s
	}
	abstract class Base extends locklab.BaseLock implements locklab.FencedLock {
		final Timer timer = new Timer();
		Base(StringRedisTemplate redis, String key, String uuid) { super(redis, key, uuid); }
		String next(BlockingQueue<String> words) throws InterruptedException {
			return Objects.requireNonNullElse(words.poll(ttl.toMillis(), TimeUnit.MILLISECONDS), "late");
		}
		public long token() { return 7; }
		public boolean tryLock() { return false; }
		public void unlock() { // at: unlock
			timer.cancel();
			redis.delete(key); // at: del
		}
	}`

func TestHostPassesTheContract(t *testing.T) {
	programs := map[string]*java.Program{}
	hosttest.Run(t, func(t *testing.T, lock locks.Lock) hosttest.Subject {
		text := fmt.Sprintf(contractLock, map[string]string{"sharing": "implements ReadWriteLock"}[lock.Name], translations[lock.Name])
		if programs[lock.Name] == nil {
			programs[lock.Name] = mustCompile(t, text)
		}
		host := programs[lock.Name].NewHost(t.Context(), java.Options{Sale: "ReadOrWrite", Folder: "yours", NumberThreadsApart: true})
		return hosttest.Subject{Host: host, File: "yours/L.java", Source: text}
	})
}
