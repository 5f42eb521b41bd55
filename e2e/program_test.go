package e2e

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/locklab-dev/locklab/internal/cli"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

// runIfProgram lets the test binary stand in for `locklab serve` and `locklab check`, so that no test has to build it.
func runIfProgram() {
	if len(os.Args) < 2 || os.Args[1] != "serve" && os.Args[1] != "check" {
		return
	}
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		// Stdin closes when the tests end, even by a crash, so no server is left behind.
		_, _ = io.Copy(io.Discard, os.Stdin)
		stop()
	}()
	os.Exit(cli.Program{JDK: new(versions.JDK)}.Main(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// process lives until it is killed or its test ends.
type process struct {
	t       *testing.T
	logFile string
	kill    func() // with SIGKILL, and waits
}

func startProcess(t *testing.T, command *exec.Cmd) process {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	testkit.Must(t, err)
	defer log.Close()
	command.Stderr = log
	testkit.Must(t, command.Start())
	p := process{t, log.Name(), sync.OnceFunc(func() {
		// These can fail only because the process has already ended.
		_ = command.Process.Kill()
		_ = command.Wait()
	})}
	t.Cleanup(func() {
		p.kill()
		if strings.Contains(p.stderr(), "DATA RACE") || t.Failed() {
			t.Errorf("%s printed:\n%s", command, p.stderr())
		}
	})
	return p
}

func (p process) stderr() string {
	text, err := os.ReadFile(p.logFile)
	testkit.Must(p.t, err)
	return string(text)
}

type serverProcess struct {
	process
	url string
}

// serve runs `locklab serve` as a process of its own, on a free port.
func serve(t *testing.T, flags ...string) serverProcess {
	t.Helper()
	self, err := os.Executable()
	testkit.Must(t, err)
	command := exec.Command(self, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	_, err = command.StdinPipe()
	testkit.Must(t, err)
	stdout, err := command.StdoutPipe()
	testkit.Must(t, err)
	p := startProcess(t, command)
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	testkit.Must(t, err)
	return serverProcess{p, regexp.MustCompile(`http://\S+`).FindString(greeting)}
}

// nginxFolders keeps nginx's temporary files in its own folder.
const nginxFolders = `client_body_temp_path body;
proxy_temp_path proxy;
fastcgi_temp_path fastcgi;
uwsgi_temp_path uwsgi;
scgi_temp_path scgi;`

// startNginx runs the site that is shipped under a main file, in one process and with only its addresses changed.
func startNginx(t *testing.T, program string, main []byte, address string, a, b serverProcess) process {
	t.Helper()
	shipped, err := os.ReadFile(testkit.Path("deploy/nginx.conf"))
	testkit.Must(t, err)
	config := string(shipped)
	for from, to := range map[string]string{
		"listen 80;": "listen " + address + ";",
		"app-a:8080": strings.TrimPrefix(a.url, "http://"),
		"app-b:8080": strings.TrimPrefix(b.url, "http://"),
	} {
		if strings.Count(config, from) != 1 {
			t.Fatalf("deploy/nginx.conf must have %q once", from)
		}
		config = strings.Replace(config, from, to, 1)
	}
	folder := t.TempDir()
	testkit.Must(t, os.CopyFS(folder, fstest.MapFS{
		"nginx.conf":          {Data: main},
		"conf.d/locklab.conf": {Data: []byte(config)},
		"conf.d/folders.conf": {Data: []byte(nginxFolders)},
	}))
	nginx := startProcess(t, exec.Command(program, "-e", "stderr", "-p", folder, "-c", "nginx.conf", "-g", "daemon off; master_process off; pid nginx.pid;"))

	visitor := servertest.Visit(t, "http://"+address)
	for giveUp := time.Now().Add(servertest.Timeout); ; time.Sleep(10 * time.Millisecond) {
		reply, err := visitor.Try(http.MethodGet, "/healthz")
		if reply.Status == http.StatusOK {
			return nginx
		}
		if time.Now().After(giveUp) {
			t.Fatalf("nginx did not start: status %d, error %v", reply.Status, err)
		}
	}
}
