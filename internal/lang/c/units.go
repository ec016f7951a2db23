package c

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

const maxUnits = 200

var (
	mainFunction = text.Pattern(`\bmain\s*\(`)
	inputReader  = text.Pattern(`\b(stdin|STDIN_FILENO|w?cin|w?scanf(_s)?|getw?char(_unlocked)?|gets(_s)?)\b|` +
		`\bread\s*\(\s*0`)
	inlineWord = text.Pattern(`\binline\b`)
)

// build compiles every source, and links the program with the files that it needs.
func (j *cJob) build(ctx context.Context) (*build.Binary, error) {
	units, err := j.compileAll(ctx)
	if err != nil {
		return nil, err
	}
	if err := j.yieldToDriver(ctx, units); err != nil {
		return nil, err
	}
	entry, err := j.chooseEntry(units)
	if err != nil {
		return nil, err
	}
	needed, err := j.needed(entry, units)
	if err != nil {
		return nil, err
	}
	if entry.refusal != "" {
		return nil, j.refuse(ctx, []*unit{entry}, entry.refusal)
	}
	if err := j.hiddenByStub(needed, units); err != nil {
		return nil, err
	}
	linked := append(slices.Clip(needed), j.bystanders(needed, units)...)
	code, err := j.link(ctx, linked)
	if lang.Unbuilt(err) != nil && len(linked) > len(needed) {
		linked = needed
		code, err = j.link(ctx, linked)
	}
	if unbuilt := lang.Unbuilt(err); unbuilt != nil {
		code, err = j.linkInlines(ctx, linked)
		if lang.Unbuilt(err) != nil {
			return nil, j.refuse(ctx, units, refusals(units)+unbuilt.Words)
		}
	}
	if err != nil {
		return nil, err
	}
	j.linked = linked
	b := j.binary(code)
	b.Repairs, b.Driven = j.repairs(linked, units), j.drives(entry, units)
	return b, nil
}

// refuse blames the submission, unless one of the suspects was refused for what the machine lacks.
func (j *cJob) refuse(ctx context.Context, suspects []*unit, words string) error {
	for _, u := range suspects {
		if u.refusal == "" || len(suspects) > 1 && !lang.Central(u.Source) {
			continue
		}
		if err := j.lacking(ctx, u); err != nil {
			return err
		}
	}
	return &lang.UnbuiltError{Words: lang.Words(words)}
}

// drives reports whether a provided file needs or includes one of the submission.
func (j *cJob) drives(entry *unit, units []*unit) bool {
	needed, _ := j.needed(entry, units)
	included := j.includes.closure(entry.Path)
	return entry.Provided && slices.ContainsFunc(units, func(u *unit) bool {
		return !u.Provided && (slices.Contains(needed, u) || slices.Contains(included, u.Path))
	})
}

func (j *cJob) compileAll(ctx context.Context) ([]*unit, error) {
	units, err := j.allUnits()
	if err != nil {
		return nil, err
	}
	return units, j.compileEach(ctx, units)
}

func (j *cJob) allUnits() (units []*unit, err error) {
	for _, s := range j.includes.sources {
		if !source.IsHeader(s.Path) && !strings.Contains(s.Path, "CMakeFiles/") {
			units = append(units, &unit{Source: s})
		}
	}
	if len(units) == 0 && !j.calls {
		return nil, &lang.UnbuiltError{
			Words: "the submission has only headers, and no source file with a main function",
		}
	}
	for _, f := range j.providedObjects() {
		units = append(units, &unit{Source: lang.Source{File: f, Provided: true}, prebuilt: true})
	}
	if len(units) > maxUnits {
		return nil, fmt.Errorf("the submission has over %d source files; remove those that the program does not need",
			maxUnits)
	}
	return units, nil
}

// compileEach also reads the symbols, unless there is nothing to choose between.
func (j *cJob) compileEach(ctx context.Context, units []*unit) error {
	for _, u := range units {
		err := j.compile(ctx, u)
		if err == nil && u.object != "" && len(units) > 1 {
			err = j.readSymbols(ctx, u)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *cJob) hasMain(u *unit) bool {
	if u.defines == nil || j.calls {
		return mainFunction().MatchString(j.includes.code(u.Path))
	}
	_, has := u.defines["main"]
	return has
}

func sourcesOf(units []*unit, keep func(*unit) bool) []lang.Source {
	return lists.Map(lists.Where(units, keep), func(u *unit) lang.Source { return u.Source })
}

func unitOf(units []*unit, s lang.Source) *unit {
	return units[slices.IndexFunc(units, func(u *unit) bool { return u.Path == s.Path })]
}

// chooseEntry does not go by what compiles: a broken program is not to be judged by a
// scratch file or an old copy that happens to work.
func (j *cJob) chooseEntry(units []*unit) (*unit, error) {
	if len(units) == 1 {
		return units[0], nil
	}
	candidates := sourcesOf(units, j.hasMain)
	if len(candidates) == 0 {
		return nil, &lang.UnbuiltError{Words: lang.Words(refusals(units) + "no source file has a main function")}
	}
	isReader := func(u *unit) bool { return inputReader().MatchString(j.includes.code(u.Path)) }
	reads := func(s lang.Source) bool {
		needed, _ := j.needed(unitOf(units, s), units)
		return slices.ContainsFunc(needed, isReader)
	}
	drives := func(s lang.Source) bool { return j.drives(unitOf(units, s), units) }
	chosen, err := j.request.ChooseMain(candidates, drives,
		func(s lang.Source) bool { return slices.Contains(j.drivers, s.Path) },
		func(s lang.Source) bool { return lang.Central(s) || !s.Provided && s.Path == soleOwn(units) },
		reads,
		lang.Own,
		func(s lang.Source) bool { return lang.InPlace(s) && reads(s) },
		func(s lang.Source) bool { return lang.NamedMain(s.Path) },
	)
	if err != nil {
		return nil, err
	}
	return unitOf(units, chosen), nil
}

// soleOwn returns the submission's source file if it has only one, whatever its name.
func soleOwn(units []*unit) string {
	if own := sourcesOf(units, func(u *unit) bool { return !u.Provided }); len(own) == 1 {
		return own[0].Path
	}
	return ""
}

// needed returns entry and the units that define what it uses, as far as that is clear.
func (j *cJob) needed(entry *unit, units []*unit) ([]*unit, error) {
	found := []*unit{entry}
	beside := func(s lang.Source) bool { return path.Dir(s.Path) == path.Dir(entry.Path) }
	// A copy elsewhere must not stand in for a file that does not compile.
	broken := sourcesOf(units, func(u *unit) bool { return u.refusal != "" && !u.Provided && beside(u.Source) })
	isCopy := func(s lang.Source) bool {
		return slices.ContainsFunc(broken, func(b lang.Source) bool { return path.Base(b.Path) == path.Base(s.Path) })
	}
	for next := 0; next < len(found); next++ {
		for _, file := range j.includes.closure(found[next].Path) {
			if err := j.includes.doubts[file]; err != nil {
				return found, err
			}
		}
		for _, symbol := range found[next].needs {
			defines := func(u *unit) bool { _, has := u.defines[symbol]; return has }
			candidates := slices.DeleteFunc(sourcesOf(units, defines), isCopy)
			if len(candidates) == 0 || slices.ContainsFunc(found, defines) {
				continue
			}
			if !slices.ContainsFunc(candidates, func(s lang.Source) bool { return unitOf(units, s).defines[symbol] }) {
				lacksMain := func(s lang.Source) bool { return !j.hasMain(unitOf(units, s)) }
				// Any one of several weak definitions will do.
				if at := slices.IndexFunc(candidates, lacksMain); at >= 0 {
					found = append(found, unitOf(units, candidates[at]))
				}
				continue
			}
			chosen, err := lang.Choose(candidates, "what "+found[next].Path+" needs for "+symbol,
				func(s lang.Source) bool { return !j.hasMain(unitOf(units, s)) },
				func(s lang.Source) bool { return !j.isGiven(s) }, lang.Central, beside)
			if err != nil {
				return found, err
			}
			if u := unitOf(units, chosen); !j.hasMain(u) || refusals(units) == "" {
				found = append(found, u)
			}
		}
	}
	return found, nil
}

// bystanders returns the units that nothing refers to, but that may act when the program starts.
func (j *cJob) bystanders(needed, units []*unit) (found []*unit) {
	for _, u := range units {
		clashes := slices.ContainsFunc(slices.Concat(needed, found), func(other *unit) bool {
			for symbol, alone := range u.defines {
				if alone && other.defines[symbol] {
					return true
				}
			}
			return other == u || slices.Contains(j.includes.closure(other.Path), u.Path)
		})
		isCopy := slices.ContainsFunc(units, func(other *unit) bool {
			return other != u && other.Path == path.Join(path.Dir(needed[0].Path), path.Base(u.Path))
		})
		if u.object != "" && !clashes && !isCopy && lang.Central(u.Source) && !j.hasMain(u) {
			found = append(found, u)
		}
	}
	return found
}

// linkInlines tries again for a C program whose inline functions link only when optimised.
func (j *cJob) linkInlines(ctx context.Context, units []*unit) ([]byte, error) {
	inlines := func(u *unit) bool {
		return source.C.IsCode(u.Path) && inlineWord().MatchString(j.includes.code(u.Path))
	}
	inlining := lists.Where(units, inlines)
	if len(inlining) == 0 {
		return nil, &lang.UnbuiltError{}
	}
	for _, u := range inlining {
		if err := j.compile(ctx, u, "-O2"); err != nil {
			return nil, err
		} else if u.object == "" {
			return nil, &lang.UnbuiltError{}
		}
	}
	return j.link(ctx, units)
}

// refusals returns the compiler's words on the files that may be what the program lacks.
func refusals(units []*unit) (words string) {
	for _, u := range units {
		if u.refusal != "" && lang.Central(u.Source) {
			words += u.refusal + "\n"
		}
	}
	return words
}

func (j *cJob) repairs(linked, units []*unit) (repairs []string) {
	var used []string
	for _, u := range linked {
		used = append(used, j.includes.closure(u.Path)...)
		if j.allPlus && source.C.IsCode(u.Path) && !u.Provided {
			repairs = append(repairs, fmt.Sprintf("Built %s as C++, since the program does not build as C.", u.Path))
		} else if j.allPlus && source.C.IsCode(u.Path) && u == linked[0] {
			const built = "Built the assignment's %s as C++, to go with the submission."
			repairs = append(repairs, fmt.Sprintf(built, u.Path))
		} else if slices.Contains(u.dialect, "stdbool.h") {
			repairs = append(repairs, fmt.Sprintf("Supplied the keywords of C23, such as bool, to %s.", u.Path))
		}
	}
	for _, file := range lists.Set(used) {
		repairs = append(repairs, j.includes.repairs[file]...)
	}
	for _, u := range units {
		switch {
		case u.Provided || slices.Contains(used, u.Path):
		case u.refusal != "":
			repairs = append(repairs, fmt.Sprintf("Left out %s, which does not compile and is not needed.", u.Path))
		case j.hasMain(u):
			repairs = append(repairs, build.SecondMain(u.Path, linked[0].Path))
		default:
			repairs = append(repairs, fmt.Sprintf("Left out %s, which is not needed.", u.Path))
		}
	}
	return repairs
}
