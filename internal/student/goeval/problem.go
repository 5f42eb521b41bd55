package goeval

import (
	"fmt"
	"strconv"

	"github.com/locklab-dev/locklab/internal/notjudged"
	"github.com/locklab-dev/locklab/internal/student/source"
)

// reason is why code cannot be run. It is the key of a phrase in lessons/interface.
type reason string

// What is found before the code runs.
const (
	goError        reason = source.CompilerKey // the parser's or the type checker's own message
	reachesOutside reason = "go.outside"
	noPackage      reason = "go.package"
	needed         reason = "go.needed" // noPackage or noName, in code from a project
	otherClient    reason = "go.client"
	noName         reason = "go.name"
	unsupported    reason = "go.unsupported" // a corner of the language, such as complex numbers
	noConstructor  reason = "go.constructor"
	badEmbed       reason = "go.embed"
	missingFile    reason = "go.missing-file"
	tooComplex     reason = "go.too-complex"
	largeType      reason = "go.large-type"
)

// What stops code as it runs.
const (
	endlessLoop        reason = "go.loop"       // too many instructions with no command or sleep
	overworked         reason = "go.overworked" // too many in all
	outOfMemory        reason = "go.memory"
	longString         reason = "go.string"
	tooDeep            reason = "go.depth"
	tooManyThreads     reason = "go.threads"
	tooManyConnections reason = "go.connections"
	largeCommand       reason = "go.command"
	tooMuchSent        reason = "go.sent"
	badArgument        reason = "go.argument" // a value that go-redis cannot send
	waitInMethod       reason = "go.wait"     // a command or sleep where the caller cannot be parked
	otherGoroutine     reason = "go.callback"
	mixedStock         reason = "go.stock"
	contextPanics      reason = "go.context"
)

// limitOf is in the unit that each phrase names.
var limitOf = map[reason]int{
	largeType: maxTypeCells, endlessLoop: maxStretchFuel, overworked: maxFuel, tooDeep: maxDepth,
	tooManyThreads: maxThreads, tooManyConnections: maxConnections,
	outOfMemory: maxMemory >> 20, tooMuchSent: maxSent >> 20, longString: maxString >> 10, largeCommand: maxCommand >> 10,
}

// at returns a problem. details are the name or message in question, and then what may be used instead.
func (r reason) at(where position, details ...string) *source.Problem {
	details = append(details, "", "")
	text := shorten(details[0]) // as {error}, the parts of it that we have words for are translated
	return source.At(where.file, where.line, where.column, string(r),
		"text", text, "error", text, "offered", details[1], "max", strconv.Itoa(limitOf[r]))
}

// ownFault is the error for a bug in the evaluator, which says nothing about the student's work.
func ownFault(where position, cause any) error {
	place := source.Problem{File: where.file, Line: where.line}
	return notjudged.Because("go.internal", "text", shorten(fmt.Sprintf("%v (%s)", cause, place.Place())))
}

// shorten cuts a text that quotes a huge type or value.
func shorten(text string) string {
	const most = 600
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
