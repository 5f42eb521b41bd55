package lock_test

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// A fault is what the network does to one command.
type fault struct {
	before  func() // runs before Redis gets the command
	after   func() // runs before the client gets the reply
	cut     bool   // the connection closes and Redis gets nothing
	noReply bool   // the connection closes in place of the reply
	late    bool   // the connection closes first, and Redis still gets it
}

// A proxy stands between a client and Redis, and spoils scripts.
type proxy struct {
	addr    string
	scripts atomic.Int64 // how many the client has sent
	silent  atomic.Bool  // swallow everything, and close nothing

	mu      sync.Mutex
	target  string // where new connections go
	choose  func() fault
	conns   []net.Conn
	stopped bool
}

func newProxy(t *testing.T, redisAddr string) *proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	p := &proxy{addr: listener.Addr().String(), target: redisAddr}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.mu.Lock()
			go p.serve(client, p.target)
			p.mu.Unlock()
		}
	}()
	t.Cleanup(func() {
		listener.Close()
		p.mu.Lock()
		p.stopped = true
		p.mu.Unlock()
		p.cutAll()
	})
	return p
}

// moveTo sends new connections to another Redis, and leaves the open ones as they are.
func (p *proxy) moveTo(redisAddr string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.target = redisAddr
}

// always asks choose, one call at a time, for each script's fault.
func (p *proxy) always(choose func() fault) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.choose = choose
}

// next gives the coming scripts a fault each.
func (p *proxy) next(faults ...fault) {
	p.always(func() (f fault) {
		if len(faults) > 0 {
			f, faults = faults[0], faults[1:]
		}
		return f
	})
}

func (p *proxy) cutAll() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, conn := range p.conns {
		conn.Close()
	}
	p.conns = nil
}

// faultFor relies on a short command arriving in one read.
func (p *proxy) faultFor(command []byte) fault {
	if !bytes.Contains(command, []byte("\r\nevalsha\r\n")) {
		return fault{}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.scripts.Add(1)
	if p.choose == nil {
		return fault{}
	}
	return p.choose()
}

func (p *proxy) track(conns ...net.Conn) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conns = append(p.conns, conns...)
	return !p.stopped
}

func (p *proxy) serve(client net.Conn, redisAddr string) {
	defer client.Close()
	server, err := net.Dial("tcp", redisAddr)
	if err != nil {
		return
	}
	defer server.Close()
	if !p.track(client, server) {
		return
	}

	var pending atomic.Pointer[fault] // for the next reply
	go p.pump(client, server, func(command []byte) bool {
		f := p.faultFor(command)
		pending.Store(&f)
		if f.late {
			client.Close()
		}
		if f.before != nil {
			f.before()
		}
		return !f.cut
	}, func() {
		// A late command keeps its connection until Redis has answered.
		if f := pending.Load(); f == nil || !f.late {
			server.Close()
		}
	})
	p.pump(server, client, func([]byte) bool {
		f := pending.Swap(nil)
		if f != nil && f.after != nil {
			f.after()
		}
		return f == nil || !f.noReply
	}, func() {})
}

// pump copies until a connection ends or pass refuses, then calls done.
func (p *proxy) pump(from, to net.Conn, pass func([]byte) bool, done func()) {
	defer done()
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		if p.silent.Load() {
			continue
		}
		if !pass(buffer[:n]) {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func delay(d time.Duration) func() { return func() { time.Sleep(d) } }

// A gate holds traffic at a known point until the test opens it.
type gate struct {
	reached chan struct{}
	open    func()
	pass    func()
}

func newGate(t *testing.T) gate {
	reached, opened := make(chan struct{}), make(chan struct{})
	open := sync.OnceFunc(func() { close(opened) })
	t.Cleanup(open)
	return gate{reached, open, func() {
		close(reached)
		<-opened
	}}
}
