package judge

import (
	"context"
	"slices"
	"time"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// A Java lock often comes from a project of its own. So it has a TTL of its own, and a tryLock that no sale calls.

func isStudentsJava(v *versions.Version) bool { return v.Own() && v.Language() == source.Java }

// ParamsFor returns the numbers to check the version on show with. For a Java lock
// they go with the TTL that it is first seen to set, when it runs alone.
func (j *Judge) ParamsFor(ctx context.Context, link links.Link, clients int) (sim.Params, error) {
	version := link.Version(link.Single())
	if !isStudentsJava(version) {
		return version.Params(clients), nil
	}
	story, err := j.replay(ctx, link.Afresh(version.Params(1)))
	if err != nil {
		return sim.Params{}, err
	}
	for _, frame := range story.Run.Frames {
		if ttl := frame.Lock().TTL; ttl > 0 {
			return version.ParamsWithTTL(clients, min(ttl, sim.MaxDuration)), nil
		}
	}
	return version.Params(clients), nil
}

// Warnings tells of faults in a Java lock that no sale would show, so none changes a verdict. It calls
// tryLock while the lock is free, while another service holds it, and while another thread does.
func (j *Judge) Warnings(ctx context.Context, link links.Link) (warnings []*source.Problem, err error) {
	version := link.Version(link.Single())
	if !isStudentsJava(version) {
		return nil, nil
	}
	params, err := j.ParamsFor(ctx, link, 2)
	if err != nil {
		return nil, err
	}
	// TryOnce.java has the service with a coupon call lock.
	holder, caller := sim.Client{Work: params.RenewEvery, Sales: 1, Input: shop.Coupon}, sim.Client{Work: params.RenewEvery, Sales: 1}
	rival := caller
	rival.Arrive = process.WholeMilliseconds(holder.Work / 10)
	for _, clients := range [][]sim.Client{{caller}, {holder, rival}} {
		params.Clients = clients
		story, err := j.replay(ctx, link.Afresh(params).WithYours(version.Under(versions.TryOnce)))
		if err != nil {
			return nil, err
		}
		if warning := tryLockWarning(version, story.Run.Frames); warning != nil {
			warnings = append(warnings, warning)
		}
	}
	// The work outlasts a renewal, which may set another TTL.
	params.Clients = []sim.Client{{Work: min(2*params.RenewEvery, sim.MaxDuration), Sales: 1}}
	story, err := j.replay(ctx, link.Afresh(params).WithYours(version.Under(versions.SecondThread)))
	if err != nil {
		return nil, err
	}
	return append(warnings, heldWarnings(version, story.Run.Frames)...), nil
}

// heldWarnings reads a run of SecondThread.java.
func heldWarnings(version *versions.Version, frames []sim.Frame) (warnings []*source.Problem) {
	at := process.Line{File: version.LockFile().Path}
	if slices.ContainsFunc(frames, func(f sim.Frame) bool { return f.Workers[0].Error == "a second thread got in" }) {
		warnings = append(warnings, problemAt(at, "try-lock.second-thread"))
	}
	var longest time.Duration
	for _, frame := range frames {
		longest = max(longest, frame.Lock().TTL)
	}
	if longest > 0 && (longest < time.Second/2 || longest > time.Hour) {
		warnings = append(warnings, problemAt(at, "ttl.unit", "seconds", i18n.Seconds(longest)))
	}
	return warnings
}

// tryLockWarning reads a run in which the last service calls tryLock, and the one before it, if any, holds the lock.
func tryLockWarning(version *versions.Version, frames []sim.Frame) *source.Problem {
	at := process.Line{File: version.LockFile().Path}
	for _, frame := range frames {
		caller, first := frame.Workers[len(frame.Workers)-1], frame.Workers[0]
		if lines := version.LinesOf(caller.Thread); caller.Phase == process.Locking && len(lines) > 0 {
			at = lines[len(lines)-1]
		}
		free := len(frame.Workers) == 1
		returned := caller.Status == sim.Done || caller.Status == sim.Gone
		switch {
		case caller.Believes && !free && first.Believes:
			return problemAt(at, "try-lock.true-when-held")
		case caller.Believes && free:
			return nil
		case returned && caller.Error != "":
			return problemAt(at, "try-lock.throws", "error", caller.Error)
		case returned && free && len(frame.Votes(caller.Name)) > 0:
			return problemAt(at, "try-lock.false-when-taken")
		case returned && free:
			return problemAt(at, "try-lock.false-when-free")
		case returned:
			return nil
		case !free && first.Phase == process.Unlocking && caller.Phase == process.Locking:
			return problemAt(at, "try-lock.blocks")
		}
	}
	return nil
}
