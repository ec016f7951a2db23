package gradescope

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

func encode(t *testing.T, r result.Result) (Results, string) {
	t.Helper()
	r.Total()
	results := From(&r)
	encoded, err := json.Marshal(results)
	if err != nil {
		t.Fatal(err)
	}
	return results, string(encoded)
}

var (
	passing = result.Rule{ID: "a", Text: "Rule a.", Status: result.Pass, Points: 4, MaxPoints: 4}
	failing = result.Rule{ID: "b", Status: result.Fail, MaxPoints: 2, Failure: &result.Failure{
		Kind: "wrong-output", Input: "1 2\n", Line: 1, Want: "3\n", Got: "4\n", Explanation: "the sum is wrong",
		Rerun: "umpire check",
	}}
)

func TestRulesNotesAndDeductions(t *testing.T) {
	note := result.Rule{ID: "c", Status: result.Note, Failure: failing.Failure}
	got, encoded := encode(t, result.Result{
		Rules:      []result.Rule{passing, failing, note},
		Deductions: []result.Deduction{{Rule: "d", File: "A.java", Line: 3, Points: 1, Message: "an extra field"}},
	})
	if got.Score != 3 || len(got.Tests) != 4 || strings.Contains(encoded, "umpire check") {
		t.Fatalf("want a score of 3, 4 tests and no command: %s", encoded)
	}
	for i, want := range []struct {
		status, starts, has string
		score               float64
	}{
		{"passed", "Rule a.", "", 4}, {"failed", "FAIL: b", "the sum is wrong", 0},
		{"passed", "note: c", "1 2\n", 0}, {"failed", "DEDUCTION: d", "an extra field", -1},
	} {
		test := got.Tests[i]
		if test.Status != want.status || *test.Score != want.score || !strings.HasPrefix(test.Output, want.starts) ||
			!strings.Contains(test.Output, want.has) || strings.Contains(test.Output, " of 0 points") {
			t.Errorf("want %+v, got %+v", want, test)
		}
	}
}

func TestAMistakeIsToldOnceAndWithoutItsEdit(t *testing.T) {
	fails := func(id string, f result.Failure) result.Rule {
		return result.Rule{ID: id, Status: result.Fail, MaxPoints: 1, Failure: &f}
	}
	place := result.Place{File: "A.java", Line: 7, Source: "i--;", Message: "Look here.", Edit: "Write 1729."}
	unbuilt := result.Failure{Kind: "unbuilt", Stderr: "B.java:1: error"}
	got, encoded := encode(t, result.Result{Rules: []result.Rule{
		fails("a", result.Failure{Input: "1\n", Cause: "It counts down.", Places: []result.Place{place}}),
		fails("b", result.Failure{Input: "2\n", SameAs: "a"}), fails("c", unbuilt),
		{ID: "d", Status: result.Note, Failure: &unbuilt},
	}})
	for i, want := range [][3]string{
		{"c", "failed", "B.java:1: error"}, {"a", "failed", "It counts down.\n  where   A.java:7\n          │ i--;"},
		{"b", "failed", "the same mistake as in rule a"}, {"d (not tried)", "", "under rule c"},
	} {
		if test := got.Tests[i]; test.Name != want[0] || test.Status != want[1] ||
			!strings.Contains(test.Output, want[2]) {
			t.Errorf("want %q, got %+v", want, test)
		}
	}
	if strings.Contains(encoded, "1729") {
		t.Errorf("the edit is shown: %s", encoded)
	}
}

func TestTheScoreIsNoMarkUnlessAllPointsWereJudged(t *testing.T) {
	open := result.Rule{ID: "c", Status: result.NotJudged, MaxPoints: 1, Problem: "the judge crashed"}
	for _, rules := range [][]result.Rule{{open}, {passing, open}, {failing, open}} {
		got, encoded := encode(t, result.Result{Rules: rules, Deductions: []result.Deduction{{Rule: "d", Points: 1}}})
		if !strings.HasPrefix(encoded, `{"score":`) || strings.Count(encoded, `score":`) != 1 {
			t.Errorf("want a score at the top, and nowhere else: %s", encoded)
		}
		if !strings.Contains(got.Output, "not a zero") || !strings.Contains(encoded, open.Problem) {
			t.Errorf("want the notice, and the cause: %s", encoded)
		}
		if !strings.Contains(encoded, `"tags":["umpire-not-judged"],"visibility":"hidden"`) {
			t.Errorf("want a hidden test that staff can search for: %s", encoded)
		}
	}
	open.MaxPoints = 0
	got, encoded := encode(t, result.Result{Rules: []result.Rule{passing, open}})
	if got.Score != 4 || strings.Contains(encoded, "NOT JUDGED") {
		t.Errorf("a rule without points withholds the score: %s", encoded)
	}
}

func TestSizesAreBounded(t *testing.T) {
	flood := strings.Repeat("\x1b[2J\xff<b>\n", 20_000)
	rule := result.Rule{
		ID:        "b",
		Status:    result.Fail,
		MaxPoints: 2,
		Failure:   &result.Failure{Input: flood, Output: flood, Stderr: flood},
	}
	r := result.Result{Rules: []result.Rule{passing, rule}, Repairs: strings.Split(flood, "\n")}
	for range 3000 {
		r.Deductions = append(r.Deductions, result.Deduction{Rule: "d", Points: 0.001, Message: "a magic number"})
	}
	got, encoded := encode(t, r)
	sum := 0.0
	for _, test := range got.Tests {
		sum += *test.Score
	}
	if len(encoded) > 200<<10 || strings.Contains(encoded, `\u001b`) || result.Round(sum) != 1 || got.Score != 1 {
		t.Errorf("%d bytes, a score of %v, and tests that add up to %v; want under 200 KiB with no escape, and 1",
			len(encoded), got.Score, sum)
	}
}

func unpack(t *testing.T, a *assignment.Assignment) fs.FS {
	t.Helper()
	packed, err := Pack(a, []byte("binary"), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	files, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestEveryBuiltinSurvivesPacking(t *testing.T) {
	for _, name := range builtin.Names() {
		a, err := builtin.Open(name, assignment.Options{})
		if err != nil {
			t.Fatal(err)
		}
		folder, _ := fs.Sub(unpack(t, a), "assignment/"+name)
		if again, err := assignment.Load(folder, name, assignment.Options{Kits: builtin.Kits()}); err != nil ||
			again.Hash != a.Hash {
			t.Errorf("%s is not the same once packed (%v)", name, err)
		}
	}
}

func TestPackTakesTheAssignmentAndItsStarterAlone(t *testing.T) {
	dir, starter := filepath.Join(t.TempDir(), "hw"), testenv.Path("spec", "table-tennis", "solution")
	if err := os.CopyFS(filepath.Join(dir, "samples"),
		os.DirFS(testenv.Path("spec", "table-tennis", "samples"))); err != nil {
		t.Fatal(err)
	}
	const manifest = `format = 1
settings = {starter = ""}
rule = [{id = "samples", points = 1, text = "As in the samples.", samples = true}]
structure = [
  {id = "kept", text = "Kept.", classes = ["TableTennisPlayer"], unchanged = ["getName"], starter = "starter"},
]
`
	for name, content := range map[string]string{
		"assignment.toml": manifest,
		"grades.csv":      "marks",
		"submissions.zip": "work",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	a, err := builtin.Open(dir, assignment.Options{Settings: map[string]string{"starter": starter}})
	if err != nil {
		t.Fatal(err)
	}
	files := unpack(t, a)
	for pattern, want := range map[string]int{
		"assignment/hw/*.toml":             1,
		"assignment/hw/*.csv":              0,
		"assignment/hw/*.zip":              0,
		"starter/*/TableTennisPlayer.java": 1,
	} {
		if found, _ := fs.Glob(files, pattern); len(found) != want {
			t.Errorf("want %d of %s, got %q", want, pattern, found)
		}
	}
	if script, _ := fs.ReadFile(files, "run_autograder"); !bytes.Contains(script, []byte("starter=starter/")) {
		t.Errorf("the setting does not name the copy:\n%s", script)
	}
}

func TestSetupInstallsJavaFXOnlyWhereItIsNeeded(t *testing.T) {
	for name, want := range map[string]bool{"calculator": true, "table-tennis": false} {
		a, err := builtin.Open(name, assignment.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if script, _ := fs.ReadFile(unpack(t, a), "setup.sh"); bytes.Contains(script, []byte("openjfx xvfb")) != want {
			t.Errorf("%s:\n%s", name, script)
		}
	}
}
