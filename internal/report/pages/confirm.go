package pages

import (
	"cmp"
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

const (
	// largeShare of the maximum score, or more, is too much to take for the shape of code unseen.
	largeShare = 0.25
	// deductionsShown is for each student, whose own page has them all.
	deductionsShown = 3
)

// A largeDeduction is what structure rules have cost one student.
type largeDeduction struct {
	Of                   *person
	Lost, Score, Without float64
	Largest              []result.Deduction
	More                 int
}

// addIfLarge passes over a student whose score the instructor has set, and so has seen to.
func (x *Index) addIfLarge(who *person, s result.Standing) {
	r := s.Result
	d := largeDeduction{Of: who, Lost: result.Round(result.Cost(r.Deductions)), Score: r.Score}
	d.Without = lists.Sum(r.Rules, func(rule result.Rule) float64 { return rule.Points })
	if !who.Given || s.HandSet != nil || d.Lost == 0 || d.Lost < largeShare*r.MaxScore {
		return
	}
	costly := lists.Without(r.Deductions, func(d result.Deduction) bool { return d.Points == 0 })
	slices.SortStableFunc(costly, func(a, b result.Deduction) int { return cmp.Compare(b.Points, a.Points) })
	d.Largest = slices.Clone(costly[:min(len(costly), deductionsShown)])
	d.More = len(r.Deductions) - len(d.Largest)
	x.toConfirm = append(x.toConfirm, d)
}

// ToConfirm lists the ids of the students whose deductions head the page.
func (x *Index) ToConfirm() []string {
	return lists.Map(x.toConfirm, func(d largeDeduction) string { return d.Of.ID })
}
