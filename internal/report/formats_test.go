package report

import (
	"encoding/json"
	"encoding/xml"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/rapidtest"
	"github.com/umpire/umpire/internal/test/testenv"
	"github.com/umpire/umpire/internal/text"
)

// anyResult draws results in every state, with awkward text in every field.
func anyResult() *rapid.Generator[*result.Result] {
	return rapid.Custom(func(t *rapid.T) *result.Result {
		s := func() string { return text.Valid([]byte(awkwardText().Draw(t, "text"))) }
		n := func(most int) int { return rapid.IntRange(0, most).Draw(t, "number") }
		r := &result.Result{
			Assignment: s(), Submission: s(), Problem: s(), Cause: s(),
			Verdict: []string{result.Pass, result.Fail, result.Unbuilt, result.NotJudged}[n(3)],
		}
		for range n(3) {
			rule := result.Rule{
				ID: s(), Text: s(), Problem: s(), Known: n(3) == 3, MaxPoints: float64(n(1)),
				Status: []string{result.Pass, result.Fail, result.Note, result.NotJudged}[n(3)],
			}
			if rule.Status != result.Pass && n(3) < 3 {
				rule.Failure = &result.Failure{
					Kind:  []string{s(), "flaky", "unbuilt", "missing"}[n(3)],
					Input: s(), Line: n(3), Want: s(), Got: s(),
					Explanation: s(), Diagnosis: s(), Output: s(), Stderr: s(), Rerun: s(),
					About: s(), Cause: s(), Places: []result.Place{{File: s(), Line: n(2), Source: s(), Message: s()}},
				}
				if n(2) == 0 && len(r.Rules) > 0 {
					rule.Failure.SameAs = r.Rules[0].ID
				}
			}
			r.Rules = append(r.Rules, rule)
		}
		for range n(4) / 3 {
			r.Deductions = append(r.Deductions, result.Deduction{Rule: s(), File: s(), Line: n(2), Message: s()})
		}
		return r
	})
}

func TestTextStaysText(t *testing.T) {
	active := regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f-\x9f\x{2028}-\x{202e}\x{2066}-\x{2069}]|##\[|##vso\[`)
	command := regexp.MustCompile(`(?m)^[\t\p{Z}]*::`)
	rapidtest.Check(t, func(t *rapid.T) {
		r := anyResult().Draw(t, "result")
		for _, format := range Formats() {
			report := render(t, format, r, Options{})
			ours := 0
			if format == "github" {
				ours = len(leads(entries(r)))
			}
			if !utf8.ValidString(report) || active.MatchString(report) ||
				len(command.FindAllString(report, -1)) != ours {
				t.Fatalf("the %s report is not inert: %q", format, report)
			}
		}
		colored := render(t, "text", r, Options{Color: true})
		if bare := colorSequence.ReplaceAllString(colored, ""); active.MatchString(bare) || command.MatchString(bare) {
			t.Fatalf("the coloured report is not inert: %q", colored)
		}
	})
}

func TestJSONRoundTrips(t *testing.T) {
	rapidtest.Check(t, func(t *rapid.T) {
		r := anyResult().Draw(t, "result")
		var back result.Result
		if err := json.Unmarshal([]byte(render(t, "json", r, Options{})), &back); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(r, &back, cmpopts.EquateEmpty()); diff != "" || back.Rules == nil ||
			back.Deductions == nil {
			t.Fatalf("the result changed, or a list is null: %s", diff)
		}
	})
}

func TestEveryFormatAgreesWithTheExitStatus(t *testing.T) {
	tapFailure := regexp.MustCompile(`(?m)^not ok([^#\\\n]|\\.)*$`)
	rapidtest.Check(t, func(t *rapid.T) {
		r := anyResult().Draw(t, "result")
		var junit struct {
			Failures []string `xml:"testsuite>testcase>failure"`
			Errors   []string `xml:"testsuite>testcase>error"`
		}
		if err := xml.Unmarshal([]byte(render(t, "junit", r, Options{})), &junit); err != nil {
			t.Fatal(err)
		}
		status := r.ExitStatus()
		if (len(junit.Failures) > 0) != (status == 1) || (len(junit.Failures)+len(junit.Errors) > 0) != (status != 0) {
			t.Fatalf("exit status %d, but JUnit has %q", status, junit)
		}
		if tap := render(t, "tap", r, Options{}); tapFailure.MatchString(tap) != (status != 0) {
			t.Fatalf("exit status %d, but TAP is\n%s", status, tap)
		}
		if log := render(t, "github", r, Options{}); strings.Contains(log, "\n::error ") != (status != 0) {
			t.Fatalf("exit status %d, but the log is\n%s", status, log)
		}
	})
}

func TestTAPDiagnosticsAreExactYAML(t *testing.T) {
	rapidtest.Check(t, func(t *rapid.T) {
		type evidence struct{ Input, Want, Got string }
		s := func() string { return text.Valid([]byte(awkwardText().Draw(t, "text"))) }
		want := evidence{s(), s(), s()}
		failure := &result.Failure{Input: want.Input, Want: want.Want, Got: want.Got, Explanation: s()}
		tap := render(t, "tap", &result.Result{Rules: []result.Rule{{Status: result.Fail, Failure: failure}}},
			Options{})
		_, block, _ := strings.Cut(tap, "\n  ---\n")
		block, _, _ = strings.Cut(block, "\n  ...\n")
		var got evidence
		if err := yaml.Unmarshal([]byte(block), &got); err != nil || got != want {
			t.Fatalf("read %q (%v), want %q, from\n%s", got, err, want, tap)
		}
	})
}

// savedReports writes many awkward reports to files, for another program to read.
func savedReports(t *testing.T, format string) map[string]*result.Result {
	flood := strings.Repeat("\x01\xff\"\\", 40_000)
	failure := &result.Failure{Input: flood, Want: flood, Got: flood + "x", Diagnosis: flood, Rerun: flood}
	results := []*result.Result{
		{Verdict: result.Pass, Rules: []result.Rule{{ID: "a", Status: result.Pass}}},
		{Verdict: result.Pass, Rules: []result.Rule{{ID: "a # SKIP", Status: result.Note, Failure: failure}}},
		{Verdict: result.Fail, Rules: []result.Rule{{ID: `a \# TODO`, Status: result.Fail, Failure: failure}}},
		{Verdict: result.Unbuilt, Problem: "...\nBail out!\n" + flood},
		{Verdict: result.NotJudged, Problem: "no compiler"},
	}
	for seed := range 50 {
		results = append(results, anyResult().Example(seed))
	}
	saved := map[string]*result.Result{}
	for _, r := range results {
		path := filepath.Join(t.TempDir(), "report")
		if err := os.WriteFile(path, []byte(render(t, format, r, Options{})), 0o644); err != nil {
			t.Fatal(err)
		}
		saved[path] = r
	}
	return saved
}

func TestXmllintReadsJUnit(t *testing.T) {
	args := slices.AppendSeq([]string{"--noout"}, maps.Keys(savedReports(t, "junit")))
	if out, err := exec.Command(testenv.Need(t, "xmllint"), args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestProveAgreesWithTheExitStatus(t *testing.T) {
	saved := savedReports(t, "tap")
	args := slices.AppendSeq([]string{"--exec", "cat"}, maps.Keys(saved))
	// It exits with 1 because some of the reports hold failures.
	out, _ := exec.Command(testenv.Need(t, "prove"), args...).CombinedOutput()
	_, summary, _ := strings.Cut(string(out), "Test Summary Report")
	if !strings.Contains(summary, "Files=55,") || strings.Contains(summary, "Parse errors") {
		t.Fatalf("prove says:\n%s", out)
	}
	for path, r := range saved {
		if failed := strings.Contains(summary, path); failed != (r.ExitStatus() != 0) {
			t.Errorf("%s has the exit status %d, but prove says:\n%s", path, r.ExitStatus(), summary)
		}
	}
}
