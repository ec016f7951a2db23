// Package python checks and runs Python 3 programs, with a fork server as the fast path.
package python

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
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
	rest  build.Memo[[]*interpreter]
}

func (*language) Name() string { return "Python" }
func (*language) Close() error { return nil }

func (*language) Claims(file string) bool { return strings.EqualFold(path.Ext(file), ".py") }

func (l *language) Find(ctx context.Context) (string, error) {
	python, err := l.find(ctx)
	if err != nil {
		return "", err
	}
	return python.name() + " (" + python.Executable + ")", nil
}

// choosePlan keeps to the usual Python unless another has more of what the program asks for.
// Of those that refuse the code, the newest has the last word.
func (l *language) choosePlan(ctx context.Context, r build.Request, sources []build.Source) (*plan, error) {
	usual, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	best, err := l.plan(ctx, usual, r, sources)
	if err != nil || best.shortfall() == 0 {
		return best, err
	}
	others, err := l.others(ctx, usual)
	if err != nil {
		return nil, err
	}
	for _, python := range others {
		if best.shortfall() == 0 || best.refusal != nil && python.Minor <= best.python.Minor {
			break
		}
		p, err := l.plan(ctx, python, r, sources)
		if err == nil && (best.refusal != nil || p.shortfall() < best.shortfall()) {
			best = p
		}
	}
	if best.python != usual {
		repair := fmt.Sprintf("Ran with %s (%s), since %s lacks something that the program uses.",
			best.python.name(), best.python.Executable, usual.name())
		best.repairs = append(best.repairs, repair)
	}
	return best, cmp.Or(ctx.Err(), best.refusal)
}

func (l *language) plan(
	ctx context.Context, python *interpreter, r build.Request, sources []build.Source,
) (*plan, error) {
	modules, err := survey(ctx, python, l.config(python), sources)
	if err != nil {
		return nil, err
	}
	return modules.plan(python, r)
}

func (l *language) config(python *interpreter) sandbox.Config {
	env := []string{"PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1", "PYTHONNOUSERSITE=1"}
	return sandbox.Config{Level: l.level, Read: python.Read, Env: env}
}

func (l *language) Build(ctx context.Context, r build.Request) (build.Program, error) {
	sources, data := build.Sources(r, l.Claims)
	if len(sources) == 0 {
		return nil, errors.New("the submission has no .py file")
	}
	p, err := l.choosePlan(ctx, r, sources)
	if err != nil {
		return nil, err
	}
	python, config := p.python, r.Conditions(l.config(p.python))
	files := build.Workspace(data, p.original)
	for name, data := range p.files {
		files[name] = data
	}
	fresh := &build.Pooled{
		Tool: python.name(), Changes: p.repairs, Pool: sandbox.NewPool(config, files),
		Driven: p.driven, Excuse: p.excuse,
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
