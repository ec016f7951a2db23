// Package builtin_test holds every built-in assignment to one standard.
//
// testdata/submissions/NAME/correct holds programs that must pass with full points.
// testdata/submissions/NAME/faults.txt records what each planted fault costs and shrinks
// to. Rewrite it with UMPIRE_SWEEP=1 go test -run Builtins/NAME/planted -update, and review the change.
package builtin_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/audit"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

var update = flag.Bool("update", false, "rewrite faults.txt")

const fullCases, fewCases = 1000, 20

// tools is shared, so that all tests need one compile server.
var tools *lang.Set

func TestMain(m *testing.M) {
	sandbox.Init()
	debug.SetGCPercent(400)    // cases make much garbage beside a tiny heap
	level, _ := sandbox.Best() // our own programs may run without one
	tools = all.New(all.Options{Level: level})
	defer tools.Close()
	m.Run()
}

// lacking says why, for each toolchain or library that this machine does not have.
var lacking = sync.OnceValue(func() map[string]error {
	parts := map[string]error{}
	all.Survey(context.Background(), tools, func(part, _ string, err error) { parts[part] = err })
	return parts
})

func need(t *testing.T, part string) {
	t.Helper()
	if err := lacking()[part]; err != nil {
		testenv.Missing(t, err.Error())
	}
}

// TestBuiltins gives each assignment one grader, so that its solution is built and started once.
func TestBuiltins(t *testing.T) {
	testenv.Slow(t)
	for _, name := range builtin.Names() {
		t.Run(name, func(t *testing.T) {
			a, err := builtin.Open(name, assignment.Options{ProvidedAsStarter: true})
			if err != nil {
				t.Fatal(err)
			}
			need(t, "Java")
			if a.Needs.Windowed {
				need(t, "JavaFX")
			}
			a.Placeless = true // nothing here reads a place, and the search for one is dear
			g := grade.New(a, tools)
			defer g.Close()
			for _, test := range []struct {
				name string
				run  func(*testing.T, *grade.Grader)
			}{
				{"correct programs pass", correctProgramsPass},
				{"harmless rewrites pass", harmlessRewritesPass},
				{"stubs earn nothing", stubsEarnNothing},
				{"variants cost what they should", variantsCostWhatTheyShould},
				{"slips cost their rule", slipsCostTheirRule},
				{"faults cost their rule", faultsCostTheirRule},
				{"planted faults are as recorded", faultsAreAsRecorded},
				{"hints are true", hintsAreTrue},
				{"audit", passesTheAudit},
			} {
				if leftToSweep(a) && (test.name == "audit" || strings.HasPrefix(test.name, "planted")) {
					continue
				}
				t.Run(test.name, func(t *testing.T) { test.run(t, g) })
			}
		})
	}
}

// leftToSweep reports whether an assignment's programs are so dear that some of its tests wait for the sweep.
func leftToSweep(a *assignment.Assignment) bool {
	return !testenv.Sweep() && (a.Needs.Windowed || a.Name == "land-unter")
}

// withFaults narrows the grader's faults until the test ends.
func withFaults(t *testing.T, g *grade.Grader, faults []assignment.Fault) {
	every := g.Assignment.Faults
	g.Assignment.Faults = faults
	t.Cleanup(func() { g.Assignment.Faults = every })
}

func judge(t *testing.T, g *grade.Grader, tree *source.Tree, o grade.Options) *result.Result {
	t.Helper()
	for _, f := range tree.Files {
		if l := source.Of(f.Path); l != nil {
			need(t, l.Name)
		}
	}
	o.Jobs = runtime.GOMAXPROCS(0)
	r, err := g.Submission(t.Context(), t.Name(), tree, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func shown(r *result.Result) string {
	var b strings.Builder
	_ = report.Write(&b, "text", r, report.Options{}) // a strings.Builder takes every write
	return b.String()
}

func correctProgramsPass(t *testing.T, g *grade.Grader) {
	seeds, cases := uint64(1), fewCases
	if testenv.Sweep() {
		seeds, cases = 20, fullCases
	}
	paths, _ := filepath.Glob(testenv.Path("testdata", "submissions", g.Assignment.Name, "correct", "*"))
	if len(paths) < 2 {
		t.Fatalf("%d correct programs besides the solution, want at least 2", len(paths))
	} else if leftToSweep(g.Assignment) {
		paths = paths[1:]
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			tree, err := source.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			for seed := range seeds {
				r := judge(t, g, tree, grade.Options{Cases: cases, Seed: seed + 1, Undiagnosed: true})
				if r.ExitStatus() != 0 || r.Score != r.MaxScore {
					t.Fatal(shown(r))
				}
			}
		})
	}
}

// faultsAreAsRecorded tries every fault in a sweep, and otherwise the first, on its own rule alone.
// The transcripts of random programs vary, so of their rules only the status is recorded.
// A random rule without points must fail where it is recorded, which is done by hand, and
// may fail by chance elsewhere.
func faultsAreAsRecorded(t *testing.T, g *grade.Grader) {
	faults, o := g.Assignment.Faults, grade.Options{Cases: fullCases, Seed: 1}
	if !testenv.Sweep() {
		// The first fault's hint must win over that of the next one of its rule.
		rivals := lists.Where(faults, func(f assignment.Fault) bool { return f.Rule == faults[0].Rule })
		withFaults(t, g, rivals[:min(len(rivals), 2)])
		faults = faults[:1]
		if _, err := g.Assignment.Rule(faults[0].Rule); err == nil {
			o.Rules = []string{faults[0].Rule}
		}
	}
	path := testenv.Path("testdata", "submissions", g.Assignment.Name, "faults.txt")
	before, _ := os.ReadFile(path) // -update may be about to write the first
	var got strings.Builder
	for _, f := range faults {
		if f.Err != nil {
			t.Fatal(f.Err)
		}
		got.WriteString(describe(t, g.Assignment, f, judge(t, g, f.Tree, o), recordedRules(before, f.Name)))
	}
	if *update && testenv.Sweep() {
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	recorded, found := string(content), got.String()
	if !testenv.Sweep() { // one rule gives another score, but the same proof
		first, _, _ := strings.Cut(recorded, "\n== ")
		_, recorded, _ = strings.Cut(strings.TrimSpace(first), "\n")
		_, found, _ = strings.Cut(strings.TrimSpace(found), "\n")
	}
	if diff := cmp.Diff(recorded, found); diff != "" {
		t.Errorf("%s (-recorded +got):\n%s", path, diff)
	}
}

// recordedRules returns the rules that faults.txt lists for a fault.
func recordedRules(content []byte, fault string) []string {
	_, rest, _ := strings.Cut(string(content), "== "+fault+": ")
	line, _, _ := strings.Cut(rest, "\n")
	_, rules, _ := strings.Cut(line, "; ")
	return strings.Split(rules, ", ")
}

// stubLike are the faults that have one answer for every case, and so give no hint.
var stubLike = regexp.MustCompile(`^(still-null|month-taken-for-date|ai-taken-for-human|limit-for-size)`)

func describe(t *testing.T, a *assignment.Assignment, f assignment.Fault, r *result.Result, recorded []string) string {
	t.Helper()
	var caught []string
	var proof string
	for _, rule := range r.Rules {
		declared, _ := a.Rule(rule.ID) // a structure rule's note has none
		byChance := declared.Random && declared.Points == 0 && rule.ID != f.Rule && !slices.Contains(recorded, rule.ID)
		if rule.Status != result.Pass && !byChance {
			caught = append(caught, rule.ID)
		}
		if rule.ID != f.Rule || rule.Failure == nil || declared.Random {
			continue
		}
		proof = rule.Failure.Input
		want := f.Hint
		if stubLike.MatchString(f.Name) {
			want = ""
		}
		if hint := rule.Failure.Diagnosis; hint != want {
			t.Errorf("%s gets the hint %q, want %q", f.Name, hint, want)
		}
	}
	for _, d := range r.Deductions {
		caught = append(caught, d.Rule)
	}
	if !slices.Contains(caught, f.Rule) {
		t.Errorf("%s is not caught by %s:\n%s", f.Name, f.Rule, shown(r))
	}
	if lines := strings.Count(proof, "\n"); lines > 30 {
		proof = fmt.Sprintf("(%d lines)\n", lines)
	}
	return fmt.Sprintf("== %s: %s of %s; %s\n%s\n", f.Name, report.Points(r.Score), report.Points(r.MaxScore),
		strings.Join(caught, ", "), proof)
}

// passesTheAudit is the whole audit in a sweep, and otherwise all but its faults and mutants.
func passesTheAudit(t *testing.T, g *grade.Grader) {
	o := audit.Options{Cases: fullCases, Seed: 1, Jobs: runtime.GOMAXPROCS(0)}
	if !testenv.Sweep() {
		o.Cases, o.NoMutants = fewCases, true
		withFaults(t, g, nil)
	}
	found, err := audit.Run(t.Context(), g, o)
	if err != nil {
		t.Fatal(err)
	}
	if found.Problems() > 0 {
		_ = found.Write(t.Output(), false)
		t.Fail()
	}
}
