// Package fuzzer feeds a program valid, invalid and damaged input, and groups,
// shrinks and confirms the ways in which it breaks. It knows no assignment and no language.
//
// If the program is traced, an input that reaches new code joins the corpus (corpus.go), and
// its comparisons suggest what to try next (leads.go).
package fuzzer

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/fuzzer/words"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/lists"
)

// Inputs say what the program reads. Valid, Samples or Examples must be set.
type Inputs struct {
	Valid func(gen.Source) []byte
	// Samples are valid inputs. They run first, and stand in for a nil Valid.
	Samples [][]byte
	// Examples are like Samples, but need not be valid. Saved are an earlier search's corpus, which runs next.
	Examples, Saved [][]byte
	// Invalid also names the one defect that it planted.
	Invalid func(gen.Source) (input []byte, defect string)
	Words   words.Words
}

// A Tracer runs the program so that it tells what it does. A trace.Program is one.
type Tracer interface {
	Trace(context.Context, trace.Request) (conformance.Outcome, trace.Trace, error)
}

// Options tune a Run. Cases or Time must be set.
type Options struct {
	// Seed, the inputs and what the program does decide the cases, and nothing else does.
	Seed  uint64
	Cases int
	// Time, if set, is how long new cases are started; Cases is then ignored.
	Time time.Duration
	// Jobs is how many runs go at once; 0 means one for each CPU.
	Jobs int
	// Strict adds findings of the kinds Accepted and Refused.
	Strict bool
	// Fresh, if set, is a slower but more faithful form of the subject, which confirms each finding.
	Fresh conformance.Subject
	// Tracer, if set, runs the cases in place of the subject.
	Tracer Tracer
	// Keep, if set, is given each input that joins the corpus.
	Keep func(input []byte)
	// Reference, if set, adds findings of the kind conformance.WrongOutput.
	Reference *Reference
	// Progress, if set, is called after each case. Calls do not overlap.
	Progress func(cases, edges, findings int)
	// Shrinking, if set, is called when the search is over.
	Shrinking func()
}

// The kinds of finding that Options.Strict adds to those of conformance.Outcome.Abort.
const (
	Accepted conformance.Kind = "accepted" // exit status 0 on a labelled invalid input
	Refused  conformance.Kind = "refused"  // another exit status on a valid one
)

// A Signature tells one fault from another. It leaves out all that varies with the input.
type Signature struct {
	Kind conformance.Kind
	// What is the exception or signal, the limit, the defect, the exit status or the rule.
	What string
	// Place is the program's own file and line, if its crash report names them.
	Place string
	// path, if not 0, tells apart crashes that have no Place: see paths.go.
	path int
}

// A Finding stands for all the cases with one signature.
type Finding struct {
	Signature
	// Count is the number of those cases, and OnValid how many of them were valid input.
	Count, OnValid int
	Input          []byte
	Outcome        conformance.Outcome
	// Mismatch says how the output is wrong, if it is.
	Mismatch conformance.Mismatch
	// Confirmed says that Input gave the signature again, under the full limits.
	Confirmed bool
}

// Run searches, and then shrinks and confirms one input for each signature. If it
// cannot go on, or ctx ends, it returns what it has found beside the error.
func Run(ctx context.Context, s conformance.Subject, in Inputs, o Options) (Report, error) {
	if in.Valid == nil && len(in.Samples)+len(in.Examples) == 0 {
		return Report{}, errors.New("there is no input to start from: add a generator or a sample")
	}
	if o.Cases <= 0 && o.Time <= 0 {
		return Report{}, errors.New("nothing would run: ask for some cases or some time")
	}
	if o.Jobs <= 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
	f := newFuzzer(s, in, o)
	found, err := f.search(ctx)
	found.groups = f.paths.merge(found.groups, f.corpus.reached)
	if o.Shrinking != nil {
		o.Shrinking()
	}
	if err == nil {
		err = f.reduceAll(ctx, found.groups)
	}
	found.Findings = lists.Map(found.groups, func(g *group) Finding { return g.Finding })
	return found.Report, err
}

type fuzzer struct {
	Options
	inputs      Inputs
	trial       conformance.Trial
	hasFinished atomic.Bool
	// fixed are the samples and the examples, and formats are what these may be made of.
	fixed   [][]byte
	formats []mutate.Format

	// What follows is changed by the search alone, in the order of the cases.
	corpus   corpus
	leads    leads
	paths    paths
	maxSteps int
}

func newFuzzer(s conformance.Subject, in Inputs, o Options) *fuzzer {
	f := &fuzzer{Options: o, inputs: in, trial: conformance.Trial{Subject: s, Fresh: o.Fresh}, maxSteps: leastSteps}
	f.fixed = slices.Concat(in.Samples, in.Examples)
	if f.formats = mutate.Guess(f.fixed); o.Tracer != nil {
		f.fixed = append(f.fixed, in.Saved...)
	}
	f.leads = leads{format: f.formats[0], words: in.Words, tries: map[goal]int{}}
	return f
}

func (f *fuzzer) reduceAll(ctx context.Context, groups []*group) error {
	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(f.Jobs)
	for _, g := range groups {
		jobs.Go(func() (err error) {
			defer catch(&err)
			return f.reduce(ctx, g)
		})
	}
	return jobs.Wait()
}

// catch turns the panic of a generator into an error, as it is no fault of the program.
func catch(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("a generator failed: %v", p)
	}
}
