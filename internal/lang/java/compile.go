package java

import (
	"context"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
)

// A compilation is the outcome for some roots, after every repair that applies.
type compilation struct {
	used     []*unit
	problems []problem
	classes  map[string][]byte
}

func (c *compilation) ok() bool { return len(c.problems) == 0 }

// compile compiles roots and what they need. Each repair changes a unit for good and
// applies once, so the loop ends.
func (b *builder) compile(ctx context.Context, roots []*unit) (*compilation, error) {
	if len(roots) == 0 {
		return &compilation{}, nil
	}
	for {
		b.adopt()
		c, err := b.compileOnce(ctx, roots)
		if err != nil || c.ok() {
			return c, err
		}
		malformed := lists.Flat(c.used, (*unit).syntaxErrors)
		if !b.dropImports(c) && (len(malformed) > 0 || !b.mergePackages(c)) {
			// Other errors are mostly echoes of these.
			if len(malformed) > 0 {
				c.problems = malformed
			} else {
				c.problems = append(neededImports(c), c.problems...)
			}
			return c, nil
		}
	}
}

func (b *builder) compileOnce(ctx context.Context, roots []*unit) (*compilation, error) {
	units := slices.Concat(b.own, b.standIns())
	if slices.ContainsFunc(roots, func(u *unit) bool { return u.origin == harness }) {
		units = append(units, b.tests()...)
	}
	offers, rivals := b.sourcePath(units, roots)
	sources := lists.Map(units, func(u *unit) javac.Source {
		return javac.Source{
			Name:   u.fileName(),
			Text:   u.repaired(),
			Root:   slices.Contains(roots, u),
			Offers: offers[u],
		}
	})
	compile := b.server.Compile
	if b.Syntax || len(b.Harness) > 0 { // fitting the program to a harness takes its trees
		compile = b.server.Study
	}
	result, err := compile(ctx, sources)
	if err != nil {
		return nil, err
	}
	c := &compilation{classes: result.Classes}
	declared := map[string]*unit{}
	for at, i := range result.Used {
		u := units[i]
		u.keepTree(sources[i].Text, result.Trees[at], len(result.Problems) == 0)
		c.used = append(c.used, u)
		if len(rivals[u]) > 0 && !slices.Contains(roots, u) {
			return nil, errCopies(u.topLevel()[0], rivals[u])
		}
		for _, name := range u.topLevel() {
			if other := declared[u.binary(name)]; other != nil && other != u {
				return nil, errCopies(name, []*unit{other, u})
			}
			declared[u.binary(name)] = u
		}
	}
	if err := b.checkClashes(c.used); err != nil {
		return nil, err
	}
	for _, p := range result.Problems {
		var u *unit
		if p.Source >= 0 {
			u = units[p.Source]
			shift := len(u.prefix())
			p.Start, p.End, p.Caret = p.Start-shift, p.End-shift, p.Caret-shift
		}
		c.problems = append(c.problems, problem{p, u})
	}
	return c, nil
}

// sourcePath decides which unit javac is offered for each class. Where that cannot be
// decided it offers one, and notes its rivals in case the class turns out to be needed.
func (b *builder) sourcePath(units, roots []*unit) (offers map[*unit][]string, rivals map[*unit][]*unit) {
	offers, rivals = map[*unit][]string{}, map[*unit][]*unit{}
	byBinary := map[string][]*unit{}
	for _, u := range units {
		for _, name := range lists.Set(u.topLevel()) {
			byBinary[u.binary(name)] = append(byBinary[u.binary(name)], u)
		}
	}
	for _, u := range units {
		for _, name := range u.topLevel() {
			found := lists.Highest(byBinary[u.binary(name)], func(v *unit) int { return int(v.origin) })
			found = lists.Prefer(found, func(v *unit) bool { return v == b.wanted[name] || slices.Contains(roots, v) })
			found = b.amongCopies(found, name)
			if found[0] == u {
				offers[u] = append(offers[u], u.binary(name))
				if len(found) > 1 {
					rivals[u] = found
				}
			}
		}
	}
	return offers, rivals
}

// dropImports blanks the imports that do not resolve, and those that do nothing but
// bring in a broken file. If one was needed after all, its uses fail next.
func (b *builder) dropImports(c *compilation) (changed bool) {
	for _, u := range c.used {
		if len(u.Problems) > 0 {
			continue
		}
		for _, clause := range u.Imports {
			if slices.ContainsFunc(u.dropped, func(d droppedImport) bool { return d.Clause == clause }) {
				continue
			}
			for _, p := range c.problems {
				if p.unit == u && p.unresolved() && clause.Start <= p.Caret && p.Caret < clause.End {
					u.dropped, changed = append(u.dropped, droppedImport{clause, &p}), true
					break
				}
				name := lastName(clause)
				if p.unit != nil && p.unit != u && p.unit.declares(name) && clause.Name == p.unit.binary(name) &&
					!slices.Contains(u.Names, name) {
					u.dropped, changed = append(u.dropped, droppedImport{clause, nil}), true
					break
				}
			}
		}
	}
	return changed
}

func lastName(c javac.Clause) string { return c.Name[strings.LastIndexByte(c.Name, '.')+1:] }

// neededImports returns the errors of the dropped imports that explain other errors.
func neededImports(c *compilation) (needed []problem) {
	for _, u := range c.used {
		for _, d := range u.dropped {
			if d.why != nil && slices.ContainsFunc(c.problems, func(p problem) bool {
				return p.unit == u && p.unresolved() && (lastName(d.Clause) == "*" || lastName(d.Clause) == p.name())
			}) {
				needed = append(needed, *d.why)
			}
		}
	}
	return needed
}

// mergePackages mends a program whose files disagree on their package: one file
// cannot see a class of another that lies in the same folder or has no package.
func (b *builder) mergePackages(c *compilation) bool {
	for _, p := range c.problems {
		if p.unit == nil || !p.unresolved() {
			continue
		}
		user := p.unit
		found := lists.Where(declaring(b.own, p.name()), func(u *unit) bool {
			return u.pkg != user.pkg &&
				(u.in(user.folder()) || u.pkg == "" || user.pkg == "" || user.origin != submitted)
		})
		found = lists.Prefer(found, func(u *unit) bool { return u.in(user.folder()) })
		found = lists.Prefer(found, func(u *unit) bool { return u == b.wanted[p.name()] })
		if len(found) != 1 {
			continue
		}
		from, to := found[0], user
		if from.pkg == b.home.pkg {
			from, to = to, from
		}
		// A file moves at most once, and never onto a namesake.
		movers := lists.Where(b.own, func(u *unit) bool {
			return from.place().holds(u) && u.pkg == u.Package.Name && !slices.ContainsFunc(b.own, func(v *unit) bool {
				return v.pkg == to.pkg && slices.ContainsFunc(u.topLevel(), v.declares)
			})
		})
		if slices.Contains(movers, from) {
			for _, u := range movers {
				u.pkg = to.pkg
			}
			return true
		}
	}
	return false
}
