package python

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
)

// Only returns a Python toolchain that uses the interpreter which an assignment names, and no other.
func Only(level sandbox.Level, name lang.Setting[string]) lang.Toolchain {
	return only{&toolchain{level: level}, name}
}

type only struct {
	*toolchain
	name lang.Setting[string]
}

// settle answers the toolchain's searches before it makes them.
func (o only) settle(ctx context.Context) (*interpreter, error) {
	_, _ = o.rest.Get(func() ([]*interpreter, error) { return nil, nil })
	return o.found.Get(func() (*interpreter, error) {
		name := o.name.Value
		candidates := []string{name}
		if !filepath.IsAbs(name) {
			named := func(program string) bool { return filepath.Base(program) == name }
			candidates = append(build.Executables(name), lists.Where(installedPythons(), named)...)
		}
		why := name + " is not installed, or is no Python 3.8 or later; install it, or name another interpreter"
		for _, program := range candidates {
			if python := meet(ctx, program); python != nil && build.Reachable(o.level, python.Read...) {
				return python, nil
			} else if python != nil {
				why = fmt.Sprintf("the sandbox cannot read %s; install it where every user can, such as under /opt",
					python.Executable)
			}
		}
		return nil, cmp.Or(ctx.Err(), o.name.Faulty(why))
	})
}

func (o only) Find(ctx context.Context) (string, error) {
	if _, err := o.settle(ctx); err != nil {
		return "", err
	}
	return o.toolchain.Find(ctx)
}

func (o only) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	if _, err := o.settle(ctx); err != nil {
		return nil, err
	}
	return o.toolchain.Build(ctx, r)
}

func (o only) Fingerprint(ctx context.Context) string {
	python, err := o.settle(ctx)
	if err != nil {
		return ""
	}
	return build.Stamp(python.Read...)
}
