package java

import (
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// dropSpareCopies leaves out the classes in a sub-folder, such as an old version or a model
// answer, if a folder above it has the whole program.
func (b *builder) dropSpareCopies() {
	for _, sub := range lists.Set(lists.Map(b.own, (*unit).folder)) {
		for top := sub; top != "." && top != "/"; {
			top = path.Dir(top)
			if spare := b.spareCopies(top, sub); len(spare) > 0 {
				b.own = lists.Where(b.own, func(u *unit) bool { return !slices.Contains(spare, u) })
				b.repair("Left out %s, since a folder above has the whole program with the same classes.", paths(spare))
			}
		}
	}
}

func (b *builder) spareCopies(top, sub string) []*unit {
	// An IDE builds what is in src, so that copy is as good as the one above.
	if slices.Contains(strings.Split(strings.TrimPrefix(sub, top+"/"), "/"), "src") {
		return nil
	}
	above := lists.Where(b.own, func(u *unit) bool { return u.in(top) })
	below := lists.Where(b.own, func(u *unit) bool { return u.folder() == sub && !u.in(top) })
	spare := lists.Where(below, func(u *unit) bool {
		return !slices.ContainsFunc(u.topLevel(), func(name string) bool { return len(declaring(above, name)) == 0 })
	})
	needed := lists.Prefer(below, func(u *unit) bool { return slices.ContainsFunc(b.Classes, u.declares) })
	if slices.ContainsFunc(needed, func(u *unit) bool { return !slices.Contains(spare, u) }) {
		return nil
	}
	for _, u := range spare {
		if slices.ContainsFunc(declaring(above, u.topLevel()[0]), b.isStarter) || b.usedFromOutside(u) {
			return nil
		}
	}
	return spare
}

// isStarter reports whether u is a provided file that the student has not touched.
func (b *builder) isStarter(u *unit) bool {
	return slices.ContainsFunc(b.given, func(g *unit) bool { return sameLines(g.text, u.text) })
}

// usedFromOutside reports whether another package names the package of u, which is then part of the program.
func (b *builder) usedFromOutside(u *unit) bool {
	last := u.pkg[strings.LastIndexByte(u.pkg, '.')+1:]
	return u.pkg != "" && slices.ContainsFunc(b.own, func(v *unit) bool {
		return v.pkg != u.pkg && v.mentions(last) && v.mentions(u.topLevel()...)
	})
}
