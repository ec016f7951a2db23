package fuzz

import (
	"io/fs"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/spec"
)

// FuzzAssignment demands that a manifest and a script load, or are refused with a line.
func FuzzAssignment(f *testing.F) {
	builtIn, err := fs.ReadFile(spec.FS, "table-tennis/assignment.toml")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(builtIn, []byte{})
	f.Add([]byte("format = 1\n[[rule]]\nid = 'a'\ntext = 'A.'\ngenerate = 'f'\ncompare = 'tokens'\nsamples = '*'"),
		[]byte("def f(g): return [g.int(0, 9)]"))
	placed := regexp.MustCompile(`^hw.(assignment\.toml|checks\.star):\d+:`)
	f.Fuzz(func(t *testing.T, manifest, script []byte) {
		_, err := assignment.Load(fstest.MapFS{
			"assignment.toml": {Data: manifest}, "checks.star": {Data: script},
			"samples/a.in": {}, "samples/a.out": {}, "solution/main.py": {Data: []byte("print()")},
		}, "hw", assignment.Options{Kits: builtin.Kits()})
		if err != nil && !placed.MatchString(err.Error()) {
			t.Errorf("no file and line in: %v", err)
		}
	})
}

// FuzzCompare demands that equality does not depend on which output is the expected one,
// and that each mode accepts what a stricter one does.
func FuzzCompare(f *testing.F) {
	f.Add("a 1.0\nb 2\n", "b 2.004 \r\na 1\n\n")
	f.Fuzz(func(t *testing.T, a, b string) {
		same := func(mode compare.Mode, tolerance float64) bool {
			o := compare.Options{Mode: mode, Tolerance: tolerance}
			equal := o.Compare(a, b) == nil
			if tolerance == 0 && equal != (o.Compare(b, a) == nil) {
				t.Errorf("%s is not symmetric", mode)
			}
			return equal
		}
		lines := same(compare.ByLines, 0)
		if same(compare.Exactly, 0) && !lines {
			t.Error("exactly equal, but not by lines")
		}
		if lines && (!same(compare.ByTokens, 0) || !same(compare.AnyOrder, 0) || !same(compare.ByLines, 0.01)) {
			t.Error("equal by lines, but not in a looser mode")
		}
		if same(compare.ByLines, 0.01) && !same(compare.AnyOrder, 0.01) {
			t.Error("equal in order, but not in any order")
		}
	})
}
