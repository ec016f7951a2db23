package builtin_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/patch"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/test/testenv"
)

// aimedCases is a fifth of a usual run, and must be enough to catch every fault.
const aimedCases = 200

// bystanderCases is what a rule gets outside a sweep, if it has only to leave a fault alone.
const bystanderCases = 3

// sweptSeeds is 20 in a sweep, unless UMPIRE_SEEDS asks for another number.
func sweptSeeds() uint64 {
	if n, err := strconv.ParseUint(os.Getenv("UMPIRE_SEEDS"), 10, 64); err == nil && n > 0 {
		return n
	} else if testenv.Sweep() {
		return 20
	}
	return 1
}

// faultsCostTheirRule tries every fault in a sweep, and otherwise the last. A fault may cost
// other points than its rule's only if the README, which has to say why, names it in backticks.
func faultsCostTheirRule(t *testing.T, g *grade.Grader) {
	readme, err := g.Assignment.Readme()
	if err != nil {
		t.Fatal(err)
	}
	faults := g.Assignment.Faults
	if !testenv.Sweep() {
		faults = faults[len(faults)-1:]
	}
	for _, f := range faults {
		t.Run(f.Name, func(t *testing.T) {
			excused := strings.Contains(readme, "`"+f.Name+"`")
			missed, others := tryFault(t, g, f, excused)
			if len(missed) > 0 {
				t.Errorf("%s lets it pass on the seeds %v", f.Rule, missed)
			}
			for _, id := range slices.Sorted(maps.Keys(others)) {
				t.Errorf("besides %s it costs %s: %s", f.Rule, id, others[id])
			}
		})
	}
}

// tryFault returns the seeds on which the fault's own rule misses it, and the other rules that it costs.
func tryFault(
	t *testing.T, g *grade.Grader, f assignment.Fault, excused bool,
) (missed []uint64, others map[string]string) {
	if f.Err != nil {
		t.Fatal(f.Err)
	}
	own, ofStructure := g.Assignment.Rule(f.Rule)
	request := g.Request(f.Tree, false)
	request.Limits.Time = max(request.Limits.Time/3, time.Second) // for the faults that hang
	program, err := tools.Build(t.Context(), request)
	if lang.Unbuilt(err) != nil && own.Compiles && excused {
		return nil, nil
	} else if err != nil {
		t.Fatal(err)
	}
	defer program.Close()

	others = map[string]string{}
	shape := g.Structure(program)
	breaks := slices.ContainsFunc(shape.Rules, func(r result.Rule) bool {
		return r.ID == f.Rule && r.Status == result.Note
	})
	for _, d := range shape.Deductions {
		if d.Rule == f.Rule {
			breaks = true
		} else if !excused {
			others[d.Rule] = d.Message
		}
	}
	if ofStructure != nil && !breaks {
		t.Errorf("it does not break the structure rule %s", f.Rule)
	}
	if own.Compiles {
		r, err := g.Built(t.Context(), f.Name, program, grade.Options{Rules: []string{f.Rule}, Undiagnosed: true})
		if err != nil || r.Verdict != result.Fail {
			t.Errorf("it earns the points of %s (%v)", f.Rule, err)
		}
	}
	for _, c := range g.Checks(grade.Options{Cases: aimedCases}) {
		if c.Rule.ID != f.Rule && (excused || c.Rule.Points == 0) {
			continue
		}
		if c.Rule.ID != f.Rule && !testenv.Sweep() {
			c.Check.Cases = min(c.Check.Cases, bystanderCases)
		}
		runner, err := program.Open(t.Context(), c.Rule.Route.Entry())
		if lang.Unbuilt(err) != nil {
			if c.Rule.ID != f.Rule {
				others[c.Rule.ID] = "its code does not compile"
			}
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		for seed := uint64(1); seed <= sweptSeeds() && others[c.Rule.ID] == ""; seed++ {
			failure := firstFailure(t, runner.Quickest(), c.Check, seed)
			if c.Rule.ID == f.Rule && failure == "" {
				missed = append(missed, seed)
			} else if c.Rule.ID != f.Rule && failure != "" {
				others[c.Rule.ID] = fmt.Sprintf("seed %d, %s", seed, failure)
			}
		}
	}
	return missed, others
}

// firstFailure spares the shrinking and the proof. It returns "" if every case passes.
func firstFailure(t *testing.T, s conformance.Subject, c conformance.Check, seed uint64) string {
	t.Helper()
	for i := range cases.Count(c) {
		input, err := cases.Input(c, seed, i)
		if err != nil {
			t.Fatal(err)
		}
		got, err := s.Run(t.Context(), input)
		if err != nil {
			t.Fatal(err)
		}
		m, err := cases.Judge(t.Context(), c, input, got)
		if err != nil {
			t.Fatal(err)
		}
		if m != nil && !m.Note {
			return fmt.Sprintf("%s (want %.100q, got %.100q) on the input %.400q", m.Explanation, m.Want, m.Got, input)
		}
	}
	return ""
}

// A rewrite changes the solution and leaves it right.
type rewrite struct {
	Name, What string
	Edits      []patch.Edit `toml:"edit"`
}

// harmlessRewritesPass tries every rewrite in a sweep, and otherwise the first.
func harmlessRewritesPass(t *testing.T, g *grade.Grader) {
	content, err := os.ReadFile(testenv.Path("testdata", "submissions", g.Assignment.Name, "rewrites.toml"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Rewrite []rewrite }
	if err := toml.Unmarshal(content, &file); err != nil || len(file.Rewrite) < 10 {
		t.Fatalf("%d rewrites, want at least 10 (%v)", len(file.Rewrite), err)
	}
	cases := fullCases
	if !testenv.Sweep() {
		file.Rewrite, cases = file.Rewrite[:1], fewCases
	}
	for i, w := range file.Rewrite {
		t.Run(w.Name, func(t *testing.T) {
			tree := g.Assignment.Solution
			for _, edit := range w.Edits {
				if tree, err = edit.Apply(tree); err != nil {
					t.Fatal(err)
				}
			}
			r := judge(t, g, tree, grade.Options{Cases: cases, Seed: uint64(i) + 1, Undiagnosed: true})
			if r.ExitStatus() != 0 || r.Score != r.MaxScore {
				t.Errorf("%s\n%s", w.What, shown(r))
			}
		})
	}
}
