package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"
)

var contextPrograms = []func() string{Deadlines, CancelledFirst, AlreadyPast, OwnDone, Afterwards}

func Deadlines() string {
	start := time.Now()
	parent, cancel := context.WithTimeoutCause(context.Background(), time.Second, errors.New("slow"))
	defer cancel()
	child, stop := context.WithDeadline(context.WithValue(parent, "key", 1), start.Add(time.Hour))
	defer stop()
	deadline, ok := child.Deadline()
	<-child.Done()
	var timeout net.Error
	isNet := errors.As(child.Err(), &timeout)
	return fmt.Sprint(deadline.Sub(start), ok, time.Since(start), child.Err(), context.Cause(child), isNet, timeout.Timeout(),
		child.Err() == context.DeadlineExceeded, child.Done() == child.Done())
}

func CancelledFirst() string {
	parent, cancelParent := context.WithCancel(context.Background())
	defer cancelParent()
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	time.AfterFunc(time.Second, cancel)
	<-ctx.Done()
	time.Sleep(time.Hour)
	return fmt.Sprint(ctx.Err(), parent.Err())
}

func AlreadyPast() string {
	ctx, cancel := context.WithTimeout(context.Background(), 0)
	defer cancel()
	child, stop := context.WithCancel(ctx)
	defer stop()
	_, inherits := context.WithoutCancel(ctx).Deadline()
	return fmt.Sprint(ctx.Err(), child.Err(), inherits)
}

type lease struct {
	context.Context
	lost chan struct{}
}

func (l lease) Done() <-chan struct{} { return l.lost }

func (l lease) Err() error {
	select {
	case <-l.lost:
		return errors.New("lost")
	default:
		return nil
	}
}

func OwnDone() string {
	parent := lease{context.Background(), make(chan struct{})}
	child, cancel := context.WithCancel(parent)
	defer cancel()
	close(parent.lost)
	<-child.Done()
	return child.Err().Error()
}

func Afterwards() string {
	ctx, cancel := context.WithCancel(context.Background())
	ran := make(chan string, 2)
	kept := context.AfterFunc(ctx, func() { ran <- "kept" })
	stopped := context.AfterFunc(ctx, func() { ran <- "stopped" })()
	cancel()
	time.Sleep(time.Second)
	return fmt.Sprint(stopped, kept(), len(ran), <-ran)
}
