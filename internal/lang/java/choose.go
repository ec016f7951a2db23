package java

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
)

// A place is where the program lives, in a submission that may hold several.
type place struct{ pkg, folder string }

func (u *unit) place() place { return place{u.pkg, u.folder()} }

func (p place) holds(u *unit) bool { return u.pkg == p.pkg && u.in(p.folder) }

func errCopies(name string, units []*unit) error {
	return fmt.Errorf("%w: the class %s is in %s, which differ; remove all but the one to be judged",
		lang.ErrUnclear, name, paths(units))
}

// declaresInAnyCase serves to find the program's home, which other capitals do not move.
func (u *unit) declaresInAnyCase(name string) bool {
	return slices.ContainsFunc(u.topLevel(), func(have string) bool { return strings.EqualFold(have, name) })
}

// gives reports whether one of the assignment's files declares a class.
func (b *builder) gives(name string) bool { return len(declaring(b.given, name)) > 0 }

// wantedIn counts the classes that the assignment asks for among some units.
func (b *builder) wantedIn(keep func(*unit) bool) int {
	units := lists.Where(b.own, keep)
	return len(lists.Where(b.Classes, func(name string) bool {
		return slices.ContainsFunc(units, func(u *unit) bool { return u.declaresInAnyCase(name) })
	}))
}

// chooseWanted finds the unit of each class that the assignment asks for, and the
// program's home: the package, and in it the folder, that holds most of them.
func (b *builder) chooseWanted() error {
	holders := lists.Where(b.own, func(u *unit) bool { return slices.ContainsFunc(b.Classes, u.declaresInAnyCase) })
	// A provided class may belong to several exercises, so it says less than one that students write.
	written := lists.Without(b.Classes, b.gives)
	holders = lists.Prefer(holders, func(u *unit) bool {
		return slices.ContainsFunc(b.own, func(v *unit) bool {
			return v.pkg == u.pkg && slices.ContainsFunc(written, v.declaresInAnyCase)
		})
	})
	inPackage := func(u *unit) int { return b.wantedIn(func(v *unit) bool { return v.pkg == u.pkg }) }
	holders = lists.Highest(holders, inPackage)
	holders = lists.Highest(holders, func(u *unit) int { return b.wantedIn(u.place().holds) })
	holders = lists.Prefer(holders, func(u *unit) bool {
		return !slices.Contains(strings.Split(u.folder(), "/"), "test")
	})
	if len(holders) > 0 {
		b.home = holders[0].place()
	}
	b.wanted = map[string]*unit{}
	for _, name := range b.Classes {
		found := declaring(b.own, name)
		if len(found) == 0 {
			found = lists.Prefer(lists.Where(b.own, func(u *unit) bool { return u.nests(name) }), b.home.holds)
		}
		found = lists.Highest(lists.Where(found, func(u *unit) bool { return !b.foreign(u, name) }), inPackage)
		found = b.amongCopies(found, name)
		differs := func(u *unit) bool { return !sameButForPackage(u, found[0]) }
		if len(found) > 0 && !slices.ContainsFunc(found, differs) {
			found = lists.Prefer(found, b.home.holds)[:1]
		}
		if len(found) > 1 {
			return errCopies(name, found)
		}
		if len(found) == 1 {
			b.wanted[name] = found[0]
		}
	}
	return nil
}

func sameButForPackage(a, b *unit) bool {
	rest := func(u *unit) string { return u.text[max(u.Package.End, 0):] }
	return sameLines(rest(a), rest(b))
}

// foreign reports whether u is another exercise's version of a class that the
// assignment provides, which then serves better.
func (b *builder) foreign(u *unit, name string) bool {
	if name == b.Start || u.pkg == b.home.pkg || u.in(b.home.folder) || !b.gives(name) {
		return false
	}
	if u.pkg == "" || b.home.pkg == "" {
		return b.anotherProgram(u)
	}
	return !slices.ContainsFunc(b.own, func(v *unit) bool {
		return v.pkg == b.home.pkg && (v.imports(u, name) || u.imports(v, v.stem()))
	})
}

// amongCopies narrows the units that declare a class to those that may be meant. It
// goes only by what javac or an IDE would do, never by age or by what compiles.
func (b *builder) amongCopies(units []*unit, name string) []*unit {
	if len(units) < 2 {
		return units
	}
	// A file that is named for another of its classes is not where javac would look.
	units = lists.Prefer(units, func(u *unit) bool { return u.stem() == name || !u.wellNamed() })
	if slices.ContainsFunc(units, b.home.holds) {
		units = lists.Where(units, func(u *unit) bool { return b.home.holds(u) || !b.anotherProgram(u) })
	}
	return units
}

// anotherProgram tells the folder of another exercise from that of a spare copy: it
// has fewer of the wanted classes than the home, and more classes of its own.
func (b *builder) anotherProgram(u *unit) bool {
	there := u.place()
	wanted := b.wantedIn(there.holds)
	if wanted > 0 && wanted >= b.wantedIn(b.home.holds) {
		return false
	}
	atHome := lists.Where(b.own, b.home.holds)
	unique := lists.Where(b.own, func(v *unit) bool {
		return there.holds(v) && !slices.ContainsFunc(v.topLevel(), func(name string) bool {
			return slices.Contains(b.Classes, name) || len(declaring(atHome, name)) > 0
		})
	})
	return len(unique) > wanted
}

// reach estimates, from names alone, the units that start needs. It serves to compare
// entry points; what is compiled is javac's decision.
func (b *builder) reach(start *unit) []*unit {
	byName := map[string][]*unit{}
	for _, u := range slices.Concat(b.own, b.standIns()) {
		for _, name := range u.topLevel() {
			byName[name] = append(byName[name], u)
		}
	}
	return lists.Reach(start, func(u *unit) (needed []*unit) {
		for name, found := range byName {
			if !u.declares(name) && u.mentions(name) {
				visible := func(v *unit) bool { return v.pkg == u.pkg || u.imports(v, name) }
				needed = append(needed, lists.Prefer(found, visible, u.place().holds)...)
			}
		}
		return needed
	})
}

// standIns are the provided files whose classes the submission lacks.
func (b *builder) standIns() []*unit {
	return lists.Where(b.given, func(g *unit) bool {
		return g.origin == provided && !slices.ContainsFunc(g.topLevel(), func(name string) bool {
			return slices.ContainsFunc(declaring(b.own, name), func(u *unit) bool {
				return !b.foreign(u, name) && !b.elsewhere(u)
			})
		})
	})
}

// elsewhere reports whether u belongs to another exercise than the wanted classes do.
func (b *builder) elsewhere(u *unit) bool {
	if len(b.wanted) == 0 || u.in(b.home.folder) || !b.anotherProgram(u) {
		return false
	}
	for name, w := range b.wanted {
		if w == u || u.mentions(name) || w.mentions(u.topLevel()...) {
			return false
		}
	}
	// It may yet use the wanted classes through a neighbour.
	return !slices.ContainsFunc(b.own, func(v *unit) bool { return u.place().holds(v) && v.mentions(b.Classes...) })
}

// adopt moves the assignment's files into the student's package, and has them import
// the classes that the student keeps in other packages.
func (b *builder) adopt() {
	keep := b.testsKeepPackages()
	for _, g := range b.given {
		g.pkg, g.added = b.home.pkg, nil
		if b.isUnitTest(g) {
			b.keepJUnitNames(g)
			if keep {
				g.pkg = g.Package.Name
			}
		}
		if g.origin == harness {
			b.keepJDKNames(g)
		}
		for _, name := range g.Names {
			u := b.wanted[name]
			if u == nil || g.declares(name) {
				continue
			}
			for _, t := range u.Types {
				if simpleName(t) == name && (t.Nested || u.pkg != g.pkg) && u.pkg != "" {
					g.added = append(g.added, u.binary(strings.ReplaceAll(t.Name, "$", ".")))
					break
				}
			}
		}
	}
}
