package python

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/source"
)

// newWorkshop takes the modules in use by their keys in the plan's files, and what starts another such plan.
func newWorkshop(
	p *plan, placed map[string]*module, start func(context.Context, *plan) (lang.Program, error),
) *lang.Workshop {
	w := &lang.Workshop{Language: source.Python}
	for _, key := range slices.Sorted(maps.Keys(placed)) {
		if m := placed[key]; !m.Provided {
			w.Sources = append(w.Sources, source.File{Path: m.given, Data: p.files[key]})
			if m.Shadows && source.Stem(key) == source.Stem(m.Path) {
				w.Hiding = append(w.Hiding, m.given)
			}
		}
	}
	// Python finds a syntax error only when the program runs, which then fails.
	w.Rebuild = func(ctx context.Context, r lang.Revision) (lang.Program, []lang.Remark, error) {
		revised := *p
		revised.files, revised.read = maps.Clone(p.files), r.Read
		for key, m := range placed {
			revised.files[key] = r.Text(m.given, p.files[key])
		}
		program, err := start(ctx, &revised)
		return program, nil, err
	}
	return w
}

func (l *toolchain) mainWorkshop(p *plan, request lang.Request, data []source.File) *lang.Workshop {
	placed, wrapper := map[string]*module{}, strings.TrimSuffix(p.entry, p.original)
	for _, m := range p.used {
		placed[wrapper+m.Path] = m
	}
	w := newWorkshop(p, placed, func(ctx context.Context, revised *plan) (lang.Program, error) {
		return l.start(ctx, revised, request, data)
	})
	w.Hiding = p.hiding
	return w
}

func (s stage) workshop() *lang.Workshop {
	return newWorkshop(s.plan, s.placed, func(_ context.Context, revised *plan) (lang.Program, error) {
		s := s
		s.library = new(*s.library)
		s.plan, s.config.Read = revised, slices.Concat(s.config.Read, revised.read)
		x := &lang.Extended{Openers: map[lang.EntryKind]func(context.Context, lang.Entry) (lang.Runners, error){}}
		s.offerCalls(x)
		return x, nil
	})
}
