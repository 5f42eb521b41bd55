package desktop

import (
	"os"
	"unsafe"

	"github.com/mattn/go-isatty"
	"golang.org/x/sys/windows"
)

// StartedByHand reports whether a person at this machine's screen started the process, and not a script.
func StartedByHand() bool {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	// Both calls return 0 for a process that has no console.
	window, _, _ := kernel.NewProc("GetConsoleWindow").Call()
	var ids [1]uint32 // the count is returned even if the list does not fit
	sharers, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&ids[0])), uintptr(len(ids)))
	return windowsStart{hasWindow: window != 0 && isatty.IsTerminal(os.Stdout.Fd()), sharers: int(sharers), parent: programOf(os.Getppid())}.byHand()
}

// programOf returns the file name of a process's program, or "" if it is not running.
func programOf(id int) string {
	snapshot, err := windows.CreateToolhelp32Snapshot(windows.TH32CS_SNAPPROCESS, 0)
	if err != nil {
		return ""
	}
	defer func() { _ = windows.CloseHandle(snapshot) }() // it was only read
	entry := windows.ProcessEntry32{Size: uint32(unsafe.Sizeof(windows.ProcessEntry32{}))}
	for err = windows.Process32First(snapshot, &entry); err == nil; err = windows.Process32Next(snapshot, &entry) {
		if int(entry.ProcessID) == id {
			return windows.UTF16ToString(entry.ExeFile[:])
		}
	}
	return ""
}
