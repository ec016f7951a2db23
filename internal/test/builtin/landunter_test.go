package builtin_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestScriptedGameCompilesWithoutWarnings(t *testing.T) {
	testenv.Need(t, "javac")
	a, err := builtin.Open("land-unter", assignment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sources := fstest.MapFS{}
	for _, f := range slices.Concat(a.Needs.Harness, a.Solution.Files) {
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
