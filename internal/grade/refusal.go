package grade

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/prompts"
	"github.com/umpire/umpire/internal/text"
)

// refusals holds, for each rule, what to tell of the shortest input that was refused.
type refusals struct {
	mu     sync.Mutex
	byRule map[string]refusal
}

type refusal struct{ input, warning string }

// admit turns down the inputs that a validator or the solution refuses. They are invalid, so no
// answer to them is wrong. With given, the input is the user's own. Samples are left to the audit.
func (g *Grader) admit(rule assignment.Rule, given bool) func(context.Context, []byte) (bool, error) {
	if !rule.Refusable && !rule.Witnessed && len(rule.InputValidators) == 0 {
		return nil
	}
	return func(ctx context.Context, input []byte) (bool, error) {
		if rule.IsSample(input) {
			return true, nil
		}
		warning, err := g.validatorRefuses(ctx, rule, input, given)
		var refuses bool
		if rule.Witnessed && warning == "" && err == nil {
			refuses, warning, err = g.witnessRefuses(ctx, rule, input, given)
		}
		if rule.Refusable && !refuses && warning == "" && err == nil {
			warning, err = g.solutionRefuses(ctx, rule, input)
		}
		if warning != "" {
			g.refusals.add(rule.ID, string(input), warning)
		}
		return !refuses && warning == "" && err == nil, err
	}
}

func (g *Grader) validatorRefuses(ctx context.Context, r assignment.Rule, input []byte, given bool) (string, error) {
	why, err := g.Invalid(ctx, r, input)
	switch {
	case why == "":
		return "", err
	case given:
		return fmt.Sprintf("the input %s is not judged, as %s", Quote(input), why), nil
	}
	return fmt.Sprintf("rule %s makes invalid inputs, which are not judged; leave them out of the generator. "+
		"One is %s: %s", r.ID, Quote(input), why), nil
}

// solutionRefuses returns a warning if the solution prints nothing and exits with a status other than 0.
func (g *Grader) solutionRefuses(ctx context.Context, rule assignment.Rule, input []byte) (string, error) {
	want, err := form.Answer(ctx, g.Solution(rule.Route), input)
	if rule.Route.Prompted {
		want.Stdout = prompts.Answers(want.Stdout)
	}
	switch {
	case err != nil && rule.Compares:
		return "", err
	case err != nil || want.Exit == 0 || len(bytes.TrimSpace(want.Stdout)) > 0:
		return "", nil
	}
	return fmt.Sprintf(
		"rule %s makes inputs that the solution refuses, such as %s (exit status %d, no output), so those cases "+
			"are not judged; leave them out of the generator, or let the solution print its answer to them",
		rule.ID, Quote(input), want.Exit), nil
}

func (r *refusals) add(rule, input, warning string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byRule == nil {
		r.byRule = map[string]refusal{}
	}
	old, known := r.byRule[rule]
	if !known || cmp.Or(cmp.Compare(len(input), len(old.input)), cmp.Compare(input, old.input)) < 0 {
		r.byRule[rule] = refusal{input, warning}
	}
}

// of returns "" if no input of the rule was refused.
func (r *refusals) of(rule string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byRule[rule].warning
}

// Warnings tell the instructor of the flaws in the assignment that judging has met so far.
func (g *Grader) Warnings() []string {
	var warnings []string
	for _, rule := range g.Assignment.Rules {
		if warning := g.refusals.of(rule.ID); warning != "" && !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// Quote shows an input within a message to the instructor.
func Quote(input []byte) string { return fmt.Sprintf("%q", text.Clip(string(input), 200)) }

// Accepts reports whether the reference, or else the solution, takes an input for its own main and ends well.
func (g *Grader) Accepts(ctx context.Context, input []byte) (bool, error) {
	a := g.Assignment
	if a.HasReference(a.Route) {
		return a.Admit(a.Route, input) == nil, nil
	}
	got, err := g.Solution(a.Route).Run(ctx, input)
	return err == nil && got.Abort == "" && got.Exit == 0, err
}
