package math

const (
	MaxFloat64 = 0x1p1023 * (2 - 0x1p-52)

	MaxInt    = MaxInt64
	MinInt    = MinInt64
	MaxInt32  = 1<<31 - 1
	MinInt32  = -1 << 31
	MaxInt64  = 1<<63 - 1
	MinInt64  = -1 << 63
	MaxUint32 = 1<<32 - 1
	MaxUint64 = 1<<64 - 1
)
