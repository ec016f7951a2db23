// Package fuzzer feeds a program valid, invalid and damaged input, and groups,
// shrinks and confirms the ways in which it breaks. It knows no assignment, and
// never looks at what the program prints on standard output.
package fuzzer

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lists"
)

// Inputs say what the program reads. Valid or Samples must be set.
type Inputs struct {
	Valid func(gen.Source) []byte
	// Samples are valid inputs. They run first, and stand in for a nil Valid.
	Samples [][]byte
	// Invalid also names the one defect that it planted.
	Invalid func(gen.Source) (input []byte, defect string)
}

// Options tune a Run. Cases or Time must be set.
type Options struct {
	// Seed and a case's index decide that case, and nothing else does.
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
	// Progress, if set, is called after each case. Calls do not overlap.
	Progress func()
}

// The kinds of finding that Options.Strict adds to those of conformance.Outcome.Abort.
const (
	Accepted conformance.Kind = "accepted" // exit status 0 on a labelled invalid input
	Refused  conformance.Kind = "refused"  // another exit status on a valid one
)

// A Signature tells one fault from another. It leaves out all that varies with the input.
type Signature struct {
	Kind conformance.Kind
	// What is the exception or signal, the limit, the defect or the exit status.
	What string
	// Place is the program's own file and line, if its crash report names them.
	Place string
}

// A Finding stands for all the cases with one signature.
type Finding struct {
	Signature
	// Count is the number of those cases, and OnValid how many of them were valid input.
	Count, OnValid int
	Input          []byte
	Outcome        conformance.Outcome
	// Confirmed says that Input gave the signature again, under the full limits.
	Confirmed bool
}

// Run searches, and then shrinks and confirms one input for each signature. If it
// cannot go on, or ctx ends, it returns what it has found beside the error.
func Run(ctx context.Context, s conformance.Subject, in Inputs, o Options) (Report, error) {
	if in.Valid == nil && len(in.Samples) == 0 {
		return Report{}, errors.New("there is no input to start from: add a generator or a sample")
	}
	if o.Cases <= 0 && o.Time <= 0 {
		return Report{}, errors.New("nothing would run: ask for some cases or some time")
	}
	if o.Jobs <= 0 {
		o.Jobs = runtime.GOMAXPROCS(0)
	}
	f := &fuzzer{Options: o, inputs: in, trial: conformance.Trial{Subject: s, Fresh: o.Fresh}}
	found, err := f.search(ctx)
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
