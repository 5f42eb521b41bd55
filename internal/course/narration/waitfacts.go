package narration

import (
	"slices"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// The keys in which a fair lock keeps its waiters' ids, and the id whose turn it is.
const (
	queueKey = sim.LockName + ":queue"
	turnKey  = sim.LockName + ":turn"
)

func (v View) keyNow(name string) keyspace.Key {
	key, _ := v.after.LockNodes()[0].Keys.Get(name)
	return key
}

// workerWithID goes by the run's first frame, since a service that restarts gets new ids. Any other text is returned as it is.
func (v View) workerWithID(id string) string {
	for _, w := range slices.Concat(v.run.Frames[0].Workers, v.after.Workers) {
		if threadID(&w, w.WorkerNumber) == id {
			return w.Name
		}
	}
	return id
}

func (v View) queue() string {
	var names []string
	for _, id := range v.keyNow(queueKey).Items {
		names = append(names, v.workerWithID(id))
	}
	if names == nil {
		return v.name("")
	}
	return v.lang.List(names)
}

// nextUp is the waiter whose turn it is, or else the head of the queue.
func (v View) nextUp() string {
	id := v.keyNow(turnKey).Value
	if queue := v.keyNow(queueKey).Items; id == "" && len(queue) > 0 {
		id = queue[0]
	}
	return v.workerWithID(id)
}

func (v View) turnLeft() string { return v.lang.Duration(v.keyNow(turnKey).TTL) }

// listeners counts the subscriptions that the command's node had when it ran.
func (v View) listeners() string {
	if v.cause.Session == nil {
		return howMany(nil)
	}
	return howMany(v.cause.Session.Listening)
}

func (v View) readsOnly() string {
	i := slices.IndexFunc(v.after.Workers, func(w sim.Worker) bool { return w.Name == sim.WorkerOf(v.Thread) })
	return yesNo(i >= 0 && v.run.Clients[i/v.run.Workers()].Input == shop.Reader)
}

// deadHolders counts the workers that crashed while they held the lock, since its key was last absent.
func (v View) deadHolders() string {
	var dead []string
	for step := v.step; step > 0 && v.run.Frames[step].Lock().Name != ""; step-- {
		for i, w := range v.run.Frames[step].Workers {
			if w.Crashed && v.run.Frames[step-1].Workers[i].Believes {
				dead = append(dead, w.Name)
			}
		}
	}
	return howMany(dead)
}
