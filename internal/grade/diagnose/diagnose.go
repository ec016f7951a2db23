// Package diagnose finds the planted fault that a failing program behaves like, and so the hint
// for its author. It never changes a grade: any trouble only leaves a rule without a hint.
package diagnose

import (
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
)

// A Student is what is known of one program after it was judged.
type Student struct {
	Failures []Failure
	// Passed are the ids of the rules that it passes, on all of their cases.
	Passed []string
	// Works says that it passes some rule that is graded.
	Works bool
}

// A Failure is one rule's failure, which a fault might explain.
type Failure struct {
	*conformance.Failure
	Rule assignment.Rule
	// Sample has the cases on which the program and a fault must agree, besides the failing one.
	// What each fault does on them is cached, so they must be the same in every run.
	Sample conformance.Check
	// Program and Solution are at the rule's route.
	Program, Solution conformance.Subject
}

// SampleSeed draws the cases of a Failure's Sample.
const SampleSeed = 1

// Hints returns a hint for each rule whose failure is explained by the faults of exactly one hint.
func (b *Bank) Hints(ctx context.Context, student Student) map[string]string {
	suspects := b.suspects(student)
	if len(suspects) == 0 {
		return nil
	}
	var inquiries []*inquiry
	for _, f := range student.Failures {
		if q := inquire(ctx, f, student.Works); q != nil {
			inquiries = append(inquiries, q)
		}
	}
	if len(inquiries) == 0 {
		return nil
	}
	values := b.Values()
	// Fault by fault, so that one build serves every rule and only one is alive at a time.
	for _, f := range suspects {
		s := b.lend(f, values)
		err := confront(ctx, s, inquiries)
		s.giveBack()
		if err != nil || ctx.Err() != nil {
			return nil // a fault that could not be tried might have matched too
		}
	}
	hints := map[string]string{}
	for _, q := range inquiries {
		if len(q.hints) == 0 && !q.doubtful && !q.stub {
			b.settleForNearest(ctx, q, values)
		}
		if !q.doubtful && len(q.hints) == 1 {
			hints[q.Rule.ID] = q.hints[0]
		}
	}
	return hints
}

// suspects are the faults that can matter. The rule that a fault names catches it, so a
// program that passes that rule does not have it.
func (b *Bank) suspects(student Student) []assignment.Fault {
	a := b.Assignment
	suspects := lists.Where(a.Faults, func(f assignment.Fault) bool {
		rule, ofStructure := a.Rule(f.Rule)
		return f.Err == nil && ofStructure == nil && !rule.Compiles && !slices.Contains(student.Passed, f.Rule)
	})
	// A setting can part the solution from a reference in Go. What the solution then does
	// is no fault's doing, so it stands among them, without a hint.
	if len(suspects) > 0 && a.Reference != nil && len(a.Settings) > 0 {
		suspects = append(suspects, assignment.Fault{Patch: assignment.Patch{Tree: a.Solution}})
	}
	return suspects
}

// confront tries a fault on the rule that it names, and only if it fits there on the others.
func confront(ctx context.Context, s *specimen, inquiries []*inquiry) error {
	consider := func(q *inquiry) error {
		if err := q.consider(ctx, s); err != nil && lang.Unbuilt(err) == nil {
			if s.program == nil {
				return err
			}
			q.doubtful = true
		}
		return nil
	}
	own := slices.IndexFunc(inquiries, func(q *inquiry) bool { return q.Rule.ID == s.Rule && !q.stub })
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
