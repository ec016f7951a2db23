package gradescope

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// Limits on what a submission can put into results.json.
const (
	maxOutput     = 16 << 10
	maxDeductions = 50
)

// The default format of the top-level output renders HTML.
const plainText = "text"

// notJudgedTag is what staff search an export for. run_autograder has it too.
const notJudgedTag = "umpire-not-judged"

const notAZero = "NOT JUDGED: this submission has no mark yet, which is not a zero.\n" +
	"Gradescope demands a number, so any score that it shows is a placeholder, and not what you earned.\n" +
	"If the cause below lies in your files, mend it and submit again. Otherwise tell your instructor.\n\n"

const forStaff = "The score is a placeholder: it counts only the points that were judged. " +
	"Mend the cause and rerun the autograder, or mark this submission by hand."

// Results is the content of results.json.
type Results struct {
	// Score is only a lower bound if the submission was not judged in full, but Gradescope demands one.
	Score            float64 `json:"score"`
	Output           string  `json:"output"`
	OutputFormat     string  `json:"output_format"`
	TestOutputFormat string  `json:"test_output_format"`
	TestNameFormat   string  `json:"test_name_format"`
	Tests            []Test  `json:"tests"`
}

// A Test is one rule or deduction, or a notice.
type Test struct {
	Name       string   `json:"name"`
	Score      *float64 `json:"score,omitempty"`
	MaxScore   *float64 `json:"max_score,omitempty"`
	Status     string   `json:"status,omitempty"`
	Output     string   `json:"output"`
	Tags       []string `json:"tags,omitempty"`
	Visibility string   `json:"visibility,omitempty"`
}

func newResults(output string) Results {
	return Results{
		Output:           bounded(output),
		OutputFormat:     plainText,
		TestOutputFormat: plainText,
		TestNameFormat:   plainText,
		Tests:            []Test{},
	}
}

func bounded(s string) string { return text.Safe(text.Clip(s, maxOutput)) }

// NotJudged is for when there is no result at all.
func NotJudged(why error) Results { return newResults(notAZero + why.Error()).withoutMark() }

// withoutMark makes sure that the score does not pass for a mark.
func (r Results) withoutMark() Results {
	for i := range r.Tests {
		r.Tests[i].Score, r.Tests[i].MaxScore = nil, nil
	}
	r.Tests = slices.Insert(r.Tests, 0,
		Test{Name: "NOT JUDGED: no mark yet", Status: "failed", Output: r.Output},
		// Gradescope does not show a student the total while a test is hidden.
		Test{Name: "For staff", Status: "failed", Output: forStaff, Tags: []string{notJudgedTag}, Visibility: "hidden"},
	)
	return r
}

// From converts a result, for the student to read.
func From(r *result.Result) Results {
	r = report.ForStudent(r)
	results := newResults(overview(r))
	findings := map[string]report.Finding{}
	for _, f := range report.Findings(r) {
		for _, rule := range f.Rules {
			findings[rule.ID] = f
		}
		for _, id := range f.Untried {
			findings[id] = f
		}
	}
	uncompiled, rest := lists.Split(r.Rules, func(rule result.Rule) bool {
		return rule.Status == result.Fail && findings[rule.ID].Compiler != ""
	})
	for _, rule := range slices.Concat(uncompiled, rest) {
		// With no program to run, the overview says it all.
		if r.Verdict != result.Unbuilt || rule.MaxPoints > 0 {
			results.Tests = append(results.Tests, ruleTest(r, rule, findings[rule.ID]))
		}
	}
	results.Tests = append(results.Tests, deductionTests(r.Deductions)...)
	results.Score = result.Hundredths(r.Score)
	if !r.Final() {
		return results.withoutMark()
	}
	return results
}

func overview(r *result.Result) string {
	var b strings.Builder
	switch {
	case r.Verdict == result.Unbuilt:
		b.WriteString(report.Unbuilt(r))
	case !r.Final() && r.Problem != "":
		b.WriteString(notAZero + r.Problem + "\n")
	case !r.Final():
		b.WriteString(notAZero + "The rules marked \"not judged\" say why.\n")
	case r.Cases == 0:
		fmt.Fprintf(&b, "%s of %s points.\n", report.Points(r.Score), report.Points(r.MaxScore))
	default:
		fmt.Fprintf(&b, "%s of %s points, from %s (seed %d).\n",
			report.Points(r.Score), report.Points(r.MaxScore), text.Count(r.Cases, "case"), r.Seed)
	}
	if r.Toolchain != "" {
		fmt.Fprintf(&b, "Built with %s (sandbox: %s).\n", report.Line(r.Toolchain), r.Sandbox)
	}
	for _, repair := range r.Repairs {
		b.WriteString("Repair: " + report.Line(repair) + "\n")
	}
	return b.String()
}

func ruleTest(r *result.Result, rule result.Rule, f report.Finding) Test {
	t := Test{Name: report.Line(rule.ID), Score: new(rule.Points), MaxScore: new(rule.MaxPoints), Status: "passed"}
	switch {
	case slices.Contains(f.Untried, rule.ID):
		t = Test{Name: t.Name + " (not tried)"}
	case rule.Status == result.Fail:
		t.Status = "failed"
	case rule.Status == result.Note:
		t.Name += " (note)"
	case rule.Status == result.NotJudged:
		t = Test{Name: t.Name + " (not judged)"}
	}
	switch {
	case r.Verdict == result.Unbuilt:
		t.Output = rule.Text + "\nNot tried: the code does not compile."
	case len(f.Rules) == 0 || rule.Failure == nil && rule.Problem == "":
		t.Output = rule.Text
	case f.Rules[0].ID != rule.ID:
		t.Output = strings.TrimSpace(rule.Text + "\n(" + f.Pointer(rule.ID) + ")")
	default:
		t.Output = evidence(f)
	}
	t.Output = bounded(t.Output)
	return t
}

// evidence has no command to repeat a failure, as students have neither umpire nor the
// assignment. An input that the report may have cut short follows whole instead.
func evidence(f report.Finding) string {
	const shortLines, shortBytes = 20, 400
	words := strings.TrimSpace(f.Text())
	long := strings.Count(f.Input, "\n") > shortLines || len(f.Input) > shortBytes
	if f.Input != "" && f.Compiler == "" && (f.Rules[0].Status == result.Note || long) {
		words += "\n\nThe input:\n" + text.NormalizeNewlines(f.Input)
	}
	return words
}

func deductionTests(deductions []result.Deduction) []Test {
	var tests []Test
	test := func(name string, points float64, output string) {
		tests = append(tests, Test{
			Name:     name,
			Score:    new(result.Round(0 - points)),
			MaxScore: new(0.0),
			Status:   "failed",
			Output:   bounded(output),
		})
	}
	shown := min(len(deductions), maxDeductions)
	for _, d := range deductions[:shown] {
		name := d.Rule
		if d.File != "" {
			name += " in " + d.File
		}
		if d.Line > 0 {
			name += fmt.Sprintf(":%d", d.Line)
		}
		test(report.Line(name), d.Points, strings.TrimSpace(report.Deducted(d)))
	}
	if rest := deductions[shown:]; len(rest) > 0 {
		var lines strings.Builder
		for _, d := range rest {
			lines.WriteString(report.Line(fmt.Sprintf("%s:%d: %s", d.File, d.Line, d.Message)) + "\n")
		}
		test(text.Count(len(rest), "more deduction"), result.Cost(rest), lines.String())
	}
	return tests
}
