package classroom_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/classroom"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func FuzzRecordsAfterTheSample(f *testing.F) {
	for _, record := range sample {
		f.Add(record)
	}
	f.Add("null\n{}\n" + `{"kind":"poll-opened","question":{}}`)
	f.Add(`{"kind":"won","student":1,"challenge":"orphan","link":"x","steps":-9223372036854775808}`)
	f.Add(`{"kind":"won","student":5,"challenge":"orphan"}`)
	f.Add(`{"kind":"voted","student":"1"}`)
	f.Add(`{"kind":"vot`)
	f.Fuzz(func(t *testing.T, records string) {
		wantServersToAgree(t, slices.Concat(sample, strings.Split(records, "\n")))
	})
}

// Servers that race can log sound events in an order that makes no sense.
func FuzzTheSampleInAnyOrder(f *testing.F) {
	f.Add([]byte{1, 2, 12, 13, 15, 17, 14, 19, 20, 28, 29, 31})
	f.Add([]byte{39, 38, 33, 27, 24, 17, 13, 6, 5, 0})
	f.Fuzz(func(t *testing.T, order []byte) {
		records := []string{sample[0]}
		for _, i := range order {
			records = append(records, sample[int(i)%len(sample)])
		}
		wantServersToAgree(t, records)
	})
}

// wantServersToAgree has one server read a log as it grows, and another read it whole.
func wantServersToAgree(t *testing.T, records []string) {
	t.Helper()
	log := &memoryLog{}
	early, late := &classroom.Registry{Store: log}, &classroom.Registry{Store: log}
	var follower classroom.Member
	for i, record := range records {
		log.records = append(log.records, record)
		var err error
		if follower, err = early.Authenticate(t.Context(), instructor); err != nil {
			_, lateErr := late.Authenticate(t.Context(), instructor)
			if errors.Is(err, classroom.ErrNotMember) || lateErr == nil || !strings.Contains(lateErr.Error(), "record "+strconv.Itoa(i+1)) {
				t.Fatalf("record %d gives one server %v, and the other %v", i+1, err, lateErr)
			}
			return
		}
	}
	newcomer, err := late.Authenticate(t.Context(), instructor)
	testkit.Must(t, err)
	want(t, "the class read whole", classIn(newcomer.Room), classIn(follower.Room))
	wantSound(t, classIn(newcomer.Room))
}

func wantSound(t *testing.T, class *classroom.Class) {
	t.Helper()
	for _, poll := range class.Polls {
		for student, choice := range poll.Votes {
			if class.Student(student) == nil || !slices.Contains(poll.Choices, choice) {
				t.Errorf("poll %d counts %q from student %d", poll.ID, choice, student)
			}
		}
	}
	rows := class.Gradebook(classroom.TextCell)
	want(t, "rows", len(rows), 1+len(class.Rows()))
	for _, row := range rows {
		want(t, "cells", len(row), len(rows[0]))
	}
	for _, race := range class.Races {
		for _, standing := range race.Ranking() {
			if best, won := standing.Student.Wins[race.Task]; !won || standing.Steps < 0 || standing.Hints == 0 && best.Steps > standing.Steps {
				t.Errorf("student %d is ranked with %+v in %q, and their best is %+v", standing.Student.ID, standing.Win, race.Task, best)
			}
		}
	}
}
