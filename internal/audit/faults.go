package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
)

func (a *auditor) faults(ctx context.Context, p *Part) error {
	switch {
	case len(a.Faults) == 0:
		return skipped("there are none in faults/, so no student gets a hint")
	case a.unsound != "":
		return skipped(a.unsound)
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
	rule, ofStructure := a.Rule(f.Rule)
	program, err := a.build(ctx, f.Tree, a.Limits.Time)
	if e := lang.Unbuilt(err); e != nil && rule.Compiles {
		return "", nil
	} else if e != nil {
		return fmt.Sprintf("%s: the fault does not build:\n%s", f.Place, e.Words), nil
	} else if err != nil {
		return "", err
	}
	defer func() { _ = program.Close() }()
	if ofStructure != nil {
		return a.tryStructure(f, program)
	}
	// The fault is judged just as a student would be.
	o := a.gradeOptions()
	o.Jobs, o.Rules = 1, []string{f.Rule}
	r, err := a.grader.Built(ctx, f.Name, program, o)
	if err != nil {
		return "", err
	}
	switch judged := r.Rules[0]; {
	case judged.Status == result.Fail || judged.Status == result.Note && rule.Note:
		return "", nil
	case judged.Status == result.Note:
		return fmt.Sprintf("%s: rule %s only notes the fault, which keeps its points; "+
			"let its judge return wrong, or name a note rule", f.Place, f.Rule), nil
	case judged.Failure != nil:
		return fmt.Sprintf("%s: the fault fails rule %s only now and then, so it would get no mark",
			f.Place, f.Rule), nil
	case judged.Status == result.NotJudged:
		return fmt.Sprintf("%s: rule %s cannot judge it:\n%s", f.Place, f.Rule, judged.Problem), nil
	}
	cure := "nor does any other; make its generator reach the mistake"
	others := a.checksOf(func(r assignment.Rule) bool { return r.ID != f.Rule })
	caught, err := a.hunt(ctx, program, others)
	if caught != nil {
		cure = fmt.Sprintf("but rule %s does; name that one, or make the generator of %s reach the mistake",
			caught.rule, f.Rule)
	}
	return fmt.Sprintf("%s: rule %s does not catch the fault, %s", f.Place, f.Rule, cure), err
}

// tryStructure is tryFault for a fault that names a structure rule.
func (a *auditor) tryStructure(f assignment.Fault, program lang.Program) (string, error) {
	r := a.grader.Structure(program)
	isNoted := func(rule result.Rule) bool { return rule.ID == f.Rule && rule.Status == result.Note }
	switch {
	case r.Problem != "":
		return "", fmt.Errorf("%s: %s", f.Place, r.Problem)
	case slices.ContainsFunc(r.Deductions, func(d result.Deduction) bool { return d.Rule == f.Rule }),
		slices.ContainsFunc(r.Rules, isNoted):
		return "", nil
	}
	return fmt.Sprintf("%s: the fault does not break the structure rule %s; mend the one or the other",
		f.Place, f.Rule), nil
}
