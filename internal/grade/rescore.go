package grade

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/result"
)

// Rescore brings a stored result up to date with the assignment's points and hidden rules, and with o.Rerun.
// The result must be of an assignment with the same VerdictHash. Rescore returns false if that
// is not enough, because a rule that was left out for having no points has some.
func (g *Grader) Rescore(r *result.Result, o Options) bool {
	a := g.Assignment
	for _, rule := range a.Rules {
		i := slices.IndexFunc(r.Rules, func(stored result.Rule) bool { return stored.ID == rule.ID })
		if i < 0 && rule.Points > 0 {
			return false
		} else if i < 0 {
			continue
		}
		stored := &r.Rules[i]
		stored.Points, stored.MaxPoints, stored.Hidden = 0, rule.Points, a.Hides(rule, stored.Failure)
		if stored.Status == result.Pass || stored.Status == result.Note {
			stored.Points = rule.Points
		}
		// A stored \x may stand for a byte that is not UTF-8, so that only the old line has the true input.
		if f := stored.Failure; f != nil && f.Rerun != "" && !strings.Contains(f.Input, `\x`) {
			f.Rerun = o.Rerun.of(rule.ID, []byte(f.Input))
		}
	}
	a.Structure.Price(r.Deductions)
	r.Assignment, r.AssignmentHash = a.Name, a.Hash
	r.Total()
	return true
}
