package transcript

import (
	"slices"
	"strconv"
	"strings"

	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Bounds says what a search covered: everything that could have changed its answer.
func Bounds(q search.Query, result search.Result, lang i18n.Lang) string {
	parts := []string{lang.Say("bounds.start")}
	if q.Step > 0 {
		parts[0] = lang.Say("bounds.step", "step", strconv.Itoa(q.Step))
	}
	parts = append(parts, clients(q.Clients, lang)...)
	parts = append(parts, lang.Say("bounds.numbers", "stock", strconv.Itoa(shop.StockIn(q.Data)), "ttl", lang.Duration(q.TTL),
		"retry", lang.Duration(q.Retry), "renew", lang.Duration(q.RenewEvery)))
	if q.Workers() > 1 {
		parts = append(parts, lang.Say("bounds.threads", "n", strconv.Itoa(q.Workers())))
	}
	if q.Nodes > 1 {
		parts = append(parts, lang.Say("bounds.nodes", "n", strconv.Itoa(q.Nodes)))
	} else if q.Replica {
		parts = append(parts, lang.Say("bounds.replica"))
	}
	tried := slices.DeleteFunc(slices.Clone(q.Faults), func(kind sim.ActionKind) bool { return slices.Contains(result.Untried, kind) })
	parts = append(parts, Budget(tried, q.MaxFaults, lang))
	if slices.Contains(tried, sim.Pause) {
		parts = append(parts, lang.Say("bounds.pause", "duration", lang.Duration(q.ShortPause())))
	}
	if result.Rounds > 0 {
		parts = append(parts, lang.Say("bounds.rounds", "n", strconv.Itoa(result.Rounds)))
	}
	return lang.Say("bounds", "parts", strings.Join(parts, i18n.Phrase("bounds.gap")[lang.Tag()]))
}

// clients describes the services' requests, with equal ones put together.
func clients(all []sim.Client, lang i18n.Lang) (parts []string) {
	for i, client := range all {
		if slices.Index(all, client) < i {
			continue
		}
		var names []string
		for j := range all {
			if all[j] == client {
				names = append(names, process.Name(j))
			}
		}
		key := "bounds.client"
		if client.Input != "" {
			key += "-" + client.Input
		}
		parts = append(parts, lang.Say(key, "names", lang.List(names), "arrive", lang.Duration(client.Arrive),
			"work", lang.Duration(client.Work), "sales", strconv.Itoa(client.Sales)))
	}
	return parts
}

// Caveats returns what a reader must know before trusting a search's findings, a sentence for each.
func Caveats(q search.Query, result search.Result, lang i18n.Lang) (caveats []string) {
	for _, fault := range result.Untried {
		key := "caveat.untried"
		if fault == sim.Failover && !q.Replica && q.Nodes <= 1 {
			key = "caveat.no-replica"
		}
		caveats = append(caveats, lang.Say(key, "fault", lang.Say("fault."+string(fault))))
	}
	if result.GaveUp != "" {
		caveats = append(caveats, lang.Say("caveat."+string(result.GaveUp)))
		if result.Counts {
			caveats = append(caveats, lang.Say("caveat.counts"))
		}
	}
	if result.LockError != "" {
		caveats = append(caveats, lang.Say("caveat.lock-error", "error", OneLine(result.LockError)))
	}
	return caveats
}

// Budget describes a number of faults of some kinds.
func Budget(faults []sim.ActionKind, most int, lang i18n.Lang) string {
	if len(faults) == 0 || most == 0 {
		return lang.Say("budget.none")
	}
	var names []string
	for _, fault := range faults {
		names = append(names, lang.Say("fault."+string(fault)))
	}
	return lang.Say("budget", "n", strconv.Itoa(most), "kinds", lang.List(names))
}
