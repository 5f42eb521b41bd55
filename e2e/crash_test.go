package e2e

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

// Students answer right and wrong by turns, so that a vote in the wrong row shows.
var (
	choices = [2]string{servertest.RightChoice, servertest.WrongChoice}
	marks   = [2]string{"1", "0"}
)

func startClass(t *testing.T, url string, size int) (instructor *servertest.Visitor, students []*servertest.Visitor) {
	t.Helper()
	instructor = servertest.Visit(t, url)
	code := instructor.StartClass()
	for i := range size {
		students = append(students, servertest.Visit(t, url).Join(code, fmt.Sprint("学生 ", i)))
	}
	return instructor, students
}

func wantEveryVoteOnce(t *testing.T, instructor *servertest.Visitor, size int) {
	t.Helper()
	var want [][]string
	for i := range size {
		want = append(want, []string{strconv.Itoa(i + 1), fmt.Sprint("学生 ", i), marks[i%2]})
	}
	if got := instructor.Gradebook(); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("the gradebook is %q, want %q", got, want)
	}
	instructor.Get("/teach/class").Want(http.StatusOK)
	instructor.Dial("/teach/class/live").Until(i18n.English.Say("vote.count", "n", strconv.Itoa(size), "of", strconv.Itoa(size)))
}

func TestEveryAcknowledgedVoteSurvivesSIGKILL(t *testing.T) {
	t.Parallel()
	const size, atOnce, killAfter = 60, 8, 20
	data := t.TempDir()
	victim := serve(t, "--data", data)
	instructor, students := startClass(t, victim.url, size)
	instructor.OpenPoll()

	var (
		acknowledged [size]bool
		count        atomic.Int32
		voting       sync.WaitGroup
	)
	for first := range atOnce {
		voting.Go(func() {
			for i := first; i < size; i += atOnce {
				reply, _ := students[i].Try(http.MethodPost, "/class/vote", "poll", "1", "choice", choices[i%2]) // those after the kill fail
				if acknowledged[i] = reply.Status == http.StatusNoContent; acknowledged[i] && count.Add(1) == killAfter {
					victim.kill()
				}
			}
		})
	}
	voting.Wait()
	if count.Load() < killAfter {
		t.Fatalf("only %d votes were acknowledged, so the server was never killed", count.Load())
	}

	restarted := serve(t, "--data", data)
	instructor.URL = restarted.url
	rows := instructor.Gradebook()
	for i, student := range students {
		student.URL = restarted.url
		if !acknowledged[i] {
			student.Vote(choices[i%2]).Want(http.StatusNoContent)
		} else if rows[i][2] != marks[i%2] {
			t.Errorf("the acknowledged vote of student %d is now %q", i, rows[i][2])
		}
	}
	wantEveryVoteOnce(t, instructor, size)
	students[slices.Index(acknowledged[:], true)].Get("/class").Want(http.StatusOK, `id="voted"`)
}

func TestAClassBehindNginxOutlivesOneOfItsTwoServers(t *testing.T) {
	t.Parallel()
	const size, followSocket = 8, "/class/live?place=following"
	nginx, redis := findProgram(t, "nginx", "/usr/sbin/nginx"), redistest.Start(t)
	front := redistest.FreeAddr(t)
	flags := []string{"--redis", redis.Addr, "--class-store", "redis://" + redis.Addr, "--accept-data-loss", "--public-url", "http://" + front, "--trusted-proxy", "127.0.0.1"}
	victim, survivor := serve(t, flags...), serve(t, flags...)
	main, err := os.ReadFile(testkit.Path("deploy/nginx-main.conf"))
	testkit.Must(t, err)
	startNginx(t, nginx, main, front, victim, survivor)

	if !strings.Contains(victim.stderr(), "appendonly yes") {
		t.Error("there was no warning of a Redis that keeps nothing")
	}

	instructor, students := startClass(t, "http://"+front, size)
	instructor.Get("/teach/class").Want(http.StatusOK, "LOCKLAB_PUBLIC_URL") // no phone can reach a loopback address
	var sockets []*servertest.Socket
	for _, student := range students {
		sockets = append(sockets, student.Dial(followSocket))
	}
	instructor.OpenPoll()
	for _, socket := range sockets {
		socket.Until("data-vote")
	}
	for i, student := range students[:size/2] {
		student.Vote(choices[i%2]).Want(http.StatusNoContent)
	}

	victim.kill()
	instructor.Instruct("called-back", "")
	reconnected := 0
	for i, student := range students {
		u, err := sockets[i].Await(`data-calls="1"`)
		if err != nil {
			reconnected++
			sockets[i] = student.Dial(followSocket)
			u = sockets[i].Until(`data-calls="1"`)
		}
		if voted := strings.Contains(u.HTML, `id="voted"`); voted != (i < size/2) || u.Problem != "" {
			t.Errorf("student %d is shown voted=%t and the problem %q", i, voted, u.Problem)
		}
		if i >= size/2 {
			student.Vote(choices[i%2]).Want(http.StatusNoContent)
		}
	}
	if reconnected == 0 || reconnected == size {
		t.Errorf("%d of %d students lost their socket, so they were not on both servers", reconnected, size)
	}
	wantEveryVoteOnce(t, instructor, size)

	lesson, _ := instructor.DialLesson(servertest.QuestionLink)
	lesson.Ask(`{"op":"seek","number":4}`)
	for _, socket := range sockets {
		socket.Until("step=4")
	}
	students[0].Get("/lessons/setnx?padding=" + strings.Repeat("x", 15<<10)).Want(http.StatusOK)
}

func TestASecondServerOnOneFolderServesLessonsAndSaysWhyItHasNoClasses(t *testing.T) {
	t.Parallel()
	data, why := t.TempDir(), i18n.English.Say("class.error.folder-busy")
	first := serve(t, "--data", data)
	instructor, _ := startClass(t, first.url, 1)

	second := serve(t, "--data", data)
	if !strings.Contains(second.stderr(), why) {
		t.Errorf("it printed %q, want %q", second.stderr(), why)
	}
	instructor.URL = second.url
	instructor.Get("/lessons/setnx").Want(http.StatusOK)
	instructor.Get("/teach").Want(http.StatusServiceUnavailable, why)
	instructor.Post("/teach").Want(http.StatusServiceUnavailable, why)

	first.kill()
	instructor.Get("/teach/class/results.csv").Want(http.StatusOK, "学生 0")
}
