package marks

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// An entry is one student's row in the book.
type entry struct {
	result.Student
	adjustment
	verdict string
	// unjudged says why score is not final, and is empty if it is.
	unjudged string
	// reasons tell the student that, or else what has cost points. They are kept only for Moodle.
	reasons                      []string
	score, deducted, latePenalty float64
	// exact is the mark before it is rounded.
	exact float64
	// rulePoints lacks the rules that were not judged.
	rulePoints map[string]float64
	mark       result.Mark
}

// people are those who get a gradebook row.
func (e *entry) people() []result.Member {
	if len(e.Members) > 0 {
		return e.Members
	}
	return []result.Member{{ID: e.ID, Name: e.Name, Email: e.Email}}
}

func whyUnjudged(s *result.Standing) string {
	r := s.Result
	if r == nil {
		return firstLine(cmp.Or(s.Missing, "there is no result"))
	}
	if r.Final() {
		return ""
	}
	if why := firstLine(r.Problem); why != "" {
		return why
	}
	for _, rule := range r.Rules {
		switch {
		case rule.Status != result.NotJudged || rule.MaxPoints == 0:
		case rule.Failure != nil:
			return "rule " + rule.ID + " failed once and not again"
		default:
			return "rule " + rule.ID + ": " + cmp.Or(firstLine(rule.Problem), "not judged")
		}
	}
	return "no rule was judged"
}

func firstLine(s string) string {
	return strings.Clone(text.Clip(report.FirstLine(s), 500))
}

func (e *entry) copyResult(r *result.Result) {
	e.verdict, e.score, e.rulePoints = r.Verdict, r.Score, map[string]float64{}
	for _, rule := range r.Rules {
		if rule.Status != result.NotJudged || r.Verdict == result.Unbuilt {
			e.rulePoints[rule.ID] = rule.Points
		}
	}
	e.deducted = result.Cost(r.Deductions)
}

func maxMark(c *result.Class) float64 { return result.Round(c.MaxScore + c.Policy.Manual) }

func (e *entry) lacksManual(c *result.Class) bool {
	return c.Policy.Manual > 0 && e.manual == nil && !e.Absent
}

// commentPoints returns the sum of those, and whether any comment has some.
func (e *entry) commentPoints() (sum float64, some bool) {
	for _, c := range e.mark.Comments {
		sum, some = sum+c.Points, some || c.Points != 0
	}
	return sum, some
}

func (e *entry) lacksHours() bool { return e.Late && e.hours == nil }

// work sets e.mark. The order of its steps is part of the manual.
func (e *entry) work(c *result.Class) {
	m := &e.mark
	m.Max, m.Comment = result.Hundredths(maxMark(c)), e.comment
	if e.lacksManual(c) {
		m.Pending = append(m.Pending, fmt.Sprintf("manual points (up to %s)", format(c.Policy.Manual)))
	}
	if e.lacksHours() {
		m.Pending = append(m.Pending, "hours late")
	}
	m.Given = e.unjudged == "" || e.override != nil
	if !m.Given {
		return
	}
	if e.unjudged == "" {
		e.exact, m.Points = e.score, result.Hundredths(e.score)
	}
	if e.override != nil {
		e.step("Score set to "+format(*e.override)+" by the instructor", *e.override)
	}
	if e.manual != nil {
		e.step("Points from the instructor", e.exact+*e.manual)
	}
	if points, some := e.commentPoints(); some {
		e.step("Points in the comments", e.exact+points)
	}
	if e.exact < 0 {
		e.step("No mark is below 0", 0)
	}
	limit := maxMark(c)
	if e.limit != nil {
		limit = min(limit, *e.limit)
	}
	if e.exact > limit {
		e.step("Capped at "+formatPoints(limit), limit)
	}
	if e.hours == nil {
		return
	}
	if left := c.Policy.AfterLateness(e.exact, *e.hours); left != e.exact {
		unit := " hours late"
		if *e.hours == 1 {
			unit = " hour late"
		}
		e.latePenalty = m.Points - result.Hundredths(left)
		e.step(format(*e.hours)+unit, left)
	}
}

// step moves the exact mark. What is shown is the change in the rounded one, so that the steps add up.
func (e *entry) step(reason string, to float64) {
	e.exact = result.Round(to)
	shown := result.Hundredths(e.exact)
	e.mark.Steps = append(e.mark.Steps, result.Step{Reason: reason, Points: result.Round(shown - e.mark.Points)})
	e.mark.Points = shown
}

// outOf gives the mark on a gradebook's scale. It starts from the exact mark, so as to round once.
func (e *entry) outOf(maximum float64, c *result.Class) float64 {
	if maxMark(c) == 0 || maximum == e.mark.Max {
		return e.mark.Points
	}
	// Moodle silently skips a grade above the maximum.
	return min(result.Hundredths(e.exact/maxMark(c)*maximum), maximum)
}
