package native

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/toolchain/build"
)

var mainName = regexp.MustCompile(`\bmain(\s*\()`)

// withoutMain renames the main function of a source in C, C++ or Go, and keeps all else in its place.
func withoutMain(source []byte) []byte {
	literals := notCode.FindAllIndex(source, -1)
	for _, at := range slices.Backward(mainName.FindAllIndex(source, -1)) {
		if !slices.ContainsFunc(literals, func(l []int) bool { return l[0] <= at[0] && at[0] < l[1] }) {
			source = slices.Concat(source[:at[0]], []byte("students_"), source[at[0]:])
		}
	}
	return source
}

func ownMain(file, driver string) string {
	return fmt.Sprintf("Left out the main function of %s: the assignment's %s is the program.", file, driver)
}

// yieldToDriver takes main out of each file of the submission that a provided program needs.
func (j *cJob) yieldToDriver(ctx context.Context, units []*unit) error {
	for _, driver := range units {
		if !driver.Provided || !mainFunction.Match(notCode.ReplaceAll(driver.Data, nil)) {
			continue
		}
		for _, u := range units {
			if u.Provided || !j.hasMain(u) || !j.serves(u, driver, units) {
				continue
			}
			u.Data = withoutMain(u.Data)
			j.includes.replace(u.Source, ownMain(u.Path, driver.Path))
			if _, err := j.bench.Shelve("src", u.File); err != nil {
				return err
			}
			j.drivers = append(j.drivers, driver.Path)
			if err := j.compileEach(ctx, []*unit{u, driver}); err != nil {
				return err
			}
		}
	}
	return nil
}

// serves reports whether a driver includes u, or needs what only u defines and has nothing else twice.
func (j *cJob) serves(u, driver *unit, units []*unit) bool {
	if slices.Contains(j.includes.closure(driver.Path), u.Path) {
		return true
	}
	for symbol, alone := range u.defines {
		if alone && symbol != "main" && driver.defines[symbol] {
			return false
		}
	}
	return slices.ContainsFunc(driver.needs, func(symbol string) bool {
		definers := sourcesOf(units, func(o *unit) bool { return !o.Provided && o.defines[symbol] && !j.hasMain(o) })
		return u.defines[symbol] && len(definers) == 0
	})
}

// errMixed says that the program can use the student's functions only if all of it is built as C++.
var errMixed = fmt.Errorf("%w: the program mixes C and C++", build.ErrUnclear)

func (j *cJob) isGiven(s build.Source) bool { return s.Provided || j.request.Untouched(s.File) }

// hiddenByStub returns errMixed if a provided program would call a provided function, although the
// student has written one of that name in the other of the two languages.
func (j *cJob) hiddenByStub(needed, units []*unit) error {
	for _, symbol := range needed[0].needs {
		at := slices.IndexFunc(needed, func(u *unit) bool { return u.defines[symbol] && j.isGiven(u.Source) })
		if at < 0 || !j.isGiven(needed[0].Source) {
			continue
		}
		for _, u := range units {
			if j.isGiven(u.Source) || j.isPlus(u) == j.isPlus(needed[at]) || !build.Central(u.Source) {
				continue
			}
			for own := range u.defines {
				if isMangled(own, symbol) || isMangled(symbol, own) {
					return fmt.Errorf("%w, so the assignment's %s would run in place of %s; "+
						"ask for the work in the assignment's language", errMixed, needed[at].Path, u.Path)
				}
			}
		}
	}
	return nil
}

// isMangled reports whether symbol is C++'s name for a function that C calls name.
func isMangled(symbol, name string) bool {
	return strings.HasPrefix(symbol, fmt.Sprintf("_Z%d%s", len(name), name))
}

// yieldToDriver for Go returns the provided program if the main of any file gave way to it.
func (j *goJob) yieldToDriver() (chosen *goFile) {
	for _, driver := range j.where(func(f *goFile) bool { return f.Provided && f.hasMain }) {
		declared := slices.Clone(driver.declares)
		for _, f := range j.where(func(f *goFile) bool { return !f.Provided && !f.hasMain && f.pkg == "main" }) {
			declared = append(declared, f.declares...)
		}
		needed := func(name string) bool {
			called := regexp.MustCompile(`[^.\w]` + regexp.QuoteMeta(name) + `[({]`)
			return !slices.Contains(declared, name) && called.Match(notCode.ReplaceAll(driver.Data, nil))
		}
		clashes := func(name string) bool { return slices.Contains(driver.declares, name) }
		for _, f := range j.where(func(f *goFile) bool { return !f.Provided && f.hasMain }) {
			if slices.ContainsFunc(f.declares, needed) && !slices.ContainsFunc(f.declares, clashes) {
				f.Data, f.hasMain, chosen = withoutMain(f.Data), false, driver
				j.repairs = append(j.repairs, ownMain(f.Path, driver.Path))
			}
		}
	}
	return chosen
}
