package structure

import (
	"slices"

	"github.com/umpire/umpire/internal/result"
)

// Price sets what each deduction costs. They must be in the order in which Check gives them.
func (s Set) Price(deductions []result.Deduction) {
	paid := map[string]bool{}
	for i := range deductions {
		d := &deductions[i]
		at := slices.IndexFunc(s.Rules, func(r Rule) bool { return r.ID == d.Rule })
		d.Points = 0
		if at < 0 || paid[s.Rules[at].Once] {
			continue
		}
		d.Points = s.Rules[at].Points
		if once := s.Rules[at].Once; once != "" && d.Points > 0 {
			paid[once] = true
		}
	}
}
