package sandbox

import (
	"context"
	"errors"
	"maps"
	"sync"

	"github.com/umpire/umpire/internal/proc"
)

// A Pool runs programs concurrently, in boxes that it makes when all are busy.
type Pool struct {
	config Config
	files  map[string][]byte

	mu        sync.Mutex
	all, idle []*Box
	closed    bool
}

// NewPool makes an empty pool. The files, by name, are Put in every box.
func NewPool(c Config, files map[string][]byte) *Pool {
	return &Pool{config: c, files: maps.Clone(files)}
}

// Run is Box.Run in a box that is free.
func (p *Pool) Run(ctx context.Context, s proc.Spec) (result proc.Result, err error) {
	err = p.Lend(ctx, func(box *Box) (err error) {
		result, err = box.Run(ctx, s)
		return err
	})
	return result, err
}

// Config is that of every box.
func (p *Pool) Config() Config { return p.config }

// Files are those that are Put in every box.
func (p *Pool) Files() map[string][]byte { return p.files }

// Lend hands a box that is free to use, which must reset it. After an error the box is not used again.
func (p *Pool) Lend(ctx context.Context, use func(*Box) error) error {
	box, err := p.take(ctx)
	if err != nil {
		return err
	}
	err = use(box)
	broken := err != nil && ctx.Err() == nil
	if broken {
		_ = box.Close() // Pool.Close gets the same error
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if !broken && !p.closed {
		p.idle = append(p.idle, box)
	}
	return err
}

func (p *Pool) take(ctx context.Context) (*Box, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, errClosed
	}
	if last := len(p.idle) - 1; last >= 0 {
		box := p.idle[last]
		p.idle = p.idle[:last]
		return box, nil
	}
	box, err := StartWith(ctx, p.config, p.files)
	if err != nil {
		return nil, err
	}
	p.all = append(p.all, box)
	return box, nil
}

// Close closes every box.
func (p *Pool) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var err error
	for _, box := range p.all {
		err = errors.Join(err, box.Close())
	}
	p.all, p.idle, p.closed = nil, nil, true
	return err
}
