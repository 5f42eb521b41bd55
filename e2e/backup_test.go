package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

func runCommand(t *testing.T, args ...string) string {
	t.Helper()
	var printed strings.Builder
	if status := (cli.Program{}).Main(t.Context(), args, &printed, &printed); status != 0 {
		t.Fatalf("%q exits %d: %s", args, status, &printed)
	}
	return printed.String()
}

// Every server is running throughout, and each store is both a source and a destination.
func TestAClassMovesFromALaptopToRedisAndBack(t *testing.T) {
	t.Parallel()
	const size = 4
	file := filepath.Join(t.TempDir(), "classes.json")
	redis := redistest.Start(t, "--appendonly", "yes", "--appendfsync", "always")
	laptop, shared, another := "--data="+t.TempDir(), "--class-store="+redis.Addr, "--data="+t.TempDir()
	instructor, students := startClass(t, serve(t, laptop).url, size)
	instructor.OpenPoll()
	move := func(from, to string) {
		instructor.URL = serve(t, to).url
		runCommand(t, "backup", file, from)
		runCommand(t, "restore", file, to)
		for _, student := range students {
			student.URL = instructor.URL
		}
	}

	students[0].Vote(choices[0]).Want(http.StatusNoContent)
	move(laptop, shared)
	for i := 1; i < size; i++ {
		students[i].Vote(choices[i%2]).Want(http.StatusNoContent)
	}
	redis.Restart()
	move(shared, another)
	wantEveryVoteOnce(t, instructor, size)
}

func TestADeletedClassIsRestoredToTheServerThatDeletedIt(t *testing.T) {
	t.Parallel()
	for _, store := range []string{"--data=" + t.TempDir(), "--class-store=" + redistest.Start(t, "--appendonly", "yes", "--appendfsync", "always").Addr} {
		file := filepath.Join(t.TempDir(), "classes.json")
		instructor, students := startClass(t, serve(t, store).url, 1)
		instructor.OpenPoll()
		students[0].Vote(choices[0]).Want(http.StatusNoContent)
		runCommand(t, "backup", file, store)
		pass := instructor.Cookie(servertest.InstructorCookie)
		code, _, _ := strings.Cut(pass, ".")
		instructor.Post("/teach/class/delete", "code", code).Want(http.StatusSeeOther)

		runCommand(t, "restore", file, store)
		_, newPass, _ := strings.Cut(runCommand(t, "restore", file, store), "/teach#")
		servertest.Visit(t, instructor.URL).Post("/teach/resume", "pass", strings.Fields(newPass)[0]).Want(http.StatusSeeOther)
		instructor.Post("/teach/resume", "pass", pass).Want(http.StatusSeeOther)
		wantEveryVoteOnce(t, instructor, 1)
	}
}
