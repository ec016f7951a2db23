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

// refusals holds, for each rule, what to tell of the shortest input that the solution has refused.
type refusals struct {
	mu     sync.Mutex
	byRule map[string]refusal
}

type refusal struct{ input, warning string }

// admit turns down the inputs that the solution refuses, by printing nothing and exiting
// with a status other than 0. They are invalid, so no answer to them is wrong.
func (g *Grader) admit(rule assignment.Rule) func(context.Context, []byte) (bool, error) {
	if !rule.Refusable {
		return nil
	}
	return func(ctx context.Context, input []byte) (bool, error) {
		if slices.ContainsFunc(rule.Inputs, func(sample []byte) bool { return bytes.Equal(sample, input) }) {
			return true, nil
		}
		want, err := form.Answer(ctx, g.Solution(rule.Route), input)
		if rule.Route.Prompted {
			want.Stdout = prompts.Answers(want.Stdout)
		}
		switch {
		case err != nil && rule.Compares:
			return false, err
		case err != nil || want.Exit == 0 || len(bytes.TrimSpace(want.Stdout)) > 0:
			return true, nil
		}
		g.refusals.add(rule.ID, string(input), fmt.Sprintf(
			"rule %s makes inputs that the solution refuses, such as %s (exit status %d, no output), so those cases "+
				"are not judged; leave them out of the generator, or let the solution print its answer to them",
			rule.ID, Quote(input), want.Exit))
		return false, nil
	}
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

// of returns "" if the solution has refused no input of the rule.
func (r *refusals) of(rule string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byRule[rule].warning
}

// Warnings tell the instructor of the flaws in the assignment that judging has met so far.
func (g *Grader) Warnings() []string {
	var warnings []string
	for _, rule := range g.Assignment.Rules {
		if warning := g.refusals.of(rule.ID); warning != "" {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// Quote shows an input within a message to the instructor.
func Quote(input []byte) string { return fmt.Sprintf("%q", text.Clip(string(input), 200)) }
