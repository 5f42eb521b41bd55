// Package big has what it takes to call Int in crypto/rand.
package big

type Int struct {
	value int64
	_     [0]func()
}

func NewInt(x int64) *Int { return &Int{value: x} }

func (x *Int) Int64() int64 { return x.value }
