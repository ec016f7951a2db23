package grade

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
)

// An ownProgram is one of the assignment's. It is built once, when it is first needed.
type ownProgram struct {
	tools *lang.Set
	// place is its folder, for messages.
	place   string
	request lang.Request

	building sync.Mutex
	program  lang.Program
	err      error
	entries  sync.Map
}

func (p *ownProgram) build(ctx context.Context) (lang.Program, error) {
	p.building.Lock()
	defer p.building.Unlock()
	if p.request.Tree == nil {
		return nil, errors.New("the folder is missing or empty")
	}
	if p.program == nil && p.err == nil {
		p.program, p.err = p.tools.Build(ctx, p.request)
		if ctx.Err() != nil {
			p.err = nil // the next caller tries again
			return nil, ctx.Err()
		}
	}
	return p.program, p.err
}

func (p *ownProgram) close() error {
	if p.program == nil {
		return nil
	}
	return p.program.Close()
}

// at returns what runs cases through one entry.
func (p *ownProgram) at(e lang.Entry) conformance.Subject {
	known, _ := p.entries.LoadOrStore(e, &ownEntry{of: p, entry: e})
	return known.(*ownEntry)
}

type ownEntry struct {
	of    *ownProgram
	entry lang.Entry
	// subject is guarded by the program's building.
	subject conformance.Subject
}

func (e *ownEntry) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	subject, err := e.open(ctx)
	if ctx.Err() != nil {
		return conformance.Outcome{}, ctx.Err()
	} else if err != nil {
		// Not wrapped: an UnbuiltError would be held against the student.
		return conformance.Outcome{}, fmt.Errorf("cannot build %s: %s", e.of.place, err.Error())
	}
	return subject.Run(ctx, input)
}

func (e *ownEntry) open(ctx context.Context) (conformance.Subject, error) {
	program, err := e.of.build(ctx)
	e.of.building.Lock()
	defer e.of.building.Unlock()
	if err != nil || e.subject != nil {
		return e.subject, err
	}
	runner, err := program.Open(ctx, e.entry)
	if err == nil {
		e.subject = runner.Confirming()
	}
	return e.subject, err
}
