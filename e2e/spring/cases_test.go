package spring

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/source"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

const casesFolder = "src/main/java/cases"

// olderDiffers has the cases in which the two versions of Spring differ, each with the
// caveat that a lock gets for doing the same.
var olderDiffers = map[string]string{
	"set for a Duration of 0":         "java.caveat.zero-duration",
	"setIfAbsent for a Duration of 0": "java.caveat.zero-duration",
	"a null value":                    "java.caveat.null-value",
	"strings: a null value":           "java.caveat.null-value",
	"toString: a null value":          "java.caveat.null-value",
}

// transcript is what some cases sent and printed.
type transcript struct {
	names   []string
	sent    map[string]string // by the case's name. Its last command publishes its outcome.
	printed []string
}

func (tr *transcript) add(commands [][]string) {
	if tr.sent == nil {
		tr.sent = map[string]string{}
	}
	name := ""
	for _, c := range commands {
		switch {
		case c[0] == "PUBLISH" && c[1] == "case":
			name, tr.names = c[2], append(tr.names, c[2])
		case strings.HasPrefix(name, "redisson:") && (c[0] != "PUBLISH" || c[1] != "outcome"): // its scripts are not ours
		case name != "":
			if tr.sent[name] += fmt.Sprintf("\n\t%q", c); c[0] == "PUBLISH" && c[1] == "outcome" {
				name = ""
			}
		}
	}
}

func compareCases(t *testing.T, compiler versions.Compiler, classPaths map[string]string) {
	t.Helper()
	files, err := filepath.Glob(casesFolder + "/*.java")
	testkit.Must(t, err)
	var groups []string
	for _, file := range files {
		if group := strings.TrimSuffix(filepath.Base(file), ".java"); group != "Cases" {
			groups = append(groups, group)
		}
	}
	waitForOlder, waitForNewer := startReal(t, classPaths[olderBoot], without(groups, "NewerJedis")), startReal(t, classPaths[newerBoot], without(groups, "OlderJedis"))
	var ours transcript
	var caveats []string
	for _, group := range groups {
		caveats = append(caveats, runOnStandIns(t, compiler, group, &ours)...)
	}
	older, newer := waitForOlder(), waitForNewer()

	// A case that only one of the two has stands for both.
	for _, pair := range [][2]transcript{{older, newer}, {newer, older}} {
		for name, sent := range pair[0].sent {
			if _, has := pair[1].sent[name]; !has && strings.HasPrefix(name, "jedis") {
				pair[1].sent[name] = sent
			}
		}
	}
	if len(ours.names) == 0 || len(newer.sent) != len(ours.names) || len(older.sent) != len(ours.names) {
		t.Errorf("%d cases ran on the stand-ins, and %d and %d on Spring, with %d names", len(ours.names), len(older.names), len(newer.names), len(newer.sent))
	}
	for _, name := range ours.names {
		if ours.sent[name] != newer.sent[name] {
			t.Errorf("%s:\nthe stand-ins:%s\nBoot %s:%s", name, ours.sent[name], newerBoot, newer.sent[name])
		}
		caveat, known := olderDiffers[name]
		if differs := older.sent[name] != newer.sent[name]; differs != known || known && !slices.Contains(caveats, caveat) {
			t.Errorf("%s, which should have the caveat %q:\nBoot %s:%s\nBoot %s:%s", name, caveat, olderBoot, older.sent[name], newerBoot, newer.sent[name])
		}
	}
	if len(newer.printed) == 0 || !slices.Equal(ours.printed, newer.printed) {
		t.Errorf("the stand-ins log %q, and SLF4J %q", ours.printed, newer.printed)
	}
	t.Logf("%d cases", len(ours.names))
}

func without(groups []string, group string) []string {
	return slices.DeleteFunc(slices.Clone(groups), func(other string) bool { return other == group })
}

func startReal(t *testing.T, classPath string, groups []string) (wait func() transcript) {
	t.Helper()
	tap, port := startProxy(t, redistest.Start(t).Addr)
	jvm := javaCommand(t, classPath, append([]string{"real.RunCases", port}, groups...)...)
	var output, complaints strings.Builder
	jvm.Stdout, jvm.Stderr = &output, &complaints
	testkit.Must(t, jvm.Start())
	return func() (tr transcript) {
		if err := jvm.Wait(); err != nil {
			t.Fatalf("%v\n%s", err, &complaints)
		}
		tr.add(tap.seen())
		for line := range strings.Lines(output.String()) {
			tr.printed = append(tr.printed, strings.TrimSpace(line))
		}
		return tr
	}
}

// The cases run within unlock, since in lock the engine would fold those that look like retries.
const casesLock = `public class Run implements locklab.PlainLock {
	org.springframework.data.redis.core.StringRedisTemplate redis;
	org.redisson.api.RedissonClient redisson;
	@Autowired org.springframework.context.ApplicationContext context;
	public void lock() { cases.Cases.redisson = redisson; cases.Cases.context = context; }
	public boolean tryLock() { return true; }
	public void unlock() { new cases.%s(redis).run(); }
}`

// runOnStandIns has the engine play a group as a student's lock, and returns the keys of its caveats.
func runOnStandIns(t *testing.T, compiler versions.Compiler, group string, into *transcript) (caveats []string) {
	t.Helper()
	files := []source.File{{Name: "Run.java", Text: fmt.Sprintf(casesLock, group)}}
	for _, name := range []string{casesFolder + "/Cases.java", casesFolder + "/" + group + ".java", "src/main/resources/cases/seven.lua"} {
		text, err := os.ReadFile(name)
		testkit.Must(t, err)
		files = append(files, source.File{Name: filepath.Base(name), Text: string(text)})
	}
	src, err := source.New(files...)
	testkit.Must(t, err)
	like, err := versions.Find("lua")
	testkit.Must(t, err)
	version := versions.FromSource(src, like)
	commands, printed := play(t, version.SetupWith(compiler, version.Params(1)))
	into.add(commands)
	// The stand-ins also say why a background thread has ended, which an executor keeps to itself.
	into.printed = append(into.printed, slices.DeleteFunc(printed, func(line string) bool { return strings.HasPrefix(line, "Exception in thread") })...)

	found, err := compiler.Caveats(t.Context(), version)
	testkit.Must(t, err)
	for _, caveat := range found {
		caveats = append(caveats, caveat.Message.Key)
	}
	return caveats
}

// play runs one sale, and drops what it asks to have dropped. It returns the commands for the lock's nodes.
func play(t *testing.T, setup sim.Setup) (commands [][]string, printed []string) {
	t.Helper()
	simulator := sim.New(t.Context(), nil, setup, sim.Replaying)
	defer simulator.Close()
	var tap tap
	for world := simulator.Start(); ; {
		testkit.Must(t, simulator.Err())
		frame := world.Frame()
		for _, e := range frame.Events {
			if e.Command != nil && e.Node != setup.Node {
				tap.see(e.Command)
			} else if e.Kind == sim.Printed {
				printed = append(printed, e.Text)
			}
		}
		worker, drop := frame.Workers[0], ""
		if worker.Status == sim.Ready {
			drop = tap.fate(worker.Command)
		}
		switch {
		case worker.Status == sim.Done && worker.Error == "":
			return tap.seen(), printed
		case drop != "":
			world.Do(sim.Action{Kind: map[string]sim.ActionKind{dropCommand: sim.Error, dropReply: sim.ErrorAfter}[drop], Target: worker.Name}, sim.Never)
		case worker.Status == sim.Done || world.AtLimit() || !world.Step(sim.Never):
			t.Fatalf("the sale is %s, with the error %q, after %+v", worker.Status, worker.Error, frame.Events)
		}
	}
}
