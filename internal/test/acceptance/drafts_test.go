//go:build unix

package acceptance

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

// An exercise is the folder of one in testdata/exercises.
type exercise string

func unpackExercise(t testing.TB, path string) exercise {
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(readFile(t, path))), dir); err != nil {
		t.Fatal(err)
	}
	return exercise(dir)
}

func (e exercise) path(elements ...string) string {
	return filepath.Join(append([]string{string(e)}, elements...)...)
}

// draft returns the new assignment's folder.
func (e exercise) draft(t testing.TB) string {
	dir := filepath.Join(t.TempDir(), "hw")
	umpire(t, "init", dir, "--solution", e.path("solution"), "--samples", e.path("samples")).wantExit(t, 0)
	return dir
}

// validating runs a validator on each of some inputs, and prints which it allows.
const validating = `
import contextlib, io, json, runpy, sys
sys.path.insert(0, sys.argv[2])
verdicts = []
for case in json.load(sys.stdin):
    sys.stdin, status = io.TextIOWrapper(io.BytesIO(case.encode())), 0
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        try:
            runpy.run_path(sys.argv[1], run_name="__main__")
        except SystemExit as stop:
            status = stop.code
    verdicts.append(not status)
print(json.dumps(verdicts))
`

// invalid returns those of some inputs that the statement does not allow.
func (e exercise) invalid(t testing.TB, inputs []string) (refused []string) {
	given, _ := json.Marshal(append([]string{}, inputs...))
	said := output(t, string(given), testenv.Need(t, "python3"), "-B", "-c", validating, e.path("valid.py"),
		testenv.Path("testdata", "exercises"))
	var verdicts []bool
	if err := json.Unmarshal([]byte(said), &verdicts); err != nil {
		t.Fatal(err)
	}
	for i, valid := range verdicts {
		if !valid {
			refused = append(refused, inputs[i])
		}
	}
	return refused
}

// confirm takes the one step that turns a draft into points.
func confirm(t testing.TB, dir string) {
	path := filepath.Join(dir, "assignment.toml")
	manifest := bytes.ReplaceAll([]byte(readFile(t, path)), []byte("note = true"), []byte("points = 10"))
	if err := os.WriteFile(path, manifest, 0o644); err != nil {
		t.Fatal(err)
	} else if err := turnPlacesOff(dir); err != nil {
		t.Fatal(err)
	}
}

// proofs are the inputs on which a program fails the rules.
func proofs(t testing.TB, dir, program, cases string) []string {
	r := startWithin(t, time.Hour, "", binary, "check", dir, program, "--format", "json", "--cases",
		cases).wait(t).result(t)
	failed := lists.Where(r.Rules, func(r result.Rule) bool { return r.Status == result.Fail })
	return lists.Map(failed, func(r result.Rule) string { return r.Failure.Input })
}

type draftQuality struct{ drafted, valid, caught, spared, short share }

func (q *draftQuality) add(t *testing.T, e exercise, cases string) {
	dir := e.draft(t)
	drafted := strings.Contains(readFile(t, filepath.Join(dir, "assignment.toml")), "\nnote = true")
	if q.drafted.add(drafted); !drafted {
		q.caught.of += 3
		return
	}
	if script := func(dir string) string {
		return readFile(t,
			filepath.Join(dir, "checks.star"))
	}; script(dir) != script(e.draft(t)) {
		t.Error("a second draft differs from the first")
	}
	confirm(t, dir)
	startWithin(t, time.Hour, "", binary, "audit", dir, "--no-mutants", "--cases", "100").wait(t).wantExit(t, 0)
	out := t.TempDir()
	startWithin(t, time.Hour, "", binary, "gen", dir, "--count", cases, "--out", out).wait(t).wantExit(t, 0)
	invalid := e.invalid(t, lists.Map(glob(t, out, "*.in"), func(path string) string { return readFile(t, path) }))
	q.valid.add(len(invalid) == 0)
	q.spared.add(len(proofs(t, dir, e.path("right"), cases)) == 0)
	for _, name := range []string{"a", "b", "c"} {
		// A failure on an input that the statement does not allow is no catch.
		all := proofs(t, dir, e.path("wrong", name), cases)
		refused := e.invalid(t, all)
		valid := lists.Without(all, func(proof string) bool { return slices.Contains(refused, proof) })
		if q.caught.add(len(valid) > 0); len(valid) > 0 {
			lines := func(s string) int { return strings.Count(s, "\n") }
			q.short.add(slices.Min(lists.Map(valid, lines)) <= lines(readFile(t, e.path("wrong", name+".in")))+1)
		}
	}
}

func TestDraftsAreValidAndCatchMistakes(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	if !testenv.Sweep() {
		var q draftQuality
		q.add(t, unpackExercise(t, testenv.Path("testdata", "exercises", "tuned", "py-pantry-commands.txtar")), "200")
		for _, s := range []share{q.drafted, q.valid, q.caught, q.spared, q.short} {
			s.want(t, 100, "hold")
		}
		return
	}
	for _, program := range []string{"cc", "c++", "javac", "node"} {
		testenv.Need(t, program)
	}
	var q draftQuality
	for _, set := range []string{"unseen", "tuned"} {
		for _, path := range glob(t, testenv.Path("testdata", "exercises", set), "*.txtar") {
			t.Run(source.Stem(path), func(t *testing.T) { q.add(t, unpackExercise(t, path), "1000") })
		}
		t.Logf("up to the %s ones: %+v", set, q)
	}
	q.drafted.want(t, 85, "exercises get a draft")
	q.valid.want(t, 80, "drafts give no invalid input")
	q.caught.want(t, 80, "wrong programs are caught")
	q.short.want(t, 90, "proofs are at most a line longer than the writer's own")
	t.Logf("%+v correct programs pass", q.spared)
}

// BenchmarkDraft sets a draft beside a check of the solution on it.
func BenchmarkDraft(b *testing.B) {
	for _, path := range glob(b, testenv.Path("testdata", "exercises"), "*/*.txtar") {
		b.Run(source.Stem(path), func(b *testing.B) {
			e := unpackExercise(b, path)
			var drafting, checking cost
			for b.Loop() {
				var dir string
				drafting.add(b, func() { dir = e.draft(b) })
				checking.add(b, func() { umpire(b, "check", dir, e.path("solution")) })
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(drafting.cpu.Seconds()/float64(b.N), "cpu-s")
			b.ReportMetric(drafting.cpu.Seconds()/checking.cpu.Seconds(), "times-check")
		})
	}
}
