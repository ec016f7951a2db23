package fuzzer

import (
	"context"

	"github.com/umpire/umpire/conformance"
)

// A Reference judges what the program prints.
type Reference struct {
	// Accepts reports whether an input has a right answer.
	Accepts func(ctx context.Context, input []byte) (bool, error)
	// Rules are tried in turn. One that cannot judge an input passes it.
	Rules []conformance.Check
	// Trial has the program as it is built for judging.
	Trial conformance.Trial
}

// judge makes a run a finding if its output breaks a rule, or confirms it if it is one already.
// Whatever else goes wrong is for the plain search to find.
func (ref *Reference) judge(ctx context.Context, r *run) (err error) {
	if ref == nil {
		return nil
	}
	var broken string
	check := conformance.Check{Admit: ref.Accepts}
	check.Judge = func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		for _, rule := range ref.Rules {
			if rule.Admit != nil {
				if valid, err := rule.Admit(ctx, input); !valid || err != nil {
					continue
				}
			}
			if m, err := rule.Judge(ctx, input, got); err == nil && m != nil && !m.Note {
				broken = rule.Rule
				return m, nil
			}
		}
		return nil, ctx.Err()
	}
	var failure *conformance.Failure
	if r.failure == nil {
		failure, err = ref.Trial.Hurry(ctx, check, r.Data, leastWait)
	} else {
		failure, err = ref.Trial.Confirm(ctx, check, r.failure)
	}
	if r.failure, r.signature = nil, (Signature{}); failure != nil && failure.Outcome.Abort == "" {
		r.failure, r.signature = failure, Signature{Kind: conformance.WrongOutput, What: broken}
	}
	return err
}
