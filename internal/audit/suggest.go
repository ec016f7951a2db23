package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/audit/mutant"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source/probe"
	"github.com/umpire/umpire/internal/text"
)

// The search for an input that tells a surviving mutant from the solution starts from the shortest of a rule's first
// cases, and tries a bounded number of changes to them.
const (
	startsAmong, starts = 30, 4
	mostChanges         = 120
)

// suggest says what kind of input would catch a mutant that has survived, or "".
func (a *auditor) suggest(ctx context.Context, m mutant.Mutant, program lang.Program) string {
	numbers, boundary := m.Boundary()
	checks := lists.Where(a.checks, func(c grade.RuleCheck) bool {
		return (c.Rule.Route.Console || c.Rule.Route.Starts == lang.Calls) && !c.Rule.Random && !c.Rule.Route.Prompted
	})
	for _, c := range checks {
		changed := changes(a.shortest(ctx, c), numbers)
		for _, input := range changed[:min(len(changed), max(mostChanges/len(checks), starts))] {
			switch caught, hung := a.tells(ctx, c, program, input); {
			case caught:
				return fmt.Sprintf("Suggestion: rule %s would catch it on the input %s, if the handout allows that.",
					c.Rule.ID, grade.Quote(input))
			case hung:
				return boundary
			}
		}
	}
	if slices.ContainsFunc(a.unreached, func(s probe.Stretch) bool {
		return s.File == m.File && s.First == s.Last && s.First == m.Line() && !strings.ContainsAny(s.Code, "(:{") ||
			s.File == m.File && s.First < m.Line() && m.Line() <= s.Last
	}) {
		return "Suggestion: no case reaches this line, so start with one that does."
	}
	return boundary
}

func (a *auditor) shortest(ctx context.Context, c grade.RuleCheck) [][]byte {
	inputs, _ := cases.Valid(ctx, c.Check, a.Seed, startsAmong) // the hunt has met any error
	slices.SortStableFunc(inputs, func(x, y []byte) int { return len(x) - len(y) })
	return inputs[:min(len(inputs), starts)]
}

var numeral = text.Pattern(`-?\b\d+(?:\.\d+)?\b`)

// changes replaces one number of an input with one of the mutant's, or with another of the same input.
func changes(inputs [][]byte, numbers []string) (changed [][]byte) {
	seen := map[string]bool{}
	for _, own := range []bool{false, true} {
		for _, input := range inputs {
			replacements := numbers
			if own {
				replacements = append(numeral().FindAllString(string(input), starts), "0", "1", "-1")
			}
			for _, at := range numeral().FindAllIndex(input, 2*starts) {
				for _, number := range replacements {
					if next := slices.Concat(input[:at[0]], []byte(number), input[at[1]:]); !seen[string(next)] {
						changed, seen[string(next)] = append(changed, next), true
					}
				}
			}
		}
	}
	return changed
}

// tells reports whether a rule catches a program on an input that the solution has nothing against.
func (a *auditor) tells(ctx context.Context, c grade.RuleCheck, p lang.Program, input []byte) (caught, hung bool) {
	route, w := c.Rule.Route, a.grader.Witness(c.Rule.Route)
	if why, err := a.grader.Invalid(ctx, c.Rule, input); a.Admit(route, input) != nil || why != "" || err != nil {
		return false, false
	}
	// The solution as it is built here has a short time limit.
	runners, err := a.program.Open(ctx, route.Entry())
	if err != nil {
		return false, false
	} else if got, err := runners.Quickest().Run(ctx, input); err != nil || got.Abort != "" {
		return false, cases.Hung(got)
	}
	if runners, err = p.Open(ctx, route.Entry()); err != nil {
		return false, false
	}
	check := c.Check
	check.Admit = nil // a refusal would be told as a flaw of the generator
	if f, err := (&conformance.Trial{Subject: runners.Quickest()}).Try(ctx, check, input); f == nil || err != nil {
		return false, false
	}
	objection, err := w.Examine(ctx, input)
	return objection == "" && err == nil, false
}
