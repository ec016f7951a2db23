package build_test

// This file is a whole toolchain for an interpreted language, to start a new one from.
// It is a test only so that it keeps working: umpire does not ship Perl.

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/test/langtest"
)

// perl would be in the table of package source, where it also gets the patterns definition and start.
var perl = &source.Language{
	Name:       "Perl",
	Extensions: []string{".pl", ".pm"},
	Debian:     "perl",
	Lexicon:    source.Lexicon{LineComment: "#"},
}

type toolchain struct {
	level sandbox.Level
	found build.Once[*interpreter]
}

type interpreter struct {
	program, name string
	// box lets a sandbox read the interpreter and its libraries.
	box sandbox.Config
}

func (*toolchain) Language() *source.Language { return perl }
func (*toolchain) Close() error               { return nil }

func (t *toolchain) find(ctx context.Context) (*interpreter, error) {
	return t.found.Get(func() (*interpreter, error) {
		tools := &build.Tools{Level: t.level}
		program := tools.Find(ctx, "perl")
		if program == "" {
			return nil, build.Missing("Perl", build.Packages{Apt: "perl", Mac: "brew install perl"})
		}
		version, err := build.Ask(ctx, nil, program, "-e", "print $^V")
		return &interpreter{program, "Perl " + strings.TrimSpace(version), tools.Config()}, err
	})
}

func (t *toolchain) Find(ctx context.Context) (string, error) {
	p, err := t.find(ctx)
	if err != nil {
		return "", err
	}
	return p.name + " (" + p.program + ")", nil
}

func (t *toolchain) Fingerprint(ctx context.Context) string {
	p, err := t.find(ctx)
	if err != nil {
		return ""
	}
	return build.Stamp(p.program)
}

func (t *toolchain) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	p, err := t.find(ctx)
	if err != nil {
		return nil, err
	}
	sources, data := lang.Sources(r, perl.Claims)
	main, err := chooseMain(r, sources)
	if err != nil {
		return nil, err
	}
	if err := p.checkSyntax(ctx, sources, main); err != nil {
		return nil, err
	}
	files := lang.Workspace(data, main.Path)
	for _, s := range sources {
		files[s.Path] = s.Data
	}
	argv := []string{p.program, "-I./" + path.Dir(main.Path), "./" + main.Path}
	run := &build.Pooled{
		Pool: sandbox.NewPool(build.Conditions(p.box, r.Vary), files),
		Spec: proc.Spec{Argv: argv, Limits: r.Limits, Paced: r.Paced},
	}
	return run.Program(lang.Info{Toolchain: p.name}), nil
}

// chooseMain gives its evidence, the strongest first. Without any, two files are already too many.
func chooseMain(r lang.Request, sources []lang.Source) (lang.Source, error) {
	mentions := func(s lang.Source, word string) bool { return strings.Contains(perl.Code(s.Data), word) }
	usesTheSubmission := func(s lang.Source) bool {
		return slices.ContainsFunc(sources, func(own lang.Source) bool {
			return lang.Own(own) && mentions(s, strings.TrimSuffix(path.Base(own.Path), ".pm"))
		})
	}
	isScript := func(s lang.Source) bool { return path.Ext(s.Path) == ".pl" }
	readsInput := func(s lang.Source) bool { return mentions(s, "STDIN") }
	isNamedMain := func(s lang.Source) bool { return lang.NamedMain(s.Path) }
	return r.ChooseMain(sources, usesTheSubmission, isScript, lang.Central, readsInput, lang.Own, isNamedMain)
}

// checkSyntax makes a syntax error one finding, and not a wrong output under every rule. Before a real
// toolchain blames the student, it must also see that a trivial program builds, as package golang does.
func (p *interpreter) checkSyntax(ctx context.Context, sources []lang.Source, main lang.Source) error {
	bench, err := build.NewWorkbench(ctx, p.box)
	if err != nil {
		return err
	}
	defer bench.Close()
	dir, err := bench.Shelve("src", lang.Files(sources)...)
	if err != nil {
		return err
	}
	file := filepath.Join(dir, main.Path)
	_, err = bench.Compile(ctx, proc.Spec{Argv: []string{p.program, "-I" + filepath.Dir(file), "-c", file}})
	return err
}

func TestMain(m *testing.M) {
	sandbox.Init()
	m.Run()
}

func TestModelToolchain(t *testing.T) {
	const doubles = "print <STDIN> * 2, qq(\\n);\n"
	langtest.Check(t, langtest.Open(t, &toolchain{level: langtest.Level(t)}), []langtest.Case{
		{Name: "beside a scratch file", Files: "-- a.pl --\n" + doubles + "-- scratch.pl --\nprint <STDIN>;\n"},
		{Name: "a syntax error", Files: "-- a.pl --\nprint (1 +;\n", Unbuilt: "syntax error at a.pl line 1"},
	})
}
