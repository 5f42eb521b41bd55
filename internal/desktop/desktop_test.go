package desktop

import (
	"net"
	"testing"
)

func TestATakenPortGivesWayToANearbyOne(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	usual := taken.Addr().(*net.TCPAddr).AddrPort()
	listener, err := Listen(usual)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if got := listener.Addr().(*net.TCPAddr).AddrPort(); got.Addr() != usual.Addr() || got.Port() <= usual.Port() || got.Port() >= usual.Port()+nearbyPorts {
		t.Errorf("%s was taken, and it listens at %s", usual, got)
	}
}

func TestOnWindowsOnlyAWindowOfItsOwnThatNoScriptOpenedIsByHand(t *testing.T) {
	for name, c := range map[string]struct {
		windowsStart
		want bool
	}{
		"Explorer":                    {windowsStart{true, 1, "explorer.exe"}, true},
		"inside an archive":           {windowsStart{true, 1, "WinRAR.exe"}, true},
		"a prompt or a batch file":    {windowsStart{true, 2, "cmd.exe"}, false},
		"go run":                      {windowsStart{true, 3, "go.exe"}, false},
		"start, in a batch file":      {windowsStart{true, 1, "CMD.EXE"}, false},
		"start, and the file ended":   {windowsStart{true, 1, ""}, false},
		"the Task Scheduler":          {windowsStart{true, 1, "svchost.exe"}, false},
		"a program that hides it all": {windowsStart{false, 1, "launcher.exe"}, false},
	} {
		if got := c.byHand(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestElsewhereOnlyATerminalsOwnJobOnADesktopIsByHand(t *testing.T) {
	for name, c := range map[string]struct {
		leads, mac bool
		variable   string
		want       bool
	}{
		"Finder":                     {true, true, "", true},
		"a file manager":             {true, false, "WAYLAND_DISPLAY", true},
		"a script":                   {false, true, "", false},
		"SSH":                        {true, true, "SSH_CONNECTION", false},
		"tmux":                       {true, true, "TMUX", false},
		"a container with no screen": {true, false, "", false},
	} {
		getenv := func(name string) string { return map[string]string{c.variable: "set"}[name] }
		if got := (unixStart{c.leads, c.mac, getenv}).byHand(); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
