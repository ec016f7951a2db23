package java

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/umpire/umpire/internal/toolchain/build"
	"github.com/umpire/umpire/internal/toolchain/java/javac"
	"github.com/umpire/umpire/internal/toolchain/java/jvm"
)

// addCallable adds the classes that calls may name although the program does not use them:
// the provided ones, and the student's beside the program that are no programs of their own.
func (b *builder) addCallable(ctx context.Context, p *Program, c *compilation, roots []*unit) (*compilation, error) {
	if !b.Library && !b.Called || b.JavaFX {
		return c, nil
	}
	own := where(b.own, func(u *unit) bool {
		isGiven := slices.ContainsFunc(u.topLevel(), func(name string) bool { return len(declaring(b.given, name)) > 0 })
		return b.home.holds(u) && !u.isTest() && (isGiven || !b.hasMain(u))
	})
	for _, u := range slices.Concat(own, b.standIns()) {
		if slices.Contains(roots, u) || c.classes[u.binary(u.Types[0].Name)] != nil {
			continue
		}
		more, err := b.compileOnce(ctx, append(slices.Clone(c.used), u))
		switch {
		case errors.Is(err, build.ErrUnclear), errors.As(err, new(*javac.LimitError)):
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

// Driven runs a main class of our own beside the program's classes, which it may reach
// by reflection. A program has one such driver: the sources of the first call.
func (p *Program) Driven(ctx context.Context, sources fs.FS, mainClass string) (build.Runner, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return build.Runner{}, errors.New("the program has been closed")
	}
	if p.driven.machine == nil {
		jar, err := p.config.JDK.Helpers(ctx, "driver", sources)
		if err != nil {
			return build.Runner{}, err
		}
		config := p.config
		config.Classes, config.Files, config.Jars, config.Paced = p.driven.classes, p.own.files, []string{jar}, false
		if p.driven.machine, err = jvm.New(ctx, config); err != nil {
			return build.Runner{}, err
		}
	}
	return p.driven.machine.Runner(mainClass), nil
}
