package grade

import (
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/patch"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// TestDiagnosis plants mistakes in correct programs that are built unlike the solution.
func TestDiagnosis(t *testing.T) {
	testenv.Need(t, "javac")
	testenv.Need(t, "python3")
	a, err := builtin.Open("table-tennis", assignment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g := New(a, all.New(all.Options{}))
	defer func() { _, _ = g.Close(), g.Tools.Close() }()
	for _, c := range []struct {
		name, language string
		// edits are pairs of old and new, and faults maps each failed rule to its fault, if any.
		edits  []string
		faults map[string]string
		sweep  bool
	}{
		{"two mistakes", "java",
			[]string{
				"level[row] < Math", "row < 10 && level[row] <= Math", "oneLine(++playerNumber)",
				"oneLine(playerNumber++)",
			},
			map[string]string{"bands": "band-edge", "numbering": "numbered-from-zero"}, false},
		{
			"band edge", "python", []string{"low <= abs(winner - loser)", "low <= abs(winner - loser) + 1"},
			map[string]string{"bands": "band-edge"}, false,
		},
		{"one edge alone", "python", []string{"13: (7", "12: (7"}, map[string]string{"bands": ""}, false},
		{"band edge in another form", "python",
			[]string{"low <= abs(winner - loser)", "low <= abs(winner - loser) + 5"},
			map[string]string{"bands": "band-edge"}, false},
		{"live rating", "python",
			[]string{"stake(before[name]", "stake(after[name]", "-result, before[name]", "-result, after[name]"},
			map[string]string{"pre-tournament": "rating-changes-at-once"}, true},
		{
			"first not found", "java", []string{"return place;", "return place > 0 ? place : -1;"},
			map[string]string{"first-last": "first-player-not-found"}, true,
		},
		{"last match and wording", "python",
			[]string{"after[name] += change", "after[name] = before[name] + change", "{abs(change)}", "{change}"},
			map[string]string{"final-list": "last-match-only", "wording": "downward-by-negative"}, true},
		{
			"halved total", "java",
			[]string{"rating + adjustmentForTournament", "rating + adjustmentForTournament / 2"},
			map[string]string{"final-list": ""}, true,
		},
	} {
		if c.sweep && !testenv.Sweep() {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			tree, err := source.FromFS(
				os.DirFS(testenv.Path("testdata", "submissions", "table-tennis", "correct", c.language)))
			for i := 0; i < len(c.edits) && err == nil; i += 2 {
				tree, err = patch.Edit{Old: c.edits[i], New: c.edits[i+1]}.Apply(tree)
			}
			if err != nil {
				t.Fatal(err)
			}
			o := Options{Cases: 400, Seed: 1, Jobs: 1}
			if !testenv.Sweep() { // a rule that is not judged rules out no fault, but brings in none either
				o.Rules = slices.Collect(maps.Keys(c.faults))
			}
			r, err := g.Submission(t.Context(), c.name, tree, o)
			if err != nil {
				t.Fatal(err)
			}
			for _, rule := range r.Rules {
				name, expected := c.faults[rule.ID]
				if !expected {
					continue
				}
				var want string
				if name != "" {
					want = a.Faults[slices.IndexFunc(a.Faults,
						func(f assignment.Fault) bool { return f.Name == name })].Hint
				}
				if rule.Status != result.Fail || rule.Failure.Diagnosis != want {
					t.Errorf("%s: %s with %+v, want the hint %q", rule.ID, rule.Status, rule.Failure, want)
				}
			}
		})
	}
}
