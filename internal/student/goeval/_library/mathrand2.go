package rand

import "locklab/host"

type intType interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

func below[Int intType](n Int, caller string) Int {
	if n <= 0 {
		panic("invalid argument to " + caller)
	}
	return Int(Uint64() % uint64(n))
}

func Uint64() uint64   { return host.Draw() }
func Uint32() uint32   { return uint32(Uint64()) }
func Int64() int64     { return int64(Uint64() >> 1) }
func Int32() int32     { return int32(Uint64() >> 33) }
func Int() int         { return int(Int64()) }
func Float64() float64 { return float64(Uint64()>>11) / (1 << 53) }

func N[Int intType](n Int) Int { return below(n, "N") }
func IntN(n int) int           { return below(n, "IntN") }
func Int32N(n int32) int32     { return below(n, "Int32N") }
func Int64N(n int64) int64     { return below(n, "Int64N") }
func Uint64N(n uint64) uint64  { return below(n, "Uint64N") }
