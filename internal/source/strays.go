package source

import (
	"slices"
	"strings"
)

// setStraysAside keeps a later file such as notes.py from taking the place of a program that reads input.
func (l *loader) setStraysAside(layers []*layer) {
	var earlier []*outline
	for _, u := range slices.Backward(layers) {
		all := slices.Concat(earlier, u.sources)
		for _, o := range slices.Clone(u.sources) {
			if !slices.ContainsFunc(earlier, reads) || slices.ContainsFunc(u.sources, reads) || !o.isStray(all) {
				continue
			}
			o.starts = false
			// One in the program's language stays, since the assignment may call it.
			if !slices.ContainsFunc(earlier, o.sameLanguage) {
				const stray = "Left out %s from the later upload of %s: it reads no input, and an earlier file does."
				l.note(stray, o.Path, u.time)
				u.sources = slices.DeleteFunc(u.sources, func(s *outline) bool { return s == o })
				u.tree.Files = slices.DeleteFunc(u.tree.Files, func(f File) bool { return f.Path == o.Path })
			}
		}
		earlier = append(earlier, u.sources...)
	}
}

func reads(o *outline) bool { return o.reads }

// isStray reports whether o is no version of another of the files, and neither uses nor serves one.
func (o *outline) isStray(all []*outline) bool {
	return !o.namedMain() && !slices.ContainsFunc(all, func(other *outline) bool {
		sameName := slices.ContainsFunc(o.names, func(name string) bool {
			return strings.EqualFold(Stem(name), Stem(other.Path))
		})
		shares := slices.ContainsFunc(o.defines, func(name string) bool {
			return name != "main" && slices.Contains(other.defines, name)
		})
		return other != o && (sameName || shares || o.needs(other, nil) || other.needs(o, nil))
	})
}

// noteUnused names the source files that came after the program, and that it does not use.
func (l *loader) noteUnused(layers []*layer) {
	var taken []*outline
	from := map[*outline]*layer{}
	for _, u := range layers {
		for _, f := range u.taken {
			if o := u.outline(f); o != nil {
				taken, from[o] = append(taken, o), u
			}
		}
	}
	for _, o := range taken {
		used := slices.ContainsFunc(taken, func(user *outline) bool { return user != o && user.needs(o, nil) })
		if !used && !o.starts && from[o] != from[taken[len(taken)-1]] {
			l.note("No other file of the submission uses %s, from the later upload of %s.", o.Path, from[o].time)
		}
	}
}
