// Package draft writes the generators of an assignment from its solution and its samples.
//
// It guesses at the shape of the input (packages stdin and signature) and at its ranges (sketch), and then tries the
// guess on the solution. What the solution objects to is taken out, and what only its unreached lines are there for
// is let in (refine.go, widen.go, lift.go). What is still in doubt becomes a question (questions.go). Every trial
// draws from the script as it would be written, and every budget is counted in cases, so a draft is the same on
// every run.
package draft

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/signature"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/cli/draft/stdin"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/witness"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
)

// A Draft is the generators of one assignment. The caller fills in the first fields, and must close it.
type Draft struct {
	Tools    *lang.Set
	Solution *source.Tree
	// Route leads to the solution's main or to its functions, and Samples are inputs for it.
	Route   form.Route
	Samples [][]byte
	// Verbatim says that inputs are given byte for byte.
	Verbatim bool

	// Gaps are what has no generator. That of a whole program has no name.
	Gaps []signature.Gap

	// program is the solution as it stands, unless that is unbuilt.
	program  lang.Program
	unbuilt  error
	clues    *clues.Clues
	bench    *bench
	sketches []*sketch.Sketch
	// valid has the last cases of each sketch that the solution has nothing against.
	valid map[*sketch.Sketch][]trial
	// prompts says that the solution asks for its input in words.
	prompts bool
}

// Run gives the solution's answer to an input. It may be called before Make, which needs the same build.
func (d *Draft) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	if err := d.buildOnce(ctx); err != nil {
		return conformance.Outcome{}, err
	}
	return opened{d.program, d.Route.Entry()}.Run(ctx, input)
}

func (d *Draft) buildOnce(ctx context.Context) error {
	if d.program == nil && d.unbuilt == nil {
		if d.program, d.unbuilt = d.build(ctx, d.Solution, 0, proc.Limits{Time: 10 * time.Second}); d.unbuilt != nil {
			d.unbuilt = fmt.Errorf("the solution does not build: %w", d.unbuilt)
		}
	}
	return d.unbuilt
}

func (d *Draft) build(ctx context.Context, tree *source.Tree, vary int, limits proc.Limits) (lang.Program, error) {
	return d.Tools.Build(ctx, lang.Request{Tree: tree, Vary: vary, Limits: limits, Needs: needs(d.Solution, d.Route)})
}

// Make drafts what it can, and notes a gap for the rest. Its error is that of ctx.
func (d *Draft) Make(ctx context.Context) error {
	d.clues, d.valid = clues.Of(d.Solution.Files), map[*sketch.Sketch][]trial{}
	if err := d.make(ctx); err != nil {
		d.sketches, d.Gaps = nil, []signature.Gap{{Why: err.Error()}}
	}
	return ctx.Err()
}

// Close ends the builds of the solution.
func (d *Draft) Close() (err error) {
	if d.bench != nil && d.bench.probed != nil {
		err = d.bench.probed.Close()
	}
	if d.program != nil {
		err = errors.Join(err, d.program.Close())
	}
	return err
}

func (d *Draft) make(ctx context.Context) (err error) {
	// Code and samples are read by rules of thumb here, and a slip in those must leave the samples usable.
	defer choice.Catch(&err)
	if d.Route.Dialect == nil && len(d.Samples) == 0 {
		return errors.New("there are no samples to show what the input looks like")
	} else if d.Route.Dialect == nil && len(bytes.TrimSpace(slices.Concat(d.Samples...))) == 0 {
		return errors.New("no sample has any input")
	} else if err := d.buildOnce(ctx); err != nil {
		return err
	}
	if d.bench, err = newBench(ctx, d); err != nil {
		return err
	}
	if d.Route.Dialect == nil {
		err = d.shapeInput(ctx)
	} else {
		err = d.shapeCalls(ctx)
	}
	if err != nil {
		return err
	}
	for _, s := range d.sketches {
		if err := d.refine(ctx, s); err != nil {
			s.Gap = "umpire's guess does not work: " + err.Error()
		}
	}
	d.dropGaps()
	return nil
}

// shapeCases is how many inputs show whether the solution reads as a shape says.
const shapeCases = 10

func (d *Draft) shapeInput(ctx context.Context) error {
	samples, err := d.bench.trace(ctx)
	if err != nil {
		return err
	}
	d.prompts = slices.ContainsFunc(samples, func(s stdin.Sample) bool {
		return len(s.Reads) > 1 && s.Reads[0].Prompt != ""
	})
	var best *sketch.Sketch
	var fewest int
	for _, s := range stdin.Shapes(samples, d.clues) {
		s.Unended = d.Verbatim && !slices.ContainsFunc(d.Samples, func(s []byte) bool {
			return bytes.HasSuffix(s, []byte("\n"))
		})
		if s.Learn(d.clues, nil); s.Gap != "" && best == nil {
			return errors.New(s.Gap)
		} else if s.Gap != "" {
			continue
		}
		misfits, err := d.misfits(ctx, s)
		if err != nil { // a shape whose script does not work is no better than one that does not fit
			continue
		} else if best == nil || misfits < fewest-2 {
			best, fewest = s, misfits
		}
		if fewest <= 2 {
			break
		}
	}
	if best == nil {
		return errors.New("the samples are too long, or have no shape in common that umpire knows")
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
		witness.Short: 2, witness.Unread: 2, witness.Crashes: 1, witness.Hangs: 1, witness.Fails: 1,
		witness.Unsteady: 1,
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
	d.sketches, d.Gaps = signature.Sketches(d.Solution.Files, d.Route.Dialect, samples)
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
				if n.Kind == sketch.Object &&
					!slices.Contains(lists.Flat(d.sketches, (*sketch.Sketch).Calls), n.Refers) {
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
