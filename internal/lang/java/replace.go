package java

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/java/javac"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/syntax"
)

// replacedLiteral, in a harness, becomes the names of what was replaced.
const replacedLiteral = `"$replaced"`

// An edit changes a unit's text for the harness alone. Every line keeps its number.
type edit struct {
	unit *unit
	javac.Span
	text string
}

// A replacement is the edits that one of Replace comes to in this program.
type replacement struct {
	name  string
	edits []edit
}

// compileTests is compileParts for the harness, with as many replacements as compile.
// One that does not is left out, since the program was right not to expect it.
func (b *builder) compileTests(ctx context.Context, tests []*unit) (*compilation, map[*unit][]problem, error) {
	found, opened := b.replacements(), b.openings()
	if len(found) == 0 && len(opened) == 0 {
		return b.compileParts(ctx, tests, true)
	}
	if c, err := b.compileEdited(ctx, tests, opened, found); err != nil || c.ok() {
		return c, nil, err
	}
	restore := b.apply(opened)
	c, failed, err := b.compileParts(ctx, tests, true)
	restore()
	sound := lists.Where(tests, func(u *unit) bool { return len(failed[u]) == 0 })
	if err != nil || !c.ok() || len(sound) == 0 {
		return c, failed, err
	}
	var kept []replacement
	for _, r := range found {
		more, err := b.compileEdited(ctx, sound, opened, append(slices.Clone(kept), r))
		if err != nil {
			return nil, nil, err
		}
		if more.ok() {
			c, kept = more, append(kept, r)
		}
	}
	return c, failed, nil
}

func (b *builder) compileEdited(
	ctx context.Context, tests []*unit, edits []edit, made []replacement,
) (*compilation, error) {
	edits = slices.Concat(edits, lists.Flat(made, func(r replacement) []edit { return r.edits }))
	names := lists.Map(made, func(r replacement) string { return r.name })
	for _, u := range b.tests() {
		told := strings.ReplaceAll(u.text, replacedLiteral, `"`+strings.Join(names, " ")+`"`)
		edits = append(edits, edit{u, javac.Span{End: len(u.text)}, told})
	}
	defer b.apply(edits)()
	return b.compile(ctx, tests)
}

// apply makes the edits, and returns what undoes them. Structure rules and reports
// must go on seeing what the student wrote.
func (b *builder) apply(edits []edit) (restore func()) {
	saved := map[*unit]unit{}
	edits = slices.SortedStableFunc(slices.Values(edits), func(x, y edit) int { return cmp.Compare(x.Start, y.Start) })
	for _, e := range slices.Backward(edits) {
		if _, ok := saved[e.unit]; !ok {
			saved[e.unit] = *e.unit
		}
		e.unit.text = e.unit.text[:e.Start] + e.text + e.unit.text[e.End:]
	}
	return func() {
		for u, before := range saved {
			u.text, u.study = before.text, before.study
		}
	}
}

// classTree returns the tree of a class that was asked for and compiles, with its
// positions in the unit's own text, or nil.
func (b *builder) classTree(name string) (*unit, *syntax.Node) {
	u := b.wanted[name]
	if u == nil || !u.study.compiled {
		return nil, nil
	}
	tree, err := javac.ReadTree(u.study.tree, u.study.text)
	if err != nil {
		return nil, nil
	}
	var class *syntax.Node
	prefix := len(u.study.text) - len(u.text)
	for n := range tree.Root.All() {
		n.Start, n.End = n.Start-prefix, n.End-prefix
		if class == nil && n.Word == "class" && n.Name == name {
			class = n
		}
	}
	return u, class
}

func (b *builder) replacements() (found []replacement) {
	for _, r := range b.Replace {
		u, class := b.classTree(r.Class)
		if class == nil {
			continue
		}
		var edits []edit
		for n := range class.All() {
			if p := n.Parent; p.Name == r.Name &&
				(p.Kind == syntax.Function && n.Kind == syntax.Block || n.Role == syntax.Value) {
				edits = append(edits, replace(u, n, r.With)...)
			}
		}
		if len(edits) > 0 {
			found = append(found, replacement{r.Name, edits})
		}
	}
	return found
}

// replace only inserts, so that one replacement may lie within another.
func replace(u *unit, n *syntax.Node, with string) []edit {
	before, after, _ := strings.Cut(with, lang.Original)
	if n.Kind == syntax.NewArray && u.text[n.Start] == '{' {
		before += "new " + n.Parent.Type + " " // a bare { 1, 2 } is no expression
	}
	return []edit{
		{u, javac.Span{Start: n.Start, End: n.Start}, before}, {u, javac.Span{Start: n.End, End: n.End}, after},
	}
}

// openings blank the final of the classes asked for and of their methods, which changes
// nothing but that a harness can extend them.
func (b *builder) openings() (edits []edit) {
	for _, name := range b.Classes {
		extends := func(u *unit) bool { return u.origin == harness && strings.Contains(u.text, "extends "+name) }
		if !slices.ContainsFunc(b.given, extends) {
			continue
		}
		u, class := b.classTree(name)
		if class == nil {
			continue
		}
		for n := range class.All() {
			if n.Kind != syntax.Modifiers || n.Span == n.Parent.Span ||
				n.Parent != class && n.Parent.Kind != syntax.Function {
				continue
			}
			if at := strings.LastIndex(u.text[n.Start:n.End], "final"); at >= 0 &&
				slices.Contains(n.Parent.Modifiers, "final") {
				edits = append(edits,
					edit{u, javac.Span{Start: n.Start + at, End: n.Start + at + len("final")}, "     "})
			}
		}
	}
	return edits
}
