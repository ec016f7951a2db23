package builtin_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/fault"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/testenv"
	"github.com/umpire/umpire/internal/toolchain/java/jdk"
)

func TestScriptedGameCompilesWithoutWarnings(t *testing.T) {
	testenv.Need(t, "javac")
	a, err := assignment.Open("land-unter", nil)
	if err != nil {
		t.Fatal(err)
	}
	sources := fstest.MapFS{}
	for _, f := range slices.Concat(a.Java.Harness, a.Solution.Files) {
		sources[f.Path] = &fstest.MapFile{Data: f.Data}
	}
	j, err := jdk.Find(t.Context())
	if err == nil {
		err = j.Lint(t.Context(), sources)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// The computer's moves are random, so one seed proves too little.
func TestLandUnterFaultsAreCaughtOnEverySeed(t *testing.T) {
	testenv.Need(t, "javac")
	a, err := assignment.Open("land-unter", nil)
	if err != nil {
		t.Fatal(err)
	}
	g := grade.New(a, tools)
	t.Cleanup(func() { _ = g.Close() })
	faults, seeds := a.Faults[:1], uint64(2)
	if testenv.Sweep() {
		faults, seeds = a.Faults, 20
	}
	for _, f := range faults {
		if _, ofStructure := a.Rule(f.Rule); ofStructure != nil {
			continue
		}
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			if f.Err != nil {
				t.Fatal(f.Err)
			}
			program, err := tools.Build(t.Context(), g.Request(f.Tree, false))
			if err != nil {
				t.Fatal(err)
			}
			defer program.Close()
			checks := g.Checks(grade.Options{Cases: fullCases, Rules: []string{f.Rule}})
			runner, err := grade.Runner(t.Context(), program, checks[0].Rule.Entry)
			if err != nil {
				t.Fatal(err)
			}
			for seed := range seeds {
				if !fails(t, runner.Quickest(), checks[0].Check, seed+1) {
					t.Errorf("%s lets it pass on seed %d", f.Rule, seed+1)
				}
			}
		})
	}
}

// fails spares the shrinking and the proof.
func fails(t *testing.T, s conformance.Subject, c conformance.Check, seed uint64) bool {
	t.Helper()
	for i := range fault.Count(c) {
		input, err := fault.Input(c, seed, i)
		if err != nil {
			t.Fatal(err)
		}
		got, err := s.Run(t.Context(), input)
		if err != nil {
			t.Fatal(err)
		}
		m, err := fault.Judge(t.Context(), c, input, got)
		if err != nil {
			t.Fatal(err)
		}
		if m != nil && !m.Note {
			return true
		}
	}
	return false
}
