package java_test

import (
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
)

func wantGap(t *testing.T, err error, line, name string) {
	t.Helper()
	if err == nil {
		t.Fatal("it was taken")
	}
	text := notjudged.Explain(err).Error()
	if !notjudged.Is(err) || !strings.Contains(text, "L.java:"+line+":") || !strings.Contains(text, name) || strings.Contains(text, "again") {
		t.Errorf("got %q, want it not judged, for want of %s at line %s", text, name, line)
	}
}

// Each of these compiles in a real project.
func TestWhatTheStandInsLackIsNamedAndNotJudged(t *testing.T) {
	for statement, name := range map[string]string{
		`redis.opsForSet();`:                                             "StringRedisTemplate.opsForSet",
		`redis.setEnableTransactionSupport(true);`:                       "setEnableTransactionSupport",
		`redis.opsForValue().increment(key, 0.5);`:                       "ValueOperations.increment",
		`redis.opsForList().leftPop(key, 5, TimeUnit.SECONDS);`:          "ListOperations.leftPop",
		`redis.opsForValue().set(key, "v", 3L);`:                         "ValueOperations.set",
		`redis.opsForValue().get(key, 0, 3);`:                            "ValueOperations.get",
		`Cursor<String> cursor = null; int n = "1";`:                     "Cursor",
		`new org.springframework.data.redis.listener.PatternTopic("a");`: "PatternTopic",
		`org.springframework.util.ClassUtils.getShortName(key);`:         "ClassUtils",
		`org.springframework.transaction.support.TransactionTemplate t;`: "transaction.support",
		`new org.springframework.dao.QueryTimeoutException("", null);`:   "QueryTimeoutException",
		`redis.execute(connection -> "a", true, true);`:                  "execute",
		`List.of(1).getFirst();`:                                         "getFirst",
		`@With class Hold { int depth; } new Hold().withDepth(1);`:       "withDepth",
		`new Semaphore(2).acquire(2);`:                                   "Semaphore.acquire",
		`new java.util.concurrent.locks.ReentrantReadWriteLock();`:       "ReentrantReadWriteLock",
		`new CompletableFuture<String>();`:                               "CompletableFuture",
	} {
		t.Run(statement, func(t *testing.T) {
			_, err := compile(t, withBody(statement))
			wantGap(t, err, "2", name)
		})
	}
}

func TestAGapThatOnlyARunMeetsIsNotJudged(t *testing.T) {
	s := start(t, mustCompile(t, withBody(`org.springframework.data.redis.serializer.RedisSerializer.java().serialize(new ArrayList<>());`)))
	wantGap(t, s.try(0, ""), "2", "ArrayList")
}

func TestAMistakeInTheSourceIsTheStudents(t *testing.T) {
	for _, statement := range []string{
		`redis.delete(ky);`, `int n = "1";`, `redis.delete(KEY);`, `Strng name;`, `redis.expire(key, "30", TimeUnit.SECONDS);`,
		`redis.opsForValue().setIfAbsent(key, 1);`, `redis.delete(5);`, `redis.execute(null, key, "a");`,
	} {
		_, err := compile(t, strings.ReplaceAll(withBody(statement), "import org.springframework.data.redis.core.*; import org.springframework.data.redis.core.script.*;",
			"import org.springframework.data.redis.core.StringRedisTemplate;"))
		if wantProblem(t, err, 2, source.CompilerKey, ""); notjudged.Is(err) {
			t.Errorf("%s is not judged: %v", statement, err)
		}
	}
}

func TestAPackageOfTheLocksOwnCanBeImportedWithAStar(t *testing.T) {
	names := source.File{Name: "Names.java", Text: `package shop.util; public class Names { public static String of(String key) { return "lock:" + key; } }`}
	text := "import shop.util.*; import static shop.util.Names.*; " + withBody(`redis.delete(Names.of(of(key)));`)
	s := start(t, mustCompile(t, text, names))
	s.resume(0, "")
	s.wantThreads("DEL lock:lock:lock")
}
