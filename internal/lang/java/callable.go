package java

import (
	"context"
	"errors"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
)

// addCallable adds the classes that calls may name although the program does not use them:
// the provided ones, and the student's beside the program that are no programs of their own.
func (b *builder) addCallable(ctx context.Context, p *program, c *compilation, roots []*unit) (*compilation, error) {
	if !b.Library && !b.Called || b.Windowed {
		return c, nil
	}
	own := lists.Where(b.own, func(u *unit) bool {
		isGiven := slices.ContainsFunc(u.topLevel(), func(name string) bool {
			return len(declaring(b.given, name)) > 0
		})
		return b.home.holds(u) && !u.isTest() && (isGiven || !b.hasMain(u))
	})
	for _, u := range slices.Concat(own, b.standIns()) {
		if slices.Contains(roots, u) || c.classes[u.binary(u.Types[0].Name)] != nil {
			continue
		}
		more, err := b.compileOnce(ctx, append(slices.Clone(c.used), u))
		switch {
		case errors.Is(err, lang.ErrUnclear), errors.As(err, new(*javac.LimitError)):
		case err != nil:
			return nil, err
		case more.ok():
			c = more
		case isSubmitted(u) && b.wanted[u.Types[0].Name] == nil:
			p.broken[u.Types[0].Name] = words(more.problems, false)
		}
	}
	return c, nil
}
