package tidy

import (
	"regexp"
	"slices"
	"strings"
)

// javaClasses are those that are imported for a student who uses one.
var javaClasses = strings.Fields(`
	java.time.Duration java.time.Instant
	java.util.ArrayList java.util.Arrays java.util.Collections java.util.HashMap java.util.List java.util.Map
	java.util.Objects java.util.Random java.util.Timer java.util.TimerTask java.util.UUID
	java.util.concurrent.ConcurrentHashMap java.util.concurrent.Executors java.util.concurrent.Future
	java.util.concurrent.ScheduledExecutorService java.util.concurrent.ScheduledFuture
	java.util.concurrent.ThreadLocalRandom java.util.concurrent.TimeUnit
	java.util.concurrent.atomic.AtomicBoolean java.util.concurrent.atomic.AtomicInteger
	java.util.concurrent.locks.Condition java.util.concurrent.locks.Lock
	locklab.BaseLock locklab.FencedLock
	org.redisson.api.RLock org.redisson.api.RedissonClient org.slf4j.Logger org.slf4j.LoggerFactory
	redis.clients.jedis.Jedis redis.clients.jedis.JedisPool redis.clients.jedis.params.SetParams
	org.springframework.beans.factory.annotation.Autowired org.springframework.dao.DataAccessException
	org.springframework.data.redis.core.StringRedisTemplate
	org.springframework.data.redis.core.script.DefaultRedisScript org.springframework.data.redis.core.script.RedisScript`)

var (
	// The editor tidies with no JDK, so these cannot ask the compiler.
	commentOrLiteral = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`)
	javaHeading      = regexp.MustCompile(`(?m)^\s*(package|import)\s[^;]*;.*\n?`)
	// javaName has a name in its second group, after a word that declares it or a dot, if there is one.
	javaName = regexp.MustCompile(`(class\s+|interface\s+|enum\s+|record\s+|\.)?\b([A-Z]\w*)`)
)

// withJavaImports adds the imports that a file lacks. An unused one does no harm, so it stays.
func withJavaImports(text string) string {
	code := commentOrLiteral.ReplaceAllStringFunc(text, blanked)
	used, known := map[string]bool{}, map[string]bool{}
	for _, m := range javaName.FindAllStringSubmatch(code, -1) {
		used[m[2]] = used[m[2]] || m[1] == ""
		known[m[2]] = known[m[2]] || m[1] != "" && m[1] != "."
	}
	headings := javaHeading.FindAllStringIndex(code, -1)
	at := 0
	if len(headings) > 0 {
		at = headings[len(headings)-1][1]
	}
	var imports strings.Builder
	for _, class := range javaClasses {
		dot := strings.LastIndex(class, ".")
		imported := slices.ContainsFunc([]string{class[dot:] + ";", class[:dot] + ".*"}, func(s string) bool { return strings.Contains(code[:at], s) })
		if name := class[dot+1:]; used[name] && !known[name] && !imported {
			imports.WriteString("import " + class + ";\n")
		}
	}
	if at == 0 && imports.Len() > 0 {
		imports.WriteString("\n")
	}
	return text[:at] + imports.String() + text[at:]
}

// blanked keeps only a text's length and its newlines.
func blanked(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.Repeat(" ", len(line))
	}
	return strings.Join(lines, "\n")
}
