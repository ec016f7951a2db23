package java

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
)

// buildHarness compiles the assignment's tests apart from the program, which so can
// neither see them nor be broken by them. It returns the units that they use.
func (b *builder) buildHarness(ctx context.Context, p *program, tests []*unit) ([]*unit, error) {
	b.followPackages()
	c, failed, err := b.compileTests(ctx, tests)
	absent := b.absentClasses(failed)
	for err == nil && b.excise(failed) {
		c, failed, err = b.compileTests(ctx, tests)
	}
	if clash := (*clashError)(nil); errors.As(err, &clash) {
		for _, name := range lists.Flat(tests, (*unit).topLevel) {
			p.harness[name] = entry{err: err}
		}
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if !c.ok() {
		return nil, fmt.Errorf("the assignment's tests do not compile together:\n%s", words(c.problems, false))
	}
	p.tests.classes = c.classes
	// The instructor's reflection, unlike a student's, need not cost the warm JVM.
	p.tests.trusted = b.trusted()
	for _, u := range tests {
		b.noteRefusal(failed[u])
		for _, name := range u.topLevel() {
			e := entry{class: u.binary(name)}
			if problems := failed[u]; len(problems) > 0 {
				// The student's own errors come first: the tests' are often their echoes.
				isOwn := func(p problem) bool { return p.unit == nil || p.unit.origin != harness }
				e.err = &lang.UnbuiltError{Words: words(lists.Prefer(problems, isOwn), false)}
			}
			if absent[u] != "" {
				e.err = &lang.UnbuiltError{Words: "the submission has no class " + absent[u]}
			}
			p.harness[name] = e
		}
	}
	return c.used, nil
}

// trusted tells the harness's classes from the program's, which may be named like its nested ones.
func (b *builder) trusted() func(class string) bool {
	ours := map[string]bool{}
	for _, u := range slices.Concat(b.own, b.tests()) {
		for _, name := range u.topLevel() {
			ours[u.binary(name)] = u.origin == harness
		}
	}
	return func(class string) bool {
		for {
			trusted, topLevel := ours[class]
			nesting := strings.LastIndexByte(class, '$')
			if topLevel || nesting < 0 {
				return trusted
			}
			class = class[:nesting]
		}
	}
}

// keepJDKNames has a harness import the JDK's classes that one of the student's would hide.
// It goes by a list, since a harness may well mean the student's List or Random.
func (b *builder) keepJDKNames(test *unit) {
	for _, group := range [][2]string{
		{"java.lang", "System String StringBuilder Object Class Thread Math Integer Long Double Boolean"},
		{"java.lang", "Throwable Exception RuntimeException Error"},
		{"java.util", "Scanner Arrays Collections Objects"},
		{"java.io", "PrintStream PrintWriter BufferedReader InputStreamReader OutputStream ByteArrayOutputStream"},
	} {
		pkg := group[0]
		importsAll := func(c javac.Clause) bool { return c.Name == pkg+".*" }
		seen := pkg == "java.lang" || slices.ContainsFunc(test.Imports, importsAll)
		for name := range strings.FieldsSeq(group[1]) {
			hidden := len(declaring(b.own, name)) > 0 && !b.gives(name)
			if seen && hidden && !slices.Contains(b.Classes, name) {
				test.added = append(test.added, pkg+"."+name)
			}
		}
	}
}

// A clashError says that the student needs a class whose name the harness has taken.
type clashError struct{ name, path string }

func (e *clashError) Error() string {
	return fmt.Sprintf("%s declares %s, and so do the assignment's tests: rename the class in the tests",
		e.path, e.name)
}

func (b *builder) checkClashes(used []*unit) error {
	for _, test := range lists.Where(used, func(u *unit) bool { return u.origin == harness }) {
		for _, name := range test.topLevel() {
			for _, own := range declaring(b.own, name) {
				wantsOwn := func(u *unit) bool { return isSubmitted(u) && u.mentions(name) }
				if own.pkg == test.pkg && slices.ContainsFunc(used, wantsOwn) {
					return &clashError{name, own.path}
				}
			}
		}
	}
	return nil
}
