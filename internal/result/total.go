package result

import (
	"math"
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

// Total works out the cases, the score and the verdict from the rules and deductions.
// A verdict of Unbuilt stands.
func (r *Result) Total() {
	r.Cases, r.Score, r.MaxScore = 0, 0, 0
	verdict := Pass
	for _, rule := range r.Rules {
		r.Cases, r.Score, r.MaxScore = r.Cases+rule.Cases, r.Score+rule.Points, r.MaxScore+rule.MaxPoints
		if rule.Status == Fail {
			verdict = Fail
		}
	}
	for _, d := range r.Deductions {
		r.Score -= d.Points
	}
	r.Score, r.MaxScore = Round(max(r.Score, 0)), Round(r.MaxScore)
	if verdict == Pass && r.Incomplete() {
		verdict = NotJudged
	}
	if r.Verdict != Unbuilt {
		r.Verdict = verdict
	}
}

// Incomplete reports whether the score is not final, because a rule that carries points
// was not judged, or a Problem kept one from it, or none was judged. Where no rule carries
// points, every rule counts. Unbuilt is final.
func (r *Result) Incomplete() bool {
	if r.Verdict == Unbuilt {
		return false
	}
	pointless := !slices.ContainsFunc(r.Rules, func(rule Rule) bool { return rule.MaxPoints > 0 })
	owed := func(rule Rule) bool {
		return rule.Status == NotJudged && (rule.MaxPoints > 0 || pointless || r.Problem != "")
	}
	judged := func(rule Rule) bool { return rule.Status != NotJudged }
	return slices.ContainsFunc(r.Rules, owed) || !slices.ContainsFunc(r.Rules, judged)
}

// Final reports whether the score can stand as a mark: it has a verdict, and is not Incomplete.
func (r *Result) Final() bool { return r.Verdict != NotJudged && !r.Incomplete() }

// Round removes the dust that adding fractions of points leaves.
func Round(points float64) float64 { return math.Round(points*1e6) / 1e6 }

// Hundredths is the one rounding of a mark: to two decimals, with a half going up.
func Hundredths(points float64) float64 { return math.Round(Round(points*100)) / 100 }

// Cost adds up the points of the deductions.
func Cost(deductions []Deduction) float64 {
	return lists.Sum(deductions, func(d Deduction) float64 { return d.Points })
}
