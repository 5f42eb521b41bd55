package main

import (
	"fmt"
	"sync"
	"time"
)

var syncPrograms = []func() string{Excluded, WokenTogether, Readers, OnceForAll, Signals}

func Excluded() string {
	var (
		mu    sync.Mutex
		group sync.WaitGroup
		count int
	)
	yield := func() {
		done := make(chan bool)
		go close(done)
		<-done
	}
	for range 2 {
		group.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			read := count
			yield()
			count = read + 1
		})
	}
	group.Wait()
	return fmt.Sprint(count, mu.TryLock(), mu.TryLock())
}

func WokenTogether() string {
	order := make(chan string, 2)
	for _, name := range []string{"a", "b"} {
		go func() {
			time.Sleep(time.Second)
			order <- name
		}()
	}
	return <-order + <-order
}

func Readers() string {
	var mu sync.RWMutex
	mu.RLock()
	shared := fmt.Sprint(mu.TryRLock(), mu.TryLock())
	events := make(chan string, 3)
	go func() {
		mu.Lock()
		events <- fmt.Sprint(" write ", mu.TryRLock())
		mu.Unlock()
	}()
	for range 2 {
		events <- " read"
		mu.RLocker().Unlock()
	}
	return shared + <-events + <-events + <-events
}

func OnceForAll() string {
	calls, values := 0, make(chan int)
	value := sync.OnceValue(func() int {
		calls++
		done := make(chan bool)
		go close(done)
		<-done
		return 7
	})
	for range 2 {
		go func() { values <- value() }()
	}
	return fmt.Sprint(<-values, <-values, calls)
}

func Signals() string {
	cond, woken := sync.NewCond(&sync.Mutex{}), make(chan int, 3)
	cond.Signal() // which nobody hears
	for n := range 3 {
		go func() {
			cond.L.Lock()
			cond.Wait()
			woken <- n
			cond.L.Unlock()
		}()
		time.Sleep(time.Second)
	}
	cond.Signal()
	time.Sleep(time.Second)
	first := fmt.Sprint(len(woken), <-woken)
	cond.Broadcast()
	return fmt.Sprint(first, " ", <-woken+<-woken)
}
