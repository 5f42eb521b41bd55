package goeval

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
)

// draw returns random bits that depend only on who draws them and where. So they differ between
// services, threads and locks, and a run can be played again. A thread's count of draws starts
// again when it sleeps or blocks. Each try of a retry loop then draws what the last did,
// and comes back to the same state, without which no search of it would end.
func draw(t *thread, _, results []cell) {
	t.spend(nativeFuel)
	t.draws++
	results[0] = cell{n: int64(hashOf(t.config.UUID, slices.Index(t.threads, t), t.worker.id, t.worker.turns, t.line(), t.draws))}
}

func processID(t *thread) int { return 1000 + int(hashOf(t.config.UUID)%4_000_000) }

func hostname(t *thread) (string, error) { return "host-" + t.config.UUID[:1], nil }

func hashOf(parts ...any) uint64 {
	sum := sha256.Sum256(fmt.Appendln(nil, parts...))
	return binary.BigEndian.Uint64(sum[:])
}
