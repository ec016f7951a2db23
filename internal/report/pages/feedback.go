package pages

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
)

// feedbackView is all that a student's page can show. What is for the instructor alone never
// enters it: the class, commands with paths, and why something was not judged.
type feedbackView struct {
	frame
	Assignment, Name, ID string

	Given       bool
	Points, Max float64
	Score       *float64
	Steps       []result.Step
	Comment     string

	Unbuilt  bool
	Compiler string
	// Unjudged says that some or all of the work that carries points was not judged.
	Unjudged        bool
	Rules           []ruleLine
	Passed, Judged  int
	Failures, Notes []*finding
	Unsteady        []*finding
	Deductions      []result.Deduction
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

// A finding explains the rules that have the same evidence.
type finding struct {
	first              result.Rule
	Anchor, Kind, Hint string
	Rules              []ruleLine
	Lost               float64
	Proof              *proof
}

// Feedback returns a student's page, fit to send as it is: it has no script, and nothing of
// other students, of the solution's source or of the instructor's machine.
func Feedback(class *result.Class, s result.Standing) ([]byte, error) {
	v := feedbackView{
		Assignment: titleOf(class), Name: nameOf(s.Student), ID: s.ID,
		Given: s.Mark.Given, Points: s.Mark.Points, Max: s.Mark.Max, Steps: s.Mark.Steps, Comment: s.Mark.Comment,
		Unjudged: true,
	}
	v.frame = newFrame(v.Assignment+": feedback for "+v.Name, baseStyle, "")
	if s.Result != nil {
		v.addResult(s.Result)
	}
	return render("feedback.html", v)
}

func (v *feedbackView) addResult(r *result.Result) {
	v.Unbuilt, v.Unjudged = r.Verdict == result.Unbuilt, !r.Final()
	v.Cases, v.Repairs, v.Deductions = r.Cases, r.Repairs, r.Deductions
	if !v.Unjudged {
		v.Score = &r.Score
	}
	v.Deducted = -result.Cost(r.Deductions)
	if v.Unbuilt {
		v.Compiler = r.Problem
		return // No rule was tried.
	}
	for i, rule := range r.Rules {
		line := ruleLine{
			ID: rule.ID, Text: rule.Text, Status: statusOf(rule), Points: rule.Points, MaxPoints: rule.MaxPoints,
		}
		if list := v.listFor(rule); list != nil {
			f := findingFor(list, rule, "finding-"+strconv.Itoa(i+1))
			line.Anchor = f.Anchor
			f.Rules, f.Lost = append(f.Rules, line), f.Lost+rule.MaxPoints-rule.Points
		}
		v.Rules = append(v.Rules, line)
	}
	v.Judged = len(lists.Where(r.Rules, func(rule result.Rule) bool { return rule.Status != result.NotJudged }))
	v.Passed = len(lists.Where(r.Rules, passed))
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

// findingFor returns the finding in list that has the rule's evidence, and adds it if there is none.
func findingFor(list *[]*finding, rule result.Rule, anchor string) *finding {
	if i := slices.IndexFunc(*list, func(f *finding) bool { return report.SameEvidence(f.first, rule) }); i >= 0 {
		return (*list)[i]
	}
	f := &finding{first: rule, Anchor: anchor}
	if rule.Status == result.Fail {
		f.Kind = kindInWords(rule.Failure)
	}
	if rule.Failure != nil {
		f.Hint, f.Proof = rule.Failure.Diagnosis, fullProof(rule.Failure)
	}
	*list = append(*list, f)
	return f
}

func titleOf(class *result.Class) string { return cmp.Or(class.Title, class.Assignment) }

func nameOf(s result.Student) string { return cmp.Or(s.Name, s.ID) }

func passed(rule result.Rule) bool { return rule.Status == result.Pass || rule.Status == result.Note }
