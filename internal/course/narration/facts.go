package narration

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// facts are what a note or a question may test, or print as {name}. All are
// read from the run. docs/writing-lessons.md describes each.
var facts = map[string]func(View) string{
	"event":   func(v View) string { return string(v.Kind) },
	"cause":   func(v View) string { return string(v.cause.Kind) },
	"version": func(v View) string { return v.version.Label() },
	"stage":   func(v View) string { return v.version.Stage },
	"verdict": func(v View) string { return string(v.Verdict) },
	"action":  func(v View) string { return string(v.Action) },

	"time":     func(v View) string { return v.lang.Duration(v.after.Time) },
	"duration": func(v View) string { return v.lang.Duration(v.cause.Duration) },
	"count":    func(v View) string { return strconv.Itoa(v.cause.Count) },
	"ttl":      func(v View) string { return v.lang.Duration(v.run.TTL) },
	"retry":    func(v View) string { return v.lang.Duration(max(v.run.Retry, process.RoundTrip)) },
	"renew":    func(v View) string { return v.lang.Duration(v.run.RenewEvery) },
	"sleeps":   func(v View) string { return yesNo(v.run.Retry > 0) },

	"thread":      func(v View) string { return v.service(v.after).Name },
	"who":         func(v View) string { return ThreadName(v.Thread, v.lang) },
	"by-timer":    func(v View) string { return yesNo(v.Thread != sim.WorkerOf(v.Thread)) },
	"id":          func(v View) string { return threadID(v.service(v.after), v.service(v.after).WorkerNumber) },
	"timer-id":    func(v View) string { return threadID(v.service(v.after), v.service(v.after).TimerNumber) },
	"believes":    func(v View) string { return yesNo(v.service(v.after).Believes) },
	"believed":    func(v View) string { return yesNo(v.service(v.before).Believes) },
	"status":      func(v View) string { return string(v.service(v.after).Status) },
	"was-status":  func(v View) string { return string(v.service(v.before).Status) },
	"phase":       func(v View) string { return phases[v.service(v.before).Phase] },
	"wakes-in":    func(v View) string { return v.lang.Duration(v.service(v.after).Left) },
	"sales":       func(v View) string { return strconv.Itoa(v.service(v.after).Sales) },
	"timers":      func(v View) string { return strconv.Itoa(len(v.service(v.after).Timers)) },
	"depth":       func(v View) string { return strconv.Itoa(stageDepth(v.version, v.service(v.after).Thread)) },
	"waited":      func(v View) string { return v.lang.Duration(v.after.Waited) },
	"next":        func(v View) string { return v.commandName(v.service(v.after).Command) },
	"next-phase":  func(v View) string { return phases[v.service(v.after).Phase] },
	"last-read":   View.lastRead,
	"same-thread": func(v View) string { return yesNo(v.subject != "" && v.subject == sim.WorkerOf(v.Thread)) },
	"error":       func(v View) string { return v.lang.ErrorText(v.Error) },
	"failed":      func(v View) string { return yesNo(v.Error != "") },

	"command":  func(v View) string { return v.commandName(v.cause.Command) },
	"reply":    View.reply,
	"rejected": func(v View) string { return yesNo(v.cause.Reply.IsError()) },
	"sent-id":  View.sentID,
	"delivery": View.delivery,
	"line":     func(v View) string { return console.Line(v.cause.Command) },

	"key":          func(v View) string { return v.keyFound().Name },
	"owner":        func(v View) string { return v.name(v.keyFound().Owner) },
	"owner-is":     func(v View) string { return v.relation(v.keyFound().Owner) },
	"owner-state":  func(v View) string { return stateOf(v.after, v.keyFound().Owner) },
	"had-ttl":      func(v View) string { return hasTTL(v.keyFound()) },
	"was-left":     func(v View) string { return v.lang.Duration(v.keyFound().TTL) },
	"outlasted":    func(v View) string { return outlasts(v.before) },
	"last-renewal": View.lastRenewal,
	"last-loss":    View.lastLoss,

	"holder":       func(v View) string { return v.name(v.after.Lock().Owner) },
	"holder-is":    func(v View) string { return v.relation(v.after.Lock().Owner) },
	"holder-state": func(v View) string { return stateOf(v.after, v.after.Lock().Owner) },
	"has-ttl":      func(v View) string { return hasTTL(v.after.Lock()) },
	"left":         func(v View) string { return v.lang.Duration(v.after.Lock().TTL) },
	"value":        View.lockValue,
	"work-left":    func(v View) string { return v.lang.Duration(workLeft(v.after)) },
	"outlasts":     func(v View) string { return outlasts(v.after) },

	"believers": func(v View) string { return v.lang.List(v.after.Believers()) },
	"holders":   func(v View) string { return howMany(v.after.Believers()) },
	"others":    func(v View) string { return v.lang.List(v.otherBelievers()) },
	"rivals":    View.rivals,
	"waiters":   func(v View) string { return v.lang.List(waiters(v.after)) },
	"waiting":   func(v View) string { return howMany(waiters(v.after)) },

	"node":           func(v View) string { return v.cause.Node },
	"nodes":          func(v View) string { return strconv.Itoa(len(v.after.LockNodes())) },
	"votes":          func(v View) string { return strconv.Itoa(len(v.after.Votes(sim.WorkerOf(v.Thread)))) },
	"owner-votes":    func(v View) string { return strconv.Itoa(len(v.after.Votes(v.keyFound().Owner))) },
	"ayes":           View.grants,
	"replica":        func(v View) string { return replicaState(v.after) },
	"token":          func(v View) string { return strconv.FormatInt(v.token(), 10) },
	"token-rank":     View.tokenRank,
	"stock-token-by": View.stockTokenBy,
	"stock-token":    func(v View) string { return cmp.Or(shop.TokenIn(v.after.Data()), "0") },
	"awaits":         View.awaits,
	"blocked":        View.blocked,
	"message":        View.message,
	"told":           func(v View) string { return yesNo(v.service(v.after).Told) },

	"changed-keys":  func(v View) string { return yesNo(len(v.cause.Written) > 0) },
	"listeners":     View.listeners,
	"queue":         View.queue,
	"next-up":       func(v View) string { return v.name(v.nextUp()) },
	"next-up-is":    func(v View) string { return v.relation(v.nextUp()) },
	"next-up-state": func(v View) string { return stateOf(v.after, v.nextUp()) },
	"turn-left":     View.turnLeft,
	"reads-only":    View.readsOnly,
	"dead-holders":  View.deadHolders,
	"aborts":        func(v View) string { return strconv.Itoa(v.countSoFar(sim.Aborted)) },
	"works":         func(v View) string { return strconv.Itoa(v.countSoFar(sim.Worked)) },
	"stock-moved":   func(v View) string { return yesNo(v.lastRead() != shop.StockText(v.before.Data())) },

	"stock":       func(v View) string { return shop.StockText(v.after.Data()) },
	"was-stock":   func(v View) string { return shop.StockText(v.before.Data()) },
	"start-stock": func(v View) string { return strconv.Itoa(shop.StockIn(v.run.Data)) },
	"stock-drop":  func(v View) string { return strconv.Itoa(shop.StockIn(v.run.Data) - shop.StockIn(v.after.Data())) },
	"deepest":     func(v View) string { return strconv.Itoa(Depth.Of(v.version, v.after)) },
	"sold":        func(v View) string { return strconv.Itoa(v.after.Sold) },
	"sent":        func(v View) string { return strconv.Itoa(v.after.Sent) },

	"exclusion":    verdictFact(sim.Exclusion),
	"ownership":    verdictFact(sim.Ownership),
	"progress":     verdictFact(sim.Progress),
	"order":        verdictFact(sim.Order),
	"stock-adds":   verdictFact(shop.AddsUp),
	"is-last-step": func(v View) string { return yesNo(v.after == v.run.Last()) },
}

// FactNames has the name of every fact, in order.
var FactNames = slices.Sorted(maps.Keys(facts))

var phases = map[process.Phase]string{process.Selling: "selling", process.Locking: "locking", process.Unlocking: "unlocking"}

func howMany(names []string) string { return amounts[min(len(names), len(amounts)-1)] }

func verdictFact(verdict sim.Verdict) func(View) string {
	return func(v View) string {
		if v.after.Broken.Has(verdict) {
			return "broken"
		}
		return "holds"
	}
}

func yesNo(b bool) string {
	if b {
		return "yes"
	}
	return "no"
}
