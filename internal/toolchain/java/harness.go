package java

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/toolchain/build"
)

// buildHarness compiles the assignment's tests apart from the program, which so can
// neither see them nor be broken by them. It returns the units that they use.
func (b *builder) buildHarness(ctx context.Context, p *Program, tests []*unit) ([]*unit, error) {
	c, failed, err := b.compileTests(ctx, tests)
	if clash := (*clashError)(nil); errors.As(err, &clash) {
		for _, u := range tests {
			for _, name := range u.topLevel() {
				p.harness[name] = entry{err: err}
			}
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
	ours := map[string]bool{}
	for _, u := range tests {
		for _, name := range u.topLevel() {
			ours[u.binary(name)] = true
		}
	}
	p.tests.trusted = func(class string) bool {
		outer, _, _ := strings.Cut(class, "$")
		return ours[outer]
	}
	for _, u := range tests {
		for _, name := range u.topLevel() {
			e := entry{class: u.binary(name)}
			if problems := failed[u]; len(problems) > 0 {
				// The student's own errors come first: the tests' are often their echoes.
				if own := slices.DeleteFunc(slices.Clone(problems), func(p problem) bool { return p.unit != nil && p.unit.origin == harness }); len(own) > 0 {
					problems = own
				}
				e.err = &build.UnbuiltError{Words: words(problems, false)}
			}
			p.harness[name] = e
		}
	}
	return c.used, nil
}

// A clashError says that the student needs a class whose name the harness has taken.
type clashError struct{ name, path string }

func (e *clashError) Error() string {
	return fmt.Sprintf("%s declares %s, and so do the assignment's tests: rename the class in the tests", e.path, e.name)
}

func (b *builder) checkClashes(used []*unit) error {
	for _, test := range where(used, func(u *unit) bool { return u.origin == harness }) {
		for _, name := range test.topLevel() {
			for _, own := range declaring(b.own, name) {
				if own.pkg == test.pkg && slices.ContainsFunc(used, func(u *unit) bool { return isSubmitted(u) && u.mentions(name) }) {
					return &clashError{name, own.path}
				}
			}
		}
	}
	return nil
}
