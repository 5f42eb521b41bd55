// Package desktop has what a start with no terminal needs of the system: telling a
// double-click from a script, and finding a port without asking.
package desktop

import (
	"net"
	"net/netip"
	"slices"
	"strings"
)

// nearbyPorts is how many are tried in turn before any free one will do.
const nearbyPorts = 20

// Listen listens at an address, or else on the first free port after it. A browser keeps
// its progress by port, so the same machine should get the same one each time.
func Listen(usual netip.AddrPort) (net.Listener, error) {
	for i := range uint16(nearbyPorts) {
		if listener, err := net.Listen("tcp", netip.AddrPortFrom(usual.Addr(), usual.Port()+i).String()); err == nil {
			return listener, nil
		}
	}
	return net.Listen("tcp", netip.AddrPortFrom(usual.Addr(), 0).String())
}

// windowsStart is what Windows says of how a process began.
type windowsStart struct {
	hasWindow bool
	sharers   int    // the processes on its console, with itself
	parent    string // its program's file name, or "" if that has ended
}

// scriptHosts can give a program a console of its own, as `start` and the Task Scheduler do.
var scriptHosts = []string{
	"cmd.exe", "powershell.exe", "pwsh.exe", "wscript.exe", "cscript.exe", "bash.exe", "python.exe", "pythonw.exe", "node.exe", "java.exe",
	"svchost.exe", "services.exe", "taskeng.exe", "nssm.exe",
}

// byHand does not ask for Explorer as the parent, since an archiver or a browser's list of downloads is as likely.
func (s windowsStart) byHand() bool {
	return s.hasWindow && s.sharers == 1 && s.parent != "" && !slices.Contains(scriptHosts, strings.ToLower(s.parent))
}

// unixStart is what macOS or Linux says of how a process began.
type unixStart struct {
	// leadsTerminal is set if both its input and its output are a terminal, whose foreground job is
	// this process. That is how Finder and a file manager start one. Under a script, the job is the script.
	leadsTerminal bool
	mac           bool
	getenv        func(name string) string
}

func (s unixStart) byHand() bool {
	anySet := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return s.getenv(name) != "" })
	}
	// Scripts use tmux and screen to leave a server running, and over SSH the screen is somewhere else.
	return s.leadsTerminal && !anySet("SSH_CONNECTION", "TMUX", "STY") && (s.mac || anySet("DISPLAY", "WAYLAND_DISPLAY"))
}
