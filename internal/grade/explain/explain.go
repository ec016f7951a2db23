// Package explain gives each failure its cause, its places in the student's code, and its group.
//
// It never changes a mark: any trouble only leaves something unsaid.
package explain

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/cause"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
)

// An Explainer serves one assignment, and any number of submissions at the same time.
type Explainer struct {
	Assignment *assignment.Assignment
	Level      sandbox.Level
	// UsualCases is how many cases a correct program gets when nobody says otherwise.
	UsualCases int

	// searches has what was found for each program, by all that is alike in its copies.
	searches sync.Map
}

// A Submission is a program that has been judged.
type Submission struct {
	Program lang.Program
	// Request has no Tree if the source code is unknown.
	Request lang.Request
	Seed    uint64
	// Rules are the graded ones that have passed or failed.
	Rules []*Rule
	// Brief keeps to what the proofs show, and runs no other case.
	Brief bool
	// Edits says that the instructor alone will see the results.
	Edits bool

	files map[*lang.Workshop][]*shape.File
}

// A Rule is one with its verdict.
type Rule struct {
	assignment.Rule
	// Check is what the program was judged by. Sample has the cases that are the same for all programs.
	Check, Sample conformance.Check
	// Program and Solution are at the rule's route.
	Program, Solution conformance.Subject
	// Proof and Told are nil if the rule has passed. Told is filled in.
	Proof *conformance.Failure
	Told  *result.Failure

	runs  []cases.Run
	stop  stop
	cause cause.Cause
	// behaviour stands for what the program does on the Sample.
	behaviour string
	// mendedBy is equal for the rules that one edit mends.
	mendedBy string
}

// Explain fills in what is told of each failure.
func (x *Explainer) Explain(ctx context.Context, s *Submission) {
	failed := lists.Where(s.Rules, func(r *Rule) bool { return r.Proof != nil })
	for _, r := range failed {
		if !s.Brief {
			r.survey(ctx)
		}
	}
	for _, r := range failed {
		r.stop = s.stopOf(r)
		r.cause = x.causeOf(ctx, s, r)
		if !r.cause.Whole && s.sanitize(ctx, r) {
			r.cause = x.causeOf(ctx, s, r)
		}
		r.Told.Cause, r.behaviour = r.cause.Text, r.digest()
	}
	for _, r := range failed {
		r.Told.Group = s.groupOf(r)
	}
	if !x.Assignment.Placeless {
		x.place(ctx, s, failed)
	}
	for i, r := range failed {
		same := func(first *Rule) bool { return first.Told.SameAs == "" && s.sameMistake(first, r) }
		if at := slices.IndexFunc(failed[:i], same); at >= 0 {
			r.Told.SameAs = failed[at].ID
		}
	}
}

// SampleSeed draws the cases of a Sample. A survey runs the first few, and goes on until some have failed.
// Large cases end it sooner.
const (
	SampleSeed               = 1
	leastSurveyed, fewFailed = 40, 6
	surveyedBytes            = 256 << 10
)

// repeats reports whether the rule's cases can be run again cheaply, with the same result.
func (r *Rule) repeats() bool { return !r.Random && !r.RunsTests() }

// survey ends at a run that meets a limit, since each of those takes long.
func (r *Rule) survey(ctx context.Context) {
	if !r.repeats() || cases.Hung(r.Proof.Outcome) {
		return
	}
	for i, failed, size := 0, 0, 0; i < cases.Count(r.Sample); i++ {
		if failed >= fewFailed && (i >= leastSurveyed || size > surveyedBytes) {
			return
		}
		input, err := cases.Input(r.Sample, SampleSeed, i)
		if err != nil || cases.Refuses(ctx, r.Sample, input) {
			continue
		}
		size += len(input)
		run, err := cases.Try(ctx, r.Sample, r.Program, input)
		if err != nil {
			r.runs = nil // or a sentence about every case might be false of this one
			return
		} else if r.runs = append(r.runs, run); cases.Hung(run.Got) {
			return
		} else if run.Failed() {
			failed++
		}
	}
}

func (x *Explainer) causeOf(ctx context.Context, s *Submission, r *Rule) cause.Cause {
	e := cause.Evidence{
		Form: r.Route.Form, Runs: r.runs, Stop: r.stop.what, Solution: x.solution(),
		Proof: cases.Run{Input: r.Proof.Input, Got: r.Proof.Outcome, Failure: r.Proof},
		Want: func(input []byte) []byte {
			if !r.repeats() {
				return nil
			}
			want, _ := r.Solution.Run(ctx, input) // a rule with a judge of its own may have no solution
			return want.Stdout
		},
		Written: func() []shell.Change { return s.written(ctx, r.Proof.Input) },
	}
	saysMore := func(run cases.Run) bool {
		return !cause.IsBlank(run.Got.Stdout) && !bytes.Equal(run.Got.Stdout, r.Proof.Outcome.Stdout)
	}
	e.Speaks = slices.ContainsFunc(s.Rules, func(other *Rule) bool {
		return other != r && other.Route.Console && (other.Proof == nil || slices.ContainsFunc(other.runs, saysMore))
	})
	if r.Proof.Kind == conformance.Crash {
		e.Stop += "\n" + r.Proof.Explanation
	}
	if w := s.workshop(r); w != nil {
		e.Files, e.Hiding = s.filesOf(w), w.Hiding
	}
	return cause.Of(e)
}

func (x *Explainer) solution() []source.File {
	if x.Assignment.Solution == nil {
		return nil
	}
	return x.Assignment.Solution.Files
}

// written runs source code on an input, and returns the files that it leaves.
func (s *Submission) written(ctx context.Context, input []byte) []shell.Change {
	if s.Request.Tree == nil {
		return nil
	}
	runners, err := s.Program.Open(ctx, lang.Entry{Kind: lang.Runs})
	if err != nil {
		return nil
	}
	c := shell.Case{{Data: append([]byte{}, input...)}}
	got, err := runners.Quickest().Run(ctx, []byte(c.Lines(shell.Program)))
	if err != nil {
		return nil
	}
	transcript, _ := shell.Read(c, got.Stdout) // it has no changes then
	return transcript.Changes
}
