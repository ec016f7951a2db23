package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// This file decides what a student is told, on a page, in a gradebook and in Gradescope.

const withheld = "the case that failed is hidden, so no example is shown"

// ForStudent returns a result without anything that a hidden rule's input or answer could have got into.
func ForStudent(r *result.Result) *result.Result {
	open := *r
	open.Rules = lists.Map(r.Rules, func(rule result.Rule) result.Rule {
		if rule.Hidden && rule.Problem != "" {
			rule.Problem = cmp.Or(harmlessProblem(rule), couldNotCheck)
		}
		if rule.Hidden && rule.Failure != nil {
			rule.Failure = withhold(*rule.Failure)
		}
		return rule
	})
	return &open
}

// withhold keeps what was written before any case was run: the instructor's hint and the student's own lines.
func withhold(f result.Failure) *result.Failure {
	places := lists.Map(f.Places, func(p result.Place) result.Place {
		if p.Evidence == result.Stopped && f.Kind != "timeout" {
			p.Message = "The program stopped here." // without the exception, which can quote the input
		}
		return p
	})
	return &result.Failure{Kind: f.Kind, Explanation: withheld, Diagnosis: f.Diagnosis, Places: places,
		SameAs: f.SameAs}
}

const couldNotCheck = "the check could not be carried out, through a fault of the assignment or of the grading machine"

var (
	// aboutTheWork matches the problems of a rule that quote nothing. Others can quote the solution or a script.
	aboutTheWork = text.Pattern(`^(?i:this rule can only be (?:judged on|applied to) [\w+ ]+|not tried, as [\w ]+)`)
	// foldersOfPath is all of an absolute path but its last name.
	foldersOfPath = text.Pattern(`(^|[\s"'(=])(?:[A-Za-z]:)?[/\\](?:[^/\\:"]+[/\\])*`)
)

func harmlessProblem(rule result.Rule) string { return aboutTheWork().FindString(rule.Problem) }

// WhyUnjudged tells a student, in sentences, why a result is not final. It leaves out the cures, which are for the
// instructor, and the paths of the instructor's machine. The result is nil if there is none.
func WhyUnjudged(s result.Standing) []string {
	r := s.Result
	switch {
	case s.Absent:
		return []string{"No submission of yours was found."}
	case r == nil:
		return []string{"The checks have not been run on your latest submission yet."}
	case r.Final():
		return nil
	case r.Problem != "":
		cause, _, _ := strings.Cut(FirstLine(r.Problem), "; ")
		return []string{"The reason: " + strings.TrimRight(foldersOfPath().ReplaceAllString(cause, "$1"), ".:") + "."}
	}
	var whys []string
	rules := map[string][]string{}
	for _, rule := range lists.Prefer(r.Rules, func(rule result.Rule) bool { return rule.MaxPoints > 0 }) {
		why := cmp.Or(harmlessProblem(rule), couldNotCheck)
		if Flaky(rule) {
			why = "the program failed once, and not again on the same input"
		}
		if rule.Status == result.NotJudged {
			whys, rules[why] = lists.Add(whys, why), append(rules[why], rule.ID)
		}
	}
	return lists.Map(whys, func(why string) string { return rulesNamed(rules[why]) + ": " + why + "." })
}

func rulesNamed(ids []string) string {
	return lists.Either(len(ids) == 1, "Rule ", "Rules ") + strings.Join(ids, ", ")
}

// FirstLine is the first line of s that is not blank.
func FirstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return line
}

// Losses tells a student what has cost points, in a sentence or two for each mistake.
func Losses(r *result.Result) []string {
	const most = 300
	brief := func(s string) string { return text.Clip(strings.TrimRight(text.Squeeze(s), ".:"), most) + "." }
	if r.Verdict == result.Unbuilt {
		told := []string{"The program does not compile."}
		if errors := ErrorPlaces(r.Problem); r.Cause == "" && len(errors) > 0 {
			return append(told, brief(At(errors[0].File, errors[0].Line)+": "+errors[0].Message))
		}
		return []string{strings.TrimSpace(told[0] + " " + r.Cause)}
	}
	var losses []string
	for _, f := range Findings(ForStudent(r)) {
		if f.Rules[0].Status != result.Fail || Lost(f.Rules) == 0 {
			continue
		}
		ids := lists.Map(f.Rules, func(rule result.Rule) string { return rule.ID })
		why := cmp.Or(f.Diagnosis, f.Cause, FirstLine(f.Explanation))
		if why == "" && bothHaveText(f.Want, f.Got) {
			why = fmt.Sprintf("%q in place of %q", f.Got, f.Want)
		}
		losses = append(losses, fmt.Sprintf("%s (-%s): %s", rulesNamed(ids), Points(Lost(f.Rules)),
			brief(cmp.Or(strings.Trim(f.KindInWords()+"; "+why, "; "), "failed"))))
	}
	for _, d := range lists.Where(r.Deductions, func(d result.Deduction) bool { return d.Points > 0 }) {
		losses = append(losses, fmt.Sprintf("Rule %s (-%s): %s", d.Rule, Points(d.Points), brief(d.Message)))
	}
	return losses
}

// Remark is a comment as a line of text, with its place and its points.
func Remark(c result.Comment) string {
	var about []string
	if c.File != "" {
		about = append(about, At(c.File, c.Line))
	}
	if c.Outdated {
		about = append(about, "written before your work was last judged")
	}
	if c.Points != 0 {
		about = append(about, lists.Either(c.Points > 0, "+", "")+Points(c.Points))
	}
	if len(about) == 0 {
		return c.Text
	}
	return strings.TrimSpace(c.Text + " (" + strings.Join(about, ", ") + ")")
}
