package play

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// laterBy is how long after the last service a newly added one arrives.
const laterBy = 500 * time.Millisecond

// Knob names a number that a student can change.
type Knob string

// The knobs. Arrive and Work belong to one service.
const (
	TTL      Knob = "ttl"
	Retry    Knob = "retry"
	Renew    Knob = "renew"
	Services Knob = "services"
	Threads  Knob = "threads"
	Sales    Knob = "sales"   // by each thread
	Replica  Knob = "replica" // each turn adds one, or takes it away
	Arrive   Knob = "arrive"
	Work     Knob = "work"
)

// SetKnob sets a knob to what was typed, and redoes the run. The student stays at
// the same virtual time, or at the end if that is where they were.
func (s *Session) SetKnob(ctx context.Context, knob Knob, service, typed string) error {
	link := s.Link
	link.Clients = slices.Clone(link.Clients)
	var err error
	switch knob {
	case Services:
		err = setServices(&link, typed)
	case Threads:
		link.Threads, err = parseCount(typed, sim.MaxThreads)
		link.Moves = link.ValidMoves(link.Moves)
	case Sales:
		for i := range link.Clients {
			link.Clients[i].Sales, err = parseCount(typed, sim.MaxSales)
		}
	case Replica:
		link.Replica = !link.Replica
	default:
		err = setDuration(&link, knob, service, typed)
	}
	if err = cmp.Or(err, link.Validate()); err != nil {
		return err
	}
	if link.Step < s.LastStep() {
		return s.openAtSameTime(ctx, link)
	}
	link.Pause = 0
	return s.open(ctx, link, math.MaxInt)
}

// parseCount reads the choice from a list that runs from 1 to most.
func parseCount(typed string, most int) (int, error) {
	count, err := strconv.Atoi(typed)
	if err != nil || count < 1 || count > most {
		return 0, i18n.NewError("error.request")
	}
	return count, nil
}

func setServices(l *links.Link, typed string) error {
	count, err := parseCount(typed, sim.MaxClients)
	if err != nil || len(l.Clients) == 0 {
		return i18n.NewError("error.request")
	}
	for len(l.Clients) < count {
		last := l.Clients[len(l.Clients)-1]
		l.Clients = append(l.Clients, sim.Client{Arrive: last.Arrive + laterBy, Work: time.Second, Sales: 1})
	}
	l.Clients = l.Clients[:count]
	l.Moves = l.ValidMoves(l.Moves)
	return nil
}

func setDuration(l *links.Link, knob Knob, service, typed string) error {
	d, err := ParseSeconds(typed)
	if err != nil {
		return err
	}
	knobs := map[Knob]*time.Duration{TTL: &l.TTL, Retry: &l.Retry, Renew: &l.RenewEvery}
	for i := range l.Clients {
		if process.Name(i) == service {
			knobs[Arrive], knobs[Work] = &l.Clients[i].Arrive, &l.Clients[i].Work
		}
	}
	if knobs[knob] == nil {
		return i18n.NewError("error.request")
	}
	// Renewal follows the TTL until the student sets it to something else.
	if knob == TTL && l.RenewEvery == sim.UsualRenewal(l.TTL) {
		l.RenewEvery = sim.UsualRenewal(d)
	}
	*knobs[knob] = d
	return nil
}

var spellings = strings.NewReplacer(" ", "", "。", ".", "分钟", "m", "毫秒", "ms", "秒", "s")

// ParseSeconds reads a time as people type it: 1.5, 1.5 s, 50ms, 2m or １。５秒.
func ParseSeconds(typed string) (time.Duration, error) {
	text := spellings.Replace(strings.ToLower(width.Fold.String(typed)))
	if strings.TrimRight(text, "0123456789.") != text {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil {
		return 0, i18n.NewError("error.seconds", "value", typed)
	}
	return d, nil
}
