package memo

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/disk/cache"
)

// mostPasses bounds what is kept, at some ten runs with other seeds.
const mostPasses = 20_000

const passesKey = "passes"

type digest [16]byte

// Passes remembers, from one run to the next, which inputs were valid and which answers to them were right. A
// program that gives those again needs no judge, and no run of the solution. Only digests are stored, and
// nothing fails on their word.
type Passes struct {
	// Open returns the values of the assignment.
	Open func() cache.Values

	mu sync.Mutex
	// right has true for the answers that this run has met.
	right map[digest]bool
	grown bool
	// wrong is for this run alone, in which a failure is judged for its proof, its hint and its cause.
	wrong table[conformance.Mismatch]
}

// Judge spares a rule's judge the runs that it has seen before.
func (p *Passes) Judge(rule string, judge conformance.Judge) conformance.Judge {
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		ending := fmt.Appendf(nil, "%q %d %q %q", rule, got.Exit, got.Abort, got.Detail)
		key := digestOf(ending, input, got.Stdout, got.Stderr)
		if p.meet(key, false) {
			return nil, nil
		} else if m, known := p.wrong.get(key); known {
			return &m, nil
		}
		m, err := judge(ctx, input, got)
		if p.meet(key, m == nil && err == nil); m != nil && err == nil {
			kept := *m // whose texts may be parts of a whole output
			kept.Want, kept.Got = strings.Clone(m.Want), strings.Clone(m.Got)
			p.wrong.put(key, kept, len(m.Want)+len(m.Got)+len(m.Explanation))
		}
		return m, err
	}
}

// Admit spares a rule's test of inputs those that it has admitted before.
func (p *Passes) Admit(rule string, admit admitter) admitter {
	return func(ctx context.Context, input []byte) (bool, error) {
		key := digestOf([]byte(rule), input)
		if p.meet(key, false) {
			return true, nil
		}
		valid, err := admit(ctx, input)
		p.meet(key, valid && err == nil)
		return valid, err
	}
}

type admitter = func(context.Context, []byte) (bool, error)

func digestOf(parts ...[]byte) digest {
	sum := sha256.New()
	for _, part := range parts {
		sum.Write(binary.AppendUvarint(nil, uint64(len(part))))
		sum.Write(part)
	}
	return digest(sum.Sum(nil))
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
