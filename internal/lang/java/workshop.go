package java

import (
	"context"
	"maps"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// offerWorkshop lets the units of a program be compiled again.
func (b *builder) offerWorkshop(p *program, units []*unit) {
	if b.Windowed { // each case of which takes too long for a search
		return
	}
	w := &lang.Workshop{Language: source.Java}
	for _, u := range lists.Where(units, isSubmitted) {
		w.Sources = append(w.Sources, source.File{Path: u.path, Data: []byte(u.repaired())})
	}
	w.Rebuild = func(ctx context.Context, r lang.Revision) (lang.Program, []lang.Remark, error) {
		sources := lists.Map(units, func(u *unit) javac.Source {
			s := javac.Source{Name: u.fileName(), Text: u.repaired(), Root: true}
			if isSubmitted(u) {
				s.Text = string(r.Text(u.path, []byte(s.Text)))
			}
			return s
		})
		c, err := b.server.Compile(ctx, sources)
		if err == nil && len(c.Problems) == 0 {
			return p.revised(c.Classes), nil, nil
		}
		placed := lists.Where(c.Problems, func(e javac.Problem) bool { return e.Source >= 0 && e.Caret >= 0 })
		return nil, lists.Map(placed, func(e javac.Problem) lang.Remark {
			line := 1 + strings.Count(sources[e.Source].Text[:e.Caret], "\n")
			return lang.Remark{File: units[e.Source].path, Line: line, Text: e.Message}
		}), err
	}
	p.workshops = map[lang.EntryKind]*lang.Workshop{lang.Main: w, lang.Calls: w}
	if len(b.Replace) == 0 { // or else the harness has classes that are not the student's own
		p.workshops[lang.Harness] = w
	}
}

// shelve gives the workshops a folder from the start, since an edited version runs in the program's own JVM.
func (p *program) shelve() (err error) {
	if len(p.workshops) > 0 {
		p.shelf, err = sandbox.TempDir(p.config.Level)
		p.workshops[lang.Main].Shelf, p.config.Read = p.shelf, append(p.config.Read, p.shelf)
	}
	return err
}

// revised returns a program like p, in which some classes are new.
func (p *program) revised(classes map[string][]byte) *program {
	with := func(old image) image {
		all := map[string][]byte{}
		maps.Copy(all, old.classes)
		maps.Copy(all, classes)
		return image{classes: all, files: old.files, trusted: old.trusted, original: old.machine}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return &program{
		config: p.config, provided: p.provided, classes: p.classes, broken: p.broken, main: p.main, harness: p.harness,
		own: with(p.own), tests: with(p.tests), driven: with(p.driven), units: &unitTests{},
	}
}
