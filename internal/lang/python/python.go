// Package python checks and runs Python 3 programs, with a fork server as the fast path. It also calls
// their functions, and runs unit tests on them.
package python

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// New returns the Python toolchain.
func New(level sandbox.Level) lang.Toolchain { return &toolchain{level: level} }

type toolchain struct {
	level sandbox.Level
	found build.Once[*interpreter]
	rest  build.Once[[]*interpreter]
}

func (*toolchain) Language() *source.Language { return source.Python }
func (*toolchain) Close() error               { return nil }

func (l *toolchain) Find(ctx context.Context) (string, error) {
	python, err := l.find(ctx)
	if err != nil {
		return "", err
	}
	return python.name() + " (" + python.Executable + ")", nil
}

func (l *toolchain) config(python *interpreter) sandbox.Config {
	env := []string{"PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONNOUSERSITE=1"}
	return sandbox.Config{Level: l.level, Read: python.Read, Env: env}
}

// buildMain makes the program that starts the submission.
func (l *toolchain) buildMain(
	ctx context.Context, x *lang.Extended, r lang.Request, sources []lang.Source, data []source.File,
) (*plan, error) {
	p, err := choosePlan(ctx, l, func(python *interpreter) (*plan, error) {
		all, err := survey(ctx, python, l.config(python), sources, nil)
		if err != nil {
			return nil, err
		}
		return all.plan(python, r)
	})
	if err == nil {
		x.Program, err = l.start(ctx, p, r, data)
	}
	if err == nil && !r.Fresh {
		x.About.Trace = func(ctx context.Context, i *lang.Invocation) (*trace.Program, error) {
			return l.traced(ctx, x.Program, p, r, data, i)
		}
	}
	return p, err
}

// boxes returns the settings and the files of those in which a plan runs.
func (l *toolchain) boxes(p *plan, r lang.Request, data []source.File) (sandbox.Config, map[string][]byte) {
	config := build.Conditions(l.config(p.python), r.Vary)
	config.Read = slices.Concat(config.Read, p.read)
	files := lang.Workspace(data, p.original)
	maps.Copy(files, p.files)
	return config, files
}

// module is the name by which the program is started, or "" if that is by its path.
func (p *plan) module() string {
	if !p.asModule {
		return ""
	}
	return strings.ReplaceAll(strings.TrimSuffix(p.entry, ".py"), "/", ".")
}

func (l *toolchain) start(ctx context.Context, p *plan, r lang.Request, data []source.File) (lang.Program, error) {
	python := p.python
	config, files := l.boxes(p, r, data)
	fresh := &build.Pooled{
		Pool:     sandbox.NewPool(config, files),
		Excuse:   p.excuse,
		Provided: r.Provided,
		Spec:     proc.Spec{Argv: []string{python.Executable, p.argument()}, Limits: r.Limits, Paced: r.Paced},
	}
	if p.root != "" {
		fresh.Spec.Env = []string{"PYTHONPATH=" + p.root}
	}
	if p.asModule {
		fresh.Spec.Argv = []string{python.Executable, "-m", p.module()}
	}
	fresh.ByHand.Start = text.ShellQuote(append([]string{"python3"}, fresh.Spec.Argv[1:]...)...)
	if p.root != "" {
		fresh.ByHand.Start = "PYTHONPATH=" + text.ShellQuote(p.root) + " " + fresh.ByHand.Start
	}
	program := fresh.Program(lang.Info{Toolchain: python.name()})
	if r.Fresh || !p.forkable(r.Paced) {
		return program, nil
	}
	if err := installServer(ctx, python, fresh, config.Level); err != nil {
		return nil, errors.Join(err, fresh.Close())
	}
	prompting := fresh.Typed()
	prompting.Spec.Prompted = true
	fast, typed := newForking(fresh, config, files, p), newForking(fresh.Typed(), config, files, p)
	prompted := newForking(prompting, config, files, p)
	program.Main.Fast = fast
	if !r.Paced && p.forkable(true) {
		program.Main.Typed.Fast = typed
	}
	program.Hosted = func(e lang.Entry) lang.Runners {
		switch {
		case !e.Prompted:
			return fresh.Hosted(e, fast.lend)
		case p.forkable(true):
			return fresh.Hosted(e, prompted.lend)
		}
		return fresh.Hosted(e, nil)
	}
	program.End = func() error { return errors.Join(prompted.close(), typed.close(), fast.close(), fresh.Close()) }
	return program, nil
}
