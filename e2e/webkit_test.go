package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/locklab-dev/locklab/internal/testkit"
)

// webKit is a window of the engine that every browser on iOS uses, driven through WebDriver.
type webKit struct {
	t   *testing.T
	url string
}

// startWebKit needs Debian's webkit2gtk-driver, and xvfb for a screen to draw on.
func startWebKit(t *testing.T) *webKit {
	t.Helper()
	driver := exec.Command(findProgram(t, "WebKitWebDriver"))
	screen := exec.Command(findProgram(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24")
	output, err := screen.StdoutPipe()
	testkit.Must(t, err)
	keepRunning(t, screen)
	display, err := bufio.NewReader(output).ReadString('\n')
	testkit.Must(t, err)

	free, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	testkit.Must(t, free.Close())
	driver.Args = append(driver.Args, fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	driver.Env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(display), "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	keepRunning(t, driver)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if conn, err := net.Dial("tcp", free.Addr().String()); err == nil {
			conn.Close()
			break
		}
	}

	w := &webKit{t, "http://" + free.Addr().String() + "/session"}
	var session struct{ SessionID string }
	w.call(http.MethodPost, "", json.RawMessage(`{"capabilities": {"alwaysMatch": {"timeouts": {"script": 120000}}}}`), &session)
	w.url += "/" + session.SessionID
	t.Cleanup(func() { w.call(http.MethodDelete, "", struct{}{}, nil) })
	return w
}

// keepRunning starts a program, and ends it with the test.
func keepRunning(t *testing.T, program *exec.Cmd) {
	t.Helper()
	testkit.Must(t, program.Start())
	t.Cleanup(func() {
		_ = program.Process.Signal(os.Interrupt) // it may have ended already
		_ = program.Wait()
	})
}

func (w *webKit) call(method, path string, parameters, result any) {
	w.t.Helper()
	body, err := json.Marshal(parameters)
	testkit.Must(w.t, err)
	request, err := http.NewRequest(method, w.url+path, bytes.NewReader(body))
	testkit.Must(w.t, err)
	response, err := (&http.Client{Timeout: patience}).Do(request)
	testkit.Must(w.t, err)
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	testkit.Must(w.t, json.NewDecoder(response.Body).Decode(&reply))
	if response.StatusCode != http.StatusOK {
		w.t.Fatalf("WebKit refused %s: %s", path, reply.Value)
	}
	if result != nil {
		testkit.Must(w.t, json.Unmarshal(reply.Value, result))
	}
}

func (w *webKit) visit(url string) {
	w.t.Helper()
	w.call(http.MethodPost, "/url", map[string]string{"url": url}, nil)
}

// evaluate awaits a JavaScript expression.
func (w *webKit) evaluate(expression string, result any) {
	w.t.Helper()
	w.call(http.MethodPost, "/execute/sync", map[string]any{"script": "return " + expression, "args": []string{}}, result)
}
