package search_test

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/testkit/coursetest"
)

// usualFaults are those that locklab check places unless told otherwise.
const usualFaults = "crash,freeze"

func BenchmarkTwoClientsOneFault(b *testing.B) {
	for _, name := range coursetest.Load(b).Versions() {
		if version, _ := versions.Find(name); version.Nodes <= 1 {
			b.Run(name, func(b *testing.B) { measure(b, bounds{name, 2, "all", 1}.query(b)) })
		}
	}
}

func BenchmarkThreeClientsTwoFaults(b *testing.B) {
	for _, name := range coreStages {
		b.Run(name, func(b *testing.B) { measure(b, bounds{name, 3, usualFaults, 2}.query(b)) })
	}
}

func BenchmarkTwoServicesOfTwoThreadsOneFault(b *testing.B) {
	for _, name := range coreStages {
		b.Run(name, func(b *testing.B) { measure(b, bounds{name, 2, "all", 1}.withThreads(b, 2)) })
	}
}

// measure starts each search with an empty cache, as the command line does.
func measure(b *testing.B, q search.Query) {
	runtime.GC()
	peak, states := watchHeap(), 0
	defer func() { b.ReportMetric(float64(peak())/(1<<20), "peak-heap-MB") }()
	for b.Loop() {
		states = find(b, newRedis(b), q).States
	}
	b.ReportMetric(float64(states), "states")
	b.ReportMetric(float64(states*b.N)/b.Elapsed().Seconds(), "states/s")
}

// watchHeap samples the heap, garbage included, until peak is called.
func watchHeap() (peak func() uint64) {
	most := make(chan uint64)
	go func() {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		var bytes uint64
		for tick := time.Tick(5 * time.Millisecond); ; {
			metrics.Read(sample)
			bytes = max(bytes, sample[0].Value.Uint64())
			select {
			case most <- bytes:
				return
			case <-tick:
			}
		}
	}()
	return func() uint64 { return <-most }
}
