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

// proofs grades the exercise's four programs, and returns for each the inputs on which it fails.
func (e exercise) proofs(t testing.TB, dir, cases string) map[string][]string {
	if err := os.Rename(e.path("right"), e.path("wrong", "right")); err != nil {
		t.Fatal(err)
	}
	out, proofs := t.TempDir(), map[string][]string{}
	startWithin(t, time.Hour, "", binary, "grade", dir, e.path("wrong"), "--out", out, "--cases", cases).wait(t)
	for _, name := range []string{"a", "b", "c", "right"} {
		var r result.Result
		if err := json.Unmarshal([]byte(readFile(t, filepath.Join(out, "results", name+".json"))), &r); err != nil {
			t.Fatal(err)
		} else if r.Samples != result.Pass {
			t.Errorf("%s does not pass the samples: %+v", name, r)
		}
		for _, rule := range lists.Where(r.Rules, func(r result.Rule) bool { return r.Status == result.Fail }) {
			proofs[name] = append(proofs[name], rule.Failure.Input)
		}
	}
	return proofs
}

// A draftScore counts exercises, and then wrong programs. Spared says that the correct program passes.
type draftScore struct{ exercises, drafted, valid, spared, caught, short int }

func (e exercise) score(t *testing.T, cases, validated string) draftScore {
	s, dir := draftScore{exercises: 1}, e.draft(t)
	if !strings.Contains(readFile(t, filepath.Join(dir, "assignment.toml")), "\nnote = true") {
		return s
	}
	script := func(dir string) string { return readFile(t, filepath.Join(dir, "checks.star")) }
	if script(dir) != script(e.draft(t)) {
		t.Error("a second draft differs from the first")
	}
	confirm(t, dir)
	umpire(t, "audit", dir, "--no-mutants", "--cases", "40").wantExit(t, 0)
	out := t.TempDir()
	startWithin(t, time.Hour, "", binary, "gen", dir, "--count", validated, "--out", out).wait(t).wantExit(t, 0)
	inputs := lists.Map(glob(t, out, "*.in"), func(path string) string { return readFile(t, path) })
	witnesses := map[string]string{}
	for _, name := range []string{"a", "b", "c"} {
		witnesses[name] = readFile(t, e.path("wrong", name+".in"))
		if err := os.Remove(e.path("wrong", name+".in")); err != nil {
			t.Fatal(err)
		}
	}
	proofs := e.proofs(t, dir, cases)
	invalid := e.invalid(t, slices.Concat(inputs, proofs["a"], proofs["b"], proofs["c"], proofs["right"]))
	s.drafted, s.valid, s.spared = 1, lists.Either(len(invalid) == 0, 1, 0), lists.Either(proofs["right"] == nil, 1, 0)
	for name, own := range witnesses {
		// A failure on an input that the statement does not allow is no catch.
		valid := lists.Without(proofs[name], func(proof string) bool { return slices.Contains(invalid, proof) })
		isShort := func(proof string) bool { return strings.Count(proof, "\n") <= strings.Count(own, "\n")+1 }
		s.caught, s.short = s.caught+min(len(valid), 1), s.short+min(len(lists.Where(valid, isShort)), 1)
	}
	t.Logf("%+v", s)
	return s
}

func (s *draftScore) add(o draftScore) {
	*s = draftScore{s.exercises + o.exercises, s.drafted + o.drafted, s.valid + o.valid, s.spared + o.spared,
		s.caught + o.caught, s.short + o.short}
}

func TestADraftIsValidAndCatchesMistakes(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "python3")
	e := unpackExercise(t, testenv.Path("testdata", "exercises", "tuned", "py-pantry-commands.txtar"))
	if s := e.score(t, "500", "30"); s != (draftScore{1, 1, 1, 1, 3, s.short}) || s.short < 2 {
		t.Errorf("%+v", s)
	}
}

func TestDraftsOfFortyExercises(t *testing.T) {
	if !testenv.Sweep() {
		return // TestADraftIsValidAndCatchesMistakes tries one
	}
	for _, program := range []string{"python3", "cc", "c++", "javac", "node"} {
		testenv.Need(t, program)
	}
	var all draftScore
	for _, set := range []string{"unseen", "tuned"} {
		paths := glob(t, testenv.Path("testdata", "exercises", set), "*.txtar")
		scores := make([]draftScore, len(paths))
		t.Run(set, func(t *testing.T) {
			for i, path := range paths {
				t.Run(source.Stem(path), func(t *testing.T) {
					t.Parallel()
					scores[i] = unpackExercise(t, path).score(t, "1000", "300")
				})
			}
		})
		var sum draftScore
		for _, s := range scores {
			sum.add(s)
		}
		t.Logf("%s: %+v", set, sum)
		all.add(sum)
	}
	share{all.drafted, all.exercises}.want(t, 85, "exercises get a draft")
	share{all.valid, all.drafted}.want(t, 80, "drafts give no invalid input")
	share{all.caught, 3 * all.exercises}.want(t, 80, "wrong programs are caught")
	share{all.short, all.caught}.want(t, 90, "proofs are at most a line longer than the writer's own")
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
