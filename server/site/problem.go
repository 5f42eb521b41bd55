package site

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/locklab-dev/locklab/internal/classroom/classlog"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/i18n"
	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/server/socket"
)

// Problem is an error in words, with its HTTP status.
type Problem struct {
	socket.Problem
	Status int
}

// statuses has the errors whose status is not 400.
var statuses = map[string]int{
	"error.lesson": http.StatusNotFound, "error.scenario": http.StatusNotFound, "error.challenge": http.StatusNotFound,
	"class.error.no-class": http.StatusNotFound,

	"error.origin": http.StatusForbidden, "class.error.not-member": http.StatusForbidden,
	"class.error.personal-code": http.StatusForbidden,
	"class.error.other-student": http.StatusForbidden, "phones.error.not-here": http.StatusForbidden,
	"class.error.key": http.StatusForbidden, "class.error.key-needed": http.StatusForbidden,

	"class.error.crowded": http.StatusTooManyRequests, "error.too-fast": http.StatusTooManyRequests,
	"error.redis":        http.StatusServiceUnavailable,
	"error.internal":     http.StatusInternalServerError,
	"class.error.folder": http.StatusServiceUnavailable, "class.error.folder-busy": http.StatusServiceUnavailable,
	"class.error.damaged": http.StatusServiceUnavailable,
}

// temporary has the errors after which a page tries again by itself.
var temporary = []string{"error.redis", "error.busy", "error.busy-large", "error.too-fast"}

// advice has the phrase that a run's page adds to each of the server's refusals.
var advice = map[string]string{
	"error.busy": "advice.wait", "error.busy-large": "advice.wait",
	"error.too-heavy": "advice.lighten", "error.too-large": "advice.lighten",
}

// Explain puts any error into a reader's language.
func (s *Site) Explain(err error, lang i18n.Lang) Problem {
	if routing, ok := errors.AsType[*echo.HTTPError](err); ok {
		return Problem{socket.Problem{Message: lang.Say("error.page")}, routing.Code}
	}
	known := s.describe(err, lang)
	if errors.Is(err, classlog.ErrUnavailable) {
		s.outageLog.Do(func() { s.Log.Info("the class store failed", "error", err) })
		return Problem{socket.Problem{Message: known.In(lang), Temporary: true}, http.StatusServiceUnavailable}
	}
	status, retry := cmp.Or(statuses[known.Key], http.StatusBadRequest), slices.Contains(temporary, known.Key)
	if failure, ok := errors.AsType[*notjudged.Error](err); ok && !failure.Lasting {
		s.outageLog.Do(func() { s.Log.Info("work could not be done", "error", err) })
		status = http.StatusServiceUnavailable
	}
	if phrase := advice[known.Key]; phrase != "" {
		known = i18n.NewError(phrase).Because(known)
	}
	return Problem{socket.Problem{Message: known.In(lang), Temporary: retry}, status}
}

// describe finds the phrase for an error. One that has none is logged, and shown as an internal error.
func (s *Site) describe(err error, lang i18n.Lang) *i18n.Error {
	if known, ok := errors.AsType[*i18n.Error](err); ok {
		return known
	}
	if outage := keyspace.OutageOf(err); outage != "" {
		s.outageLog.Do(func() { s.Log.Info("Redis failed", "error", err) })
		return i18n.NewError("error.redis", "outage", lang.Say("outage."+string(outage)))
	}
	if !errors.Is(err, context.Canceled) {
		s.Log.Error("request failed", "error", err)
	}
	return i18n.NewError("error.internal")
}
