package process

import "github.com/locklab-dev/locklab/lock/stages"

// Code is what a service runs.
type Code struct {
	NewLock stages.Constructor
	Sale    Sale
	Nodes   int // how many independent Redis nodes the stage asks for, if more than one
	// BuiltIn marks one of the course's own stages. A test shows that none of them
	// counts its retries, so a search or a replay need not find that out each time. Nor do
	// its workers share anything but Env.Mutex, and they are alike, so the order in which they wake cannot matter.
	BuiltIn bool
}

// localHost runs code on coroutines of this program.
type localHost struct {
	code      Code
	start     func(Runtime) Interpreter // nil for a compiled lock
	network   *network
	instances map[string]*instance // by UUID
}

// NewHost returns a host that runs code in this program. It is not safe for concurrent use.
func NewHost(code Code) Host {
	return &localHost{code: code, network: newNetwork(), instances: map[string]*instance{}}
}

func (h *localHost) Advance(call Call) ([]Snapshot, error) {
	p := h.instances[call.Config.UUID]
	if call.Restart {
		if p != nil {
			p.kill()
		}
		p = newInstance(h.code, call.Config, h.network)
		if h.start != nil {
			p.interpreter = h.start(Runtime{p})
			p.code.NewLock = p.interpreter.NewLock
		}
		h.instances[call.Config.UUID] = p
	}
	var snapshots []Snapshot
	for _, answer := range call.Answers {
		if answer.Position >= len(p.threads) {
			break
		}
		if p.resume(answer); call.Each {
			snapshot, err := p.snapshot()
			if err != nil {
				return snapshots, err
			}
			snapshots = append(snapshots, snapshot)
		}
	}
	if call.Each {
		return snapshots, nil
	}
	snapshot, err := p.snapshot()
	return []Snapshot{snapshot}, err
}

func (h *localHost) Close() {
	for _, p := range h.instances {
		p.kill()
	}
	h.network.close()
}
