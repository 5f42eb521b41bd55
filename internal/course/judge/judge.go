// Package judge is the one way to a verdict or a pass, for pages, check and grade alike. It
// goes by behaviour alone: what a lock does when it runs alone, in a search, and in a goal's runs.
//
// A judgement has three ends. Met and missed are results. Not judged is an error, for which
// notjudged.Is is true. For a student's code that cannot be run, the error is source.Problems.
package judge

import (
	"context"

	"github.com/locklab-dev/locklab/internal/admit"
	"github.com/locklab-dev/locklab/internal/course"
	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/versions"
	"github.com/locklab-dev/locklab/internal/engine/keyspace"
	"github.com/locklab-dev/locklab/internal/engine/search"
)

// Replay returns the run of the one version that a link shows.
type Replay func(context.Context, links.Link) (course.Story, error)

// Judge finds out what is true of locks. It is safe for concurrent use.
type Judge struct {
	replay   Replay
	redis    keyspace.Redis
	compiler versions.Compiler
	searches *admit.Shared[search.Result]
}

// New returns a judge whose searches go through a queue. It replays with the pages'
// own function, so the run behind each link that it offers is ready when the link is opened.
func New(replay Replay, redis keyspace.Redis, compiler versions.Compiler, queue *admit.Queue) *Judge {
	return &Judge{replay, redis, compiler, admit.NewShared(queue, admit.Results, resultSize)}
}
