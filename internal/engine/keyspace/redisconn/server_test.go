package redisconn_test

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/keyspace/redisconn"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
)

func TestEmbeddedHasNoAddress(t *testing.T) {
	server := redistest.Embedded(t)
	testkit.Must(t, server.Ping(t.Context()))
	if server.Address() != "" || server.Version() != "miniredis" {
		t.Errorf("got %q at %q", server.Version(), server.Address())
	}
}

func TestConnectToABareAddress(t *testing.T) {
	addr := redistest.Start(t).Addr
	server := redistest.Connect(t, addr)
	wantWorking(t, server)
	if server.Address() != addr || !regexp.MustCompile(`^(Redis|Valkey) \d+\.\d+\.\d+$`).MatchString(server.Version()) {
		t.Errorf("got %q at %q", server.Version(), server.Address())
	}
}

func TestConnectWithAPasswordAndADatabase(t *testing.T) {
	const password = "p@ss/word"
	addr := redistest.Start(t, "--requirepass", password).Addr
	server := redistest.Connect(t, "redis://:"+url.QueryEscape(password)+"@"+addr+"/3")
	wantWorking(t, server)
	clients := redistest.Client(t, &redis.Options{Addr: addr, Password: password}).ClientList(t.Context()).Val()
	if server.Address() != addr+"/3" || !strings.Contains(clients, " db=3 ") {
		t.Errorf("connected to %s, and Redis sees\n%s", server.Address(), clients)
	}
}

func TestAUserConfinedToOurPrefixIsEnough(t *testing.T) {
	addr := redistest.Start(t, "--user", "lab", "on", ">secret", "~locklab:*", "+@all", "-@dangerous").Addr
	server := redistest.Connect(t, "redis://lab:secret@"+addr)
	wantWorking(t, server)
	if server.Version() != "Redis" {
		t.Errorf("without INFO the version is %q", server.Version())
	}
}

func TestConnectErrorsNameTheAddressAndNeverThePassword(t *testing.T) {
	guarded, nobody := redistest.Start(t, "--requirepass", "right").Addr, redistest.FreeAddr(t)
	tests := []struct {
		address, names string
		unreachable    bool
	}{
		{"redis://:hunter2@" + guarded, guarded, true},
		{guarded, guarded, true},
		{"redis://:right@" + guarded + "/99", guarded + "/99", true},
		{"redis://user:hunter2@" + nobody + "/2", nobody + "/2", true},
		{"user:hunter2@" + nobody, nobody, true},
		{"http://:hunter2@" + nobody, nobody, false},
		{"redis://:hunter2%zz@" + nobody, nobody, false},
		{"redis://:hunter2/x@" + nobody, nobody, false},
		{"redis://:1#hunter2@" + nobody, nobody, false},
		{"redis://:hunter2@" + nobody + "/zero", nobody + "/zero", false},
		{"redis://" + nobody + "?password=hunter2", nobody, false},
		{"redis://user:hunter2", "user", false},
		{"", "host:port", false},
	}
	for _, test := range tests {
		_, err := redisconn.Connect(t.Context(), test.address)
		if err == nil || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), test.names) ||
			errors.Is(err, keyspace.ErrUnreachable) != test.unreachable {
			t.Errorf("%s: got %v", test.address, err)
		}
	}
}

func TestOutageAndReturn(t *testing.T) {
	process := redistest.Start(t)
	server := redistest.Connect(t, process.Addr)
	outage := func(attempts int) {
		process.Stop()
		for range attempts {
			_, err := server.Apply(t.Context(), stock, getStock)
			for _, err := range []error{err, server.Ping(t.Context())} {
				if keyspace.OutageOf(err) != keyspace.Silent || !strings.Contains(err.Error(), process.Addr) {
					t.Fatalf("during the outage: got %v", err)
				}
			}
		}
		process.Restart()
	}

	outage(1)
	wantWorking(t, server)

	// After this many failed dials go-redis probes only once a second.
	outage(1000)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for server.Ping(ctx) != nil && ctx.Err() == nil {
		time.Sleep(10 * time.Millisecond)
	}
	wantWorking(t, server)
}

func TestACallerThatLeftIsNotAnOutage(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := redistest.Embedded(t).Apply(ctx, nil, getStock)
	if !errors.Is(err, context.Canceled) || errors.Is(err, keyspace.ErrUnreachable) {
		t.Errorf("got %v", err)
	}
}

func TestTransactionsKeepToAClientsConnections(t *testing.T) {
	client, err := redisconn.NewClient(redistest.Start(t).Addr, 1, time.Minute)
	testkit.Must(t, err)
	defer client.Close()
	tx := client.TxPipeline()
	tx.Ping(t.Context())
	_, err = tx.Exec(t.Context())
	testkit.Must(t, err)
	if clients := client.ClientList(t.Context()).Val(); strings.Count(clients, "\n") != 1 {
		t.Errorf("want one connection, and Redis sees\n%s", clients)
	}
}
