package mutate

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// statementEdits drop each statement, and swap each with the next.
func (c *code) statementEdits() (edits []edit) {
	head := func(s span) string {
		first, _, _ := strings.Cut(c.at(s), "\n")
		return oneLine(first)
	}
	for _, block := range c.blocks() {
		for i, s := range block {
			edits = append(edits, edit{s.start, s.end, "", "drop " + head(s)})
			if i > 0 {
				before := block[i-1]
				edits = append(edits, edit{before.start, s.end, c.at(s) + c.at(before), "swap " + head(before) + " ⇄ " + head(s)})
			}
		}
	}
	return edits
}

var conditionStart = map[string]*regexp.Regexp{
	".go":   regexp.MustCompile(`\b(?:if|for) (?:[^;{\n]*; )?()`),
	".java": regexp.MustCompile(`\b(?:if|while) \(()`),
	".lua":  regexp.MustCompile(`\b(?:if|elseif|while) ()`),
}

// conditionEdits make each part of a condition true, false and its opposite. The part is still
// worked out, so its command is still sent, and Go has no variable that is unused.
func (c *code) conditionEdits() (edits []edit) {
	forms := []string{"((%s) || true)", "((%s) && false)", "(!(%s))"}
	if c.isLua() {
		forms = []string{"((%s) or true)", "((%s) and false)", "(not (%s))"}
	}
	for _, start := range c.find(conditionStart[path.Ext(c.name)]) {
		for _, part := range c.list(start.end, []string{"||", "&&", "or", "and"}, []string{"{", "then", "do"}) {
			for i, is := range []string{"true", "false", "its opposite"} {
				edits = append(edits, edit{part.start, part.end, fmt.Sprintf(forms[i], c.at(part)), "take " + oneLine(c.at(part)) + " as " + is})
			}
		}
	}
	return edits
}

var callee = regexp.MustCompile(`(\w+)\(`)

// argumentEdits drop each argument of a call, and swap each with the next.
func (c *code) argumentEdits() (edits []edit) {
	for _, name := range c.find(callee) {
		args := c.list(name.end+1, []string{","}, nil)
		if len(args) == 0 {
			continue
		}
		change := func(start, end int, text string) {
			call := c.text[name.start:start] + text + c.text[end:args[len(args)-1].end]
			edits = append(edits, edit{start, end, text, "call " + oneLine(strings.Replace(call, "(\n", "(", 1)) + ")"})
		}
		if len(args) == 1 {
			change(args[0].start, args[0].end, "")
			continue
		}
		change(args[0].start, args[1].start, "")
		for i, arg := range args[1:] {
			change(args[i].end, arg.end, "")
			change(args[i].start, arg.end, c.at(arg)+", "+c.at(args[i]))
		}
	}
	return edits
}

// substitution is a constant, an id or a command, with what a student may write in its place.
type substitution struct {
	old  *regexp.Regexp
	with []string
}

func replacing(pattern string, with ...string) substitution {
	return substitution{regexp.MustCompile(pattern), with}
}

var substitutions = map[string][]substitution{
	".go": {
		replacing(`stages\.ThreadID\(ctx\)`, `"me"`, `strings.Split(stages.ThreadID(ctx), ":")[0]`, `strings.Split(stages.ThreadID(ctx), ":")[1]`, "l.Now().String()"),
		replacing(`l\.id\b`, `"me"`, "stages.ThreadID(ctx)"),
		replacing(`l\.Key\b`, `(l.Key + "2")`, "(l.Key + stages.ThreadID(ctx))"),
		replacing(`l\.TTL\b`, "time.Duration(0)", "(3 * time.Second)", "(l.TTL * 10)", "l.RenewEvery", "l.Retry"),
		replacing(`l\.RenewEvery\b`, "time.Second", "l.TTL"),
		replacing(`l\.Retry\b`, "time.Duration(0)", "(l.TTL * 10)"),
		replacing(`\bMilliseconds\b`, "Seconds", "Microseconds"),
		replacing(`return (?:.*, )?(err)\n`, "error(nil)"),
		replacing(`stages\.ErrNotHeld`, "nil"),
		replacing(`\bSETNX\b`, "SET"), replacing(`\bDel\b`, "Persist"), replacing(`\bExpire\b`, "PExpire"),
		replacing(`\btrue\b`, "false"), replacing(`\bfalse\b`, "true"),
	},
	".java": {
		replacing(`(uuid) \+`, `"me"`),
		replacing(`Thread\.currentThread\(\)\.getId\(\)`, "1"),
		replacing(`, (id)[,)]`, `"me"`, "uuid", `uuid + ":" + Thread.currentThread().getId()`),
		replacing(`\((key)\b`, `key + "2"`, "key + uuid"),
		replacing(`\bttl\b`, "java.time.Duration.ofSeconds(3)", "ttl.multipliedBy(10)", "renewEvery", "retry"),
		replacing(`\brenewEvery\b`, "java.time.Duration.ofSeconds(1)", "ttl"),
		replacing(`\bretry\b`, "java.time.Duration.ZERO", "ttl.multipliedBy(10)"),
		replacing(`\btoMillis\b`, "toSeconds", "toNanos"),
		replacing(`\bMILLISECONDS\b`, "java.util.concurrent.TimeUnit.SECONDS"),
		replacing(`\bDataAccessException\b`, "IllegalStateException"),
		replacing(`\bTRUE\b`, "FALSE"), replacing(`\btrue\b`, "false"), replacing(`\bfalse\b`, "true"),
	},
	".lua": {
		replacing(`\bPEXPIRE\b`, "EXPIRE"), replacing(`\bDEL\b`, "PERSIST"), replacing(`\bINCR\b`, "DECR"),
		replacing(`\bHSET\b`, "HINCRBY", "HSETNX"), replacing(`\bHINCRBY\b`, "HSET"),
		replacing(`'HEXISTS', key, id`, "'EXISTS', key"),
		replacing(`(?:call\(.*|== )\b(id)\b`, "'me'"),
		replacing(`call\(.*\b(ms)\b`, "3000", "ms * 10", "math.floor(ms / 10)"),
		replacing(`call\(.*\b(counter)\b`, "key"),
	},
}

var number = regexp.MustCompile(`[^\w"'.](-?\d+)\b`)

// valueEdits make each substitution, and add and take one from each number.
func (c *code) valueEdits() (edits []edit) {
	replace := func(s span, with string) {
		start, end := strings.LastIndexByte(c.text[:s.start], '\n')+1, s.end+strings.IndexByte(c.text[s.end:], '\n')
		edits = append(edits, edit{s.start, s.end, with, "write " + oneLine(c.text[start:s.start]+"«"+with+"»"+c.text[s.end:end])})
	}
	for _, sub := range substitutions[path.Ext(c.name)] {
		for _, s := range c.find(sub.old) {
			for _, with := range sub.with {
				replace(s, with)
			}
		}
	}
	for _, s := range c.find(number) {
		n, _ := strconv.Atoi(c.at(s)) // it is all digits
		replace(s, strconv.Itoa(n-1))
		replace(s, strconv.Itoa(n+1))
	}
	return edits
}
