package builtin_test

import (
	"os"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/umpire/umpire/internal/assignment/patch"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/test/testenv"
)

// A variant is a changed solution, with exactly the rules whose points it must lose.
type variant struct {
	Name  string
	Costs []string
	// Everyday, if any, are the rules that are tried outside a sweep.
	Everyday []string
	Edits    []patch.Edit `toml:"edit"`
}

func variantsCostWhatTheyShould(t *testing.T, g *grade.Grader) {
	if g.Assignment.Reference == nil {
		return // only the assignments with judges in Go have variants
	}
	for _, v := range readVariants(t, g.Assignment.Name) {
		if testenv.Sweep() {
			t.Run(v.Name, func(t *testing.T) { v.try(t, g, nil) })
		} else if v.Everyday != nil {
			t.Run(v.Name, func(t *testing.T) { v.try(t, g, v.Everyday) })
		}
	}
}

func readVariants(t *testing.T, name string) []variant {
	content, err := os.ReadFile(testenv.Path("testdata", "submissions", name, "variants.toml"))
	if err != nil {
		t.Fatal(err)
	}
	var file struct{ Variant []variant }
	if err := toml.Unmarshal(content, &file); err != nil {
		t.Fatal(err)
	}
	return file.Variant
}

func (v variant) try(t *testing.T, g *grade.Grader, rules []string) {
	tree := g.Assignment.Solution
	for _, edit := range v.Edits {
		var err error
		if tree, err = edit.Apply(tree); err != nil {
			t.Fatal(err)
		}
	}
	program, err := tools.Build(t.Context(), g.Request(tree, false))
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	for _, c := range g.Checks(grade.Options{Cases: aimedCases, Rules: rules}) {
		if c.Rule.Points == 0 {
			continue
		}
		runner, err := program.Open(t.Context(), c.Rule.Route.Entry())
		if err != nil {
			t.Fatal(err)
		}
		costs := slices.Contains(v.Costs, c.Rule.ID)
		if failure := firstFailure(t, runner.Quickest(), c.Check, 1); costs && failure == "" {
			t.Errorf("it earns %s", c.Rule.ID)
		} else if !costs && failure != "" {
			t.Errorf("it costs %s: %s", c.Rule.ID, failure)
		}
	}
}
