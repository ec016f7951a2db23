package report

import (
	"errors"
	"flag"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/internal/result"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// examples holds a result of each verdict, and between them every state of a rule.
func examples() map[string]*result.Result {
	const input = "1\n1500 ANN\nANN 1487 0\nFINISHED!\n"
	edge := result.Failure{
		Kind: "wrong-output", Input: input, Line: 6, Want: "ANN 1507", Got: "ANN 1508",
		Explanation: "difference 13, the higher rated player won: 7 points, not 8",
		Diagnosis:   "A band includes its upper edge: compare with <=, not <.",
		Rerun:       "umpire check table-tennis --input bands.in -- ./ratings",
	}
	again := edge
	again.ShrinkRuns, again.Rerun = 40, "another command"
	crash := result.Failure{
		Kind: "crash", Input: "300\n" + strings.Repeat("1500 ANN\n", 300) + "FINISHED!", Line: 2, Want: "ANN 1500",
		Explanation: "the program crashed (uncaught exception)", Output: "Ratings\n",
		Stderr: "java.lang.StackOverflowError\n" + strings.Repeat("\tat Main.read(Main.java:9)\n", 20),
	}
	space := result.Failure{Kind: "wrong-output", Input: input, Line: 1, Want: "Ratings", Got: "Ratings "}
	once := result.Failure{
		Kind:        "flaky",
		Input:       input,
		Explanation: "this happened once and not again",
		Output:      "Rat\n",
	}
	pass := result.Rule{ID: "sample", Status: result.Pass, Cases: 1000, Points: 2, MaxPoints: 2}
	note := result.Rule{ID: "spacing", Status: result.Note, Cases: 50, Points: 1, MaxPoints: 1, Failure: &space}
	known := result.Rule{ID: "ties", Status: result.Fail, Known: true, Cases: 3, MaxPoints: 1, Failure: &edge}
	flaky := result.Rule{
		ID: "order", Text: "Order does not matter.", Status: result.NotJudged, Cases: 9, MaxPoints: 3, Failure: &once,
	}
	deduction := result.Deduction{
		Rule: "extra-field", File: "Player.java", Line: 12, Points: 1, Message: "the field total is not in the handout",
	}

	all := map[string]*result.Result{
		"pass":  {Verdict: result.Pass, Score: 3, Rules: []result.Rule{pass, note}},
		"known": {Verdict: result.Fail, Score: 2, Rules: []result.Rule{pass, known}},
		"flaky": {Verdict: result.NotJudged, Score: 2, Rules: []result.Rule{pass, flaky}},
		"fail": {Verdict: result.Fail, Score: 2.5, Deductions: []result.Deduction{deduction, deduction},
			Rules: []result.Rule{
				pass, note, known, flaky,
				{ID: "bands", Status: result.Fail, Cases: 12, MaxPoints: 6, Failure: &edge,
					Text: "The points that change hands " +
						"depend on the difference between the two ratings and on who won, " +
						"as the table in the handout gives them."},
				{ID: "totals", Text: "Matches add up.", Status: result.Fail, Cases: 2, MaxPoints: 2, Failure: &again},
				{
					ID:        "large",
					Text:      "Any number of players.",
					Status:    result.Fail,
					Cases:     1,
					MaxPoints: 2,
					Failure:   &crash,
				},
				{ID: "names", Status: result.Pass, Known: true, Cases: 80, Points: 1.5, MaxPoints: 1.5},
				{ID: "extra", Status: result.NotJudged, Problem: "the judge stopped: judge.star:4: division by zero"},
			}},
		"unbuilt": {Verdict: result.Unbuilt, Rules: []result.Rule{{ID: "sample", Status: result.Fail, MaxPoints: 20}},
			Problem: "Main.java:3: error: ';' expected\n        int n = 0\n                 ^\n1 error\n"},
		"not-judged": {Verdict: result.NotJudged,
			Rules:   []result.Rule{{ID: "sample", Status: result.NotJudged, MaxPoints: 20}},
			Problem: "javac was not found: install a JDK"},
	}
	for _, r := range all {
		r.Format, r.Assignment, r.Submission, r.Seed = result.Format, "table-tennis", "ratings", 1
		for _, rule := range r.Rules {
			r.Cases += rule.Cases
			r.MaxScore += rule.MaxPoints
		}
	}
	return all
}

// render takes the little of testing.T that rapid.T has too.
func render(t interface{ Fatal(...any) }, format string, r *result.Result, o Options) string {
	var out strings.Builder
	if err := Write(&out, format, r, o); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s differs (-want +got); if that is meant, run with -update:\n%s", path, diff)
	}
}

func TestGolden(t *testing.T) {
	all := examples()
	for name, r := range all {
		golden(t, name+".txt", render(t, "text", r, Options{}))
	}
	golden(t, "pass.ansi", render(t, "text", all["pass"], Options{Color: true}))
	golden(t, "flaky.json", render(t, "json", all["flaky"], Options{}))
	for _, format := range []string{"junit", "tap", "github"} {
		golden(t, "fail."+format, render(t, format, all["fail"], Options{}))
	}
}

var colorSequence = regexp.MustCompile("\x1b\\[[0-9;]+m")

func TestColorChangesNoWord(t *testing.T) {
	for name, r := range examples() {
		colored := render(t, "text", r, Options{Color: true})
		if diff := cmp.Diff(render(t, "text", r, Options{}), colorSequence.ReplaceAllString(colored, "")); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestNotJudgedIsNeverAZero(t *testing.T) {
	zero := regexp.MustCompile(`\b0(/| of| point)`)
	for _, name := range []string{"not-judged", "flaky"} {
		if report := render(t, "text", examples()[name], Options{}); zero.MatchString(report) {
			t.Errorf("%s shows a zero:\n%s", name, report)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrors(t *testing.T) {
	r := examples()["pass"]
	if err := Write(io.Discard, "xml", r, Options{}); err == nil || !strings.Contains(err.Error(), "junit") {
		t.Errorf("an unknown format gave %v, want the list of formats", err)
	}
	for _, format := range Formats() {
		if err := Write(fullDisk{}, format, r, Options{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: got %v, want the writer's error", format, err)
		}
	}
}

func TestPoints(t *testing.T) {
	for points, want := range map[float64]string{
		20: "20", 2.5: "2.5", 1.0 / 3: "0.33", math.Nextafter(3, 0): "3", -1e-9: "0", 100: "100",
	} {
		if got := Points(points); got != want {
			t.Errorf("Points(%v) = %q, want %q", points, got, want)
		}
	}
}
