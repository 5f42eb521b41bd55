package java_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/javatest"
)

// Each of these has jumps, tables or frames that must still be right once calls have been put among them.
func TestRewrittenCodeMeansWhatItDid(t *testing.T) {
	s := start(t, mustCompile(t, withBody(`
		for (int i = 0; i < 5; i++) {
			switch (i) { case 0: continue; case 1: case 2: p("low"); break; case 3: p("three"); default: p("rest"); }
			switch (i * 1000) { case 1000 -> p("k"); case 4000 -> p("4k"); default -> {} }
			switch (i) { default: }
		}
		switch (key) { case "lock" -> p("name"); default -> p("?"); }
		p(switch (Colour.RED) { case RED -> "red"; case BLUE -> "blue"; });
		outer: do { for (long n = 0; ; n += 300) if (n > 500) break outer; } while (true);
		try (AutoCloseable c = () -> p("closed")) { throw new IllegalStateException("thrown"); }
		catch (IllegalStateException | IllegalArgumentException e) { p(e.getMessage()); } finally { p("finally"); }
		int wide = 0; wide += 1000;
		p(new Pair(wide, 2.5) + " " + made(true) + " " + twice() + " " + 1234567890123L);
		List.of("汉字").forEach(System.out::println);`,
		`enum Colour { RED, BLUE } record Pair(int a, double b) {}`,
		`static synchronized void p(Object o) { System.out.println(o); }`,
		`static Object made(boolean b) { return new StringBuilder(b ? "yes" : "no"); }`,
		`@SneakyThrows synchronized int twice() { synchronized (this) { Thread.interrupted(); return 2; } }`,
	)))
	s.resume(0, "")
	s.wantPrinted("low", "k", "low", "three", "rest", "rest", "4k", "name", "red", "closed", "thrown", "finally", "Pair[a=1000, b=2.5] yes 2 1234567890123", "汉字")
}

func TestSpringsAndLomboksAnnotationsAndUnusedImportsAreTaken(t *testing.T) {
	s := start(t, mustCompile(t, `package com.shop.locks;
		import cn.hutool.core.date.DateUtil;
		import com.shop.util.*;
		import lombok.*;
		import lombok.extern.slf4j.Slf4j;
		import org.springframework.beans.factory.annotation.Autowired;
		import org.springframework.data.redis.core.*;
		import org.springframework.stereotype.Component;
		/** Uses no {@link DateUtil}. Write to a@b.c */
		@Slf4j @Component("a)") @RequiredArgsConstructor(onConstructor = @__(@Autowired))
		public class Mine implements locklab.PlainLock {
			private static final int TRIES = 3;
			private final String uuid;
			@NonNull private final String lockName;
			@Autowired private RedisTemplate<String, Object> template;
			@PostConstruct private void setUp() { log.info("has a template: {}", template != null); } @Override public void lock() { log.info("{} is @{}", lockName, uuid.length()); log.debug("quiet"); template.delete(lockName); }
			public boolean tryLock() { return true; }
			public void unlock() {}
		}`))
	s.resume(0, "")
	s.wantPrinted("INFO has a template: true", "INFO lock is @8")
	if got := s.Threads[0].Stack.Lines()[0]; got.Number != 16 {
		t.Errorf("the thread is at %v, want line 16", got)
	}
}

func TestLombokWritesItsMembers(t *testing.T) {
	s := start(t, mustCompile(t, "import org.apache.log4j.Logger; import lombok.val; "+withBody(`
		val hold = Hold.builder().owner("😀").build();
		hold.setLost(true);
		@Cleanup AutoCloseable outer = () -> LOG.info("outer");
		@Cleanup AutoCloseable inner = () -> LOG.info("inner");
		LOG.info(hold.getOwner() + hold.getDepth() + hold.isLost() + hold.equals(new Hold("😀", 1, true)) + Unit.SECOND.getMillis() + Keys.of(key));`,
		`static final Logger LOG = Logger.getLogger(L.class); /* 😀 @Getter synchronized */`,
		`@Data @Builder static class Hold { String owner; @Builder.Default int depth = 1; boolean lost; }`,
		`@Getter @AllArgsConstructor enum Unit { SECOND(1000); final long millis; }`,
		`@UtilityClass static class Keys { @Synchronized String of(String name) { return ":" + name; } }`,
	)))
	s.resume(0, "")
	s.wantPrinted("INFO 😀1truetrue1000:lock", "INFO inner", "INFO outer")
}

func TestTheTemplateSendsWhatSpringDoes(t *testing.T) {
	script := source.File{Name: "free.lua", Text: "return 1"}
	rows := []struct{ call, command, reply, result string }{
		{`redis.opsForValue().setIfAbsent(key, "v", 30, TimeUnit.SECONDS)`, "SET lock v EX 30 NX", "+OK", "true"},
		{`redis.opsForValue().setIfAbsent(key, "v", java.time.Duration.ofMillis(1500))`, "SET lock v PX 1500 NX", "$-1", "false"},
		{`redis.expire(key, 1, TimeUnit.MINUTES)`, "PEXPIRE lock 60000", ":1", "true"},
		{`redis.getExpire(key, TimeUnit.SECONDS)`, "PTTL lock", ":2900", "2"},
		{`redis.opsForHash().increment(key, "f", -1)`, "HINCRBY lock f -1", ":0", "0"},
		{`redis.opsForValue().get(key)`, "GET lock", "$6\r\n汉字", "汉字"},
		{`redis.execute(RedisScript.of("s", Boolean.class), List.of(key), "a")`, "EVAL s 1 lock a", ":2", "false"},
		{`redis.execute(RedisScript.of("s", Boolean.class), List.of(key))`, "EVAL s 1 lock", "$-1", "false"},
		{`redis.execute(RedisScript.of("s", Long.class), List.of())`, "EVAL s 0", "$-1", "null"},
		{`redis.execute(RedisScript.of("s", List.class), List.of())`, "EVAL s 0", "*2\r\n:1\r\n$1\r\nx", "[1, x]"},
		{`redis.execute(new DefaultRedisScript<Long>("s"), List.of())`, "EVAL s 0", "+OK", "null"},
		{`redis.execute(RedisScript.of(new org.springframework.core.io.ClassPathResource("lua/free.lua"), Long.class), null)`, "EVAL return 1 0", ":1", "1"},
	}
	var statements, results []string
	for _, row := range rows {
		statements, results = append(statements, `System.out.println("" + `+row.call+");"), append(results, row.result)
	}
	s := start(t, mustCompile(t, withBody(strings.Join(statements, "")+`redis.execute(RedisScript.of("s"), List.of(key), 30);`), script))
	s.resume(0, "")
	for _, row := range rows {
		if got := strings.Join(s.Threads[0].Command, " "); got != row.command {
			t.Fatalf("%s sends %q, want %q", row.call, got, row.command)
		}
		s.resume(0, row.reply+"\r\n")
	}
	if !strings.HasPrefix(s.Error, "ClassCastException") || !strings.HasSuffix(s.Error, "(yours/L.java:2)") {
		t.Errorf("an argument that is no String gives %q", s.Error)
	}
	s.Error = ""
	s.wantPrinted(results...)
}

func TestOutputStopsAtItsLimitAndTheLockGoesOn(t *testing.T) {
	s := start(t, mustCompile(t, withBody(`for (int i = 0; i < 5000; i++) System.out.println(i);`)))
	if s.resume(0, ""); len(s.Printed) > 600 || !s.Printed[len(s.Printed)-1].Last || !s.Believes() {
		t.Errorf("%d lines, believes %t", len(s.Printed), s.Believes())
	}
}

func TestTheRuntimeAndTheSalesCompileWithNoWarning(t *testing.T) {
	javatest.Require(t)
	javac, err := exec.LookPath("javac")
	if err != nil {
		t.Skip("the JDK is not on PATH")
	}
	args := []string{"-J-XX:TieredStopAtLevel=1", "--release", "17", "-Xlint:all", "-Werror", "-d", t.TempDir(), testkit.Path("lock/stages/java/RedisLock.java")}
	for _, pattern := range []string{testkit.Path("internal/course/shop/*.java"), "_runtime/*/*.java"} {
		for range 7 {
			files, _ := filepath.Glob(pattern)
			args, pattern = append(args, files...), filepath.Join(filepath.Dir(pattern), "*", "*.java")
		}
	}
	if output, err := exec.Command(javac, args...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
