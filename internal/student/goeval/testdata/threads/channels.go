package main

import (
	"fmt"
	"time"
)

var channelsPrograms = []func() string{Handover, Buffered, EitherCase, SendOrReceive, NeverBoth, Defaults, Closing, Misuse, WaitersInOrder, ArgumentsFirst}

func Handover() string {
	numbers, squares := make(chan int), make(chan [2]int)
	go func() {
		for n := range numbers {
			squares <- [2]int{n, n * n}
		}
		close(squares)
	}()
	go func() {
		for n := range 3 {
			numbers <- n + 2
		}
		close(numbers)
	}()
	seen := ""
	for pair := range squares {
		seen += fmt.Sprint(pair)
	}
	return seen
}

func Buffered() string {
	c := make(chan string, 2)
	go func() {
		for _, word := range []string{"a", "b", "c"} {
			c <- word
		}
	}()
	time.Sleep(time.Second)
	return fmt.Sprint(len(c), cap(c), <-c, len(c), <-c, <-c, len(c))
}

func EitherCase() (seen string) {
	a, b := make(chan string, 2), make(chan string, 2)
	a <- "a1"
	a <- "a2"
	b <- "b1"
	for range 3 {
		select {
		case word := <-a:
			seen += word
		case word, ok := <-b:
			seen += fmt.Sprint(word, ok)
		}
	}
	return seen
}

func SendOrReceive() string {
	c := make(chan int, 2)
	c <- 1
	var never chan int
	select {
	case c <- 2:
	case <-c:
	case never <- 3:
	default:
		return "default"
	}
	return fmt.Sprint(len(c), len(never), cap(never))
}

// NeverBoth has a select that is waiting on two channels, and may take only one.
func NeverBoth() string {
	a, b, took := make(chan int), make(chan int), make(chan int)
	go func() {
		select {
		case n := <-a:
			took <- n
		case n := <-b:
			took <- n
		}
	}()
	time.Sleep(time.Second)
	b <- 2
	select {
	case a <- 1:
		return "both"
	default:
		return fmt.Sprint(<-took)
	}
}

func Defaults() string {
	c := make(chan struct{})
	offer := func() bool {
		select {
		case c <- struct{}{}:
			return true
		case <-c:
			panic("a select met itself")
		default:
			return false
		}
	}
	before := offer()
	go func() { <-c }()
	time.Sleep(time.Second)
	return fmt.Sprint(before, offer(), offer())
}

func Closing() string {
	c, woken := make(chan error, 1), make(chan bool, 2)
	for range 2 {
		go func() {
			_, ok := <-c
			woken <- ok
		}()
	}
	time.Sleep(time.Second)
	close(c)
	left := make(chan int, 1)
	left <- 7
	close(left)
	return fmt.Sprint(<-woken, <-woken, <-c, <-left, <-left)
}

func caught(body func()) (text string) {
	defer func() { text = fmt.Sprint(recover(), "; ") }()
	body()
	return ""
}

func Misuse() string {
	var unset chan int
	c, size, late := make(chan int), -1, make(chan string)
	go func() { late <- caught(func() { c <- 1 }) }()
	time.Sleep(time.Second)
	close(c)
	return <-late + caught(func() { c <- 1 }) + caught(func() { close(c) }) + caught(func() { close(unset) }) +
		caught(func() { unset = make(chan int, size) })
}

func WaitersInOrder() string {
	c := make(chan int)
	for n := range 3 {
		go func() { c <- n }()
		time.Sleep(time.Second)
	}
	return fmt.Sprint(<-c, <-c, <-c)
}

func ArgumentsFirst() string {
	c, n := make(chan int), 1
	go func(to chan<- int, n int) { to <- n }(c, n)
	n++
	first := <-c
	go close(c)
	return fmt.Sprint(first, <-c, n)
}
