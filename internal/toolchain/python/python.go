// Package python checks and runs Python 3 programs, with a fork server as the fast path.
package python

import (
	"context"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// New returns the Python toolchain.
func New(level sandbox.Level) build.Language { return &language{level: level} }

type language struct {
	level sandbox.Level
	found build.Memo[interpreter]
}

type interpreter struct {
	Executable, Version string
	// Installation holds the interpreter and its library.
	Installation []string
}

func (*language) Name() string { return "Python" }
func (*language) Close() error { return nil }

func (*language) Claims(file string) bool { return strings.EqualFold(path.Ext(file), ".py") }

func (l *language) Find(ctx context.Context) (string, error) {
	python, err := l.find(ctx)
	if err != nil {
		return "", err
	}
	return "Python " + python.Version + " (" + python.Executable + ")", nil
}

// introduce sees through shims and links, and fails in a Python that is too old.
const introduce = `import json, os, sys
assert sys.version_info >= (3, 8)
program = sys.executable if sys.prefix != sys.base_prefix else os.path.realpath(sys.executable)
print(json.dumps(dict(Executable=program, Version=sys.version.split()[0],
    Installation=[sys.prefix, sys.base_prefix, sys.base_exec_prefix, os.path.realpath(program)])))`

func (l *language) find(ctx context.Context) (*interpreter, error) {
	return l.found.Get(func() (*interpreter, error) {
		what := "Python 3.8 or later"
		for _, candidate := range build.Executables("python3", "python") {
			var python interpreter
			answer, err := build.Ask(ctx, nil, candidate, "-I", "-c", introduce)
			if err != nil || json.Unmarshal([]byte(answer), &python) != nil {
				continue
			}
			python.Installation = slices.Compact(python.Installation)
			if build.Reachable(l.level, python.Installation...) {
				return &python, nil
			}
			what = "a Python that the sandbox can read (unlike " + python.Executable + ")"
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return nil, build.Missing(what, build.Packages{
			Apt: "python3", Dnf: "python3", Pacman: "python", Apk: "python3", Mac: "brew install python", Winget: "Python.Python.3.13",
		})
	})
}

func (l *language) Build(ctx context.Context, r build.Request) (build.Program, error) {
	python, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	sources, data := build.Sources(r, l.Claims)
	if len(sources) == 0 {
		return nil, errors.New("the submission has no .py file")
	}
	config := r.Conditions(sandbox.Config{Level: l.level, Read: python.Installation, Env: []string{
		"PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONNOUSERSITE=1",
	}})
	modules, err := survey(ctx, python, config, sources)
	if err != nil {
		return nil, err
	}
	p, err := modules.plan(python)
	if err != nil {
		return nil, err
	}
	files := build.Workspace(data, p.original)
	for name, data := range p.files {
		files[name] = data
	}
	fresh := &build.Pooled{
		Tool: "Python " + python.Version, Changes: p.repairs, Pool: sandbox.NewPool(config, files),
		Spec: proc.Spec{Argv: []string{python.Executable, p.argument()}, Limits: r.Limits, Paced: r.Paced},
	}
	if p.root != "" {
		fresh.Spec.Env = []string{"PYTHONPATH=" + p.root}
	}
	if p.asModule {
		fresh.Spec.Argv = []string{python.Executable, "-m", strings.ReplaceAll(strings.TrimSuffix(p.entry, ".py"), "/", ".")}
	}
	if r.Fresh || !p.forkable(r.Paced) {
		return fresh, nil
	}
	if err := installServer(fresh, config.Level); err != nil {
		return nil, errors.Join(err, fresh.Close())
	}
	forked := &program{Pooled: fresh, fast: newWarm(fresh, config, files, p)}
	if !r.Paced && p.forkable(true) {
		forked.typed = newWarm(fresh.Typed(), config, files, p)
	}
	return forked, nil
}

type program struct {
	*build.Pooled
	// typed is nil if fast is paced itself, or if only a fresh run can be.
	fast, typed *warm
}

func (p *program) Entry(ctx context.Context, name string) (build.Runner, error) {
	runner, err := p.Pooled.Entry(ctx, name)
	if err != nil {
		return runner, err
	}
	runner.Fast = p.fast
	if p.typed != nil {
		runner.Typed.Fast = p.typed
	}
	return runner, nil
}

func (p *program) Close() (err error) {
	if p.typed != nil {
		err = p.typed.close()
	}
	return errors.Join(err, p.fast.close(), p.Pooled.Close())
}
