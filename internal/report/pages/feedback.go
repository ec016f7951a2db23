package pages

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
)

// feedbackView is all that a student's page can show. What is for the instructor alone enters it only
// with a Desk: the class, hidden cases, edits, and the cures for what was not judged.
type feedbackView struct {
	frame
	Desk                 *deskView
	Assignment, Name, ID string

	Given       bool
	Points, Max float64
	Score       *float64
	Steps       []result.Step
	Comment     string
	Pending     []string
	// Comments are those that stand neither at a line nor at a failure.
	Comments []comment
	Files    []codeFile
	// Others are the names of the files that are not shown.
	Others []string

	Unbuilt         bool
	Cause, Compiler string
	// Unjudged says that some or all of the work that carries points was not judged.
	Unjudged, Absent bool
	Why              []string
	Rules            []ruleLine
	// Counted are the rules besides the notes without points, which are neither passed nor failed.
	Passed, Judged, Counted int
	// Typable says that each example is what one types to the program.
	Typable         bool
	Failures, Notes []*finding
	Unsteady        []*finding
	Deductions      []deduction
	Deducted        float64
	Repairs         []string
	Cases           int
}

// A ruleLine is a line of the table of rules.
type ruleLine struct {
	ID, Text, Anchor  string
	Status            status
	Points, MaxPoints float64
}

// A finding explains the rules that one mistake fails.
type finding struct {
	Anchor, Kind, Hint, Cause string
	Places                    []place
	Comments                  []comment
	// Hidden says that the student's page lacks this proof.
	Hidden bool
	// IDs names all the rules, and Rules spells out some.
	IDs   []string
	Rules []ruleLine
	Lost  float64
	Proof *proof
}

// Feedback returns a student's page, fit to send as it is: it has no script, and nothing of
// other students, of the solution's source or of the instructor's machine.
func Feedback(class *result.Class, s result.Standing) ([]byte, error) {
	if s.Result != nil {
		s.Result = report.ForStudent(s.Result)
	}
	return render("feedback.html", newFeedbackView(class, s, nil))
}

func newFeedbackView(class *result.Class, s result.Standing, desk *deskView) *feedbackView {
	v := &feedbackView{
		Assignment: titleOf(class), Name: nameOf(s.Student), ID: s.ID, Desk: desk,
		Given: s.Mark.Given, Points: s.Mark.Points, Max: s.Mark.Max, Steps: s.Mark.Steps, Comment: s.Mark.Comment,
		Pending: s.Mark.Pending, Unjudged: true, Absent: s.Absent, Why: report.WhyUnjudged(s),
	}
	v.frame = newFrame(v.Assignment+": feedback for "+v.Name, baseStyle+codeStyle, "", desk != nil)
	if s.Result != nil {
		v.addResult(s.Result)
	}
	v.addCode(s)
	return v
}

func (v *feedbackView) addResult(r *result.Result) {
	v.Unbuilt, v.Unjudged = r.Verdict == result.Unbuilt, !r.Final()
	v.Cases, v.Repairs = r.Cases, r.Repairs
	v.Deductions = lists.Map(r.Deductions, func(d result.Deduction) deduction { return deduction{Deduction: d} })
	if !v.Unjudged {
		v.Score = &r.Score
	}
	v.Deducted = -result.Cost(r.Deductions)
	if v.Unbuilt {
		v.Cause, v.Compiler = r.Cause, r.Problem
		return // No rule was tried.
	}
	findings := report.Findings(r)
	anchors, untried := v.addFindings(findings), untriedIn(findings)
	for _, rule := range r.Rules {
		v.Rules = append(v.Rules, ruleLine{
			ID: rule.ID, Text: rule.Text, Anchor: anchors[rule.ID], Status: statusOf(rule, untried),
			Points: rule.Points, MaxPoints: rule.MaxPoints,
		})
	}
	counted := lists.Without(r.Rules, func(rule result.Rule) bool {
		return rule.Status == result.Note && rule.MaxPoints == 0 && !slices.Contains(untried, rule.ID)
	})
	v.Judged = len(lists.Where(r.Rules, func(rule result.Rule) bool { return rule.Status != result.NotJudged }))
	v.Counted, v.Passed = len(counted), len(lists.Where(counted, passed))
}

// addFindings returns the anchor of each rule that is explained.
func (v *feedbackView) addFindings(findings []report.Finding) map[string]string {
	anchors := map[string]string{}
	v.Typable = true
	for i, found := range findings {
		first := found.Rules[0]
		list := v.listFor(first)
		if list == nil {
			continue
		}
		f := &finding{
			Anchor: "finding-" + strconv.Itoa(i+1), Hint: found.Diagnosis, Cause: found.Cause,
			Lost: report.Lost(found.Rules), Hidden: first.Hidden && v.Desk != nil,
			Places: lists.Map(found.Places, func(p result.Place) place { return v.placeOf(p, found) }),
		}
		for _, rule := range found.Rules {
			f.IDs, f.Rules = append(f.IDs, rule.ID), append(f.Rules, ruleLine{ID: rule.ID, Text: rule.Text})
		}
		if len(f.Rules) > report.MaxRuleTexts {
			f.Rules = f.Rules[:1]
		}
		if first.Status == result.Fail {
			f.Kind = kindInWords(found.Evidence)
			v.Typable = v.Typable && found.Ran && !found.Calls && found.About == "" && !found.Withheld
		}
		if first.Failure != nil {
			f.Proof = fullProof(found.Evidence)
		}
		*list = append(*list, f)
		for _, id := range slices.Concat(f.IDs, found.Untried) {
			anchors[id] = f.Anchor
		}
	}
	return anchors
}

// placeOf gives the instructor the edit too.
func (v *feedbackView) placeOf(p result.Place, found report.Finding) place {
	atDesk := func(r result.Rule) bool { return r.Failure != nil && v.Desk != nil }
	for _, rule := range lists.Where(found.Rules, atDesk) {
		for _, own := range rule.Failure.Places {
			if own.File == p.File && own.Line == p.Line {
				p.Edit = cmp.Or(p.Edit, own.Edit)
			}
		}
	}
	return place{Place: p}
}

// listFor returns the section that explains the rule, if one does.
func (v *feedbackView) listFor(rule result.Rule) *[]*finding {
	switch {
	case rule.Status == result.Fail:
		return &v.Failures
	case rule.Status == result.Note:
		return &v.Notes
	case report.Flaky(rule):
		return &v.Unsteady
	}
	return nil
}

func titleOf(class *result.Class) string { return cmp.Or(class.Title, class.Assignment) }

func nameOf(s result.Student) string { return cmp.Or(s.Name, s.ID) }

func passed(rule result.Rule) bool {
	return rule.Status == result.Pass || rule.Status == result.Note && rule.MaxPoints > 0
}
