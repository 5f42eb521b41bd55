package course

import (
	"cmp"
	"time"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// What a scenario gets for the numbers that it leaves out.
const (
	defaultStock = 10
	defaultTTL   = 3 * time.Second
	defaultRetry = 50 * time.Millisecond
	defaultWork  = time.Second
)

// Params returns the scenario's numbers, with defaults filled in.
func (s *Scenario) Params() sim.Params {
	params := sim.Params{
		Replica: s.Replica,
		Threads: s.Threads,
		Data:    shop.Stocked(cmp.Or(s.Stock, defaultStock)),
		TTL:     *cmp.Or(s.TTL, new(defaultTTL)),
		Retry:   *cmp.Or(s.Retry, new(defaultRetry)),
	}
	params.RenewEvery = *cmp.Or(s.Renew, new(sim.UsualRenewal(params.TTL)))
	for _, c := range s.Clients {
		client := sim.Client{Arrive: c.Arrive, Work: *cmp.Or(c.Work, new(defaultWork)), Sales: cmp.Or(c.Sales, 1)}
		if c.Coupon {
			client.Input = shop.Coupon
		} else if c.Reader {
			client.Input = shop.Reader
		}
		params.Clients = append(params.Clients, client)
	}
	return params
}

// Moves returns the scenario's faults as moves.
func (s *Scenario) Moves() []sim.Move {
	var moves []sim.Move
	for _, f := range s.Faults {
		anchor := sim.Anchor{Thread: cmp.Or(f.Thread, sim.WorkerOf(f.Target)), Landmark: f.At, Occurrence: cmp.Or(f.Occurrence, 1)}
		if f.At == sim.RunStart {
			anchor.Thread = ""
		}
		moves = append(moves, sim.Move{
			Action: sim.Action{Kind: f.Do, Target: f.Target, Duration: f.For, Text: f.Text},
			Place:  sim.Place{Anchor: anchor, Delay: f.Delay, Commands: f.Commands},
		})
	}
	return moves
}
