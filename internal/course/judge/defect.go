package judge

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/transcript"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// Defect is a way in which a lock fails with no rival and no fault. The verdicts
// can miss it: a TTL cleans up after an Unlock that does nothing.
type Defect struct {
	Kind DefectKind
	// Problem has the cause in words, and the place in the lock's source.
	Problem *source.Problem
	Counterexample
}

// DefectKind names a defect in JSON, and ends the key of its phrase.
type DefectKind string

// The kinds of defect.
const (
	Panics         DefectKind = "panics"
	LockFails      DefectKind = "lock-fails"
	LockHangs      DefectKind = "lock-hangs"
	WaitsForItself DefectKind = "waits-for-itself" // Lock got in only when its own key had expired
	SaleFails      DefectKind = "sale-fails"       // as it does if Lock returns a context that has ended
	UnlockFails    DefectKind = "unlock-fails"
	UnlockHangs    DefectKind = "unlock-hangs"
	KeyLeft        DefectKind = "key-left"
)

// StopsSales reports whether the lock cannot be used at all, so that there is nothing to search.
func (d *Defect) StopsSales() bool {
	return slices.Contains([]DefectKind{Panics, LockFails, LockHangs, SaleFails}, d.Kind)
}

// Defect returns how a lock fails with no rival and no fault, or nil.
// It plays one service alone. It makes two sales, to show that the lock can be
// taken again. It does not use the link's numbers, whose work may be meant to outlast the lease.
func (j *Judge) Defect(ctx context.Context, link links.Link) (*Defect, error) {
	version := link.Version(link.Single())
	if !version.Own() {
		return nil, nil // the lessons are about what is wrong with these
	}
	numbers, err := j.NumbersFor(ctx, link)
	if err != nil {
		return nil, err
	}
	params := numbers.For(1)
	params.Clients[0].Sales = 2
	link = link.Afresh(params)
	story, err := j.replay(ctx, link)
	if err != nil {
		return nil, err
	}
	r := soloRun{Story: story, link: link, lease: numbers.Lease}
	for step := range r.Run.Frames {
		r.follow(step)
		if defect := r.defectAt(step); defect != nil {
			return defect, nil
		}
	}
	return r.defectAtEnd(), nil
}

// soloRun reads a run of one service, a step at a time.
type soloRun struct {
	course.Story
	link  links.Link
	lease time.Duration
	// latest has the worker's last command in the present sale, for each phase.
	latest [process.Unlocking + 1]sentCommand
}

type sentCommand struct {
	from  process.Stack
	error string // Redis's, if that is what it answered
}

func (r *soloRun) service(step int) *sim.Worker { return &r.Run.Frames[max(step, 0)].Workers[0] }

func (r *soloRun) follow(step int) {
	if step > 0 && r.Run.Frames[step-1].Event(sim.Finished) != nil {
		clear(r.latest[:])
	}
	worker := r.service(step - 1).Thread
	for _, e := range r.Run.Frames[step].Events {
		if e.Command == nil || e.Thread != worker.Name || e.Kind == sim.Retried {
			continue
		}
		r.latest[worker.Phase] = sentCommand{from: worker.Stack}
		if e.Reply.IsError() {
			r.latest[worker.Phase].error = strings.TrimSpace(string(e.Reply[1:]))
		}
	}
}

func (r *soloRun) defectAt(step int) *Defect {
	frame := &r.Run.Frames[step]
	if e := frame.Event(sim.Panicked); e != nil {
		return r.defect(Panics, step, lineNamedIn(e.Error), "error", e.Error)
	}
	if e := frame.Event(sim.Expired); e != nil && r.service(step-1).Waiting {
		return r.defect(WaitsForItself, step, r.lineIn(process.Locking), "key", e.Key.Name)
	}
	// A key that has its deadline in its value never expires, and is taken over.
	if before := r.service(step - 1); before.Believes && before.Waiting && frame.Waited > r.lease/2 {
		return r.defect(WaitsForItself, step, r.lineIn(process.Locking), "key", frame.Leases[0])
	}
	for _, e := range frame.Events {
		if e.Kind == sim.Finished && e.Error != "" {
			kind := map[process.Phase]DefectKind{process.Locking: LockFails, process.Selling: SaleFails, process.Unlocking: UnlockFails}[e.FailedIn]
			defect := r.defect(kind, step, r.lineIn(e.FailedIn), "error", e.Error)
			if e.Error == redis.Nil.Error() && kind != SaleFails {
				defect.Problem = problemAt(r.lineIn(e.FailedIn), "defect.nil", "method", map[DefectKind]string{LockFails: "Lock", UnlockFails: "Unlock"}[kind])
			}
			return defect
		}
	}
	// Once the worker is done, a timer may still bring the key back.
	if frame.Event(sim.Finished) != nil || r.service(step).Status == sim.Done {
		return r.keyLeftAt(step)
	}
	return nil
}

func (r *soloRun) keyLeftAt(step int) *Defect {
	isLock := func(key keyspace.Key) bool { return slices.Contains(r.Run.Frames[step].Leases, key.Name) }
	for _, node := range r.Run.Frames[step].Nodes {
		i := slices.IndexFunc(node.Keys, isLock)
		if i < 0 || node.Name == shop.Node {
			continue
		}
		defect := r.defect(KeyLeft, step, r.lineIn(process.Unlocking), "key", node.Keys[i].Name)
		if ignored := r.latest[process.Unlocking].error; ignored != "" {
			defect.Problem = problemAt(r.lineIn(process.Unlocking), "defect.key-left-by-error", "key", node.Keys[i].Name, "error", ignored)
		}
		return defect
	}
	return nil
}

// defectAtEnd finds a call that never returns. Its link is to where the worker first came to that line.
func (r *soloRun) defectAtEnd() *Defect {
	last := r.service(len(r.Run.Frames) - 1).Thread
	if last.Phase == process.Selling {
		return nil
	}
	kind := LockHangs
	if last.Phase == process.Unlocking {
		kind = UnlockHangs
	}
	step := slices.IndexFunc(r.Run.Frames, func(f sim.Frame) bool { return f.Workers[0].Stack.Place == last.Stack.Place })
	return r.defect(kind, step, cmp.Or(ownLine(r.Version, r.latest[last.Phase].from), ownLine(r.Version, last.Stack)))
}

// lineIn returns the line of a phase's last command, or else where its method is declared.
// A sale that fails between the two methods is put down to what Lock gave it.
func (r *soloRun) lineIn(phase process.Phase) process.Line {
	var declared process.Line
	for step := range r.Run.Frames {
		if methods := r.service(step).Methods; methods != nil {
			if declared = methods.Lock; phase == process.Unlocking {
				declared = methods.Unlock
			}
			break
		}
	}
	return cmp.Or(ownLine(r.Version, r.latest[phase].from), declared)
}

func (r *soloRun) defect(kind DefectKind, step int, at process.Line, pairs ...string) *Defect {
	link := r.link
	link.Step = step
	return &Defect{kind, problemAt(at, "defect."+string(kind), pairs...), Counterexample{link, r.Story}}
}

func problemAt(at process.Line, key string, pairs ...string) *source.Problem {
	for i := range pairs {
		pairs[i] = transcript.OneLine(pairs[i])
	}
	_, file := path.Split(at.File)
	return source.At(file, at.Number, 0, key, pairs...)
}
