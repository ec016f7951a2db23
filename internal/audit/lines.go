package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/source/probe"
	"github.com/umpire/umpire/internal/text"
)

// lines tells of the code that no case runs. That fails no audit, as a solution may guard against invalid input.
func (a *auditor) lines(ctx context.Context, p *Part) error {
	// A harness or a framework may swallow what the probes say.
	opaque := func(c grade.RuleCheck) bool { return !c.Rule.Route.Starts.IsOwn() && c.Rule.Route.Starts != lang.Calls }
	switch {
	case a.Solution == nil:
		return skipped(noSolution)
	case a.unsound != "":
		return skipped(a.unsound)
	case slices.ContainsFunc(a.checks, opaque):
		return skipped("umpire cannot follow a harness or unit tests")
	}
	tree, stretches := probe.Insert(a.Solution, probe.Options{Skip: a.Provided, Library: a.Needs.Library})
	if len(stretches) == 0 {
		return skipped("umpire can follow only Python, Java, C and C++")
	}
	program, err := a.build(ctx, tree, a.Limits.Time)
	if lang.Unbuilt(err) != nil {
		return skipped("the solution does not build with umpire's probes in it")
	} else if err != nil {
		return err
	}
	defer func() { _ = program.Close() }()
	reached, err := a.reach(ctx, program, len(stretches))
	if err != nil {
		return err
	}
	var missed string
	for n, s := range stretches {
		if reached[n] {
			continue
		} else if a.unreached = append(a.unreached, s); s.Within < 0 || reached[s.Within] {
			missed += fmt.Sprintf("\n%s:%d: %s", s.File, s.First, text.Clip(s.Code, 100))
		}
	}
	if missed != "" {
		p.Remarks = append(p.Remarks, "no case reaches these lines; extend a generator if a valid input can:"+missed)
	}
	p.Summary = fmt.Sprintf("the cases reach %d of %s", len(reached), text.Count(len(stretches), "block"))
	return nil
}

// reach runs cases until all stretches are reached. The rules take turns, since each has code of its own.
func (a *auditor) reach(ctx context.Context, program lang.Program, all int) (map[int]bool, error) {
	reached := map[int]bool{}
	for from, to, more := 0, 4, true; more && len(reached) < all; from, to = to, 4*to {
		more = false
		for _, c := range a.checks {
			runners, err := program.Open(ctx, c.Rule.Route.Cases().Entry())
			if err != nil {
				return nil, err
			}
			more = more || to < cases.Count(c.Check)
			for i := from; i < min(to, cases.Count(c.Check)) && len(reached) < all; i++ {
				input, err := cases.Input(c.Check, a.Seed, i)
				if err != nil {
					return nil, err
				} else if cases.Refuses(ctx, c.Check, input) {
					continue
				}
				subject := runners.Quickest()
				if i == 0 && c.Rule.Route.Dialect == snippet.Python { // only then is it heard while it is imported
					subject = runners.Fresh
				}
				got, err := subject.Run(ctx, input)
				if err != nil {
					return nil, err
				} else if got.Abort != "" {
					return nil, skipped("the solution does not finish with umpire's probes in it")
				}
				for _, n := range probe.Reached.In(got.Stderr, got.Stdout) {
					reached[n] = true
				}
			}
		}
	}
	if len(reached) == 0 {
		return nil, skipped("the probes that umpire has put into the solution say nothing")
	}
	return reached, nil
}
