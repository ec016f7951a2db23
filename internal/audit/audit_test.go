package audit

import (
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/test/testenv"
)

func open(t *testing.T, name string) *assignment.Assignment {
	t.Helper()
	a, err := builtin.Open(name, assignment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func audit(t *testing.T, a *assignment.Assignment) (problems int, told string) {
	t.Helper()
	g := grade.New(a, all.New(all.Options{}))
	defer func() { _, _ = g.Close(), g.Tools.Close() }()
	r, err := Run(t.Context(), g, Options{Cases: 200, Seed: 1, Jobs: 2, NoMutants: true})
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	if err := r.Write(&b, false); err != nil {
		t.Fatal(err)
	}
	return r.Problems(), b.String()
}

// TestBuiltins checks that faults apply. The audit itself is tried on them in internal/test/builtin.
func TestBuiltins(t *testing.T) {
	for _, name := range builtin.Names() {
		t.Run(name, func(t *testing.T) {
			a := open(t, name)
			equivalents, err := a.Equivalents()
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range a.Faults {
				if f.Err != nil {
					t.Error(f.Err)
				}
			}
			for _, e := range equivalents {
				if e.Err != nil {
					t.Error(e.Err)
				}
			}
		})
	}
}

func TestWeakenedBandsFail(t *testing.T) {
	testenv.Need(t, "javac")
	a := open(t, "table-tennis")
	a.Faults = slices.DeleteFunc(a.Faults, func(f assignment.Fault) bool { return f.Name != "band-edge" })
	bands := &a.Rules[slices.IndexFunc(a.Rules, func(r assignment.Rule) bool { return r.ID == "bands" })]
	bands.Generate = func(gen.Source) []byte { return []byte("1\n1500 ANN\nANN 1450 -1600 0\nFINISHED!\n") }
	if problems, told := audit(t, a); problems != 1 || !strings.Contains(told, "rule bands does not catch the fault") {
		t.Error(told)
	}
}

func TestGeneratorWithStateFails(t *testing.T) {
	a := open(t, "table-tennis")
	input := "0\nFINISHED!\n"
	a.Solution, a.Rules = nil, a.Rules[:1]
	a.Rules[0].Generate = func(gen.Source) []byte { input += "\n"; return []byte(input) }
	if problems, told := audit(t, a); problems != 1 || !strings.Contains(told, "one seed gave both") {
		t.Error(told)
	}
}
