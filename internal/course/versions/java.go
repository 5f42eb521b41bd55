package versions

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// ErrJavaOff refuses a Java lock in a program that has not allowed them.
var ErrJavaOff = notjudged.Because("error.java-off")

var javaAllowed atomic.Bool

// AllowJava says whether Java locks may be run. It needs no JDK until one is.
func AllowJava(allow bool) { javaAllowed.Store(allow) }

// JavaAllowed returns what AllowJava last said.
func JavaAllowed() bool { return javaAllowed.Load() }

var toolchain = memo.New[struct{}, *java.Toolchain](1)

// JavaToolchain finds the JDK. It keeps a success, and tries again after a failure.
func JavaToolchain() (*java.Toolchain, error) {
	return toolchain.Get(struct{}{}, func() (*java.Toolchain, error) { return java.Start(shop.Source) })
}

// LacksJava reports whether an error means that no Java can be run here, and so says nothing about a lock.
func LacksJava(err error) bool {
	worded, ok := errors.AsType[*i18n.Error](err)
	return ok && (worded == ErrJavaOff.Cause || worded.Key == java.NoJDKKey)
}

type javaProgram struct{ *java.Program }

func compileJava(ctx context.Context, src source.Source) (Program, error) {
	toolchain, err := JavaToolchain()
	if err != nil {
		return nil, err
	}
	program, err := toolchain.Compile(ctx, src)
	return javaProgram{program}, err
}

func (p javaProgram) NewHost(ctx context.Context, v *Version) (process.Host, error) {
	return p.Program.NewHost(ctx, java.Options{Sale: saleClass(v.sale), Folder: v.Stage, NumberThreadsApart: v.isTwin}), nil
}

// saleClass returns the name of a sale's Java class, such as LateUnlock.
func saleClass(sale string) (class string) {
	for word := range strings.SplitSeq(saleFile(sale), "_") {
		class += strings.ToUpper(word[:1]) + word[1:]
	}
	return class
}

// Probe is a sale that only Java has, which tries out tryLock.
type Probe string

// TryOnce calls tryLock in place of lock. SecondThread calls it from another thread of the service that holds the lock.
const (
	TryOnce      Probe = "try-once"
	SecondThread Probe = "second-thread"
)

// Under returns a Java lock under a probe.
func (v *Version) Under(probe Probe) *Version {
	probed := *v
	probed.Name, probed.sale = v.Name+"+"+string(probe), string(probe)
	return &probed
}
