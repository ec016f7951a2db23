package builtin_test

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/patch"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// A slip is a mistake, with the faults whose hints would be true of it.
type slip struct {
	Name  string
	Is    []string
	Edits []patch.Edit `toml:"edit"`
}

// slipsFile is testdata/submissions/NAME/slips.toml.
type slipsFile struct {
	// Base is the correct program that is changed, or else the solution is. Rules, if any, are the ones to try.
	Base, File string
	Rules      []string
	Slip       []slip
}

// hintsAreTrue gives no wrong program a hint of a mistake that it lacks, and logs how many get a true one.
func hintsAreTrue(t *testing.T, g *grade.Grader) {
	a := g.Assignment
	var file slipsFile
	err := readTOML(&file, "testdata", "submissions", a.Name, "slips.toml")
	if !testenv.Sweep() || errors.Is(err, fs.ErrNotExist) {
		return
	}
	base := a.Solution
	if err == nil && file.Base != "" {
		base, err = source.Read(testenv.Path("testdata", "submissions", a.Name, file.Base))
	}
	if err != nil {
		t.Fatal(err)
	}
	var planted []slip
	for _, f := range a.Faults {
		s := slip{Name: f.Name, Is: []string{f.Name}}
		if err := readTOML(&s, "spec", a.Name, "faults", f.Name+".toml"); err != nil {
			t.Fatal(err)
		}
		if _, err := a.Rule(f.Rule); err == nil && (file.Rules == nil || slices.Contains(file.Rules, f.Rule)) {
			planted = append(planted, s)
		}
	}
	file.try(t, g, "one slip", base, file.Slip)
	file.try(t, g, "two slips", base, file.pairs(a, base, file.Slip))
	file.try(t, g, "two faults", a.Solution, file.pairs(a, a.Solution, planted))
}

func readTOML(into any, path ...string) error {
	content, err := os.ReadFile(testenv.Path(path...))
	if err != nil {
		return err
	}
	return toml.Unmarshal(content, into)
}

func (f slipsFile) apply(tree *source.Tree, s slip) (_ *source.Tree, err error) {
	for _, edit := range s.Edits {
		edit.File = cmp.Or(edit.File, f.File)
		if tree, err = edit.Apply(tree); err != nil {
			return nil, err
		}
	}
	return tree, nil
}

// pairs draws as many pairs as there are slips. The faults of a pair name one rule, since two rules would
// tell them apart.
func (f slipsFile) pairs(a *assignment.Assignment, base *source.Tree, slips []slip) (pairs []slip) {
	for i, one := range slips {
		for _, other := range slips[:i] {
			both := slip{
				Name: other.Name + "+" + one.Name,
				Is:   slices.Concat(other.Is, one.Is), Edits: slices.Concat(other.Edits, one.Edits),
			}
			rules := lists.Set(lists.Map(both.faults(a), func(f assignment.Fault) string { return f.Rule }))
			if _, err := f.apply(base, both); err == nil && len(rules) == 1 {
				pairs = append(pairs, both)
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	return pairs[:min(len(pairs), len(slips))]
}

func (s slip) faults(a *assignment.Assignment) []assignment.Fault {
	return lists.Where(a.Faults, func(f assignment.Fault) bool { return slices.Contains(s.Is, f.Name) })
}

func (f slipsFile) try(t *testing.T, g *grade.Grader, kind string, base *source.Tree, slips []slip) {
	counts := map[string]int{}
	for _, s := range slips {
		tree, err := f.apply(base, s)
		if err != nil {
			t.Fatal(s.Name, err)
		}
		due := lists.Map(s.faults(g.Assignment), func(f assignment.Fault) string { return f.Hint })
		verdict := "none due"
		if len(due) > 0 {
			verdict = "missing"
		}
		for _, rule := range judge(t, g, tree, grade.Options{Cases: 300, Seed: 1, Rules: f.Rules}).Rules {
			switch {
			case rule.Failure == nil || rule.Failure.Diagnosis == "":
			case !slices.Contains(due, rule.Failure.Diagnosis):
				t.Errorf("%s gets a false hint under %s: %s", s.Name, rule.ID, rule.Failure.Diagnosis)
				verdict = "false"
			case verdict != "false":
				verdict = "true"
			}
		}
		counts[verdict]++
	}
	t.Logf("hints for %s: %v", kind, counts)
}
