package java

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lang/java/jdk"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/testenv"
)

func TestMain(m *testing.M) {
	sandbox.Init()
	os.Exit(m.Run())
}

// A fixture is a txtar archive. Files under provided/ and harness/ are the
// assignment's. Its comment has lines of "key: value": the request (main, file, fixed,
// classes, library, and jdk to run on that version alone) and what must come of it. Every
// repair must be expected, in order.
type fixture struct {
	request lang.Request
	says    map[string][]string
}

func load(t *testing.T, path string) fixture {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{says: map[string][]string{}}
	for line := range strings.Lines(string(archive.Comment)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		const keys = `main file fixed classes library jdk unbuilt unjudged hides starts prints sources repair
			class broken entry replace lacks`
		if !slices.Contains(strings.Fields(keys), key) {
			t.Fatalf("unknown key %q", key)
		}
		f.says[key] = append(f.says[key], strings.ReplaceAll(value, `\n`, "\n"))
	}
	r := lang.Request{Tree: &source.Tree{}, Fresh: true, Main: f.one("file"), Fixed: f.says["fixed"]}
	r.Needs = lang.Needs{
		Start:   f.one("main"),
		Classes: strings.Fields(f.one("classes")),
		Library: f.one("library") != "",
	}
	for _, line := range f.says["replace"] {
		parts := strings.SplitN(line, " ", 3)
		r.Needs.Replace = append(r.Needs.Replace, lang.Replacement{Class: parts[0], Name: parts[1], With: parts[2]})
	}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, "provided/"); ok {
			r.Provided = append(r.Provided, source.File{Path: name, Data: file.Data})
		} else if name, ok := strings.CutPrefix(file.Name, "harness/"); ok {
			r.Needs.Harness = append(r.Needs.Harness, source.File{Path: name, Data: file.Data})
		} else {
			r.Tree.Files = append(r.Tree.Files, source.File{Path: file.Name, Data: file.Data})
		}
	}
	f.request = r
	return f
}

func (f fixture) one(key string) string { return strings.Join(f.says[key], "") }

func TestBuild(t *testing.T) {
	testenv.Slow(t)
	jdks := jdk.Installed()
	if len(jdks) == 0 {
		testenv.Missing(t, "a JDK")
	}
	level, err := sandbox.Best()
	if err != nil {
		level = sandbox.None
	}
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no fixtures")
	}
	for i, j := range jdks {
		t.Run(fmt.Sprint("jdk", j.Major), func(t *testing.T) {
			t.Parallel()
			language := With(j, level)
			defer language.Close()
			for _, path := range paths {
				f := load(t, path)
				if only := f.one("jdk"); only == "" && (i == 0 || testenv.Sweep()) || only == fmt.Sprint(j.Major) {
					t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
						f.check(t, language)
					})
				}
			}
			t.Run("words are bounded", func(t *testing.T) {
				code := "class Main { public static void main(String[] a) {" +
					strings.Repeat("nope"+strings.Repeat("x", 900)+"();\n", 300) + "}}"
				_, err := language.Build(t.Context(),
					lang.Request{Tree: &source.Tree{Files: []source.File{{Path: "Main.java", Data: []byte(code)}}}})
				fixture{}.checkError(t, err, true, "300 errors")
				if n := len(err.Error()); n > 12_000 {
					t.Errorf("the words take %d bytes", n)
				}
			})
		})
	}
}

func (f fixture) check(t *testing.T, language lang.Toolchain) {
	built, err := language.Build(t.Context(), f.request.WithFixed())
	if want := slices.Concat(f.says["unbuilt"], f.says["unjudged"]); len(want) > 0 {
		f.checkError(t, err, f.one("unbuilt") != "", want...)
		return
	}
	if err != nil {
		t.Fatal(err)
	}
	defer built.Close()
	p := built.(*program)
	if !slices.EqualFunc(p.Info().Repairs, f.says["repair"], strings.HasPrefix) {
		t.Errorf("repairs are %q, want %q", p.Info().Repairs, f.says["repair"])
	}
	if want := f.one("starts"); want != "" && (p.main.class != want || p.own.classes[want] == nil) {
		t.Errorf("starts %+v, want %s", p.main, want)
	}
	if want := f.one("prints"); want != "" {
		checkPrints(t, p, "", want)
	}
	compiled := lists.Where(p.studied, func(u *unit) bool { return u.study.compiled })
	if want := strings.Fields(f.one("sources")); len(want) > 0 && paths(compiled) != inWords(want) {
		t.Errorf("sources are %s, want %s", paths(compiled), want)
	}
	for _, line := range f.says["class"] {
		if name, want, _ := strings.Cut(line, " "); p.classes[name] != want {
			t.Errorf("classes are %v, want %s", p.classes, line)
		}
	}
	if want := f.says["lacks"]; len(want) > 0 {
		f.checkError(t, p.Info().Lacking, true, want...)
	}
	for _, u := range compiled {
		if len(f.says["replace"]) > 0 && !strings.HasSuffix(u.study.text, string(f.request.Tree.Files[0].Data)) {
			t.Errorf("a replacement is left in the student's source:\n%s", u.study.text)
		}
	}
	if len(p.broken) != len(f.says["broken"]) {
		t.Errorf("broken are %q", p.broken)
	}
	for _, line := range f.says["broken"] {
		if name, want, _ := strings.Cut(line, " "); !strings.Contains(p.broken[name], want) || p.classes[name] != "" {
			t.Errorf("broken are %q, want %s", p.broken, line)
		}
	}
	for _, line := range f.says["entry"] {
		parts := strings.SplitN(line, " ", 3)
		if parts[1] == "prints" {
			checkPrints(t, p, parts[0], parts[2])
		} else {
			_, err := p.Open(t.Context(), entryOf(parts[0]))
			f.checkError(t, err, true, parts[2])
		}
	}
}

func (f fixture) checkError(t *testing.T, err error, unbuilt bool, parts ...string) {
	t.Helper()
	if err == nil || errors.As(err, new(*lang.UnbuiltError)) != unbuilt {
		t.Fatalf("got %T %v, want an error with unbuilt=%v", err, err, unbuilt)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q:\n%v", part, err)
		}
	}
	if hidden := f.one("hides"); hidden != "" && strings.Contains(err.Error(), hidden) {
		t.Errorf("the error shows %q:\n%v", hidden, err)
	}
}

func checkPrints(t *testing.T, p *program, entry, want string) {
	t.Helper()
	runner, err := p.Open(t.Context(), entryOf(entry))
	if err != nil {
		t.Fatal(err)
	}
	got, err := runner.Fresh.Run(t.Context(), nil)
	if err != nil || string(got.Stdout) != want {
		t.Errorf("got %q, %q, %v; want %q", got.Stdout, got.Stderr, err, want)
	}
}

// entryOf takes a name for that of a harness, and none for the program's main.
func entryOf(name string) lang.Entry {
	if name == "" {
		return lang.Entry{}
	}
	return lang.Entry{Kind: lang.Harness, Name: name}
}

// With is New for a machine that has only this JDK.
func With(j *jdk.JDK, level sandbox.Level) lang.Toolchain {
	return &toolchain{level: level, jdks: []*jdk.JDK{j}, servers: map[string]*javac.Server{}}
}
