//go:build unix

package acceptance

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// A beginner is one of the wrong programs in testdata/submissions/mistakes, with its labels.
type beginner struct {
	Assignment, Language string
	Mistake              []label

	name string
	tree source.Tree
}

type label struct {
	ID, File string
	Lines    []int
}

func beginners(t testing.TB, set string) (all []beginner) {
	for _, path := range glob(t, testenv.Path("testdata", "submissions", "mistakes", set), "*.txtar") {
		archive, b := txtar.Parse([]byte(readFile(t, path))), beginner{name: source.Stem(path)}
		if err := toml.Unmarshal(archive.Comment, &b); err != nil {
			t.Fatal(path, err)
		}
		for _, f := range archive.Files {
			b.tree.Files = append(b.tree.Files, source.File{Path: f.Name, Data: f.Data})
		}
		all = append(all, b)
	}
	return all
}

// faultless returns the folder of an example, or else of a built-in assignment without its faults.
func faultless(t testing.TB, name string) string {
	dir := testenv.Path("examples", name)
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	dir = filepath.Join(t.TempDir(), name)
	if err := os.CopyFS(dir, os.DirFS(testenv.Path("spec", name))); err != nil {
		t.Fatal(err)
	} else if err := os.RemoveAll(filepath.Join(dir, "faults")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// classOf writes a folder for each program.
func classOf(t testing.TB, class []beginner) string {
	dir := t.TempDir()
	for _, b := range class {
		if err := b.tree.Write(filepath.Join(dir, b.name)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// gradeBeginners returns the failures that cost each program points.
func gradeBeginners(t *testing.T, class []beginner) (failures []map[string]*result.Failure) {
	out := filepath.Join(t.TempDir(), "out")
	startWithin(t, time.Hour, "", binary, "grade", faultless(t, class[0].Assignment), classOf(t, class), "--out", out).
		wait(t).wantExit(t, 0)
	for _, b := range class {
		var r result.Result
		if err := json.Unmarshal([]byte(readFile(t, filepath.Join(out, "results", b.name+".json"))), &r); err != nil {
			t.Fatal(err)
		}
		failed := map[string]*result.Failure{}
		for _, rule := range rulesWith(t, r, result.Fail) {
			failed[rule.ID] = rule.Failure
		}
		failures = append(failures, failed)
	}
	return failures
}

// A share counts how often something holds.
type share struct{ held, of int }

func (s *share) add(holds bool) {
	if s.of++; holds {
		s.held++
	}
}

func (s share) want(t *testing.T, percent int, what string) {
	t.Logf("%d of %d %s", s.held, s.of, what)
	if 100*s.held < percent*s.of || s.of == 0 {
		t.Errorf("that is under %d%%", percent)
	}
}

type quality struct{ explained, repaired, rightLines, purePairs share }

func (q *quality) add(class []beginner, failures []map[string]*result.Failure) {
	for i, b := range class {
		var explained bool
		var repairs []result.Place
		for _, f := range failures[i] {
			explained = explained || f.Cause != "" || len(f.Places) > 0
			repairs = lists.Add(repairs, lists.Where(f.Places, func(p result.Place) bool {
				return p.Evidence == result.Repair
			})...)
		}
		q.explained.add(explained)
		q.repaired.add(len(repairs) > 0)
		for _, p := range repairs {
			q.rightLines.add(slices.ContainsFunc(b.Mistake, func(l label) bool {
				return l.File == p.File && slices.Contains(l.Lines, p.Line)
			}))
		}
		for j, other := range class[:i] {
			if shareGroup(failures[i], failures[j]) {
				q.purePairs.add(slices.ContainsFunc(b.Mistake, func(l label) bool {
					return slices.ContainsFunc(other.Mistake, func(o label) bool { return o.ID == l.ID })
				}))
			}
		}
	}
}

func shareGroup(a, b map[string]*result.Failure) bool {
	for rule, f := range a {
		if f.Group != "" && b[rule] != nil && b[rule].Group == f.Group {
			return true
		}
	}
	return false
}

func TestBeginnersMistakesAreExplained(t *testing.T) {
	if !testenv.Sweep() {
		return // the scenarios explain-* try each kind of explanation
	}
	for _, program := range []string{"python3", "cc", "c++", "javac"} {
		testenv.Need(t, program)
	}
	for _, set := range []string{"tuned", "unseen"} {
		t.Run(set, func(t *testing.T) {
			var q quality
			all := beginners(t, set)
			// The ids of mistakes mean the same only among the programs of one writer.
			writer := func(b beginner) string {
				return b.Assignment + map[bool]string{true: "2"}[strings.HasPrefix(b.name, "calculator-2")]
			}
			for _, key := range lists.Set(lists.Map(all, writer)) {
				class := lists.Where(all, func(b beginner) bool { return writer(b) == key })
				q.add(class, gradeBeginners(t, class))
			}
			q.explained.want(t, 65, "programs get a cause or a place")
			q.repaired.want(t, 35, "programs get a repair line")
			q.rightLines.want(t, 90, "repair lines are the line of a mistake")
			q.purePairs.want(t, 90, "pairs in a group share a mistake")
		})
	}
}
