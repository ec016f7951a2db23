package grade

import (
	"context"
	"errors"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/fault"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// diagnose sets Failure.Diagnosis in r, whose rules are those of t, in order.
// Any trouble leaves a rule without a hint.
func (g *Grader) diagnose(ctx context.Context, t *trial, r *result.Result) {
	suspects := g.suspects(t)
	if len(suspects) == 0 {
		return
	}
	var inquiries []*inquiry
	for i, p := range t.rules {
		if q := g.inquire(ctx, t, p); q != nil {
			q.failure, inquiries = r.Rules[i].Failure, append(inquiries, q)
		}
	}
	if len(inquiries) == 0 {
		return
	}
	store := g.faultStore()
	// Fault by fault, so that one build serves every rule and only one is alive at a time.
	for _, f := range suspects {
		err := g.examine(f, store, func(s *specimen) error { return confront(ctx, s, inquiries) })
		if err != nil || ctx.Err() != nil {
			return // a fault that could not be tried might have matched too
		}
	}
	for _, q := range inquiries {
		if !q.doubtful && len(q.hints) == 1 {
			q.failure.Diagnosis = q.hints[0]
		}
	}
}

// confront tries a fault on the rule that it names, and only if it fits there on the others.
func confront(ctx context.Context, s *specimen, inquiries []*inquiry) error {
	consider := func(q *inquiry) error {
		if err := q.consider(ctx, s); err != nil && !isUnbuilt(err) {
			if s.program == nil {
				return err
			}
			q.doubtful = true
		}
		return nil
	}
	own := slices.IndexFunc(inquiries, func(q *inquiry) bool { return q.rule.ID == s.Rule })
	if own >= 0 {
		if err := consider(inquiries[own]); err != nil || !slices.Contains(inquiries[own].hints, s.Hint) {
			return err
		}
	} else if s.Rule != "" {
		return nil
	}
	for _, q := range inquiries {
		if err := consider(q); err != nil {
			return err
		}
	}
	return nil
}

func isUnbuilt(err error) bool {
	_, ok := errors.AsType[*build.UnbuiltError](err)
	return ok
}

// suspects are the faults that can matter. The rule that a fault names catches it, so a
// program that passes that rule does not have it.
func (g *Grader) suspects(t *trial) []assignment.Fault {
	a := g.Assignment
	suspects := slices.DeleteFunc(slices.Clone(a.Faults), func(f assignment.Fault) bool {
		rule, ofStructure := a.Rule(f.Rule)
		return f.Err != nil || ofStructure != nil || rule.Compiles || (t.Input == nil && slices.ContainsFunc(t.rules, func(p *planned) bool {
			return p.rule.ID == f.Rule && p.outcome.Status == conformance.Pass
		}))
	})
	// A setting can part the solution from a reference in Go. What the solution then does
	// is no fault's doing, so it stands among them, without a hint.
	if len(suspects) > 0 && a.Reference != nil && len(a.Settings) > 0 {
		suspects = append(suspects, assignment.Fault{Patch: assignment.Patch{Tree: a.Solution}})
	}
	return suspects
}

// The generated cases on which student and fault are compared are the first of the rule's
// share of a usual run, within these bounds, whatever --cases and --seed say, so that the
// cache serves every run.
const (
	usualSeed                 = 1
	usualCases                = 1000
	leastSampled, mostSampled = 16, 40
)

// inquire returns nil unless the rule has a failure that a fault could explain.
func (g *Grader) inquire(ctx context.Context, t *trial, p *planned) *inquiry {
	failure := p.outcome.Failure
	if failure == nil || p.onlyTyped || failure.Kind == kindUnbuilt || p.outcome.Status == conformance.NotJudged ||
		p.rule.Random || p.rule.View == nil {
		return nil
	}
	rules := g.Assignment.Rules
	cases := share(usualCases, rules)[slices.IndexFunc(rules, func(r assignment.Rule) bool { return r.ID == p.rule.ID })]
	if cases > 0 {
		cases = min(max(cases, leastSampled), mostSampled)
	}
	q := &inquiry{
		rule: p.rule, counterexample: failure.Input,
		lens:  fault.Lens{Check: g.check(p.rule, cases, Options{}), View: p.rule.View, Comparison: p.rule.Comparison},
		works: slices.ContainsFunc(t.rules, func(p *planned) bool { return p.outcome.Status == conformance.Pass && !p.rule.Note && !p.rule.Compiles }),
	}
	var err error
	if q.symptom, err = q.lens.Rejection(failure.Input, failure.Outcome); err != nil || !g.shows(ctx, q) {
		return nil
	}
	if q.sample, err = fault.Inputs(ctx, q.lens.Check, usualSeed, 0, fault.Count(q.lens.Check)); err != nil {
		return nil
	}
	runner, err := Runner(ctx, t.program, p.rule.Entry)
	if err != nil {
		return nil
	}
	if p.typed != nil {
		runner = *p.typed
	}
	if q.student = runner.Quickest(); t.Fresh || t.disagreed {
		q.student = runner.Fresh
	}
	if !q.telling(ctx) {
		return nil
	}
	return q
}

// shows reports whether the rule's view tells the failure from the solution. If it does
// not, a fault that looks the same may fail for quite another reason.
func (g *Grader) shows(ctx context.Context, q *inquiry) bool {
	if q.symptom.Abort != "" {
		return true
	}
	want, err := g.Solution(q.rule.Entry).Run(ctx, q.counterexample)
	if err != nil {
		return false
	}
	right, err := q.lens.Rejection(q.counterexample, want)
	return err == nil && !q.lens.Same(right, q.symptom)
}
