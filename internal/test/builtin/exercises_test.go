package builtin_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// stubsEarnNothing judges testdata/submissions/NAME/nonsense: programs that compile and run,
// but return a constant or their argument, print a sample, or do nothing.
func stubsEarnNothing(t *testing.T, g *grade.Grader) {
	paths, _ := filepath.Glob(testenv.Path("testdata", "submissions", g.Assignment.Name, "nonsense", "*"))
	if !testenv.Sweep() {
		paths = paths[:min(len(paths), 1)]
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			tree, err := source.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			if earned := rulesEarned(t, g, tree); len(earned) > 0 {
				t.Errorf("it earns the points of %v", earned)
			}
		})
	}
}

// rulesEarned lists the rules with points that a program passes on some seed.
func rulesEarned(t *testing.T, g *grade.Grader, tree *source.Tree) (earned []string) {
	program, err := tools.Build(t.Context(), g.Request(tree, false))
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	for _, c := range g.Checks(grade.Options{Cases: aimedCases}) {
		if c.Rule.Points == 0 {
			continue
		}
		runner, err := program.Open(t.Context(), c.Rule.Route.Entry())
		if err != nil {
			t.Fatal(err)
		}
		for seed := range sweptSeeds() {
			if firstFailure(t, runner.Quickest(), c.Check, seed+1) == "" {
				earned = append(earned, c.Rule.ID)
				break
			}
		}
	}
	return earned
}

// slipsCostTheirRule is an everyday selection from faultsCostTheirRule: faults that
// touch an open edge, that are hard to hit, or that other rules could charge for again.
func slipsCostTheirRule(t *testing.T, g *grade.Grader) {
	slips := map[string][]string{
		"animals":   {"dog-name-ignored"},
		"boxes":     {"set-loses-weight"},
		"smoothing": {"ends-always-added-1"},
		"team":      {"one-too-many", "limit-for-size"},
	}
	for _, name := range slips[g.Assignment.Name] {
		i := slices.IndexFunc(g.Assignment.Faults, func(f assignment.Fault) bool { return f.Name == name })
		if i < 0 {
			t.Fatalf("there is no fault %s", name)
		}
		if missed, others := tryFault(t, g, g.Assignment.Faults[i], false); len(missed)+len(others) > 0 {
			t.Errorf("%s passes on the seeds %v, and also costs %v", name, missed, others)
		}
	}
}
