// Package atomic needs no care, since no other thread runs in the middle of a call.
package atomic

import "locklab/host"

func swap[T any](at *T, new T) (old T) {
	old, *at = *at, new
	return old
}

func compareAndSwap[T comparable](at *T, old, new T) bool {
	if *at != old {
		return false
	}
	*at = new
	return true
}

func add[T int32 | int64 | uint32 | uint64](at *T, delta T) T {
	*at += delta
	return *at
}

type Bool struct{ v bool }

func (x *Bool) Load() bool                        { return x.v }
func (x *Bool) Store(val bool)                    { x.v = val }
func (x *Bool) Swap(new bool) bool                { return swap(&x.v, new) }
func (x *Bool) CompareAndSwap(old, new bool) bool { return compareAndSwap(&x.v, old, new) }

type Int32 struct{ v int32 }

func (x *Int32) Load() int32                        { return x.v }
func (x *Int32) Store(val int32)                    { x.v = val }
func (x *Int32) Swap(new int32) int32               { return swap(&x.v, new) }
func (x *Int32) CompareAndSwap(old, new int32) bool { return compareAndSwap(&x.v, old, new) }
func (x *Int32) Add(delta int32) int32              { return add(&x.v, delta) }

func LoadInt32(addr *int32) int32                          { return *addr }
func StoreInt32(addr *int32, val int32)                    { *addr = val }
func SwapInt32(addr *int32, new int32) int32               { return swap(addr, new) }
func AddInt32(addr *int32, delta int32) int32              { return add(addr, delta) }
func CompareAndSwapInt32(addr *int32, old, new int32) bool { return compareAndSwap(addr, old, new) }

type Int64 struct{ v int64 }

func (x *Int64) Load() int64                        { return x.v }
func (x *Int64) Store(val int64)                    { x.v = val }
func (x *Int64) Swap(new int64) int64               { return swap(&x.v, new) }
func (x *Int64) CompareAndSwap(old, new int64) bool { return compareAndSwap(&x.v, old, new) }
func (x *Int64) Add(delta int64) int64              { return add(&x.v, delta) }

func LoadInt64(addr *int64) int64                          { return *addr }
func StoreInt64(addr *int64, val int64)                    { *addr = val }
func SwapInt64(addr *int64, new int64) int64               { return swap(addr, new) }
func AddInt64(addr *int64, delta int64) int64              { return add(addr, delta) }
func CompareAndSwapInt64(addr *int64, old, new int64) bool { return compareAndSwap(addr, old, new) }

type Uint32 struct{ v uint32 }

func (x *Uint32) Load() uint32                        { return x.v }
func (x *Uint32) Store(val uint32)                    { x.v = val }
func (x *Uint32) Swap(new uint32) uint32              { return swap(&x.v, new) }
func (x *Uint32) CompareAndSwap(old, new uint32) bool { return compareAndSwap(&x.v, old, new) }
func (x *Uint32) Add(delta uint32) uint32             { return add(&x.v, delta) }

func LoadUint32(addr *uint32) uint32                          { return *addr }
func StoreUint32(addr *uint32, val uint32)                    { *addr = val }
func SwapUint32(addr *uint32, new uint32) uint32              { return swap(addr, new) }
func AddUint32(addr *uint32, delta uint32) uint32             { return add(addr, delta) }
func CompareAndSwapUint32(addr *uint32, old, new uint32) bool { return compareAndSwap(addr, old, new) }

type Uint64 struct{ v uint64 }

func (x *Uint64) Load() uint64                        { return x.v }
func (x *Uint64) Store(val uint64)                    { x.v = val }
func (x *Uint64) Swap(new uint64) uint64              { return swap(&x.v, new) }
func (x *Uint64) CompareAndSwap(old, new uint64) bool { return compareAndSwap(&x.v, old, new) }
func (x *Uint64) Add(delta uint64) uint64             { return add(&x.v, delta) }

func LoadUint64(addr *uint64) uint64                          { return *addr }
func StoreUint64(addr *uint64, val uint64)                    { *addr = val }
func SwapUint64(addr *uint64, new uint64) uint64              { return swap(addr, new) }
func AddUint64(addr *uint64, delta uint64) uint64             { return add(addr, delta) }
func CompareAndSwapUint64(addr *uint64, old, new uint64) bool { return compareAndSwap(addr, old, new) }

type Value struct{ v any }

// admit panics unless val may be stored, for it must have the type of the first value that was.
func (x *Value) admit(val any, verb string) {
	if val == nil {
		panic("sync/atomic: " + verb + " of nil value into Value")
	}
	if x.v != nil && !host.SameType(x.v, val) {
		panic("sync/atomic: " + verb + " of inconsistently typed value into Value")
	}
}

func (x *Value) Load() any { return x.v }

func (x *Value) Store(val any) {
	x.admit(val, "store")
	x.v = val
}

func (x *Value) Swap(new any) any {
	x.admit(new, "swap")
	return swap(&x.v, new)
}

func (x *Value) CompareAndSwap(old, new any) bool {
	if old != nil && new != nil && !host.SameType(old, new) {
		panic("sync/atomic: compare and swap of inconsistently typed values")
	}
	x.admit(new, "compare and swap")
	return compareAndSwap(&x.v, old, new)
}

type Pointer[T any] struct{ v *T }

func (x *Pointer[T]) Load() *T                        { return x.v }
func (x *Pointer[T]) Store(val *T)                    { x.v = val }
func (x *Pointer[T]) Swap(new *T) *T                  { return swap(&x.v, new) }
func (x *Pointer[T]) CompareAndSwap(old, new *T) bool { return compareAndSwap(&x.v, old, new) }
