package loadlab

import (
	"fmt"
	"strconv"
	"time"

	"github.com/locklab-dev/locklab/internal/i18n"
)

// Notes tells what has happened in a run, a sentence or two at a time.
func (r Run) Notes(lang i18n.Lang) []string {
	var notes []string
	note := func(when bool, key string, pairs ...string) {
		if when {
			notes = append(notes, lang.Say("load.note."+key, pairs...))
		}
	}
	holding := lang.Say("load.note.holding")
	if code, _ := findCode(r.Settings.Version); code.lockless {
		holding = ""
	}
	for _, strike := range r.Strikes {
		note(true, string(strike.Fault), "shop", strike.Shop, "holding", holding,
			"at", lang.Duration(strike.At.Round(sampleEvery)), "for", lang.Duration(r.Settings.FreezeTime().Round(time.Millisecond)))
	}
	if r.Ending == "" {
		return notes
	}
	cause := r.Error
	if r.Outage != "" {
		cause = lang.Say("outage." + string(r.Outage))
	}
	note(r.LockIsFree, "stalled-free")
	note(r.Ending != Done && !r.LockIsFree, string(r.Ending), "limit", lang.Duration(TimeLimit), "error", cause)
	if r.Ending == Failed {
		return notes
	}
	if first := r.FirstEmpty; first.At > 0 {
		note(true, "first-empty", "at", lang.Duration(first.At.Round(sampleEvery)), "left", strconv.Itoa(first.Stock),
			"before", fmt.Sprintf("%.0f", first.PerSecond()), "after", fmt.Sprintf("%.0f", r.Since(first).PerSecond()))
	}
	note(r.Hops > 0, "hops", "n", strconv.Itoa(r.Hops))
	note(r.Aborts > 0, "aborts", "n", strconv.Itoa(r.Aborts))
	note(r.CutOff > 0, "cut-off", "n", strconv.Itoa(r.CutOff))
	note(r.Unsold > 0, "unsold", "n", strconv.Itoa(r.Unsold))
	note(r.Unconfirmed() > 0, "unconfirmed", "n", strconv.Itoa(r.Unconfirmed()))
	note(r.Lost() > 0, "oversold", "sold", strconv.Itoa(r.Sold), "fell", strconv.Itoa(r.Sold-r.Lost()), "lost", strconv.Itoa(r.Lost()))
	note(r.Lost() == 0 && r.Ending == Done, "clean")
	return notes
}
