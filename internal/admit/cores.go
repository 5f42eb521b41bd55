package admit

import (
	"os"
	"runtime"
)

// Cores is how many cores the process was given. GOMAXPROCS may be higher: see AddThreads.
var Cores = runtime.GOMAXPROCS(0)

const leastThreads = 4

// AddThreads is for a server on a small machine. Go lets the collector or a replay keep a
// thread for 10 ms at a time, so with two, clicks queue behind them. With more threads than
// cores, the operating system lets a click in at once. A limit that somebody set is respected.
func AddThreads() {
	if os.Getenv("GOMAXPROCS") == "" && Cores == runtime.NumCPU() && Cores < leastThreads {
		runtime.GOMAXPROCS(leastThreads)
	}
}
