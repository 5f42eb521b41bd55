package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/locklab-dev/locklab/internal/testkit"
	"github.com/locklab-dev/locklab/internal/testkit/redistest"
	"github.com/locklab-dev/locklab/internal/testkit/servertest"
)

// talkativeMain logs all that it can to one file, and has a site of its own.
const talkativeMain = `error_log %[1]s info;
events {}
http {
    access_log %[1]s;
    error_log %[1]s info;
    include conf.d/*.conf;
    server { listen %[2]s; return 404; }
}`

func TestNginxLogsNoAddressOfOursUnderAnotherMainFile(t *testing.T) {
	t.Parallel()
	const private = "/?name=LiLei"
	program, front, otherSite := findProgram(t, "nginx", "/usr/sbin/nginx"), redistest.FreeAddr(t), redistest.FreeAddr(t)
	logFile, app := filepath.Join(t.TempDir(), "log"), serve(t, "--data", t.TempDir())
	nginx := startNginx(t, program, fmt.Appendf(nil, talkativeMain, logFile, otherSite), front, app, app)

	student := servertest.Visit(t, "http://"+front)
	student.Get(private).Want(http.StatusOK)
	student.Get(private + strings.Repeat("x", 33<<10)).Want(http.StatusRequestURITooLong)
	app.kill()
	student.Get(private).Want(http.StatusBadGateway)
	for range 2 { // the first is logged by the time that the second is answered
		servertest.Visit(t, "http://"+otherSite).Get("/public").Want(http.StatusNotFound)
	}

	logged, err := os.ReadFile(logFile)
	testkit.Must(t, err)
	if all := string(logged) + nginx.stderr(); strings.Contains(all, "LiLei") || !strings.Contains(all, "/public") {
		t.Errorf("want only the other site's requests in the logs, and got:\n%.2000s", all)
	}
}
