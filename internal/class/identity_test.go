package class_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/test/testenv"
)

// edited loads the files as if from dir, with each old text replaced by the new one after it.
func edited(t *testing.T, files map[string]string, dir string, edits ...string) *assignment.Assignment {
	t.Helper()
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(strings.NewReplacer(edits...).Replace(content))}
	}
	a, err := assignment.Load(folder, dir, assignment.Options{Kits: builtin.Kits()})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func prepare(t *testing.T, a *assignment.Assignment, dir folder.Dir) (*class.Run, error) {
	grader := grade.New(a, &lang.Set{})
	return class.Prepare(t.Context(), grader, &intake.Download{}, dir, class.Options{Shard: 1, Shards: 1})
}

func holding(t *testing.T, a *assignment.Assignment) folder.Dir {
	t.Helper()
	dir := folder.Dir(t.TempDir())
	run, err := prepare(t, a, dir)
	if err == nil {
		err = dir.WriteClass(run.Class)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantAccepted(t *testing.T, name string, a *assignment.Assignment, dir folder.Dir, want bool) {
	t.Helper()
	_, err := prepare(t, a, dir)
	if want != (err == nil) || !want && !strings.Contains(err.Error(), "another assignment") {
		t.Errorf("%s: want accepted %t, got %v", name, want, err)
	}
}

func TestAFolderHoldsOneAssignment(t *testing.T) {
	files := map[string]string{
		"assignment.toml": `format = 1
title = "Homework"
rule = [{ id = "output", points = 1, text = "The answer is right.", samples = true }]`,
		"samples/a.in": "4\n", "samples/a.out": "8\n", "solution/main.py": "print(2 * int(input()))\n",
	}
	dir := holding(t, edited(t, files, "week1/spec"))
	for _, c := range []struct {
		name, dir string
		edits     []string
		accepted  bool
	}{
		{"moved and repriced", "old/hw", []string{"points = 1", "points = 9"}, true},
		{"renamed and retitled", "hw", []string{"Homework", "Doubling"}, true},
		{"moved, with a mended solution", "old/hw", []string{"2 * int(input())", "int(input()) * 2"}, true},
		{"solution and sample mended", "week1/spec", []string{"2 *", "3 *", "8", "12"}, true},
		{"its rule renamed", "week1/spec", []string{"output", "doubles"}, true},
		{"other rules under the name", "week2/spec", []string{"output", "sorts", "Homework", "Sorting"}, false},
		{"other rules under the title", "hw2", []string{"output", "sorts"}, false},
		{"another task from one template", "week2/spec", []string{"2 *", "3 *", "8", "12"}, false},
		{"another task in its place", "week1/spec", []string{"2 *", "3 *", "8", "12", "Homework", "Tripling"}, false},
		{"a sequel", "hw2", []string{"2 *", "4 +", "Homework", "Part 2"}, false},
	} {
		wantAccepted(t, c.name, edited(t, files, c.dir, c.edits...), dir, c.accepted)
	}
}

func TestAnAssignmentWithoutTitleOrSamples(t *testing.T) {
	files := map[string]string{
		"assignment.toml": `format = 1
rule = [{ id = "output", points = 1, text = "The answer is right.", generate = "number" }]`,
		"checks.star": "def number(g):\n    return str(g.int(1, 9))\n", "solution/main.py": "print(2 * int(input()))\n",
	}
	dir := holding(t, edited(t, files, "week1/spec"))
	wantAccepted(t, "renamed and mended", edited(t, files, "hw", "2 * int(input())", "int(input()) * 2"), dir, true)
	wantAccepted(t, "another task", edited(t, files, "hw", "2 *", "3 *", "1, 9", "1, 99"), dir, false)
	titled := []string{"2 *", "3 *", "format = 1", "format = 1\ntitle = 'Tripling'"}
	wantAccepted(t, "another task on the same inputs", edited(t, files, "week2/spec", titled...), dir, false)
}

func TestAFolderOfTheFirstReleaseHoldsOneAssignment(t *testing.T) {
	stored := testenv.Path("testdata", "format-1")
	files := map[string]string{}
	for _, name := range []string{
		"assignment.toml", "checks.star", "solution/main.py", "samples/example.in", "samples/example.out",
	} {
		content, err := os.ReadFile(filepath.Join(stored, "passes", name))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = string(content)
	}
	dir := folder.Dir(filepath.Join(stored, "graded"))
	wantAccepted(t, "renamed and edited", edited(t, files, "hw", ">= 50", "> 49"), dir, true)
	other := maps.Clone(files)
	other["assignment.toml"] = `format = 1
title = "Count the passes"
rule = [{ id = "mean", points = 1, text = "The mean is right.", samples = true }]`
	wantAccepted(t, "other rules", edited(t, other, "passes"), dir, false)
}
