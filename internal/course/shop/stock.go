package shop

import (
	"slices"
	"strconv"

	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// MaxStock is the most items that a run may start with.
const MaxStock = 1_000_000

// What a command on the stock's node did.
const (
	Read      sim.Kind = "read"
	Wrote     sim.Kind = "wrote"         // the stock, one lower than it was
	Overwrote sim.Kind = "overwrote"     // the stock, and not one lower
	Refused   sim.Kind = "stock-refused" // the reply was an error
)

// AddsUp is broken when the stock that is left, and the sales whose write has landed, are not the stock at the start.
const AddsUp sim.Verdict = "stock"

// Workload is the stock, and what must be true of it and of its lock.
var Workload = &sim.Workload{
	Node:       Node,
	Keeps:      func(key string) bool { return sim.IsUnder(key, StockKey) },
	Name:       nameCommand,
	Properties: append(slices.Clip(sim.LockProperties), sim.Property{Verdict: AddsUp, BrokenBy: stockIsWrong}),
}

// FairWorkload also wants waiters to be served in order.
var FairWorkload = &sim.Workload{
	Node: Node, Keeps: Workload.Keeps, Name: Workload.Name,
	Properties: append(slices.Clip(Workload.Properties), sim.InOrder),
}

var (
	// Verdicts has those that every run is judged by, in the order that they are shown.
	Verdicts = Workload.Verdicts().List()
	// AllVerdicts adds those that only some versions have.
	AllVerdicts = FairWorkload.Verdicts().List()
)

func nameCommand(e *sim.Event) (wrote bool) {
	before, after := StockIn(e.Before), StockIn(e.Keys)
	// A lost update writes the value that is there already, so the value alone does not tell.
	wrote = after != before || e.Reply.OK() || slices.Contains(e.Written, StockKey)
	switch {
	case e.Reply.IsError():
		e.Kind = Refused
	case !wrote:
		e.Kind = Read
	case after == before-1:
		e.Kind = Wrote
	default:
		e.Kind = Overwrote
	}
	e.Key, _ = e.Before.Get(StockKey)
	return wrote
}

func stockIsWrong(w *sim.World, e *sim.Event) bool {
	if e.Node != Node && e.Kind != sim.Typed {
		return false
	}
	start, now := w.Data()
	return StockIn(now)+w.Sold() != StockIn(start)
}

// Stocked returns the keys that a run starts with.
func Stocked(items int) keyspace.Keys {
	return keyspace.Keys{{Name: StockKey, Value: strconv.Itoa(items)}}
}

// CheckStock returns an error if a run cannot start with those keys.
func CheckStock(keys keyspace.Keys) error {
	if items := StockIn(keys); items < 0 || items > MaxStock {
		return &sim.RangeError[int]{Name: "stock", Value: items, Max: MaxStock}
	}
	return nil
}

// StockIn counts a stock that is missing, or is not a number, as none left.
func StockIn(keys keyspace.Keys) int {
	key, _ := keys.Get(StockKey)
	items, _ := strconv.Atoi(key.Value)
	return items
}

// StockText is the stock for a reader. Unlike StockIn, it says what Redis really has.
func StockText(keys keyspace.Keys) string {
	key, exists := keys.Get(StockKey)
	items, notANumber := strconv.Atoi(key.Value)
	switch {
	case !exists:
		return "(nil)"
	case key.Type() != "string":
		return "(" + key.Type() + ")"
	case notANumber != nil:
		return strconv.Quote(key.Value)
	}
	return strconv.Itoa(items)
}

// TokenIn returns the newest fencing token that the stock has seen, if any.
func TokenIn(keys keyspace.Keys) string {
	key, _ := keys.Get(TokenKey)
	return key.Value
}
