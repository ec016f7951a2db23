package fuzzer

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
)

// The budgets of one finding are counts, so that a result does not depend on the machine.
const (
	maxChoiceRuns = 150 // when cutting the text follows
	maxRuns       = 500
	maxStops      = 30 // runs that end at a limit, for choices and again for text
	// maxCuts also counts the candidates that are turned down without a run.
	maxCuts = 20 * maxRuns
)

// reduce gives g the smallest input that shows its signature again.
func (f *fuzzer) reduce(ctx context.Context, g *group) error {
	r := &reducer{fuzzer: f, signature: g.Signature, best: g.examples[0], tried: map[[sha256.Size]byte]bool{}}
	r.previous = r.best
	r.shrink(ctx)
	if r.err != nil {
		return r.err
	}
	// The last step of a hasty shrink may have taken a slow run for a hang.
	candidates := slices.CompactFunc(append([]run{r.best, r.previous}, g.examples...),
		func(a, b run) bool { return bytes.Equal(a.input, b.input) })
	for _, candidate := range candidates {
		if err := f.confirm(ctx, g, candidate); err != nil || g.Confirmed {
			return err
		}
	}
	return nil
}

type reducer struct {
	*fuzzer
	signature      Signature
	best, previous run

	tried             map[[sha256.Size]byte]bool
	runs, stops, cuts int
	err               error
}

func (r *reducer) shrink(ctx context.Context) {
	// Only a generator can vouch that an input is valid, or has one named defect.
	if r.signature.Kind == Accepted || r.signature.Kind == Refused {
		r.shrinkChoices(ctx, maxRuns)
		return
	}
	if len(r.best.input) == 0 || r.try(ctx, testCase{origin: mutated}) {
		return
	}
	r.shrinkChoices(ctx, maxChoiceRuns)
	r.stops = 0
	for before := -1; before != len(r.best.input); {
		before = len(r.best.input)
		for _, split := range []func([]byte) []int{lineStarts, fieldStarts, byteStarts} {
			r.cut(ctx, split)
		}
	}
}

func (r *reducer) spent() bool {
	return r.err != nil || r.runs >= maxRuns || r.stops >= maxStops || r.cuts >= maxCuts
}

// try makes c the best case if it is new and has the signature.
func (r *reducer) try(ctx context.Context, c testCase) bool {
	key := sha256.Sum256(c.input)
	if r.spent() || r.tried[key] {
		return false
	}
	r.tried[key] = true
	r.runs++
	var tried run
	tried, r.err = r.fuzzer.try(ctx, c)
	if tried.stopped() {
		r.stops++
	}
	if tried.signature != r.signature {
		return false
	}
	r.previous, r.best = r.best, tried
	return true
}

func (r *reducer) shrinkChoices(ctx context.Context, runs int) {
	if r.best.record == nil {
		return
	}
	latest := testCase{origin: r.best.origin}
	generate := func(s gen.Source) []byte {
		latest.input, latest.defect = r.inputs.generate(latest.origin, s)
		return latest.input
	}
	// Shrink asks about the input that it generated last.
	choice.Shrink(r.best.record, generate, runs, func([]byte) bool {
		otherDefect := r.signature.Kind == Accepted && latest.defect != r.signature.What
		return !otherDefect && r.try(ctx, latest)
	})
}

// cut deletes runs of pieces, long runs first. It works from the end, where
// deleting moves no piece that is still to be tried.
func (r *reducer) cut(ctx context.Context, split func([]byte) []int) {
	for size := len(split(r.best.input)); size > 0 && !r.spent(); {
		size = (size + 1) / 2
		starts := split(r.best.input)
		end := len(r.best.input)
		for i := len(starts); i > 0 && !r.spent(); i -= size {
			start := starts[max(i-size, 0)]
			r.cuts++
			r.try(ctx, testCase{origin: mutated, input: splice(r.best.input, start, end, "")})
			end = start
		}
		if size == 1 {
			return
		}
	}
}

func lineStarts(input []byte) []int {
	return startsWhere(input, func(before, _ byte) bool { return before == '\n' })
}

func fieldStarts(input []byte) []int {
	return startsWhere(input, func(before, at byte) bool { return before <= ' ' && at > ' ' })
}

func byteStarts(input []byte) []int {
	return startsWhere(input, func(_, _ byte) bool { return true })
}

func startsWhere(input []byte, starts func(before, at byte) bool) []int {
	var offsets []int
	for i := range input {
		if i == 0 || starts(input[i-1], input[i]) {
			offsets = append(offsets, i)
		}
	}
	return offsets
}
