package c

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/source"
)

// yieldToDriver takes main out of each file of the submission that a provided program needs.
func (j *cJob) yieldToDriver(ctx context.Context, units []*unit) error {
	for _, driver := range units {
		starts := driver.prebuilt && j.hasMain(driver) || mainFunction().MatchString(source.CPP.Code(driver.Data))
		if !driver.Provided || !starts {
			continue
		}
		for _, u := range units {
			if u.Provided || !j.hasMain(u) || !j.serves(u, driver, units) {
				continue
			}
			var repair string
			u.Data, repair = build.WithoutMain(source.CPP, u.File, driver.Path)
			j.includes.replace(u.Source, repair)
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
var errMixed = fmt.Errorf("%w: the program mixes C and C++", lang.ErrUnclear)

func (j *cJob) isGiven(s lang.Source) bool { return s.Provided || j.request.Untouched(s.File) }

// hiddenByStub returns errMixed if a provided program would call a provided function, although the
// student has written one of that name in the other of the two languages.
func (j *cJob) hiddenByStub(needed, units []*unit) error {
	for _, symbol := range needed[0].needs {
		at := slices.IndexFunc(needed, func(u *unit) bool { return u.defines[symbol] && j.isGiven(u.Source) })
		if at < 0 || !j.isGiven(needed[0].Source) {
			continue
		}
		for _, u := range units {
			if j.isGiven(u.Source) || j.isPlus(u) == j.isPlus(needed[at]) || !lang.Central(u.Source) {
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
