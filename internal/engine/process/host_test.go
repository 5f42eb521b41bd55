package process_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/process/hosttest"
	"github.com/locklab-dev/locklab/internal/engine/process/hosttest/locks"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestTheCompiledHostKeepsTheContract(t *testing.T) {
	hosttest.Run(t, func(_ *testing.T, lock locks.Lock) hosttest.Subject {
		host := process.NewHost(process.Code{NewLock: lock.New, Sale: shop.Sale(shop.Plain).Run})
		return hosttest.Subject{Host: host, File: "locks/" + lock.Name + ".go", Source: lock.Source()}
	})
}
