package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/scaffold"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/cli/draft"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/memo"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// initialiseAround makes an assignment of a solution, its samples and drafted generators.
func (a *app) initialiseAround(ctx context.Context, dir string, f initFlags) error {
	solution, err := source.Read(f.solution)
	if err != nil {
		return err
	}
	samples, err := a.importSamples(f.samples, solution)
	if err != nil {
		return fmt.Errorf("%s: %w", cmp.Or(f.samples, f.solution), err)
	}
	d := &draft.Draft{Tools: trustingTools(), Solution: solution}
	defer func() { _, _ = d.Close(), d.Tools.Close() }()
	d.Route = draft.RouteOf(solution, lists.Map(samples, func(s scaffold.Sample) []byte { return s.Input }))
	if d.Route.Console && f.samples == "" {
		samples = nil // the docstrings of a program's helpers
	}
	if d.Verbatim, err = a.completeSamples(ctx, d, samples); err != nil {
		return err
	}
	d.Samples = lists.Map(samples, func(s scaffold.Sample) []byte { return s.Given(d.Verbatim) })
	drafted, questions, err := a.draftChecks(ctx, d, dir)
	if err != nil {
		return err
	}
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	var confirm string
	if n := len(drafted.Rules); n > 0 {
		confirm = fmt.Sprintf("  umpire grade %s SUBMISSIONS --out graded\n\n"+
			"The draft has %s, and costs no marks yet. To make it count, replace each\n"+
			"`note = true` with `points = 10` in %s.\n",
			text.ShellQuote(builtin.AsPath(dir)), text.Count(n, "rule"), filepath.Join(dir, assignment.ManifestName))
	}
	files := scaffold.Around(filepath.Base(absolute), solution, samples, d.Verbatim, drafted.Tables, drafted.Scripts)
	return a.writeAssignment(dir, files, questions, confirm+d.Advice())
}

func (a *app) importSamples(path string, solution *source.Tree) ([]scaffold.Sample, error) {
	files := &source.Tree{}
	if info, err := os.Stat(path); path != "" && (err != nil || !info.IsDir()) {
		return nil, errors.New("this is no folder; give --samples the folder that holds the input and output files")
	} else if path != "" {
		if files, err = scaffold.Copy(os.DirFS(path)); err != nil {
			return nil, err
		}
	}
	samples, others, err := scaffold.Doctests(files.Files, solution.Files)
	unused := source.Paths(others)
	if paired, unpaired, pairErr := scaffold.Pair(others); err == nil && path != "" &&
		(pairErr == nil || len(samples) == 0) {
		// A program may print Python's prompt.
		samples, unused, err = append(samples, paired...), unpaired, pairErr
	}
	if len(unused) > 0 {
		a.complain(fmt.Errorf("not named as an input or an output, so left out: %s", strings.Join(unused, ", ")))
	}
	return samples, err
}

// asCalls returns a sample of calls whose output is in a form that an assignment can hold.
func (a *app) asCalls(route form.Route, s scaffold.Sample, transcript []byte) scaffold.Sample {
	steps, results, _ := route.Dialect.Read(s.Input, transcript) // the solution has just written it
	_, given, err := route.Dialect.Read(s.Input, s.Output)
	switch {
	case s.Doctest:
	case err == nil && slices.ContainsFunc(given, func(r snippet.Result) bool { return r.Returned || r.Printed != "" }):
	case route.Dialect == snippet.Python:
		return s.AsDoctest(steps)
	default:
		if shown := strings.TrimSpace(string(s.Output)); !strings.Contains(string(transcript), shown) &&
			len(results) > 0 {
			a.complain(fmt.Errorf("warning: the output of sample %s is now the solution's; see that it agrees with %q",
				s.Name, text.Clip(shown, 200)))
		}
		s.Output = transcript
	}
	return s
}

// completeSamples takes missing outputs from the solution, and warns of those that it
// contradicts, since they would fail correct programs. It reports whether inputs must be given byte for byte.
func (a *app) completeSamples(
	ctx context.Context, d *draft.Draft, samples []scaffold.Sample,
) (verbatim bool, _ error) {
	solution := memo.Subject(d)
	verbatim = d.Route.Console && fitting(ctx, solution, samples, true) > fitting(ctx, solution, samples, false)
	if verbatim {
		a.complain(errors.New("the samples fit the solution only byte for byte, so final_newline = false is set"))
	}
	for i, s := range samples {
		answer, err := form.Answer(ctx, solution, s.Given(verbatim))
		switch {
		case ctx.Err() != nil:
			return false, ctx.Err()
		case err != nil && s.Output == nil:
			return false, fmt.Errorf("sample %s has no output, and the solution gives none: %w", s.Name, err)
		case err != nil:
			a.complain(fmt.Errorf("warning: sample %s could not be checked against the solution: %w", s.Name, err))
		case s.Output == nil:
			samples[i].Output = answer.Stdout
		case !d.Route.Console:
			samples[i] = a.asCalls(d.Route, s, answer.Stdout)
		default:
			if diff := (compare.Options{}).Compare(string(s.Output), string(answer.Stdout)); diff != nil {
				a.complain(fmt.Errorf("warning: on line %d of sample %s the file has %q and the solution prints %q; "+
					"mend one before you grade", diff.Line, s.Name, diff.Want, diff.Got))
			}
		}
	}
	return verbatim, nil
}

// fitting counts the samples whose output the solution prints.
func fitting(ctx context.Context, solution conformance.Subject, samples []scaffold.Sample, verbatim bool) (n int) {
	for _, s := range samples {
		if s.Output == nil {
			continue
		}
		answer, err := form.Answer(ctx, solution, s.Given(verbatim))
		if err == nil && (compare.Options{}).Compare(string(s.Output), string(answer.Stdout)) == nil {
			n++
		}
	}
	return n
}
