package versions

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/memo"
	"github.com/locklab-dev/locklab/internal/engine/replay"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/goeval"
	"github.com/locklab-dev/locklab/internal/student/java"
	"github.com/locklab-dev/locklab/internal/student/source"
)

var (
	errJavaOff      = notjudged.Because("error.java-off")
	errJavaWithheld = notjudged.Because("phones.error.java")
)

// JDK is leave to run Java on this machine, and a nil *JDK is none. It looks
// for the JDK only when a lock needs one. It is safe for concurrent use.
type JDK struct {
	mu        sync.Mutex
	toolchain *java.Toolchain
	withheld  atomic.Bool
}

// Toolchain returns the JDK's toolchain. It keeps a success, and tries again after a failure.
func (j *JDK) Toolchain() (_ *java.Toolchain, err error) {
	if j == nil {
		return nil, errJavaOff
	}
	if j.withheld.Load() {
		return nil, errJavaWithheld
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.toolchain == nil {
		j.toolchain, err = java.Start(shop.Source)
	}
	return j.toolchain, err
}

// Compiler makes programs of the locks that are given as source. The zero
// value takes no Java, and keeps no program. It is safe for concurrent use.
type Compiler struct {
	jdk      *JDK
	programs *memo.Cache[string, program]
}

// NewCompiler returns a compiler that keeps programs within a number of bytes. With a nil jdk it takes no Java.
func NewCompiler(jdk *JDK, bytes int) Compiler {
	return Compiler{jdk, memo.Weighted(bytes, func(_ string, p program) int { return max(p.Size(), 1) })}
}

// RunsJava reports whether it may compile and run Java.
func (c Compiler) RunsJava() bool { return c.jdk != nil && !c.jdk.withheld.Load() }

// WithholdJava takes back the leave to run Java for a while, or gives it again.
func (c Compiler) WithholdJava(withheld bool) {
	if c.jdk != nil {
		c.jdk.withheld.Store(withheld)
	}
}

// HasJava reports whether it has a JDK, even one that is withheld.
func (c Compiler) HasJava() bool { return c.jdk != nil }

// Build reports why a version cannot be run, if it cannot. What is wrong with its source is source.Problems.
func (c Compiler) Build(ctx context.Context, v *Version) (err error) {
	if lock, own := v.Lock.(*sourced); own {
		_, err = c.program(ctx, lock.src)
	}
	return err
}

func (c Compiler) program(ctx context.Context, src source.Source) (program, error) {
	// Java that is withheld must not be found in the cache either.
	if c.programs == nil || src.Language() == source.Java && !c.RunsJava() {
		return c.compile(ctx, src)
	}
	// Others may be waiting for the same program, so it is finished even if this caller leaves.
	return c.programs.Get(src.Hash(), func() (program, error) { return c.compile(context.WithoutCancel(ctx), src) })
}

func (c Compiler) compile(ctx context.Context, src source.Source) (program, error) {
	if src.Language() != source.Java {
		compiled, err := goeval.Compile(src)
		return goProgram{compiled}, err
	}
	toolchain, err := c.jdk.Toolchain()
	if err != nil {
		return nil, err
	}
	compiled, err := toolchain.Compile(ctx, src)
	return javaProgram{compiled}, err
}

// Misuses returns the lines at which a Java lock misuses Redisson.
func (c Compiler) Misuses(ctx context.Context, v *Version) (source.Problems, error) {
	lock, own := v.Lock.(*sourced)
	if !own || v.Language() != source.Java {
		return nil, nil
	}
	compiled, err := c.program(ctx, lock.src)
	if err != nil {
		return nil, err
	}
	return compiled.(javaProgram).Misuses(), nil
}

// Caveats plays a Java lock with two services, and returns what java.Program.Caveats then does.
func (c Compiler) Caveats(ctx context.Context, v *Version) (source.Problems, error) {
	lock, own := v.Lock.(*sourced)
	if !own || v.Language() != source.Java {
		return nil, nil
	}
	compiled, err := c.program(ctx, lock.src)
	if err != nil {
		return nil, err
	}
	// The run must be of this very program, which the cache may drop at any time.
	setup := v.Setup(v.Params(2))
	setup.Isolate = func(ctx context.Context) (sim.Sandbox, error) { return lock.sandbox(ctx, v, compiled), nil }
	if _, err := replay.Record(ctx, nil, setup, nil, nil); err != nil {
		return nil, err
	}
	return compiled.(javaProgram).Caveats(), nil
}
