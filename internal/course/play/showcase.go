package play

import (
	"context"
	"slices"

	"github.com/locklab-dev/locklab/internal/engine/sim"
)

// Showcase plays the run that the home page opens with, until it has two holders.
func (p *Player) Showcase(ctx context.Context) (*Session, error) {
	session, err := p.OpenText(ctx, "/lessons/renewal")
	if err != nil {
		return nil, err
	}
	frames := session.Replay.Run.Frames
	return session, session.Seek(ctx, slices.IndexFunc(frames, func(f sim.Frame) bool { return f.Broken.Has(sim.Exclusion) }))
}
