package narration

import (
	"strings"

	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// ThreadName names a thread for a reader: "A", "A's timer" or "the console".
func ThreadName(name string, lang i18n.Lang) string {
	if name == sim.Replica {
		return lang.Say("the-replica")
	}
	if name == sim.Console {
		return lang.Say("the-console")
	}
	if service := sim.WorkerOf(name); service != name {
		return lang.Say("timer-of", "service", service) + strings.TrimPrefix(name, sim.TimerOf(service))
	}
	return name
}

// Awaited puts into words what a thread is blocked on, and who holds that if anybody is known to.
func Awaited(what process.Awaited, holder string, lang i18n.Lang) string {
	thing := lang.Say("awaited." + string(what))
	if holder == "" {
		return thing
	}
	return lang.Say("awaited.held", "thing", thing, "holder", ThreadName(holder, lang))
}
