package audit

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

const noSolution = "there is no solution/"

func (a *auditor) generators(ctx context.Context, p *Part) error {
	var drawn int
	for _, c := range a.checks {
		drawn += c.Check.Cases
		distinct, err := a.drawTwice(ctx, c)
		if err == nil && c.Check.Generate != nil {
			if _, err = smallest(c.Check); err != nil {
				err = fmt.Errorf("on its smallest case: %w", err)
			}
		}
		if err != nil {
			p.problemf("rule %s: %v", c.Rule.ID, err)
			a.unsound = "mend the generators first"
		} else if !distinct && c.Check.Cases > 5 && !c.Rule.Random {
			p.Remarks = append(p.Remarks,
				fmt.Sprintf("rule %s makes the same input every time; max_cases = 1 would save the rest", c.Rule.ID))
		}
	}
	p.Summary = text.Count(drawn, "case") + ", each drawn twice"
	if drawn == 0 {
		return skipped("no rule has one")
	}
	return nil
}

// drawTwice demands that each case depends on the seed alone, and reports whether any two differ.
func (a *auditor) drawTwice(ctx context.Context, c grade.RuleCheck) (distinct bool, err error) {
	c.Check.Generate = c.Rule.Generate // the check's own remembers its cases
	var last []byte
	for i := len(c.Check.Inputs); i < cases.Count(c.Check) && ctx.Err() == nil; i++ {
		input, err := cases.Input(c.Check, a.Seed, i)
		if err != nil {
			return false, err
		}
		again, err := cases.Input(c.Check, a.Seed, i)
		if err != nil {
			return false, err
		}
		if !bytes.Equal(input, again) {
			return false, fmt.Errorf("one seed gave both %s and %s; take every choice from the generator's argument",
				grade.Quote(input), grade.Quote(again))
		}
		distinct, last = distinct || (i > len(c.Check.Inputs) && !bytes.Equal(input, last)), input
	}
	return distinct, nil
}

func (a *auditor) solution(ctx context.Context, p *Part) error {
	defer a.Progress(1)
	if a.Solution == nil {
		return skipped(noSolution)
	}
	program, err := a.build(ctx, a.Solution, a.Limits.Time)
	if e := lang.Unbuilt(err); e != nil {
		p.Summary, a.unsound = "does not build", "mend the solution first"
		p.problemf("the solution does not build:\n%s", e.Words)
		return nil
	} else if err != nil {
		return err
	}
	a.program = program
	if a.Structure.NoStarter != nil {
		p.Remarks = append(p.Remarks, a.Structure.NoStarter.Error())
	}
	r, err := a.judgeSolution(ctx, p, program, a.gradeOptions())
	if err != nil {
		return err
	}
	p.Summary = fmt.Sprintf("%s on %s", text.Count(len(r.Rules), "rule"), text.Count(r.Cases, "case"))
	if a.Reference != nil {
		p.Summary += ", against the reference in Go"
	}
	for _, d := range r.Deductions {
		p.problemf("the solution breaks the structure rule %s at %s:%d: %s", d.Rule, d.File, d.Line, d.Message)
	}
	if r.Problem != "" && len(p.Problems) == 0 {
		return fmt.Errorf("cannot judge the solution: %s", r.Problem)
	}
	for _, step := range []func(context.Context, *Part) error{a.trySmallest, a.tryVaried, a.timeSolution} {
		if a.unsound == "" {
			if err := step(ctx, p); err != nil {
				return err
			}
		}
	}
	p.Remarks = append(p.Remarks, a.passedOver(ctx)...)
	doubts, err := a.grader.Doubts(ctx)
	if p.Remarks = append(p.Remarks, doubts...); err != nil {
		p.problemf("%v", err)
	}
	p.Problems = append(p.Problems, a.grader.Warnings()...)
	return nil
}

// passedOver tells of the generated inputs that the solution, as a rule's witness, takes to be invalid.
func (a *auditor) passedOver(ctx context.Context) (remarks []string) {
	for _, c := range a.checks {
		var refused [][]byte
		for i := len(c.Check.Inputs); c.Rule.Witnessed && i < cases.Count(c.Check); i++ {
			if input, err := cases.Input(c.Check, a.Seed, i); err == nil && cases.Refuses(ctx, c.Check, input) {
				refused = append(refused, input)
			}
		}
		if len(refused) > 0 {
			shortest := slices.MinFunc(refused, func(x, y []byte) int { return len(x) - len(y) })
			objection, _ := a.grader.Witness(c.Rule.Route).Glance(ctx, shortest) // it has been asked before
			remarks = append(remarks, fmt.Sprintf("rule %s passes over %d of its %s, such as %s, where the solution %s",
				c.Rule.ID, len(refused), text.Count(c.Check.Cases, "case"), grade.Quote(shortest),
				cmp.Or(objection, "or a validator refuses it")))
		}
	}
	return remarks
}

// judgeSolution tells of each rule that a build of the solution does not pass.
func (a *auditor) judgeSolution(
	ctx context.Context, p *Part, program lang.Program, o grade.Options,
) (*result.Result, error) {
	r, err := a.grader.Built(ctx, "solution", program, o)
	if err != nil {
		return nil, err
	}
	for _, rule := range r.Rules {
		if rule.Status != result.Pass {
			p.problemf("%s", a.grader.DescribeOnSolution(rule))
			if _, ofStructure := a.Rule(rule.ID); ofStructure == nil {
				a.unsound = "mend the solution or its rules first"
			}
		}
	}
	return r, nil
}

// trySmallest runs the case that shrinking tries first, and that a seed may never give.
func (a *auditor) trySmallest(ctx context.Context, p *Part) error {
	for _, c := range a.checks {
		if c.Check.Generate == nil {
			continue
		}
		input, err := smallest(c.Check)
		if err != nil {
			return nil // the generators' part has told
		}
		runners, err := a.program.Open(ctx, c.Rule.Route.Entry())
		if err != nil {
			return err
		}
		// An input that is refused is told among the warnings. Any trouble is judged in full, for its words.
		trial := conformance.Trial{Subject: runners.Quickest()}
		if f, err := trial.Try(ctx, c.Check, input); f == nil && err == nil {
			continue
		}
		o := a.gradeOptions()
		o.Rules, o.Input = []string{c.Rule.ID}, append([]byte{}, input...)
		var found Part
		if _, err := a.judgeSolution(ctx, &found, a.program, o); err != nil {
			return err
		}
		for _, problem := range found.Problems {
			p.problemf("on its generator's smallest case, %s", problem)
		}
	}
	return nil
}

func smallest(c conformance.Check) ([]byte, error) {
	input, _, err := choice.TryReplay(&choice.Record{}, c.Generate)
	return input, err
}

// tryVaried runs the solution with another hash seed and other addresses than its answers came from.
func (a *auditor) tryVaried(ctx context.Context, p *Part) error {
	request := a.grader.OwnRequest(a.Solution)
	request.Vary = 1
	program, err := a.grader.Tools.Build(ctx, request)
	if err != nil {
		return err
	}
	defer func() { _ = program.Close() }()
	o := a.gradeOptions()
	o.Rules = lists.Map(a.checks, func(c grade.RuleCheck) string { return c.Rule.ID })
	var found Part
	_, err = a.judgeSolution(ctx, &found, program, o)
	for _, problem := range found.Problems {
		p.problemf("with another hash seed, other addresses and another fill of unset memory, %s", problem)
	}
	return err
}

// A mutant is taken to hang once a case takes slowdown times as long as the solution's
// slowest, or leastMutantTime if that is more. That is enough for a JVM to warm up.
const (
	slowdown        = 10
	leastMutantTime = time.Second
	timedCases      = 3
)

func (a *auditor) timeSolution(ctx context.Context, _ *Part) error {
	var slowest time.Duration
	for _, c := range a.checks {
		runners, err := a.program.Open(ctx, c.Rule.Route.Entry())
		if err != nil {
			return err
		}
		for i := range min(timedCases, cases.Count(c.Check)) {
			input, err := cases.Input(c.Check, a.Seed, i)
			if err != nil {
				return err
			}
			var times [2]time.Duration // the better of two, since the machine may be busy
			for try := range times {
				start := time.Now()
				if _, err := runners.Quickest().Run(ctx, input); err != nil {
					return err
				}
				times[try] = time.Since(start)
			}
			slowest = max(slowest, slices.Min(times[:]))
		}
	}
	a.mutantTime = min(a.Limits.Time, max(leastMutantTime, slowdown*slowest))
	return nil
}
