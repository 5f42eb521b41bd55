package java

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
)

// docs/java.md states these limits.
const (
	maxCompilers = 2
	maxRunners   = 6
	// maxIdle is how long a JVM is kept for its next job.
	maxIdle = 10 * time.Minute
	// maxExchange is how long a JVM may take over one request. Guard.java stops the lock's own
	// loops long before, so this is for work within the JDK, such as a regular expression's.
	maxExchange = 20 * time.Second
)

// statusCodeTooLarge is how a JVM exits if the student's code has used up its heap or stack. See Exit.java.
const statusCodeTooLarge = 86

// errCodeTooLarge is the one end of a JVM that is the code's own doing. Every other is a *notjudged.Error.
var errCodeTooLarge = errors.New("the code used up the JVM's memory")

// jvmOptions favour a quick start and little memory, and keep the JVM off standard output and the disk.
var jvmOptions = []string{
	"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:MetaspaceSize=48m", "-XX:MaxMetaspaceSize=96m", "-XX:-OmitStackTraceInFastThrow",
	"-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-XX:-UsePerfData", "-XX:+DisableAttachMechanism", "-XX:+SuppressFatalErrorMessage",
	"-Duser.language=en", "-Dfile.encoding=UTF-8",
	"-Dsun.reflect.inflationThreshold=1000000", // or each constructor that is called often gets a generated class
}

// pool lends JVMs of one kind, each to one job at a time.
type pool struct {
	command []string
	slots   chan struct{}

	mu   sync.Mutex
	idle []*jvm // the one that worked last is last, and warmest
}

func newPool(size int, found jdk, classPath string, args ...string) *pool {
	return &pool{command: slices.Concat([]string{found.java, "-cp", classPath}, jvmOptions, args), slots: make(chan struct{}, size)}
}

func (p *pool) take(ctx context.Context) (*jvm, error) {
	select {
	case p.slots <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.idle) > 0 {
		vm := p.idle[len(p.idle)-1]
		if p.idle = p.idle[:len(p.idle)-1]; vm.retire.Stop() && vm.isAlive() {
			return vm, nil
		}
	}
	vm, err := startJVM(p.command)
	if err != nil {
		<-p.slots
		return nil, cannotStart(err)
	}
	return vm, nil
}

func cannotStart(cause error) error {
	return notjudged.Because("java.cannot-start", "text", cause.Error())
}

func (p *pool) giveBack(vm *jvm) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if <-p.slots; vm.isAlive() {
		vm.retire = time.AfterFunc(maxIdle, vm.kill)
		p.idle = append(p.idle, vm)
	}
}

// jvm is a child process. It ends by itself when this program does, since its input closes.
type jvm struct {
	wire   wire
	cmd    *exec.Cmd
	ended  chan struct{}
	limit  time.Duration
	retire *time.Timer
}

func startJVM(command []string) (*jvm, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = []string{} // which leaves out JAVA_TOOL_OPTIONS, and every secret
	input, inputErr := cmd.StdinPipe()
	output, outputErr := cmd.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	vm := &jvm{wire: wire{in: bufio.NewReaderSize(output, 1<<16), out: bufio.NewWriter(input)}, cmd: cmd, limit: maxExchange, ended: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // the error only repeats the state
		close(vm.ended)
	}()
	return vm, nil
}

func (vm *jvm) isAlive() bool {
	select {
	case <-vm.ended:
		return false
	default:
		return true
	}
}

func (vm *jvm) kill() {
	_ = vm.cmd.Process.Kill() // it may have ended already
	<-vm.ended
}

// exchange sends a request and reads its reply. After an error the JVM has ended.
func (vm *jvm) exchange(talk func(*wire)) error {
	timeout := time.AfterFunc(vm.limit, vm.kill)
	talk(&vm.wire)
	inTime := timeout.Stop()
	if inTime && vm.wire.err == nil {
		return nil
	}
	switch vm.kill(); {
	case !inTime:
		return notjudged.Because("java.hung", "seconds", i18n.Seconds(vm.limit))
	case vm.cmd.ProcessState.ExitCode() == statusCodeTooLarge:
		return errCodeTooLarge
	}
	return notjudged.Because("java.stopped", "text", vm.cmd.ProcessState.String())
}
