package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/text"
)

func (a *auditor) validators(ctx context.Context, p *Part) error {
	p.Summary = text.Count(len(a.Validators), "program")
	for _, name := range slices.Sorted(maps.Keys(a.Validators)) {
		err := a.grader.BuildValidator(ctx, name)
		if e := lang.Unbuilt(err); e != nil {
			p.problemf("the validator %s does not build; mend it, or take it out of the rules:\n%s", name, e.Words)
		} else if err != nil {
			return fmt.Errorf("the validator %s: %w", name, err)
		}
	}
	if len(p.Problems) > 0 {
		return nil
	}
	for _, rule := range a.Rules {
		for _, s := range rule.Samples {
			why, err := a.grader.Invalid(ctx, rule, s.Input)
			if err != nil {
				return err
			} else if why != "" {
				p.problemf("samples/%s.in is not valid: %s; mend the one that is wrong", s.Name, why)
				break // if the validator is at fault, it may refuse hundreds
			}
		}
	}
	return nil
}
