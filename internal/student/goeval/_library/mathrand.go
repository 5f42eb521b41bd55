// Package rand gives equal numbers for equal seeds, though they are not the ones that Go gives.
package rand

import "locklab/host"

type Source interface {
	Int63() int64
	Seed(seed int64)
}

// sequence is a linear congruential generator, whose weak low bits are mixed with its high ones.
type sequence struct{ state uint64 }

func NewSource(seed int64) Source { return &sequence{uint64(seed)} }

func (s *sequence) Seed(seed int64) { s.state = uint64(seed) }

func (s *sequence) Int63() int64 {
	s.state = s.state*6364136223846793005 + 1442695040888963407
	return int64((s.state ^ s.state>>32) & (1<<63 - 1))
}

// unseeded is behind the package's functions. As in Go, a seed makes no difference to it.
type unseeded struct{}

func (unseeded) Int63() int64 { return int64(host.Draw() >> 1) }
func (unseeded) Seed(int64)   {}

type Rand struct{ source Source }

func New(src Source) *Rand { return &Rand{src} }

func (r *Rand) below(n int64, caller string) int64 {
	if n <= 0 {
		panic("invalid argument to " + caller)
	}
	return r.Int63() % n
}

func (r *Rand) Seed(seed int64)      { r.source.Seed(seed) }
func (r *Rand) Int63() int64         { return r.source.Int63() }
func (r *Rand) Int31() int32         { return int32(r.Int63() >> 32) }
func (r *Rand) Int() int             { return int(r.Int63()) }
func (r *Rand) Uint32() uint32       { return uint32(r.Int63() >> 31) }
func (r *Rand) Uint64() uint64       { return uint64(r.Uint32())<<32 | uint64(r.Uint32()) }
func (r *Rand) Float64() float64     { return float64(r.Int63()>>10) / (1 << 53) }
func (r *Rand) Int63n(n int64) int64 { return r.below(n, "Int63n") }
func (r *Rand) Int31n(n int32) int32 { return int32(r.below(int64(n), "Int31n")) }
func (r *Rand) Intn(n int) int       { return int(r.below(int64(n), "Intn")) }

func (r *Rand) Read(p []byte) (n int, err error) {
	for i := range p {
		p[i] = byte(r.Int63())
	}
	return len(p), nil
}

var shared = New(unseeded{})

func Seed(seed int64)                  { shared.Seed(seed) }
func Int63() int64                     { return shared.Int63() }
func Int31() int32                     { return shared.Int31() }
func Int() int                         { return shared.Int() }
func Uint32() uint32                   { return shared.Uint32() }
func Uint64() uint64                   { return shared.Uint64() }
func Float64() float64                 { return shared.Float64() }
func Int63n(n int64) int64             { return shared.Int63n(n) }
func Int31n(n int32) int32             { return shared.Int31n(n) }
func Intn(n int) int                   { return shared.Intn(n) }
func Read(p []byte) (n int, err error) { return shared.Read(p) }
