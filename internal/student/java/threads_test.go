package java_test

import (
	"testing"
)

func TestAnInterruptGivesASleeperAWayOn(t *testing.T) {
	s := start(t, mustCompile(t, withBody(`
		Thread dog = new Thread(() -> {
			try { TimeUnit.HOURS.sleep(1); } catch (InterruptedException e) { System.out.println("woken " + Thread.currentThread().getId()); }
		});
		dog.start(); redis.delete(key); dog.interrupt(); dog.join();
		System.out.println("joined " + Thread.currentThread().getId());`)))
	s.resume(0, "")
	s.wantThreads("DEL lock", "ready to start")
	s.resume(1, "")
	s.wantThreads("DEL lock", "sleep 1h0m0s")
	s.resume(0, ":1\r\n")
	s.wantThreads("thread behind [1]", "ready to sleep 1h0m0s")
	s.resume(1, "")
	s.wantThreads("ready to thread")
	s.resume(0, "")
	s.wantPrinted("woken 54", "joined 31")
}

func TestEachWayToWaitBlocksUntilItsDeadlineOrAnInterrupt(t *testing.T) {
	for statement, want := range map[string]string{
		`synchronized (this) { wait(2000); }`:                          "thread 2s",
		`held.tryLock(2, TimeUnit.SECONDS);`:                           "mutex 2s behind [0]",
		`held.lockInterruptibly();`:                                    "mutex behind [0]",
		`free.lock(); free.newCondition().await();`:                    "thread",
		`new CountDownLatch(1).await(2, TimeUnit.SECONDS);`:            "thread 2s",
		`new Semaphore(0).acquire();`:                                  "thread",
		`new ArrayBlockingQueue<String>(1).take();`:                    "channel",
		`worker.join(2000);`:                                           "thread 2s behind [0]",
		`java.util.concurrent.locks.LockSupport.park(); sleep(retry);`: "thread",
	} {
		t.Run(statement, func(t *testing.T) {
			s := start(t, mustCompile(t, withBody(`
				var held = new java.util.concurrent.locks.ReentrantLock(); var free = new java.util.concurrent.locks.ReentrantLock();
				Thread worker = Thread.currentThread();
				held.lock();
				Thread waiter = new Thread(() -> { try { `+statement+` } catch (Exception e) { System.out.println("interrupted"); } });
				waiter.start(); redis.delete(key); waiter.interrupt(); redis.delete(key);`)))
			s.resume(0, "")
			s.resume(1, "")
			s.wantThreads("DEL lock", want)
			if s.resume(0, ":1\r\n"); s.Threads[1].Ways != 1 {
				t.Fatalf("after the interrupt it is at %+v", s.Threads[1])
			}
			s.resume(1, "")
			s.wantPrinted("interrupted")
		})
	}
}

func TestATaskWaitsForAMonitorThatTheWorkerHolds(t *testing.T) {
	s := start(t, mustCompile(t, withBody(`
		Executors.newSingleThreadExecutor().execute(() -> say("task"));
		synchronized (this) { redis.delete(key); say("worker"); }`, `synchronized void say(String s) { System.out.println(s); }`)))
	s.resume(0, "")
	s.resume(1, "")
	s.wantThreads("DEL lock", "mutex behind [0]")
	s.resume(0, ":1\r\n")
	s.resume(1, "")
	s.wantPrinted("worker", "task")
}

func TestAnExecutorsTasksWaitInItsQueueForItsThreads(t *testing.T) {
	s := start(t, mustCompile(t, withBody(`
		var pool = Executors.newScheduledThreadPool(2);
		Runnable task = () -> redis.delete("" + Thread.currentThread().getId());
		pool.submit(task); pool.submit(task);
		Future<?> third = pool.submit(task);
		pool.schedule(task, 1, TimeUnit.SECONDS);
		third.get();`)))
	s.resume(0, "")
	s.wantThreads("thread behind [1 2]", "ready to start", "ready to start", "queue behind [1 2]", "start 1s")
	for _, position := range []int{1, 2, 4} {
		s.resume(position, "")
	}
	s.wantThreads("thread behind [1 2]", "DEL 54", "DEL 64", "queue behind [1 2]", "queue behind [1 2]")
	s.resume(2, ":0\r\n")
	s.wantThreads("thread behind [3]", "DEL 54", "ready to queue", "queue behind [1 3]")
	s.resume(2, "")
	s.resume(2, ":0\r\n")
	s.wantThreads("ready to thread", "DEL 54", "ready to queue")
}

func TestWorkersShareStaticsAndHaveTheirOwnLocalsAndChance(t *testing.T) {
	s := startWith(t, mustCompile(t, withBody(`
		MINE.set(MINE.get() + 1);
		System.out.println(Thread.currentThread().getId() + " " + ++shared + " " + MINE.get() + " " + DRAWN.add(UUID.randomUUID()));`,
		`static int shared; static final Set<UUID> DRAWN = new HashSet<>();`,
		`static final ThreadLocal<Integer> MINE = ThreadLocal.withInitial(() -> 0);`)), 2)
	s.resume(1, "")
	s.resume(0, "")
	s.wantPrinted("41 1 1 true", "31 2 1 true")
}
