package spring

import (
	"bufio"
	"crypto/sha1"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// What can be dropped. A case asks for one by publishing a command's name on that channel.
const (
	dropCommand = "drop-command"
	dropReply   = "drop-reply"
)

// tap notes the commands that a program sends, and says which to drop.
type tap struct {
	mu         sync.Mutex
	commands   [][]string
	drop, name string
	dropped    string            // the last command's name, if it was
	scripts    map[string]string // by SHA-1
}

// arm has the next command of a name dropped, or its reply.
func (t *tap) arm(drop, name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.drop, t.name = drop, name
}

// fate returns what see would drop.
func (t *tap) fate(command []string) string {
	if command[0] == t.name {
		return t.drop
	}
	return ""
}

// see notes a command, in the spelling that the stand-ins have, and returns what to drop.
func (t *tap) see(command []string) (drop string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if command = t.respell(command); command == nil {
		return ""
	}
	t.commands = append(t.commands, command)
	if t.dropped, drop = "", t.fate(command); drop != "" {
		t.dropped, t.name = t.name, ""
	}
	if command[0] == "PUBLISH" && (command[1] == dropCommand || command[1] == dropReply) {
		t.drop, t.name = command[1], command[2]
	}
	return drop
}

// respell has every way in which two commands may differ and still count as the same. It
// returns nil for one that is only about the connection, or about the server's script cache.
func (t *tap) respell(c []string) []string {
	switch c[0] {
	case "HELLO", "CLIENT", "SELECT", "PING", "QUIT":
		return nil
	case "UNWATCH":
		if n := len(t.commands); n > 0 && t.commands[n-1][0] == "EXEC" { // which has done that already
			return nil
		}
	case "UNSUBSCRIBE":
		if len(c) == 1 { // before a connection is closed
			return nil
		}
	case "EVAL":
		t.remember(c[1])
	case "SCRIPT":
		t.remember(c[len(c)-1])
		return nil
	case "EVALSHA":
		if t.scripts[c[1]] == "" {
			return nil
		}
		return slices.Concat([]string{"EVAL", t.scripts[c[1]]}, c[2:])
	case "SUBSCRIBE":
		if t.dropped == c[0] { // the stand-ins restore what the engine forgets at a time-out
			return nil
		}
	case "PEXPIRE":
		if c[2][0] == '-' { // which deletes the key, as 0 does
			return []string{c[0], c[1], "0"}
		}
	case "SETNX":
		return []string{"SET", c[1], c[2], "NX"}
	case "SETEX":
		return []string{"SET", c[1], c[3], "EX", c[2]}
	case "PSETEX":
		return []string{"SET", c[1], c[3], "PX", c[2]}
	}
	return c
}

func (t *tap) remember(script string) {
	if t.scripts == nil {
		t.scripts = map[string]string{}
	}
	t.scripts[fmt.Sprintf("%x", sha1.Sum([]byte(script)))] = script
}

func (t *tap) seen() [][]string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.commands)
}

// startProxy puts a tap before a Redis, on a loopback port that it returns.
func startProxy(t *testing.T, redis string) (*tap, string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { listener.Close() })
	tap := new(tap)
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(client, redis, tap)
		}
	}()
	return tap, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// relay serves one connection. Lettuce pairs replies with commands by their order, so it must
// get one for each. A dropped reply is held until the next command, when Lettuce has given it up.
func relay(client net.Conn, redis string, tap *tap) {
	defer client.Close()
	server, err := net.Dial("tcp", redis)
	if err != nil {
		return
	}
	defer server.Close()
	replies := &gate{to: client}
	go func() { _, _ = io.Copy(replies, server) }() // until either end closes
	for in := bufio.NewReader(client); ; {
		command, err := readCommand(in)
		if err != nil {
			return
		}
		drop := tap.see(command)
		if replies.hold(drop != ""); drop == dropCommand {
			command = []string{"PING"}
		}
		request := fmt.Sprintf("*%d\r\n", len(command))
		for _, word := range command {
			request += fmt.Sprintf("$%d\r\n%s\r\n", len(word), word)
		}
		if _, err := io.WriteString(server, request); err != nil {
			return
		}
	}
}

// gate passes bytes on, or keeps them while it is told to.
type gate struct {
	mu      sync.Mutex
	to      io.Writer
	holding bool
	kept    []byte
}

func (g *gate) Write(data []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.holding {
		g.kept = append(g.kept, data...)
		return len(data), nil
	}
	return g.to.Write(data)
}

func (g *gate) hold(holding bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	_, _ = g.to.Write(g.kept) // a client that has gone fails its next read too
	g.holding, g.kept = holding, nil
}

func readCommand(in *bufio.Reader) ([]string, error) {
	var count int
	if _, err := fmt.Fscanf(in, "*%d\r\n", &count); err != nil {
		return nil, err
	}
	command := make([]string, count)
	for i := range command {
		var length int
		if _, err := fmt.Fscanf(in, "$%d\r\n", &length); err != nil {
			return nil, err
		}
		word := make([]byte, length+len("\r\n"))
		if _, err := io.ReadFull(in, word); err != nil {
			return nil, err
		}
		command[i] = string(word[:length])
	}
	return command, nil
}
