package audit

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/pelletier/go-toml/v2"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/audit/mutant"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A fate is what became of a mutant.
type fate struct {
	unbuilt bool
	// unobserved says that it changes only an exit status, which no rule looks at.
	unobserved bool
	// suggestion, if any, says what would catch a survivor.
	suggestion string
	// caught is nil for a survivor.
	caught *catch
	// listed is its entry among the equivalent ones, if any.
	listed *assignment.Equivalent
}

func (a *auditor) mutants(ctx context.Context, p *Part) error {
	switch {
	case a.NoMutants:
		return skipped("--no-mutants")
	case a.Solution == nil:
		return skipped(noSolution)
	case a.unsound != "":
		return skipped(a.unsound)
	}
	all := mutant.All(a.Solution, a.Provided)
	known := func(f source.File) bool { return source.Of(f.Path) != nil }
	if !slices.ContainsFunc(a.Solution.Files, known) {
		return skipped("umpire does not know the solution's language")
	}
	// The suggestions try inputs on which the solution may hang.
	var err error
	if a.program, err = a.build(ctx, a.Solution, a.mutantTime); err != nil {
		return err
	}
	fates, err := each(ctx, a, all, a.tryMutant)
	if err != nil {
		return err
	}
	var built, caught, equivalent, unobserved int
	for i, f := range fates {
		if f.unobserved {
			unobserved++
		}
		if f.unbuilt || f.unobserved {
			continue
		}
		built++
		switch m := all[i]; {
		case f.caught == nil && f.listed != nil:
			equivalent++
		case f.caught == nil:
			p.problemf("%s:%d: no rule catches this mutant\n%s\n%sMake a generator or a test reach it. "+
				"If no valid input can, add this to %s:\n\n%s",
				m.File, m.Line(), diff(m), text.EndLine(f.suggestion), filepath.Join(a.Dir, assignment.EquivalentsFile),
				entry(m))
		case f.caught.unjudged != nil:
			p.problemf("%s:%d: %s\n%s", m.File, m.Line(), f.caught.describeBreak(), diff(m))
		case f.listed != nil:
			p.problemf("%s: rule %s catches this mutant on the input %s; remove the entry",
				f.listed.Place, f.caught.rule, grade.Quote(f.caught.input))
			fallthrough
		default:
			caught++
		}
	}
	a.findStale(p, fates)
	p.Summary = fmt.Sprintf("%d of %d caught, %d listed as equivalent", caught, built, equivalent)
	if unbuilt := len(all) - built - unobserved; unbuilt > 0 {
		p.Summary += fmt.Sprintf(" (%d more did not compile)", unbuilt)
	}
	if unobserved > 0 {
		p.Summary += fmt.Sprintf(" (%d more only change an exit status)", unobserved)
	}
	return nil
}

func (a *auditor) tryMutant(ctx context.Context, m mutant.Mutant) (f fate, err error) {
	limit := a.mutantTime
	excuses := func(e assignment.Equivalent) bool { return e.Err == nil && m.Is(e.Tree) }
	if i := slices.IndexFunc(a.equivalents, excuses); i >= 0 {
		f.listed, limit = &a.equivalents[i], a.Limits.Time
	}
	before, after, isStatus := m.Status()
	sees := func(r assignment.Rule) bool { return r.SeesStatus != nil && r.SeesStatus(before, after) }
	if isStatus && f.listed == nil && !slices.ContainsFunc(a.Rules, sees) {
		return fate{unobserved: true}, nil
	}
	program, err := a.build(ctx, m.Apply(a.Solution), limit)
	if lang.Unbuilt(err) != nil {
		return fate{unbuilt: true}, nil
	} else if err != nil {
		return f, err
	}
	defer func() { _ = program.Close() }()
	if f.caught, err = a.hunt(ctx, program, a.checks); f.caught == nil && f.listed == nil && err == nil {
		f.suggestion = a.suggest(ctx, m, program)
	}
	return f, err
}

// findStale tells of entries that excuse nothing.
func (a *auditor) findStale(p *Part, fates []fate) {
	for i := range a.equivalents {
		switch e := &a.equivalents[i]; {
		case e.Err != nil:
			p.problemf("%v", e.Err)
		case !slices.ContainsFunc(fates, func(f fate) bool { return f.listed == e }):
			p.problemf("%s: this is none of the solution's mutants, or is listed twice; remove the entry", e.Place)
		}
	}
}

func diff(m mutant.Mutant) string {
	d, err := udiff.ToUnified(m.File, m.File, m.Source, udiff.Lines(m.Source, m.Changed()), 2)
	if err != nil {
		return fmt.Sprintf("%q becomes %q", m.Old, m.New)
	}
	_, hunks, _ := strings.Cut(d, "@@\n")
	return strings.TrimSuffix(hunks, "\n")
}

// entry is what would list a mutant as equivalent.
func entry(m mutant.Mutant) string {
	before, after := m.Excerpt()
	written, _ := toml.Marshal(struct { // texts always encode
		File string `toml:"file"`
		Old  string `toml:"old"`
		New  string `toml:"new"`
	}{m.File, before, after})
	return "[[mutant]]\n" + string(written) + `reason = ""`
}
