package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"runtime/pprof"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/bench/internal/redisserver"
	"github.com/locklab-dev/locklab/internal/child"
	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/loadlab"
)

const (
	locklabRole  = "locklab"
	baselineRole = "baseline"

	profileVariable = "LOADGEN_PROFILE"
)

// server is a child process that runs locklab or the baseline, so that its memory
// and its garbage collector are separate from the generator's.
type server struct {
	role    string
	data    string // the folder of its classes
	args    []string
	env     []string
	profile string

	classStore *redisserver.Server // or nil; it stops with the server

	url     string
	process *child.Process
}

// start keeps the port that the server had before.
func (s *server) start() (err error) {
	address := cmp.Or(strings.TrimPrefix(s.url, "http://"), "127.0.0.1:0")
	s.process, err = child.Start(s.role, child.Options{
		Args: append(s.args, "--addr", address),
		// Nothing is inherited, since LOCKLAB_ variables could point it at somebody's Redis.
		Env:    append(s.env, profileVariable+"="+s.profile),
		Stderr: os.Stderr,
	})
	if err != nil {
		return err
	}
	greeting, err := bufio.NewReader(s.process.Output).ReadString('\n')
	s.url = regexp.MustCompile(`http://\S+`).FindString(greeting)
	return err
}

// stop lets the server shut down, which it does when its input closes.
func (s *server) stop() {
	if s.process != nil {
		_ = s.process.Input.Close()
		s.process.Wait()
	}
	if s.classStore != nil {
		s.classStore.Stop()
	}
}

// crash kills the server with no time to save anything, and starts it again.
func (s *server) crash() error {
	s.process.Stop()
	return s.start()
}

// peakMemory returns the most that the process has had resident. It works only on Linux.
func (s *server) peakMemory() string {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Pid()))
	found := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if found == nil {
		return "unknown on this system"
	}
	kibibytes, _ := strconv.Atoi(string(found[1]))
	return fmt.Sprintf("%d MB", kibibytes*1024/1e6)
}

func runIfChild() {
	loadlab.RunIfChild()
	child.Handle(locklabRole, func(args []string) error {
		os.Exit(cli.Program{JDK: new(versions.JDK)}.Main(untilInputCloses(), args, os.Stdout, os.Stderr))
		return nil
	})
	child.Handle(baselineRole, func([]string) error {
		serveBaseline(untilInputCloses())
		return nil
	})
}

// untilInputCloses returns a context that ends when the generator stops this
// child, and profiles the child until then.
func untilInputCloses() context.Context {
	ctx, stop := context.WithCancel(context.Background())
	endProfiles := startProfiles(os.Getenv(profileVariable))
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		endProfiles()
		stop()
	}()
	return ctx
}

func startProfiles(name string) (end func()) {
	if name == "" {
		return func() {}
	}
	cpu, cpuErr := os.Create(name + ".cpu")
	heap, heapErr := os.Create(name + ".heap")
	if err := cmp.Or(cpuErr, heapErr, pprof.StartCPUProfile(cpu)); err != nil {
		log.Fatal(err)
	}
	return func() {
		pprof.StopCPUProfile()
		if err := pprof.WriteHeapProfile(heap); err != nil {
			log.Fatal(err)
		}
	}
}
