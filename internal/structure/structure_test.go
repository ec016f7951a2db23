package structure_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/structure"
	"github.com/umpire/umpire/internal/syntax"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

func compiler(t testing.TB) *lang.Set {
	for _, program := range []string{"javac", "python3", "gcc", "g++"} {
		testenv.Need(t, program)
	}
	language := all.New(all.Options{Level: sandbox.None})
	t.Cleanup(func() { _ = language.Close() })
	return language
}

func check(t testing.TB, language *lang.Set, a *assignment.Assignment, tree *source.Tree) structure.Report {
	program, err := language.Build(t.Context(), lang.Request{Tree: tree, Provided: a.Provided, Needs: a.Needs})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = program.Close() }()
	if !a.Needs.Syntax {
		return structure.Report{}
	}
	facts, err := program.Syntax()
	if err != nil {
		t.Fatal(err)
	}
	return a.Structure.Check(facts)
}

// A finding is "FILE:LINE RULE POINTS", with "note" for the points of a note, and a message.
type finding struct{ what, message string }

func findings(r structure.Report) (all []finding) {
	for _, d := range r.Deductions {
		all = append(all, finding{fmt.Sprintf("%s:%d %s %v", d.File, d.Line, d.Rule, d.Points), d.Message})
	}
	for _, rule := range r.Rules {
		for line := range strings.SplitSeq(rule.Problem, "\n") {
			place, message, _ := strings.Cut(line, ": ")
			if rule.Status == result.NotJudged {
				place, message = ":0", line
			}
			all = append(all, finding{fmt.Sprintf("%s %s %s", place, rule.ID, rule.Status), message})
		}
	}
	return all
}

// expectations cuts each "//~ RULE POINTS part of the message" out of a file.
func expectations(name string, data []byte) (source []byte, want []finding) {
	for i, line := range strings.Split(string(data), "\n") {
		parts := strings.Split(line, "//~ ")
		source = append(source, parts[0]+"\n"...)
		for _, part := range parts[1:] {
			f := strings.Fields(part)
			want = append(want, finding{fmt.Sprintf("%s:%d %s %s", name, i+1, f[0], f[1]), strings.Join(f[2:], " ")})
		}
	}
	return source, want
}

const preamble = "format = 1\n\n[[rule]]\nid = \"r\"\ntext = \"R.\"\nsamples = true\n\n"

func load(manifest string, folder fstest.MapFS, settings map[string]string) (*assignment.Assignment, error) {
	if manifest = preamble + manifest; folder["checks.star"] != nil {
		manifest = strings.Replace(manifest, "samples = true", `calls = "r"`, 1)
	} else {
		folder["samples/1.in"], folder["samples/1.out"] = &fstest.MapFile{}, &fstest.MapFile{Data: []byte("hi\n")}
	}
	folder["assignment.toml"] = &fstest.MapFile{Data: []byte(manifest)}
	return assignment.Load(folder, "hw", assignment.Options{Settings: settings})
}

// A fixture's comment is the assignment's structure rules, or empty for table tennis's.
// Every finding must be expected, beside its line or, if it has none, in the file "want".
// With a checks.star it is an assignment of functions.
func TestFixtures(t *testing.T) {
	language := compiler(t)
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no fixtures")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			folder, tree := fstest.MapFS{}, &source.Tree{}
			var want []finding
			for _, f := range archive.Files {
				code, expected := expectations(f.Name, f.Data)
				switch {
				case f.Name == "want":
					for _, e := range expected {
						want = append(want, finding{":0" + e.what[strings.IndexByte(e.what, ' '):], e.message})
					}
				case strings.HasPrefix(f.Name, "provided/") || strings.HasPrefix(f.Name, "solution/") ||
					f.Name == "checks.star":
					folder[f.Name] = &fstest.MapFile{Data: code}
				default:
					tree.Files, want = append(tree.Files, source.File{Path: f.Name, Data: code}), append(want,
						expected...)
				}
			}
			a, err := builtin.Open("table-tennis", assignment.Options{})
			if len(archive.Comment) > 0 {
				a, err = load(strings.ReplaceAll(string(archive.Comment), "[[structure]]",
					"[[structure]]\ntext = \"T.\""), folder, nil)
				if err == nil && len(source.ClassNames(tree.Files)) > 0 {
					a.Needs.Library = true
				}
			}
			if err != nil {
				t.Fatal(err)
			}
			for _, got := range findings(check(t, language, a, tree)) {
				matches := func(w finding) bool {
					return w.what == got.what && strings.Contains(got.message, w.message)
				}
				if i := slices.IndexFunc(want, matches); i >= 0 {
					want = slices.Delete(want, i, i+1)
				} else {
					t.Errorf("surplus: %v", got)
				}
			}
			for _, w := range want {
				t.Errorf("missing: %v", w)
			}
		})
	}
	for _, dir := range []string{"spec/table-tennis/solution", "testdata/submissions/table-tennis/correct/java"} {
		t.Run(dir, func(t *testing.T) {
			a, tree := tableTennis(t, dir)
			if got := findings(check(t, language, a, tree)); len(got) > 0 {
				t.Errorf("a correct program is accused: %v", got)
			}
		})
	}
}

func tableTennis(t testing.TB, dir string) (*assignment.Assignment, *source.Tree) {
	a, err := builtin.Open("table-tennis", assignment.Options{})
	if err != nil {
		t.Fatal(err)
	}
	tree, err := source.Read(testenv.Path(dir))
	if err != nil {
		t.Fatal(err)
	}
	return a, tree
}

// BenchmarkBuild sets the cost of building with structure rules beside that without.
func BenchmarkBuild(b *testing.B) {
	language := compiler(b)
	a, tree := tableTennis(b, "spec/table-tennis/solution")
	once := func(facts bool) float64 {
		a.Needs.Syntax = facts
		start := time.Now()
		check(b, language, a, tree)
		return time.Since(start).Seconds() * 1000
	}
	var plain, extra []float64
	for b.Loop() {
		without := once(false)
		plain, extra = append(plain, without), append(extra, once(true)-without)
	}
	median := func(all []float64) float64 { return slices.Sorted(slices.Values(all))[len(all)/2] }
	b.ReportMetric(median(plain), "plain-ms")
	b.ReportMetric(median(extra), "extra-ms")
	b.ReportMetric(1+median(extra)/median(plain), "ratio")
}

func TestMistakesNameTheLineAndTheCure(t *testing.T) {
	for table, want := range map[string]string{
		"":                                        ":8: rule s checks nothing; add one of: declares,",
		"max_line = 3":                            `:11: unknown key "max_line"; did you mean "max_lines"?`,
		"max_lines = 0":                           ":11: max_lines must be 1 or more",
		"forbid = [\"a.B\"]\nmax_lines = 3":       ":12: a structure rule has one check",
		"forbid = []":                             ":11: forbid is empty",
		`forbid = ["System.exit()"]`:              ":11: forbid cannot hold",
		`forbid = "a.B"`:                          ":11: forbid must be a list",
		`no_extra = ["field"]`:                    `did you mean "fields"?`,
		`allowed_imports = ["Scanner"]`:           "write a full name",
		`declares = ["int f()"]`:                  ":11: say which class",
		`declares = ["class A {}"]`:               `it has "{" where the end should be`,
		"classes = [\"A\"]\ndeclares = [\"f()\"]": ":12: \"f()\" is no constructor of A",
		"points = -1\nmax_lines = 3":              ":11: points are what a breach costs",
		"points = 1\nnote = true\nmax_lines = 3":  ":11: a note costs nothing",
		"once = 1\nmax_lines = 3":                 ":11: once must be true, or a name",
		"except = [\"a.B\"]\nmax_lines = 3":       ":11: except goes with",
		"different = true":                        ":11: different compares classes",
		`forbid_syntax = ["whlie"]`:               `did you mean "while"?`,
		`recursive = ["f(n)"]`:                    ":11: recursive cannot hold",
		`declares = ["def f(self)"]`:              ":11: say which class",
		`declares = ["def f(a b)"]`:               `like "def area(w, h)"`,
		`leftover_comments = ["//"]`:              "has no word",
		"classes = [\"A\"]\nunchanged = [\"main\"]": ":12: the original code is taken from provided/, " +
			"but no .java file there has the class A",
	} {
		_, err := load("[[structure]]\nid = \"s\"\ntext = \"T.\"\n"+table+"\n", fstest.MapFS{}, nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got: %v\nwant: %s", table, err, want)
		}
	}
}

func TestStarterFiles(t *testing.T) {
	const rules = "[settings]\nstarter = \"\"\n[[structure]]\nid = \"s\"\ntext = \"T.\"\npoints = 50\n" +
		"classes = [\"A\"]\nunchanged = [\"f\"]\nstarter = \"starter\"\n"
	dir := t.TempDir()
	open := func(starter string) *assignment.Assignment {
		settings := map[string]string{}
		if starter != "" {
			settings["starter"] = dir
			if err := os.WriteFile(filepath.Join(dir, "A.java"), []byte(starter), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		a, err := load(rules, fstest.MapFS{"provided/A.java": {Data: []byte("class A { void f() {} }")}}, settings)
		if err != nil {
			t.Fatal(err)
		}
		return a
	}
	if open("class A { void f() {} }").Hash == open("class A { void f() { g(); } }").Hash {
		t.Error("the hash does not cover the starter files")
	}
	a := open("")
	r := result.Result{
		Rules: append(a.Structure.Check(&syntax.Program{}).Rules,
			result.Rule{Status: result.Pass, Points: 1, MaxPoints: 1}),
	}
	r.Total()
	if r.Rules[0].Status != result.NotJudged || r.Verdict != result.Pass || r.MaxScore != 1 || r.ExitStatus() != 0 {
		t.Errorf("without starter files: %+v", r)
	}
	r.Problem = "no syntax tree"
	r.Total()
	if r.ExitStatus() != 2 {
		t.Errorf("without facts: %+v", r)
	}
	a, err := assignment.Load(a.Files, "hw", assignment.Options{ProvidedAsStarter: true})
	if err != nil || len(a.Structure.Check(&syntax.Program{}).Rules) > 0 {
		t.Errorf("provided/ does not stand in: %v", err)
	}
}
