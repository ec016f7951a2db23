package source

import (
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

// A program is the source files that have been chosen so far from a student's uploads.
type program struct {
	files []*outline
	// spare are the older files that could still join it, the newest first.
	spare   []*outline
	defined map[string]bool
}

func programOf(files []*outline) *program {
	p := &program{defined: map[string]bool{}}
	for _, o := range files {
		p.add(o)
	}
	return p
}

func (p *program) add(o *outline) {
	p.files = append(p.files, o)
	for _, name := range o.defines {
		p.defined[name] = true
	}
}

func (p *program) needs(o *outline) bool {
	return slices.ContainsFunc(p.files, func(f *outline) bool { return f.needs(o, p.defined) })
}

// accepts reports whether a file that the program does not ask for can belong to it even so.
// The assignment may call it, so it stays unless it would make a second program or spoil the build.
func (p *program) accepts(o *outline) bool {
	isNew := func(name string) bool { return !p.defined[name] }
	switch {
	case o.starts:
		return p.isStartedBy(o)
	case !slices.ContainsFunc(p.files, o.sameLanguage):
		return false
	case len(o.defines) == 0:
		return true
	case o.language.linked && !IsHeader(o.Path) && slices.ContainsFunc(p.files, starts):
		return false
	}
	return slices.ContainsFunc(o.defines, isNew)
}

// isStartedBy reports whether o uses every file that could be run, whose own start is then only a self-test.
func (p *program) isStartedBy(o *outline) bool {
	all := slices.Concat(p.files, p.spare)
	reached := lists.Reach(o, func(user *outline) []*outline {
		return lists.Where(all, func(f *outline) bool { return user.needs(f, nil) })
	})
	return !slices.ContainsFunc(p.files, func(f *outline) bool { return f.starts && !slices.Contains(reached, f) })
}
