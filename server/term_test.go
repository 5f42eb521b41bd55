package server_test

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/classroom/homework"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
	"github.com/locklab-dev/locklab/server"
)

// BenchmarkTerm has 600 students do all of 15 assignments, which between them are the whole course.
func BenchmarkTerm(b *testing.B) {
	inRedis, err := classlog.InRedis(redistest.Start(b).Addr)
	testkit.Must(b, err)
	for name, store := range map[string]classlog.Store{"file": classlog.InFolder(b.TempDir()), "redis": inRedis} {
		site := servertest.Start(b, redistest.Embedded(b), func(config *server.Config) { config.Classes = store })
		instructor := site.Visit()
		code := instructor.StartClass()
		events := fillTerm(b, store, code)
		b.Run(name+"/reopen", func(b *testing.B) {
			for b.Loop() {
				_, err := (&classroom.Registry{Store: store}).Authenticate(b.Context(), classroom.Pass(instructor.Cookie(servertest.InstructorCookie)))
				testkit.Must(b, err)
			}
			b.ReportMetric(float64(events), "events")
		})
		instructor.Get("/teach/class").Want(http.StatusOK)
		for view, path := range map[string]string{"assignment": "marks", "term": "marks?assignment=all", "csv": "results.csv"} {
			b.Run(name+"/"+view, func(b *testing.B) {
				for b.Loop() {
					instructor.Get("/teach/class/"+path).Want(http.StatusOK, "学生 599")
				}
			})
		}
	}
}

func fillTerm(b *testing.B, store classlog.Store, code string) (events int) {
	b.Helper()
	const students, assignments = 600, 15
	player := play.NewPlayer(coursetest.Load(b), redistest.Embedded(b))
	record := func(e classroom.Event) {
		if err := store.Append(b.Context(), code, classroom.Encode(e)); err != nil {
			b.Error(err)
		}
	}
	var keys []string
	for _, l := range player.Course.Lessons {
		keys = append(keys, "lesson/"+l.ID)
	}
	for _, c := range player.Course.Challenges {
		keys = append(keys, "challenge/"+c.ID)
	}
	for _, e := range player.Course.Exercises {
		keys = append(keys, "exercise/"+e.ID)
	}
	var work []func(student int) classroom.Event
	for week := range assignments {
		a := &classroom.Assignment{ID: fmt.Sprint(week), Title: fmt.Sprint("Week ", week), Due: int64(week + 1)}
		for i := week; i < len(keys); i += assignments {
			item, err := homework.NewItem(b.Context(), player, keys[i])
			testkit.Must(b, err)
			a.Items = append(a.Items, item)
			for n, q := range item.Questions {
				work = append(work, func(student int) classroom.Event {
					return classroom.Answered{Student: student, Question: q.Key, Choice: q.Choices[0], Right: n%3 > 0, At: 1}
				})
			}
			// Links as long as a challenge's, and as one that carries a lock.
			if length := map[classroom.ItemKind]int{classroom.ChallengeItem: 350, classroom.ExerciseItem: 1400}[item.Kind]; length > 0 {
				work = append(work,
					func(student int) classroom.Event {
						return classroom.Hinted{Student: student, Task: item.Task(), Hints: 1}
					},
					func(student int) classroom.Event {
						return classroom.Won{Student: student, Task: item.Task(), Link: fmt.Sprintf("%0*d", length, i), At: 1}
					})
			}
		}
		record(classroom.Assigned{Assignment: a})
	}
	var class sync.WaitGroup
	for i := range students {
		record(classroom.Joined{Name: fmt.Sprint("学生 ", i), Hash: fmt.Sprintf("%064d", i)})
	}
	for i := range students {
		class.Go(func() {
			for _, e := range work {
				record(e(i + 1))
			}
		})
	}
	class.Wait()
	return assignments + students*(1+len(work))
}
