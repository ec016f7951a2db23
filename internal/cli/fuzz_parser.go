package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/disk"
	"github.com/umpire/umpire/internal/fuzzer"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A parser is a target that has been built for fuzzing.
type parser struct {
	*target
	flags *fuzzFlags
	// invocation is nil if the program gets nothing but its standard input.
	invocation      *lang.Invocation
	quickest, fresh conformance.Subject
	// tracer is nil without coverage, and reference without an assignment.
	tracer    fuzzer.Tracer
	reference *fuzzer.Reference
	close     func()
}

// openParser returns a parser that the caller must close. The inputs show how source code takes them.
func (a *app) openParser(ctx context.Context, t *target, f *fuzzFlags, inputs [][]byte) (_ *parser, err error) {
	program, err := t.program(ctx)
	if lang.Unbuilt(err) != nil && f.target.run == "" {
		return nil, fmt.Errorf("%w\nName the folder if the program has more files. "+
			"umpire reads no makefile, so if it needs one, build it yourself and give -- COMMAND", err)
	} else if err != nil {
		return nil, err
	}
	p := &parser{target: t, flags: f, close: func() { _ = program.Close() }}
	if t.argv == nil && f.args == "" && f.target.run == "" && wantsFile(ctx, program, inputs) {
		f.args = lang.InputFile
		a.complain(fmt.Errorf("%s takes no notice of its standard input, so it is given a file, as with --args '{}'",
			t.name))
	}
	args := strings.Fields(f.args)
	_, filed := lang.WithInputFile(slices.Concat(t.argv, args, []string{"sh", "-c", f.target.run}), "")
	entry := t.assignment.Route.Entry()
	if filed || len(args) > 0 {
		p.invocation = &lang.Invocation{Args: args, Filed: filed}
		entry = lang.Entry{Invocation: p.invocation}
	}
	runners, err := program.Open(ctx, entry)
	if err != nil {
		p.close()
		return nil, err
	}
	p.quickest, p.fresh = runners.Quickest(), runners.Fresh
	if t.assignment.Solution != nil || t.assignment.Reference != nil || f.judge {
		p.reference = &fuzzer.Reference{Accepts: t.grader.Accepts, Rules: rulesOf(t)}
		p.reference.Trial.Subject, p.reference.Trial.Fresh = p.quickest, p.fresh
	}
	if err := p.trace(ctx, program); ctx.Err() != nil {
		p.close()
		return nil, ctx.Err()
	} else if err != nil {
		a.complain(fmt.Errorf("%s runs without coverage: %w", t.name, err))
	}
	return p, nil
}

// trace swaps in the traced build, if there is one that works.
func (p *parser) trace(ctx context.Context, program lang.Program) error {
	build := program.Info().Trace
	if build == nil {
		return nil
	}
	traced, err := build(ctx, p.invocation)
	if traced == nil {
		return err
	}
	if _, _, err := traced.Trace(ctx, trace.Request{MaxSteps: 1 << 20}); err != nil {
		_ = traced.Close()
		return err
	}
	p.tracer, p.quickest, p.fresh = traced, traced.Fresh, traced.Fresh
	p.close = func() { _, _ = traced.Close(), program.Close() }
	return nil
}

// rulesOf are those that can be held against any input, as by `umpire check --input`.
func rulesOf(t *target) []conformance.Check {
	if t.assignment.Solution == nil && t.assignment.Reference == nil {
		return nil
	}
	checks := t.grader.CommandChecks(grade.Options{Input: []byte{}})
	return lists.Map(checks, func(c grade.RuleCheck) conformance.Check { return c.Check })
}

// wantsFile reports whether a program does the same whatever its standard input, and given a file
// either heeds that, or ends well where it did not.
func wantsFile(ctx context.Context, program lang.Program, inputs [][]byte) bool {
	const tried = 3
	try := func(i *lang.Invocation) (heeds, endsWell bool) {
		runners, err := program.Open(ctx, lang.Entry{Invocation: i})
		var first, got conformance.Outcome
		for n, input := range append([][]byte{nil}, inputs[max(len(inputs)-tried, 0):]...) {
			if err == nil {
				got, err = runners.Fresh.Run(ctx, input)
			}
			if first = lists.Either(n == 0, got, first); err != nil || proc.Stopped(got.Abort) {
				return true, true // which cannot be told, and is slow to try
			}
			heeds, endsWell = heeds || fmt.Sprint(got) != fmt.Sprint(first), endsWell || got.Exit == 0
		}
		return heeds, endsWell
	}
	heeds, endedWell := try(nil)
	if heeds || len(inputs) == 0 {
		return false
	}
	heeds, endsWell := try(&lang.Invocation{Args: []string{lang.InputFile}, Filed: true})
	return heeds || endsWell && !endedWell
}

var interpreter = text.Pattern(`^(?:python[\d.]*|java|node|perl|ruby|(?:ba|da|z)?sh|env|dotnet)(?:\.exe)?$|\.jar$`)

// files are those that the target's words may be in: its source code, or what its command names.
func (t *target) files() (files []source.File) {
	if t.argv == nil {
		return lists.Prefer(t.tree.Files, func(f source.File) bool { return source.Of(f.Path) != nil })
	}
	const largest = 256 << 20
	program, _ := exec.LookPath(t.argv[0]) // it has been found before
	for _, word := range append(lists.Flat(t.argv[1:], strings.Fields), program) {
		for _, path := range []string{word, word + ".class"} {
			info, err := os.Stat(path)
			if err == nil && info.Mode().IsRegular() && !interpreter().MatchString(filepath.Base(path)) {
				data, _ := disk.ReadAtMost(path, largest) // what cannot be read has no words
				files = append(files, source.File{Path: path, Data: data})
			}
		}
	}
	return files
}

// replayLine is the umpire command that runs saved findings again.
func (p *parser) replayLine(path string) string {
	var args []string
	if p.flags.args != "" {
		args = []string{"--args", p.flags.args}
	}
	return text.Safe(text.ShellQuote(slices.Concat([]string{"umpire", "fuzz"}, p.line.head,
		[]string{"--replay", notAFlag(path)}, args, p.line.target)...))
}

// repeatLine is the plainest command that shows one finding.
func (p *parser) repeatLine(kind conformance.Kind, path string) string {
	argv, filed := lang.WithInputFile(p.argv, notAFlag(path))
	switch {
	case p.argv == nil || kind == conformance.WrongOutput:
		return p.replayLine(path)
	case filed:
		return text.Safe(text.ShellQuote(argv...))
	}
	return text.Safe(p.name + " < " + text.ShellQuote(path))
}
