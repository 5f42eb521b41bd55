package java_test

import (
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func wantProblem(t *testing.T, err error, line int, key, part string) {
	t.Helper()
	problems, _ := errors.AsType[source.Problems](err)
	if len(problems) == 0 || problems[0].Line != line || problems[0].Message.Key != key || !strings.Contains(problems[0].Message.Error(), part) {
		t.Errorf("got %v, want %s at line %d, with %q", err, key, line, part)
	}
}

// None of these is run: each must be refused before that.
func TestWaysOutAreRefusedByName(t *testing.T) {
	for _, tc := range []struct{ statement, key, name string }{
		{`new java.io.FileInputStream("x");`, "java.outside", "java.io.FileInputStream"},
		{`java.nio.file.Files.readString(null);`, "java.outside", "java.nio.file.Files"},
		{`new java.io.PrintStream("x");`, "java.outside", "new java.io.PrintStream"},
		{`new Formatter("x");`, "java.no-stand-in", "java.util.Formatter"},
		{`new java.net.Socket();`, "java.no-identity", "java.net.Socket"},
		{`java.net.InetAddress.getLocalHost();`, "java.no-identity", "InetAddress"},
		{`Runtime.getRuntime();`, "java.outside", "java.lang.Runtime"},
		{`new ProcessBuilder();`, "java.outside", "ProcessBuilder"},
		{`ProcessHandle.current();`, "java.outside", "ProcessHandle"},
		{`System.exit(0);`, "java.outside", "System.exit"},
		{`java.util.function.IntConsumer exit = System::exit;`, "java.outside", "System.exit"},
		{`\u0053ystem.exit(0);`, "java.outside", "System.exit"},
		{`System.getenv("HOME");`, "java.outside", "System.getenv"},
		{`System.setProperty("a", "b");`, "java.outside", "System.setProperty"},
		{`Integer.getInteger("a");`, "java.no-stand-in", "Integer.getInteger"},
		{`System.setOut(null);`, "java.outside", "System.setOut"},
		{`System.out.close();`, "java.outside", "PrintStream.close"},
		{`Object in = System.in;`, "java.outside", "System.in"},
		{`System.loadLibrary("c");`, "java.outside", "System.loadLibrary"},
		{`Locale.setDefault(Locale.US);`, "java.no-stand-in", "Locale.setDefault"},
		{`Class.forName("x");`, "java.outside", "Class.forName"},
		{`getClass().getClassLoader().loadClass("x");`, "java.outside", "ClassLoader.loadClass"},
		{`ClassLoader.getSystemResourceAsStream("x");`, "java.outside", "ClassLoader.getSystemResourceAsStream"},
		{`new java.io.BufferedReader(new java.io.FileReader("x"));`, "java.outside", "FileReader"},
		{`List.of(1).stream().parallel();`, "java.no-stand-in", "Stream.parallel"},
		{`new redis.clients.jedis.Jedis(null);`, "java.other-client", "Jedis"},
		{`new org.springframework.context.ApplicationContext(null);`, "java.no-stand-in", "ApplicationContext"},
		{`getClass().getDeclaredFields();`, "java.outside", "Class.getDeclaredFields"},
		{`getClass().getResource("x");`, "java.outside", "getResource"},
		{`Object c = Runtime.class;`, "java.outside", "java.lang.Runtime"},
		{`java.lang.invoke.MethodHandles.lookup();`, "java.outside", "MethodHandles"},
		{`StackWalker.getInstance();`, "java.no-stand-in", "StackWalker"},
		{`ServiceLoader.load(Runnable.class);`, "java.no-stand-in", "ServiceLoader"},
		{`Thread.currentThread().setContextClassLoader(null);`, "java.no-waiting", "Thread.setContextClassLoader"},
		{`Thread.getAllStackTraces();`, "java.no-waiting", "Thread.getAllStackTraces"},
		{`CompletableFuture.runAsync(() -> {});`, "java.no-waiting", "CompletableFuture"},
		{`ForkJoinPool.commonPool();`, "java.no-waiting", "ForkJoinPool"},
		{`List.of(1).parallelStream();`, "java.no-stand-in", "List.parallelStream"},
		{`Arrays.parallelSort(new int[1]);`, "java.no-stand-in", "Arrays.parallelSort"},
		{`new ConcurrentHashMap<String, String>().forEachKey(1, k -> {});`, "java.no-waiting", "forEachKey"},
		{`new ConcurrentHashMap<String, String>().forEach(1, (k, v) -> {});`, "java.no-waiting", "forEach"},
		{`new ConcurrentLinkedQueue<String>().parallelStream();`, "java.no-waiting", "parallelStream"},
		{`Arrays.stream(new int[1]).parallel();`, "java.no-stand-in", "stream"},
		{`java.security.SecureRandom.getInstanceStrong();`, "java.no-identity", "getInstanceStrong"},
		{`Executors.newCachedThreadPool().invokeAll(null);`, "java.no-waiting", "invokeAll"},
		{`wait(1, 1);`, "java.no-waiting", "wait"},
		{`TimeUnit.SECONDS.timedWait(this, 1);`, "java.no-waiting", "timedWait"},
		{`java.lang.ref.Cleaner.create();`, "java.no-stand-in", "Cleaner"},
		{`java.time.Clock.systemUTC();`, "java.no-clock", "Clock"},
		{`locklab.run.Service.current();`, "java.no-stand-in", "locklab.run.Service"},
		{`new locklab.run.Wire();`, "java.no-stand-in", "locklab.run.Wire"},
		{`locklab.jdk.Thread.pooled("a", 31);`, "java.no-waiting", "pooled"},
		{`new locklab.run.Node("stock");`, "java.no-stand-in", "locklab.run.Node"},
		{`} class Out extends ClassLoader {`, "java.outside", "ClassLoader"},
		{`} class Out extends ConcurrentHashMap<String, String> {`, "java.extends", "ConcurrentHashMap"},
		{`} class Out { native void out();`, "java.method-kind", "out"},
		{`} class Out { protected void finalize() {}`, "java.method-kind", "finalize"},
		{`redis.opsForSet();`, "java.no-command", "StringRedisTemplate.opsForSet"},
		{`redis.opsForValue().append(key, "x");`, "java.no-command", "ValueOperations.append"},
		{`redis.delete(ky);`, source.CompilerKey, "cannot find symbol"},
		{`int n = "1";`, source.CompilerKey, "incompatible types"},
	} {
		t.Run(tc.statement, func(t *testing.T) {
			_, err := compile(t, withBody(tc.statement))
			wantProblem(t, err, 2, tc.key, tc.name)
		})
	}
}

func TestNothingButTheLocksOwnScriptsAndClassesCanBeAskedFor(t *testing.T) {
	for statement, key := range map[string]string{
		`getClass().getResourceAsStream("/locklab/run/Wire.class");`: "java.no-script",
		`locklab.Caller.bean(StringBuilder.class);`:                  "java.no-bean",
	} {
		wantProblem(t, start(t, mustCompile(t, withBody(statement))).try(0, ""), 2, key, "")
	}
}

func TestAClientWithAnAddressTalksToTheRun(t *testing.T) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	testkit.Must(t, err)
	defer listener.Close()
	s := start(t, mustCompile(t, "import redis.clients.jedis.*; import io.lettuce.core.*; "+withBody(fmt.Sprintf(
		`new JedisPool(new JedisPoolConfig(), "127.0.0.1", %[1]d, 9, "secret").getResource().del(key); RedisClient.create("redis://127.0.0.1:%[1]d").connect().sync().get(key);`,
		listener.Addr().(*net.TCPAddr).Port))))
	s.resume(0, "")
	s.wantThreads("DEL lock")
	s.resume(0, ":1\r\n")
	s.wantThreads("GET lock")
	testkit.Must(t, listener.SetDeadline(time.Now().Add(50*time.Millisecond)))
	if _, err := listener.Accept(); err == nil {
		t.Error("the lock connected")
	}
}

func TestAFileThatIsNoUsableLockIsToldWhy(t *testing.T) {
	const members = `{ %s public void lock() {} public boolean tryLock() { return true; } public void unlock() {} }`
	lock := func(name, constructor string) string {
		return "class " + name + " implements locklab.PlainLock " + fmt.Sprintf(members, constructor)
	}
	for _, tc := range []struct {
		text      string
		line      int
		key, part string
	}{
		{"", 0, "java.no-lock", ""},
		{"class L {}", 0, "java.no-lock", ""},
		{lock("A", "") + "\n" + lock("B", ""), 2, "java.two-locks", "A and B"},
		{"\n" + lock("L", "L(String name, long ttl) {}"), 2, "java.constructor", "L needs"},
		{"package locklab.run;\n" + lock("Guard", ""), 2, "java.reserved", "locklab.run.Guard"},
		{"\nimport org.redisson.api.RSemaphore;\n" + lock("L", "RSemaphore other;"), 2, "java.only-rlock", "org.redisson.api.RSemaphore"},
		{"\nimport redis.clients.jedis.Pipeline;\n" + lock("L", "Pipeline other;"), 2, "java.other-client", "redis.clients.jedis.Pipeline"},
		{"\nimport com.shop.Names;\n" + lock("L", "Names names;"), 2, "java.no-stand-in", "com.shop.Names"},
		{"\nimport org.springframework.data.redis.core.Cursor;\n" + lock("L", "Cursor<String> c;"), 2, "java.no-command", "Cursor"},
	} {
		_, err := compile(t, tc.text)
		wantProblem(t, err, tc.line, tc.key, tc.part)
	}
}

func TestCodeThatPassesALimitIsStoppedAtItsLineAndCostsOnlyItsOwnRun(t *testing.T) {
	bystander := start(t, mustCompile(t, withBody(`redis.delete(key); System.out.println("still here");`)))
	bystander.resume(0, "")
	for _, tc := range []struct{ statement, key string }{
		{`while (true) {}`, "java.endless"},
		{`while (true) { try { while (true) {} } catch (Throwable t) {} finally { continue; } }`, "java.endless"},
		{`lock();`, "java.too-deep"},
		{`List<Object> self = new ArrayList<>(); self.add(self); try { self.hashCode(); } catch (Error e) {} sleep(ttl);`, "java.too-deep"},
		{`long[] big = new long[1 << 30];`, "java.memory"},
		{`while (true) new Thread().start();`, "java.too-many-timers"},
		{`redis.delete("x".repeat(20000));`, "java.long-command"},
		{`script("absent.lua");`, "java.no-script"},
	} {
		t.Run(tc.statement, func(t *testing.T) {
			s := start(t, mustCompile(t, withBody(tc.statement)))
			wantProblem(t, s.try(0, ""), 2, tc.key, "")
			if err := s.call(process.Call{Restart: true}); err != nil {
				t.Errorf("a restart gives %v", err)
			}
		})
	}
	bystander.resume(0, ":1\r\n")
	bystander.wantPrinted("still here")
}

func TestAHeapThatTheCodeHasFilledIsTheCodesOwnProblem(t *testing.T) {
	const fill = `while (true) KEPT = new Object[] {KEPT, new long[20]};`
	err := start(t, mustCompile(t, withBody(fill, "static Object KEPT;"))).try(0, "")
	if problems, _ := errors.AsType[source.Problems](err); len(problems) == 0 || problems[0].Message.Key != "java.memory" {
		t.Errorf("got %v", err)
	}
}

func TestAThreadThatCatchesEverythingStillEndsWithItsService(t *testing.T) {
	s := start(t, mustCompile(t, withBody(`while (true) { try { synchronized (this) { redis.delete(key); } } catch (Throwable t) {} }`)))
	for range 3 {
		s.resume(0, "")
		if err := s.call(process.Call{Restart: true}); err != nil || s.Threads[0].Wants != process.Start {
			t.Fatalf("after a restart: %+v, %v", s.Threads, err)
		}
	}
}

func TestNoStaticFieldOutlivesItsService(t *testing.T) {
	const statics = `static int calls; static final List<String> SEEN = new ArrayList<>(); static ThreadLocal<String> MINE = new ThreadLocal<>();`
	// The first is reset in place, and the second is loaded again.
	for owner, members := range map[string]string{"L": statics, "Other": "static class Other {" + statics + "}"} {
		program := mustCompile(t, withBody(strings.ReplaceAll(`System.out.println(++X.calls + " " + X.SEEN + X.MINE.get()); X.SEEN.add("a"); X.MINE.set("b");`, "X", owner), members))
		for range 2 {
			s := start(t, program)
			s.resume(0, "")
			testkit.Must(t, s.call(process.Call{Restart: true}))
			s.resume(0, "")
			s.wantPrinted("1 []null", "1 []null")
			s.host.Close()
		}
	}
}

func TestWhatOneProgramsStaticsHeldLeavesRoomForTheNext(t *testing.T) {
	for _, name := range []string{"first", "second"} {
		s := start(t, mustCompile(t, withBody(`Big.`+name+` = new byte[30 << 20];`, `static class Big { static byte[] `+name+`; }`)))
		s.resume(0, "")
		testkit.Must(t, s.call(process.Call{Restart: true}))
		s.host.Close()
	}
}

func TestTheJDKsSerializerMakesNoObjectButAPlainValue(t *testing.T) {
	// The bytes are those of an empty ArrayList.
	s := start(t, mustCompile(t, withBody(`
		byte[] list = "\254\355\0\5sr\0\23java.util.ArrayListx\201\322\35\231\307a\235\3\0\1I\0\4sizexp\0\0\0\0w\4\0\0\0\0x".getBytes(java.nio.charset.StandardCharsets.ISO_8859_1);
		org.springframework.data.redis.serializer.RedisSerializer.java().deserialize(list);`)))
	if s.resume(0, ""); !strings.HasPrefix(s.Error, "SerializationException") {
		t.Errorf("got %q", s.Error)
	}
}
