package memo

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/disk/cache"
)

// mostPasses bounds what is kept, at some twenty runs with other seeds.
const mostPasses = 20_000

const passesKey = "passes"

type digest [16]byte

// Passes remembers, from one run to the next, which answers to which inputs were right. A program that gives them
// again needs no run of the solution. Only digests are kept, and nothing fails on their word.
type Passes struct {
	// Open returns the values of the assignment.
	Open func() cache.Values

	mu sync.Mutex
	// right has true for the answers that this run has met.
	right map[digest]bool
	grown bool
}

// Judge spares a judge that looks at nothing but the input and the standard output.
func (p *Passes) Judge(rule string, judge conformance.Judge) conformance.Judge {
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		if got.Abort != "" {
			return judge(ctx, input, got)
		}
		sum := sha256.Sum256(fmt.Appendf(nil, "%q %d %s%s", rule, len(input), input, got.Stdout))
		key := digest(sum[:])
		if p.meet(key, false) {
			return nil, nil
		}
		m, err := judge(ctx, input, got)
		if m == nil && err == nil {
			p.meet(key, true)
		}
		return m, err
	}
}

// meet reports whether an answer was known to be right.
func (p *Passes) meet(key digest, isRight bool) (known bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.right == nil {
		var kept []byte
		p.Open().Get(passesKey, &kept)
		p.right = map[digest]bool{}
		for one := range slices.Chunk(kept, len(key)) {
			p.right[digest(one)] = false
		}
	}
	if _, known = p.right[key]; known || isRight && len(p.right) < 2*mostPasses {
		p.right[key], p.grown = true, p.grown || !known
	}
	return known
}

// Save keeps what is known. If that is too much, it forgets what this run did not need.
func (p *Passes) Save() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.grown {
		return
	} else if len(p.right) > mostPasses {
		maps.DeleteFunc(p.right, func(_ digest, met bool) bool { return !met })
	}
	var kept []byte
	for key := range p.right {
		kept = append(kept, key[:]...)
	}
	p.Open().Put(passesKey, kept[:min(len(kept), mostPasses*len(digest{}))])
}
