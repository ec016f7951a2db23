package python

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

// Build makes a program that can be started, one whose functions can be used, or one that is both.
func (l *toolchain) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	l, r = l.forTests(ctx, r)
	sources, data := lang.Sources(r, source.Python.Claims)
	if len(sources) == 0 {
		return nil, errors.New("the submission has no .py file")
	}
	x := &lang.Extended{About: lang.Info{Workshops: map[lang.EntryKind]*lang.Workshop{}}}
	var plans []*plan
	imported := r.Needs.Language == source.Python
	if !imported || !r.Needs.Library {
		p, err := l.buildMain(ctx, x, r, sources, data)
		if x.NoMain = err; err == nil {
			plans, x.About.Workshops[lang.Main] = append(plans, p), l.mainWorkshop(p, r, data)
		} else if !imported {
			return nil, err
		}
	}
	if imported {
		p, err := l.buildLibrary(ctx, x, r, sources, data)
		if err != nil {
			return nil, errors.Join(err, x.Close())
		}
		plans = append(plans, p)
	}
	var used []*module
	for _, p := range plans {
		x.About.Toolchain, x.About.Driven = p.python.name(), x.About.Driven || p.driven
		x.About.Repairs, used = lists.Add(x.About.Repairs, p.repairs...), append(used, p.used...)
	}
	if r.Needs.Syntax {
		var own, others []lang.Source
		for _, s := range sources {
			at := slices.IndexFunc(used, func(m *module) bool { return m.given == s.Path })
			if at >= 0 && !s.Provided && !r.Untouched(s.File) {
				s.Data = used[at].Data
				own = append(own, s)
			} else {
				others = append(others, s)
			}
		}
		python := plans[len(plans)-1].python
		facts, err := study(ctx, python, l.config(python), own, others)
		x.Facts = func() (*syntax.Program, error) { return facts, err }
	}
	return x, nil
}

// A stage is where a library's entries run.
type stage struct {
	*library
	request lang.Request
	// config is that of boxes that can read tools, which is a folder with our own scripts.
	config sandbox.Config
	tools  string
}

// buildLibrary adds the entries that import the submission.
func (l *toolchain) buildLibrary(
	ctx context.Context, x *lang.Extended, r lang.Request, sources []lang.Source, data []source.File,
) (*plan, error) {
	lib, err := choosePlan(ctx, l, func(python *interpreter) (*library, error) {
		all, err := survey(ctx, python, l.config(python), sources, new(demandOf(r)))
		if err != nil {
			return nil, err
		}
		return all.library(python, r)
	})
	if err != nil {
		return nil, err
	}
	folder, err := sandbox.TempDir(l.level)
	if err != nil {
		return nil, err
	}
	x.Ends = append(x.Ends, func() error { return os.RemoveAll(folder) })
	s := stage{lib, r, build.Conditions(l.config(lib.python), r.Vary), filepath.Join(folder, "tools")}
	s.config.Read = append([]string{folder}, s.config.Read...)
	// Each thread would count against the limits.
	s.config.Env = append(s.config.Env, "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MPLBACKEND=Agg")
	scripts, err := lib.python.compiled(ctx, append(callsTools(), source.File{Path: "trial.py", Data: trialSource})...)
	if err != nil {
		return nil, err
	}
	if err := build.Install(s.tools, scripts...); err != nil {
		return nil, err
	}
	if len(lib.offers) > 0 {
		maps.Copy(lib.files, lang.Workspace(data, lib.offers[0].Path))
	}
	if err := lib.trim(ctx, s.config, s.tools, r.Limits); err != nil {
		return nil, err
	}
	lib.used = slices.Collect(maps.Values(lib.placed))
	x.Openers = map[lang.EntryKind]func(context.Context, lang.Entry) (lang.Runners, error){}
	s.offerCalls(x)
	s.offerTests(x)
	x.About.Workshops[lang.Calls] = s.workshop()
	return lib.plan, nil
}
