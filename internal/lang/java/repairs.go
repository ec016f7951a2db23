package java

import (
	"fmt"
	"path"
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

func (b *builder) repair(format string, args ...any) {
	b.repairs = append(b.repairs, fmt.Sprintf(format, args...))
}

// noteStart says so if the assignment's main is started in place of the student's.
func (b *builder) noteStart(start *unit, used []*unit) {
	own := lists.Where(used, func(u *unit) bool { return isSubmitted(u) && b.hasMain(u) })
	if start != nil && start.origin == provided && len(own) > 0 {
		b.repair("Started the assignment's %s, and not the main method in %s.", path.Base(start.path), paths(own))
	}
}

// describeRepairs says what was done to the units in use, and which were left out.
// Roots that are not in use failed to compile, which is reported elsewhere.
func (b *builder) describeRepairs(used, roots []*unit) []string {
	for _, u := range lists.Where(b.own, func(u *unit) bool { return slices.Contains(used, u) }) {
		if len(u.copies) > 0 {
			b.repair("Used %s and left out the identical %s.", u.path, inWords(u.copies))
		}
		if name := u.fileName(); name != path.Base(u.path) && u.declares(name[:len(name)-len(".java")]) {
			b.repair("Compiled %s as %s, after the class in it.", u.path, name)
		}
		if u.pkg != u.Package.Name {
			b.repair("Moved %s from %s to %s, where the rest of the program is.",
				u.path, packageName(u.Package.Name), packageName(u.pkg))
		}
		if u.strays {
			b.repair("Dropped the spare semicolons between the imports of %s, which older JDKs accept.", u.path)
		}
		for _, d := range u.dropped {
			b.repair("Dropped the import of %s from %s: it is not needed and does not compile.", d.Name, u.path)
		}
	}
	for _, u := range b.given {
		if u.origin == provided && slices.Contains(used, u) {
			b.repair("Added the assignment's %s, which the submission lacks.", path.Base(u.path))
		}
	}
	unused := lists.Where(b.own, func(u *unit) bool { return !slices.Contains(used, u) && !slices.Contains(roots, u) })
	if tests := lists.Where(unused, (*unit).isTest); len(tests) > 0 {
		b.repair("Left out the unit tests in %s.", paths(tests))
	}
	if others := lists.Where(unused, func(u *unit) bool { return !u.isTest() }); len(others) > 0 {
		b.repair("Left out %s, which the judged classes do not use.", paths(others))
	}
	return b.repairs
}

func packageName(pkg string) string {
	if pkg == "" {
		return "the unnamed package"
	}
	return "package " + pkg
}
