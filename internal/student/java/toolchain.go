// Package java runs a lock that is written in Java, in child JVMs. docs/java.md has the design.
//
// A source goes through parse.go, prepare.go, javac, rewrite.go, inspect.go and instrument.go, and then runs behind
// host.go. The Java that runs around it, with the stand-ins for Spring and the clients, is in _runtime.
package java

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/student/java/classfile"
)

//go:embed _runtime
var runtimeSource embed.FS

const salesFolder = "locklab/shop"

// maxRuntimeBuild is for a javac that has stalled. One that works takes a few seconds.
const maxRuntimeBuild = 2 * time.Minute

// Toolchain is a JDK, the runtime as it compiled it, and the JVMs that are running. It is safe for concurrent use.
type Toolchain struct {
	classes map[string]*classfile.Class // the runtime's
	// The sales run among each program's own classes, rewritten as those are.
	sales              map[string][]byte
	salePlaces         []place
	compilers, runners *pool
}

// Start finds a JDK, and compiles the runtime unless an earlier start has. sales has
// the classes that extend Sale.java, and their scripts. No JVM starts until one is needed.
// Its error is a *notjudged.Error.
func Start(sales fs.FS) (*Toolchain, error) {
	found, err := findJDK()
	if err != nil {
		return nil, err
	}
	dir, err := buildRuntime(found, sales)
	if err != nil {
		return nil, cannotStart(fmt.Errorf("compiling the stand-ins for Spring: %w", err))
	}
	t := &Toolchain{
		classes:   map[string]*classfile.Class{},
		compilers: newPool(min(runtime.NumCPU(), runtime.GOMAXPROCS(0), maxCompilers), found, dir, "-Xmx192m", "-Xss4m", "locklab.compile.Compiler"),
		runners:   newPool(maxRunners, found, dir, append(openPackages(), "-Xmx64m", "-Xmn16m", "locklab.run.Runner")...),
	}
	files, err := readAll(os.DirFS(dir), "", ".class")
	if err != nil {
		return nil, cannotStart(err)
	}
	for _, file := range files {
		class := classfile.Parse(file.data)
		t.classes[class.Name()] = class
	}
	if err := t.rewriteSales(); err != nil {
		return nil, cannotStart(err)
	}
	return t, nil
}

// openPackages returns the options that let Memory.java read the fields of the JDK's classes on the allow-list.
func openPackages() (options []string) {
	for _, name := range []string{"lang", "time", "util", "util.concurrent", "util.concurrent.atomic", "util.function"} {
		options = append(options, "--add-opens=java.base/java."+name+"=ALL-UNNAMED")
	}
	return options
}

func (t *Toolchain) rewriteSales() error {
	sales := maps.Clone(t.classes)
	maps.DeleteFunc(sales, func(name string, class *classfile.Class) bool {
		return path.Dir(name) != salesFolder || class.SourceFile() == "Sale.java"
	})
	rewriter, _ := newInstrumenter(sales, t.classes, nil)
	t.sales = map[string][]byte{}
	for _, name := range slices.Sorted(maps.Keys(sales)) {
		useStandIns(sales[name])
		if err := rewriter.instrument(sales[name]); err != nil {
			return err
		}
		t.sales[loaderName(name)] = sales[name].Bytes()
	}
	t.salePlaces = rewriter.places
	return nil
}

type file struct {
	name string
	data []byte
}

// readAll returns the files with some extensions, with a folder put before their names.
func readAll(from fs.FS, folder string, extensions ...string) (files []file, err error) {
	err = fs.WalkDir(from, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && slices.Contains(extensions, path.Ext(name)) {
			var data []byte
			data, err = fs.ReadFile(from, name)
			files = append(files, file{path.Join(folder, name), data})
		}
		return err
	})
	return files, err
}

// buildRuntime returns a folder of the user's cache that has the runtime's classes. It
// is named by a hash of their source, and appears whole, so programs may share it.
func buildRuntime(found jdk, sales fs.FS) (string, error) {
	own, _ := fs.Sub(runtimeSource, "_runtime")
	files, _ := readAll(own, "", ".java") // embedded
	saleFiles, err := readAll(sales, salesFolder, ".java", ".lua")
	if err != nil {
		return "", err
	}
	files = append(files, saleFiles...)
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "locklab", fmt.Sprintf("java-%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", files))))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}

	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return "", err
	}
	unfinished, err := os.MkdirTemp(filepath.Dir(dir), "unfinished-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(unfinished)
	if err := compileInto(unfinished, found, files); err != nil {
		return "", err
	}
	// The rename fails if another program has just finished the same work.
	_ = os.Rename(unfinished, dir)
	_, err = os.Stat(dir)
	return dir, err
}

// compileInto leaves the classes and scripts in a folder. It has no warnings as errors,
// since a later JDK may have new ones. A test compiles the runtime with those.
func compileInto(dir string, found jdk, files []file) error {
	ctx, cancel := context.WithTimeout(context.Background(), maxRuntimeBuild)
	defer cancel()
	javac := exec.CommandContext(ctx, found.javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "--release", "17", "-encoding", "UTF-8", "-XDstringConcat=inline", "-cp", ".")
	javac.Dir = dir
	for _, f := range files {
		name := filepath.Join(dir, f.name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(name, f.data, 0o600); err != nil {
			return err
		}
		if path.Ext(f.name) == ".java" {
			javac.Args = append(javac.Args, f.name)
		}
	}
	if output, err := javac.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}
