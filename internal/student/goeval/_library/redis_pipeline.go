package redis

import (
	"context"

	"locklab/host"
)

type Pipeliner interface {
	Cmdable
	Do(ctx context.Context, args ...any) *Cmd
	Len() int
	Discard()
	Exec(ctx context.Context) ([]Cmder, error)
}

type pipeline struct {
	real   host.Handle
	queued []Cmder // the evaluator adds each command here, and sends nothing
	atomic bool
	tx     *Tx // whose WATCH an EXEC ends
	unsent
}

func (p *pipeline) Len() int { return len(p.queued) }
func (p *pipeline) Discard() { p.queued = nil }

func (p *pipeline) Exec(ctx context.Context) ([]Cmder, error) {
	cmds := p.queued
	if p.queued = nil; cmds == nil {
		return nil, nil
	}
	err := execute(&Client{real: p.real}, ctx, cmds, p.atomic)
	if p.tx != nil && (err == nil || err == TxFailedErr || HasErrorPrefix(err, "EXECABORT")) {
		p.tx.watching = false
	}
	return cmds, err
}

func (p *pipeline) Pipelined(ctx context.Context, fn func(Pipeliner) error) ([]Cmder, error) {
	if err := fn(p); err != nil {
		return nil, err
	}
	return p.Exec(ctx)
}

func (p *pipeline) Pipeline() Pipeliner   { return p }
func (p *pipeline) TxPipeline() Pipeliner { return p }
func (c *Client) Pipeline() Pipeliner     { return &pipeline{real: c.real} }
func (c *Client) TxPipeline() Pipeliner   { return &pipeline{real: c.real, atomic: true} }
func (tx *Tx) Pipeline() Pipeliner        { return &pipeline{real: tx.real} }
func (tx *Tx) TxPipeline() Pipeliner      { return &pipeline{real: tx.real, atomic: true, tx: tx} }

func (p *pipeline) TxPipelined(ctx context.Context, fn func(Pipeliner) error) ([]Cmder, error) {
	return p.Pipelined(ctx, fn)
}

func (c *Client) Pipelined(ctx context.Context, fn func(Pipeliner) error) ([]Cmder, error) {
	return c.Pipeline().Pipelined(ctx, fn)
}

func (c *Client) TxPipelined(ctx context.Context, fn func(Pipeliner) error) ([]Cmder, error) {
	return c.TxPipeline().Pipelined(ctx, fn)
}

func (tx *Tx) Pipelined(ctx context.Context, fn func(Pipeliner) error) ([]Cmder, error) {
	return tx.Pipeline().Pipelined(ctx, fn)
}

func (tx *Tx) TxPipelined(ctx context.Context, fn func(Pipeliner) error) ([]Cmder, error) {
	return tx.TxPipeline().Pipelined(ctx, fn)
}

// Tx has a connection of its own, so its WATCH guards no transaction that is sent through the client.
type Tx struct {
	real     host.Handle
	watching bool
	unsent
	_ incomparable
}

func (c *Client) Watch(ctx context.Context, fn func(*Tx) error, keys ...string) error {
	tx := &Tx{real: connect(c).real}
	defer tx.Close(ctx)
	if len(keys) > 0 {
		if err := tx.Watch(ctx, keys...).Err(); err != nil {
			return err
		}
	}
	return fn(tx)
}

func (tx *Tx) Watch(ctx context.Context, keys ...string) *StatusCmd {
	reply := status(&Client{real: tx.real}, ctx, "watch", keys)
	tx.watching = tx.watching || reply.Err() == nil
	return reply
}

func (tx *Tx) Unwatch(ctx context.Context, keys ...string) *StatusCmd {
	reply := status(&Client{real: tx.real}, ctx, "unwatch", keys)
	tx.watching = tx.watching && reply.Err() != nil
	return reply
}

func (tx *Tx) Close(ctx context.Context) error {
	if tx.watching {
		tx.Unwatch(ctx)
	}
	disconnect(&Client{real: tx.real})
	return nil
}
