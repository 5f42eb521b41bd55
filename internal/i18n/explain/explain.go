// Package explain puts the engine's errors into words. The engine knows no
// language, so whoever calls it passes its errors through Translate.
package explain

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/locklab-dev/locklab/internal/engine/console"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/process"
	"github.com/locklab-dev/locklab/internal/engine/search"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/i18n"
)

// Translate returns an *i18n.Error for an error of the engine's that a student
// can act on. It returns any other error, and nil, as it is.
func Translate(err error) error {
	for cause := err; cause != nil; cause = errors.Unwrap(cause) {
		if worded := wordsFor(cause); worded != nil {
			return worded
		}
	}
	return err
}

// In returns an error's message, in the given language if it has words there.
func In(lang i18n.Lang, err error) string {
	if worded, ok := errors.AsType[*i18n.Error](Translate(err)); ok {
		return worded.In(lang)
	}
	return err.Error()
}

var sentinels = []struct {
	err   error
	words *i18n.Error
}{
	{console.ErrEmpty, i18n.NewError("error.console.empty")},
	{console.ErrQuotes, i18n.NewError("error.console.quotes")},
	{console.ErrReserved, i18n.NewError("error.console.reserved")},
	{process.ErrUnrepeatable, i18n.NewError("error.unrepeatable")},
	{sim.ErrTooManyMoves, i18n.NewError("error.too-many-moves", "max", strconv.Itoa(sim.MaxMoves))},
}

var consoleLimits = map[console.Limit]string{
	console.LineLength:  "error.console.limit.line",
	console.KeyLength:   "error.console.limit.key",
	console.ValueLength: "error.console.limit.value",
	console.KeyCount:    "error.console.limit.keys",
	console.FieldCount:  "error.console.limit.fields",
}

func wordsFor(err error) *i18n.Error {
	switch e := err.(type) { //nolint:errorlint // Translate unwraps
	case *console.CommandError:
		return i18n.NewError("error.console.command", "name", keyspace.Quote(e.Name), "allowed", strings.Join(console.Names(), ", "))
	case *console.OptionError:
		return i18n.NewError("error.console.option", "name", keyspace.Quote(e.Option), "usage", e.Command.Usage)
	case *console.LimitError:
		return i18n.NewError(consoleLimits[e.Limit], "max", strconv.Itoa(e.Max))

	case *sim.RangeError[int]:
		return outOfRange("error.range", e, strconv.Itoa)
	case *sim.RangeError[time.Duration]:
		return outOfRange("error.duration", e, i18n.Seconds)
	case *sim.ActionError:
		return i18n.NewError("error.action", "name", string(e.Kind))
	case *sim.TargetError:
		return i18n.NewError("error.target", "name", e.Target)
	case *sim.LandmarkError:
		return i18n.NewError("error.landmark", "name", string(e.Landmark))
	case *sim.UnreachableError:
		return i18n.NewError("error.node-silent", "target", e.Node)

	case *search.UnknownFaultError:
		return i18n.NewError("error.fault", "name", e.Name, "known", strings.Trim(fmt.Sprint(sim.SearchFaults), "[]"))
	case *search.PanicError:
		return i18n.NewError("error.panics", "error", e.Cause)
	case *search.NoSaleError:
		return i18n.NewError("error.never-sells", "error", e.Cause)
	}
	for _, known := range sentinels {
		if errors.Is(err, known.err) {
			return known.words
		}
	}
	return nil
}

func outOfRange[T int | time.Duration](key string, e *sim.RangeError[T], format func(T) string) *i18n.Error {
	return i18n.NewError(key, "setting", e.Name, "value", format(e.Value), "min", format(e.Min), "max", format(e.Max))
}
