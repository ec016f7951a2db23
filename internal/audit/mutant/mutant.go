// Package mutant makes small mechanical changes to source code, one token at a time.
package mutant

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Mutant is a file with one token changed.
type Mutant struct {
	File string
	// Source is the file before the change, with LF line ends.
	Source string
	// New replaces Old, which stands at Offset.
	Offset   int
	Old, New string
}

// All returns the mutants of a tree, in the order of the source. Files that are
// among the provided ones are not the student's work, and are left alone.
func All(tree *source.Tree, provided []source.File) []Mutant {
	var all []Mutant
	for _, f := range source.Code(tree.Files) {
		l := source.Of(f.Path)
		if l == nil || slices.ContainsFunc(provided, func(p source.File) bool { return source.SameWords(p, f) }) {
			continue
		}
		code := text.NormalizeNewlines(string(f.Data))
		tokens := changeable(l, code)
		brackets := typeBrackets(l, tokens)
		for i, t := range tokens {
			if brackets[i] {
				continue
			}
			for _, with := range replacements(l, tokens, i) {
				all = append(all, Mutant{File: f.Path, Source: code, Offset: t.Start, Old: t.Text, New: with})
			}
		}
	}
	return all
}

// Changed is the file after the change.
func (m Mutant) Changed() string { return m.Source[:m.Offset] + m.New + m.Source[m.Offset+len(m.Old):] }

// Line is where the change is, from 1.
func (m Mutant) Line() int { return 1 + strings.Count(m.Source[:m.Offset], "\n") }

// Apply returns a copy of the tree with the change.
func (m Mutant) Apply(tree *source.Tree) *source.Tree {
	files := slices.Clone(tree.Files)
	for i := range files {
		if files[i].Path == m.File {
			files[i].Data = []byte(m.Changed())
		}
	}
	return &source.Tree{Files: files}
}

// Is reports whether a tree holds this mutant's file, whatever its layout.
func (m Mutant) Is(tree *source.Tree) bool {
	squeezed := func(s string) string { return strings.Join(strings.Fields(s), "") }
	return slices.ContainsFunc(tree.Files, func(f source.File) bool {
		return f.Path == m.File && squeezed(string(f.Data)) == squeezed(m.Changed())
	})
}

// Excerpt returns the fewest whole lines round the change that stand once in the file, before and after it.
func (m Mutant) Excerpt() (before, after string) {
	lines, changed := strings.Split(m.Source, "\n"), strings.Split(m.Changed(), "\n")
	whole := text.Squeeze(m.Source)
	for from, to, up := m.Line()-1, m.Line(), true; ; up = !up {
		before, after = strings.Join(lines[from:to], "\n"), strings.Join(changed[from:to], "\n")
		if w := text.Squeeze(before); strings.Index(whole, w) == strings.LastIndex(whole, w) || to-from == len(lines) {
			break
		}
		if up {
			from = max(from-1, 0)
		} else {
			to = min(to+1, len(lines))
		}
	}
	if !strings.Contains(before, "\n") {
		return strings.TrimSpace(before), strings.TrimSpace(after)
	}
	return before, after
}
