package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand"
	randv2 "math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

func misuse() {
	holding := func(value any) *atomic.Value {
		var v atomic.Value
		v.Store(value)
		return &v
	}
	var (
		failure   = errors.New("failure")
		nowhere   any
		noError   *error
		notAnErr  any = new(int)
		noContext context.Context
		builder   strings.Builder
		cond      = sync.NewCond(new(sync.Mutex))
		once      = sync.OnceFunc(func() { panic("first call") })
	)
	builder.WriteString("a")
	cond.Signal()
	for i, body := range []func(){
		func() { holding(nil) },
		func() { holding(1).Store("a") },
		func() { holding(1).Swap(nil) },
		func() { holding(1).Swap("a") },
		func() { holding(1).CompareAndSwap(1, nil) },
		func() { holding(1).CompareAndSwap("a", 2) },
		func() { holding(1).CompareAndSwap("a", "b") },
		func() { holding([]int{}).CompareAndSwap([]int{}, []int{}) },
		func() { context.WithValue(context.Background(), []int{}, 1) },
		func() { context.WithValue(context.Background(), nil, 1) },
		func() { context.WithValue(noContext, 1, 1) },
		func() { context.WithCancel(noContext) },
		func() { context.WithoutCancel(noContext) },
		func() { errors.As(nil, nowhere) },
		func() { errors.As(failure, nowhere) },
		func() { errors.As(failure, noError) },
		func() { errors.As(failure, notAnErr) },
		func() { slices.Delete([]int{1, 2, 3}, 2, 1) },
		func() { slices.Delete(make([]int, 1, 3), 0, 2) },
		func() { slices.Delete([]int{1}, -1, 1) },
		func() { slices.Delete([]int{1}, 0, -1) },
		func() { copied := builder; copied.WriteByte('b') },
		func() { builder.Grow(-1) },
		func() { strings.Repeat("a", -1) },
		func() { copied := *cond; copied.Broadcast() },
		func() { new(sync.WaitGroup).Done() },
		func() { new(sync.Map).Store([]int{}, 1) },
		once,
		once,
		func() { time.NewTicker(0) },
		func() { new(time.Ticker).Reset(0) },
		func() { new(time.Ticker).Reset(1) },
		func() { new(time.Ticker).Stop() },
		func() { new(time.Timer).Stop() },
		func() { new(time.Timer).Reset(1) },
		func() { rand.Intn(0) },
		func() { rand.Int63n(-1) },
		func() { randv2.N(time.Duration(0)) },
	} {
		func() {
			defer func() { fmt.Println(i, recover()) }()
			body()
		}()
	}
}
