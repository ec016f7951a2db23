// Package draft writes the generators of an assignment from its solution and its samples.
//
// It guesses at the shape of the input (packages stdin and signature) and at its ranges (sketch), and then tries the
// guess on the solution. What the solution objects to is taken out, and what only its unreached lines are there for
// is let in (refine.go). What is still in doubt becomes a question (questions.go). Every trial draws from the
// script as it would be written, and every budget is counted in cases, so a draft is the same on every run.
package draft

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/draft/clues"
	"github.com/umpire/umpire/internal/draft/signature"
	"github.com/umpire/umpire/internal/draft/sketch"
	"github.com/umpire/umpire/internal/draft/stdin"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/witness"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// A Request says what to draft from.
type Request struct {
	Tools    *lang.Set
	Solution *source.Tree
	// Route leads to the solution's main or to its functions, and Samples are inputs for it.
	Route   form.Route
	Samples [][]byte
	// Verbatim says that inputs are given byte for byte.
	Verbatim bool
}

// A Draft is the generators of one assignment. The caller must close it.
type Draft struct {
	Request
	// Gaps are what has no generator. That of a whole program has no name.
	Gaps []signature.Gap

	clues    *clues.Clues
	bench    *bench
	sketches []*sketch.Sketch
	// valid has the last cases of each sketch that the solution has nothing against.
	valid map[*sketch.Sketch][]trial
}

// New drafts what it can, and notes a gap for the rest. Its error is that of ctx.
func New(ctx context.Context, r Request) (*Draft, error) {
	d := &Draft{Request: r, clues: clues.Of(r.Solution.Files), valid: map[*sketch.Sketch][]trial{}}
	if err := d.make(ctx); ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), d.Close())
	} else if err != nil {
		d.sketches, d.Gaps = nil, []signature.Gap{{Why: err.Error()}}
	}
	return d, nil
}

// Close ends the builds of the solution.
func (d *Draft) Close() error { return d.bench.close() }

func (d *Draft) make(ctx context.Context) (err error) {
	// Code and samples are read by rules of thumb here, and a slip in those must leave the samples usable.
	defer choice.Catch(&err)
	if d.Route.Dialect == nil && len(d.Samples) == 0 {
		return errors.New("there are no samples to show what the input looks like")
	}
	if d.bench, err = newBench(ctx, d.Request); err != nil {
		return err
	}
	if d.Route.Dialect == nil {
		err = d.shapeInput(ctx)
	} else {
		err = d.shapeCalls(ctx)
	}
	for _, s := range d.sketches {
		if err == nil && s.Gap == "" {
			err = d.refine(ctx, s)
		}
	}
	d.dropGaps()
	return err
}

// shapeCases is how many inputs show whether the solution reads as a shape says.
const shapeCases = 10

func (d *Draft) shapeInput(ctx context.Context) error {
	samples, err := d.bench.trace(ctx)
	if err != nil {
		return err
	}
	var best *sketch.Sketch
	var fewest int
	for _, s := range stdin.Shapes(samples, d.clues) {
		s.Unended = d.Verbatim && !slices.ContainsFunc(d.Samples, func(s []byte) bool { return bytes.HasSuffix(s, []byte("\n")) })
		if s.Learn(d.clues, nil); s.Gap != "" && best == nil {
			return errors.New(s.Gap)
		} else if s.Gap != "" {
			continue
		}
		misfits, err := d.misfits(ctx, s)
		if err != nil {
			return err
		} else if best == nil || misfits < fewest-2 {
			best, fewest = s, misfits
		}
		if fewest <= 2 {
			break
		}
	}
	if best == nil {
		return errors.New("the samples have no shape in common that umpire knows")
	}
	d.sketches = []*sketch.Sketch{best}
	return nil
}

// misfits tries a shape with values like the samples'. Values alone can make a solution crash, but they seldom
// change how much it reads, so that counts twice.
func (d *Draft) misfits(ctx context.Context, s *sketch.Sketch) (int, error) {
	defer s.AsSampled()()
	d.sketches = []*sketch.Sketch{s}
	trials, err := d.examine(ctx, s, shapeCases, nil)
	weights := map[witness.Objection]int{
		witness.Short: 2, witness.Unread: 2, witness.Crashes: 1, witness.Hangs: 1, witness.Fails: 1, witness.Unsteady: 1,
	}
	return lists.Sum(trials, func(t trial) int { return weights[t.objection] }) * shapeCases / max(len(trials), 1), err
}

func (d *Draft) shapeCalls(ctx context.Context) error {
	var samples []form.Sample
	for _, input := range d.Samples {
		input = withConstants(input, d.Solution.Files)
		got, err := d.bench.plain.Run(ctx, input)
		if err != nil {
			return err
		}
		samples = append(samples, form.Sample{Input: input, Output: got.Stdout})
	}
	d.sketches, d.Gaps = signature.Sketches(d.Solution.Files, d.Route.Dialect, samples, d.clues)
	d.dropGaps()
	// All functions share one budget.
	d.bench.cases = max(d.bench.cases*4/max(len(d.sketches), 4), shapeCases)
	return nil
}

// dropGaps takes out the sketches that have come to nothing, and those that need their objects.
func (d *Draft) dropGaps() {
	for again := true; again; {
		again = false
		for _, s := range d.sketches {
			for n := range s.Root.All() {
				if n.Kind == sketch.Object && !slices.Contains(lists.Flat(d.sketches, (*sketch.Sketch).Calls), n.Refers) {
					s.Gap = fmt.Sprintf("it needs an object of %s", n.Refers.Call.Class)
				}
			}
			if s.Gap != "" {
				gap := signature.Gap{Why: s.Gap}
				if calls := s.Calls(); calls != nil {
					gap.Name = calls[0].Name
				}
				d.Gaps, again = append(d.Gaps, gap), true
			}
		}
		d.sketches = lists.Where(d.sketches, func(s *sketch.Sketch) bool { return s.Gap == "" })
	}
}
