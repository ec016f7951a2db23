package grade

import (
	"bytes"
	"cmp"
	"context"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/cause"
	"github.com/umpire/umpire/internal/grade/explain"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/result"
)

// A rule's survey has at most as many cases as its share of a usual run, within these bounds.
const leastSurveyed, mostSurveyed = 40, 200

// addExplanations fills in causes, places and groups in r, whose rules are those of t, in order.
func (g *Grader) addExplanations(ctx context.Context, t *trial, request lang.Request, r *result.Result) {
	// Students' code is read by rules of thumb here, and a slip in those must cost nobody a mark.
	defer choice.Catch(new(error))
	s := &explain.Submission{Program: t.program, Request: request, Seed: t.Seed, Brief: t.Input != nil, Edits: t.Edits}
	shares := share(usualCases, g.Assignment.Rules)
	for i, p := range t.rules {
		failed := p.outcome.Status == conformance.Fail && p.outcome.Failure.Kind != kindUnbuilt
		if p.rule.Note || p.rule.Compiles || !failed && p.outcome.Status != conformance.Pass {
			continue
		}
		rule := &explain.Rule{
			Rule: p.rule, Check: p.check, Sample: p.check, Program: t.trusted(p), Solution: g.Solution(p.rule.Route),
		}
		if n := shares[p.rule.ID]; n > 0 {
			rule.Sample.Cases = min(max(n, leastSurveyed), mostSurveyed, cmp.Or(p.rule.MaxCases, mostSurveyed))
		}
		if s.Rules = append(s.Rules, rule); failed {
			rule.Proof, rule.Told = p.outcome.Failure, r.Rules[i].Failure
		}
	}
	g.explainer.Explain(ctx, s)
}

// addTraps explains what the source code and the compiler's words show by themselves.
func (g *Grader) addTraps(request lang.Request, r *result.Result) {
	var toolkit string
	if g.Assignment.Needs.Windowed {
		toolkit = cause.OfWindows(request.Tree.Files)
	}
	if r.Verdict == result.Unbuilt {
		r.Cause = cmp.Or(toolkit, cause.OfUnbuilt(r.Problem, request.Tree.Files, request.InPlace))
	}
	for _, rule := range r.Rules {
		if f := rule.Failure; f != nil && rule.Status == result.Fail {
			f.Cause = cmp.Or(toolkit, f.Cause,
				cause.OfUnbuilt(f.Stderr+f.Explanation, request.Tree.Files, request.InPlace))
		}
	}
}

// recoverOutput shows what a program had printed, but not yet flushed, when a signal ended it.
func (t *trial) recoverOutput(ctx context.Context) {
	const signalled = 128
	for _, p := range t.rules {
		f, route := p.outcome.Failure, p.rule.Route
		if p.outcome.Status != conformance.Fail || f.Kind != conformance.Crash || f.Outcome.Exit <= signalled ||
			!route.Console || route.Prompted || p.rule.Random {
			continue
		}
		// A program whose prompts are watched runs without buffers.
		runners, err := t.program.Open(ctx, lang.Entry{Prompted: true})
		if err != nil {
			return
		}
		got, err := runners.Fresh.Run(ctx, f.Input)
		got.Stdout = bytes.ReplaceAll(got.Stdout, []byte(proc.Asked), nil)
		if err != nil || got.Detail != f.Outcome.Detail || !bytes.HasPrefix(got.Stdout, f.Outcome.Stdout) {
			continue
		}
		if fuller, _ := cases.Judge(ctx, p.check, f.Input, got); fuller != nil && fuller.Kind == f.Kind {
			fuller.ShrinkRuns, p.outcome.Failure = f.ShrinkRuns, fuller
		}
	}
}
