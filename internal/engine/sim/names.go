package sim

import (
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/process"
)

// A service is a letter, and its workers are A, A2, A3 and so on. The background threads
// that a worker starts go by its name and this suffix. A move tells those that are ready
// apart by their order: A-timer, A-timer2.
const timerSuffix = "-timer"

// threadNames has, for each worker of each service, its name and that of its background threads.
var threadNames = func() (names [MaxClients][MaxThreads]struct{ worker, timer string }) {
	for service := range names {
		for i := range names[service] {
			name := numbered(process.Name(service), i)
			names[service][i].worker, names[service][i].timer = name, TimerOf(name)
		}
	}
	return names
}()

// numbered gives the first of several things the plain name, and numbers the others from 2.
func numbered(name string, index int) string {
	if index == 0 {
		return name
	}
	return name + strconv.Itoa(index+1)
}

// WorkerName returns the name of one worker of one service.
func WorkerName(service, index int) string { return threadNames[service][index].worker }

// TimerOf returns the name of a worker's background threads.
func TimerOf(worker string) string { return worker + timerSuffix }

// WorkerOf returns "A2" for the worker "A2", and for its background threads. It leaves any other name as it is.
func WorkerOf(thread string) string {
	worker, _, _ := strings.Cut(thread, timerSuffix)
	return worker
}

// ServiceOf returns "A" for each thread of that service. It leaves any other name as it is.
func ServiceOf(thread string) string {
	if thread != "" && 'A' <= thread[0] && thread[0] <= 'Z' {
		return thread[:1]
	}
	return thread
}

func (s *service) workerName(index int) string { return WorkerName(s.service, index) }

func (s *service) threadName(t *process.Thread) string {
	if s.state.IsWorker(t.ID) {
		return s.workerName(t.ID)
	}
	return threadNames[s.service][t.For].timer
}

// isOrdinal reports whether a suffix is one that numbered gives.
func isOrdinal(suffix string) bool {
	n, err := strconv.Atoi(suffix)
	return suffix == "" || err == nil && n >= 2 && suffix == strconv.Itoa(n)
}
