package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/internal/toolchain/build"
)

func (a *auditor) faults(ctx context.Context, p *Part) error {
	switch {
	case len(a.Faults) == 0:
		p.skip("there are none in faults/, so no student gets a hint")
		return nil
	case a.unsound != "":
		p.skip(a.unsound)
		return nil
	}
	problems, err := each(ctx, a, a.Faults, a.tryFault)
	p.Problems = slices.DeleteFunc(problems, func(problem string) bool { return problem == "" })
	p.Summary = fmt.Sprintf("%d of %d caught by the rule that they name", len(a.Faults)-len(p.Problems), len(a.Faults))
	return err
}

// tryFault says what is wrong with a fault, or "" if its rule catches it.
func (a *auditor) tryFault(ctx context.Context, f assignment.Fault) (string, error) {
	if f.Err != nil {
		return f.Err.Error(), nil
	}
	rule, unknown := a.Rule(f.Rule)
	program, err := a.build(ctx, f.Tree, a.Limits.Time)
	if e := unbuilt(err); e != nil && rule.Compiles {
		return "", nil
	} else if e != nil {
		return fmt.Sprintf("%s: the fault does not build:\n%s", f.Place, e.Words), nil
	} else if err != nil {
		return "", err
	}
	defer func() { _ = program.Close() }()
	if unknown != nil {
		return a.tryStructure(ctx, f, program, unknown)
	}
	subjects := subjectsOf(ctx, program)
	caught, err := a.hunt(ctx, subjects, a.checksOf(func(r assignment.Rule) bool { return r.ID == f.Rule }))
	switch {
	case err != nil:
		return "", err
	case caught != nil && caught.unjudged != nil:
		return f.Place + ": " + caught.describeBreak(), nil
	case caught != nil:
		return "", nil
	}
	cure := "nor does any other; make its generator reach the mistake"
	if caught, err = a.hunt(ctx, subjects, a.checksOf(func(r assignment.Rule) bool { return r.ID != f.Rule })); caught != nil {
		cure = fmt.Sprintf("but rule %s does; name that one, or make the generator of %s reach the mistake", caught.rule, f.Rule)
	}
	return fmt.Sprintf("%s: rule %s does not catch the fault, %s", f.Place, f.Rule, cure), err
}

// tryStructure is tryFault for a fault that names none of the rules on behaviour.
func (a *auditor) tryStructure(ctx context.Context, f assignment.Fault, program build.Program, unknown error) (string, error) {
	r := a.grader.Structure(ctx, program)
	switch {
	case slices.ContainsFunc(r.Deductions, func(d result.Deduction) bool { return d.Rule == f.Rule }):
		return "", nil
	case r.Problem != "":
		return "", fmt.Errorf("%s: %s", f.Place, r.Problem)
	case len(r.Deductions) > 0:
		d := r.Deductions[0]
		return fmt.Sprintf("%s: the fault breaks the structure rule %s (%s), not %s; name that one", f.Place, d.Rule, text.Clip(d.Message, 200), f.Rule), nil
	}
	return fmt.Sprintf("%s: the fault breaks no structure rule, and %v", f.Place, unknown), nil
}
