package main

import (
	"fmt"
	"time"
)

var timePrograms = []func() string{TimeOut, SoonerTimer, BothDue, MissedTicks, StopAndReset, ResetByAnother, Functions}

func TimeOut() (seen string) {
	start, c := time.Now(), make(chan string)
	time.AfterFunc(2500*time.Millisecond, func() { c <- "word" })
	for {
		select {
		case word := <-c:
			return fmt.Sprint(seen, word, time.Since(start))
		case <-time.After(time.Second):
			seen += fmt.Sprint(time.Since(start), " ")
		}
	}
}

func SoonerTimer() (seen string) {
	start, deadline := time.Now(), time.After(2500*time.Millisecond)
	for {
		select {
		case at := <-deadline:
			return fmt.Sprint(seen, at.Sub(start))
		case <-time.After(time.Second):
			seen += "try "
		}
	}
}

func BothDue() string {
	a, b := time.After(time.Second), time.NewTimer(2*time.Second)
	time.Sleep(3 * time.Second)
	select {
	case <-a:
		return "a"
	case <-b.C:
		return "b"
	case <-time.After(0):
		return "at once"
	case <-time.After(time.Second):
		return "later"
	}
}

func MissedTicks() (seen string) {
	start, ticker := time.Now(), time.NewTicker(time.Second)
	tick := func() { seen += fmt.Sprint((<-ticker.C).Sub(start), "@", time.Since(start), " ") }
	tick()
	time.Sleep(3500 * time.Millisecond)
	tick()
	tick()
	ticker.Reset(200 * time.Millisecond)
	tick()
	tick()
	ticker.Stop()
	select {
	case <-ticker.C:
		return "a tick after Stop"
	case <-time.After(time.Minute):
		return seen
	}
}

func StopAndReset() string {
	start, timer := time.Now(), time.NewTimer(time.Second)
	seen := fmt.Sprint(timer.Stop(), timer.Stop(), timer.Reset(time.Second))
	time.Sleep(2 * time.Second)
	seen += fmt.Sprint(" ", len(timer.C), timer.Reset(time.Second))
	<-timer.C
	return fmt.Sprint(seen, " ", timer.Stop(), time.Since(start))
}

func ResetByAnother() string {
	start, timer := time.Now(), time.NewTimer(time.Hour)
	time.AfterFunc(time.Second, func() { timer.Reset(time.Second) })
	<-timer.C
	return time.Since(start).String()
}

func Functions() string {
	start, fired := time.Now(), make(chan time.Duration, 9)
	timer := time.AfterFunc(time.Second, func() { fired <- time.Since(start) })
	seen := fmt.Sprint(timer.Reset(2*time.Second), <-fired, timer.Stop(), timer.Reset(time.Second), timer.Stop())
	time.Sleep(time.Minute)
	return fmt.Sprint(seen, " ", len(fired))
}
