package spring

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/lessons"
)

const claimsFile = "redisson/Claims.java"

func TestWhatTheCourseSaysOfRedisson(t *testing.T) {
	needMaven(t)
	address := redistest.Start(t).Addr
	_, port, _ := strings.Cut(address, ":")
	waiter, forWaking := startProxy(t, address)
	_, forLocking := startProxy(t, address)
	_, forRenewing := startProxy(t, address)
	jvm := javaCommand(t, build(t, newerBoot), claimsFile, port, forWaking, forLocking, forRenewing)
	output, err := jvm.CombinedOutput()
	source, _ := os.ReadFile(claimsFile) // the JVM has said so, if it is missing
	if held := strings.Count(string(output), "holds: "); err != nil || held != strings.Count(string(source), "claims.put(") {
		t.Errorf("%d claims hold: %v\n%s", held, err, output)
	}

	var sent []string
	for _, command := range waiter.seen() {
		if slices.Contains(command, "waking") && strings.Contains(command[1], "hincrby") || command[0] == "SUBSCRIBE" {
			sent = append(sent, command[0])
		}
	}
	if want := []string{"EVAL", "SUBSCRIBE", "EVAL", "EVAL"}; !slices.Equal(sent, want) {
		t.Errorf("in 3 s a waiter sends %v, want %v", sent, want)
	}
}

func TestTheLessonsNameTheRedissonThatIsTried(t *testing.T) {
	pom, err := os.ReadFile("pom.xml")
	testkit.Must(t, err)
	files, err := fs.Glob(lessons.Files, "*/lesson.yaml")
	testkit.Must(t, err)
	var named []string
	for _, file := range files {
		text, err := fs.ReadFile(lessons.Files, file)
		testkit.Must(t, err)
		for _, match := range regexp.MustCompile(`Redisson (\d+\.\d+\.\d+)`).FindAllStringSubmatch(string(text), -1) {
			named = append(named, match[1])
		}
	}
	if named = slices.Compact(named); len(named) != 1 || !strings.Contains(string(pom), "<redisson.version>"+named[0]+"<") {
		t.Errorf("the lessons name %v, want only the version in pom.xml", named)
	}
}
