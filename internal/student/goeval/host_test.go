package goeval_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process/hosttest"
	"github.com/locklab-dev/locklab/internal/engine/process/hosttest/locks"
	"github.com/locklab-dev/locklab/internal/testkit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestTheEvaluatorKeepsTheHostsContract(t *testing.T) {
	hosttest.Run(t, func(t *testing.T, lock locks.Lock) hosttest.Subject {
		program, err := compile(lock.Source())
		testkit.Must(t, err)
		return hosttest.Subject{Host: program.NewHost(t.Context(), shop.Sale(shop.Plain).Run, "yours"), File: "yours/lock.go", Source: lock.Source()}
	})
}
