package java_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/student/java"
)

func TestALineThatDependsOnAnUnseenSerializerOrOnSpringsVersionGetsACaveat(t *testing.T) {
	for _, tc := range []struct {
		template, call, command, caveat string
		leavesOpen                      bool
	}{
		{"RedisTemplate<String, Object>", `execute(RedisScript.of("s"), List.of(key), "3000")`, "EVAL s 1 lock 3000", "number-as-string", true},
		{"RedisTemplate<String, Object>", `execute(RedisScript.of("s"), List.of(key), 3000)`, "EVAL s 1 lock 3000", "number-as-object", true},
		{"RedisTemplate", `opsForValue().set(key, 31L)`, "SET lock 31", "number-as-object", true},
		{"RedisTemplate<String, Object>", `execute(RedisScript.of("s"), List.of(key), "me:31")`, "EVAL s 1 lock me:31", "", false},
		{"RedisTemplate<String, String>", `execute(RedisScript.of("s"), List.of(key), "3000")`, "EVAL s 1 lock 3000", "", false},
		{"StringRedisTemplate", `opsForValue().set(key, null)`, "SET lock ", "null-value", false},
		{"StringRedisTemplate", `opsForValue().setIfAbsent(key, "v", java.time.Duration.ZERO)`, "SET lock v NX", "zero-duration", false},
	} {
		t.Run(tc.template+"."+tc.call, func(t *testing.T) {
			program := mustCompile(t, withBody("given."+tc.call+";", tc.template+" given;"))
			s := start(t, program)
			s.resume(0, "")
			s.wantThreads(tc.command)
			var got, want string
			for _, caveat := range program.Caveats() {
				got += fmt.Sprint(caveat.Place(), caveat.Message.Key, java.LeavesOpen(caveat))
			}
			if tc.caveat != "" {
				want = fmt.Sprint("L.java:2java.caveat.", tc.caveat, tc.leavesOpen)
			}
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestASettingWithNoDefaultGetsACaveat(t *testing.T) {
	caveats := mustCompile(t, withBody("", `@Value("${lock.ttl}") long a;`, `@Value("${lock.retry:5}") long b; /* @Value("${old}") */`)).Caveats()
	if len(caveats) != 1 || caveats[0].Line != 4 || !strings.Contains(caveats.Error(), "lock.ttl") {
		t.Errorf("got %v", caveats)
	}
}
