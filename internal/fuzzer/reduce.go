package fuzzer

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
)

// The budgets of one finding are counts, so that a result does not depend on the machine.
const (
	maxChoiceRuns = 150 // when cutting the text follows
	maxRuns       = 1000
	maxStops      = 30 // runs that end at a limit, for choices and again for text
	// tracedGain is how many more of either a traced program gets, whose runs are that much cheaper.
	tracedGain = 4
	// maxCuts also counts the candidates that are turned down without a run.
	maxCuts = 20 * maxRuns
)

// reduce gives g the smallest input that shows its signature again.
func (f *fuzzer) reduce(ctx context.Context, g *group) error {
	r := &reducer{fuzzer: f, signature: g.Signature, tried: map[[sha256.Size]byte]bool{}, steps: g.examples[:1]}
	if r.gain = 1; f.Tracer != nil && (!r.best().trace.Spent || proc.Stopped(g.Kind)) {
		r.gain, r.traced = tracedGain, f.maxSteps
	}
	r.shrink(ctx)
	if r.err != nil {
		return r.err
	}
	// The last steps of a hasty shrink may have taken a slow run for a hang, or come too near to some limit.
	var candidates []run
	for back := 1; back <= len(r.steps); back *= 2 {
		candidates = append(candidates, r.steps[len(r.steps)-back])
	}
	for _, candidate := range slices.CompactFunc(append(candidates, g.examples...),
		func(a, b run) bool { return bytes.Equal(a.Data, b.Data) }) {
		if err := f.confirm(ctx, g, candidate); err != nil || g.Confirmed {
			return err
		}
	}
	return nil
}

type reducer struct {
	*fuzzer
	signature Signature
	// steps are the last runs that had the signature, each simpler than the one before.
	steps []run
	// traced is the bound on steps, or 0 to run without the tracer.
	traced, gain int

	tried             map[[sha256.Size]byte]bool
	runs, stops, cuts int
	err               error
}

func (r *reducer) best() run { return r.steps[len(r.steps)-1] }

func (r *reducer) shrink(ctx context.Context) {
	// Only a generator can vouch that an input is valid, or has one named defect.
	kind := r.signature.Kind
	if kind == Accepted || kind == Refused || kind == conformance.WrongOutput && r.best().origin == valid {
		r.shrinkChoices(ctx, maxRuns)
		return
	}
	if len(r.best().Data) == 0 || r.try(ctx, testCase{origin: mutated}) {
		return
	}
	r.shrinkChoices(ctx, maxChoiceRuns)
	r.stops = 0
	r.formats[0].Shrink(r.best().Data, func(data []byte) bool {
		r.cuts++
		return r.try(ctx, testCase{origin: mutated, Input: mutate.Whole(data)})
	}, r.spent)
}

func (r *reducer) spent() bool {
	return r.err != nil || r.runs >= r.gain*maxRuns || r.stops >= r.gain*maxStops || r.cuts >= maxCuts
}

// try makes c the best case if it is new and has the signature.
func (r *reducer) try(ctx context.Context, c testCase) bool {
	const keptSteps = 16
	key := sha256.Sum256(c.Data)
	if r.spent() || r.tried[key] {
		return false
	}
	r.tried[key] = true
	r.runs++
	var tried run
	tried, r.err = r.fuzzer.try(ctx, c, r.traced)
	if tried.stopped() || tried.trace.Spent {
		r.stops++
	}
	if tried.trace.Spent && proc.Stopped(r.signature.Kind) { // confirming will tell
		tried.signature, tried.failure = r.signature, new(*r.best().failure)
		tried.failure.Input = c.Data
	} else if placeless(tried.signature) && r.traced > 0 {
		tried.signature.path, _ = r.paths.of(tried.trace.Hits, r.corpus.reached)
	} else if placeless(tried.signature) {
		tried.signature.path = r.signature.path
	}
	if !tried.signature.is(r.signature) {
		return false
	}
	tried.trace.Hits = nil
	r.steps = append(slices.Clip(lists.Either(len(r.steps) < keptSteps, r.steps, r.steps[1:])), tried)
	return true
}

func (r *reducer) shrinkChoices(ctx context.Context, runs int) {
	first := r.best()
	if first.record == nil {
		return
	}
	var latest testCase
	generate := func(s gen.Source) []byte {
		latest = first.generate(s)
		return latest.Data
	}
	// Shrink asks about the input that it generated last.
	choice.Shrink(first.record, generate, runs, func([]byte) bool {
		otherDefect := r.signature.Kind == Accepted && latest.defect != r.signature.What
		return !otherDefect && r.try(ctx, latest)
	})
}
