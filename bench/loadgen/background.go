package main

import (
	"context"
	"net/url"
	"strconv"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/locklab-dev/locklab/internal/course/links"
	"github.com/locklab-dev/locklab/internal/course/play"
	"github.com/locklab-dev/locklab/internal/course/shop"
	"github.com/locklab-dev/locklab/internal/engine/sim"
	"github.com/locklab-dev/locklab/internal/loadlab"
)

// startBackgroundWork runs searches and loads back to back. Stopping it reports how many there were.
func (g *generator) startBackgroundWork(ctx context.Context, s *server) (stop func() error) {
	ctx, cancel := context.WithCancel(ctx)
	var searches, loads atomic.Int64
	var group errgroup.Group
	repeat := func(count *atomic.Int64, work func(round int) error) {
		group.Go(func() error {
			for ctx.Err() == nil {
				if err := work(int(count.Add(1))); err != nil && ctx.Err() == nil {
					return err
				}
			}
			return nil
		})
	}
	repeat(&searches, func(round int) error { return g.search(ctx, newBrowser(s, 0), round) })
	repeat(&loads, func(int) error { return load(ctx, newBrowser(s, 0)) })
	return func() error {
		cancel()
		g.report("searches and loads", "%d and %d begun, back to back", searches.Load(), loads.Load())
		return group.Wait()
	}
}

// search explores three services and two faults, with a stock that no earlier round has cached.
func (g *generator) search(ctx context.Context, b *browser, round int) error {
	link, err := links.Parse(g.course, "/lessons/renewal?side=fixed")
	if err != nil {
		return err
	}
	link.Data = shop.Stocked(shop.StockIn(link.Data) + round)
	link.Clients = []sim.Client{link.Clients[0], link.Clients[0], link.Clients[0]}
	return b.find(ctx, link, "crash,freeze", 2)
}

// find presses Find a failure on a lesson's page, and waits for the result.
func (b *browser) find(ctx context.Context, link links.Link, faults string, maxFaults int) error {
	p, err := b.openLesson(ctx, link)
	if err != nil {
		return err
	}
	defer p.Close()
	request := play.Request{Op: "find", Text: faults, Number: maxFaults}
	for done := false; !done; request = (play.Request{Op: "poll"}) {
		u, err := p.click(ctx, request)
		if err != nil {
			return err
		}
		done = u.has(`id="findings"`) && !u.has("data-searching")
	}
	return nil
}

// load sells the largest stock with the lab's usual settings, and watches it as the page does.
func load(ctx context.Context, b *browser) error {
	p, err := b.open(ctx, "/load/live")
	if err != nil {
		return err
	}
	defer p.Close()
	form := url.Values{"version": {loadlab.Defaults().Version}, "stock": {strconv.Itoa(loadlab.MaxStock)}}
	if err := b.post(ctx, "/load/start", form); err != nil {
		return err
	}
	if err := p.await(ctx, `id="start" class="primary grow" aria-disabled="true"`); err != nil {
		return err
	}
	return p.await(ctx, `id="start" class="primary grow" aria-disabled="false"`)
}
