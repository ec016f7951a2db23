package structure

import (
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/syntax"
)

// LeftoverComments lists key phrases of the comments that students were told to remove.
type LeftoverComments []string

var apostrophes = strings.NewReplacer("'", "", "’", "", "`", "", "\uFFFD", "")

// Words reduces a text to what counts when phrases are matched.
func Words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(apostrophes.Replace(s)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

func (phrases LeftoverComments) run(p *pass) {
	wanted := lists.Map(phrases, Words)
	for _, f := range p.chosenFiles() {
		for _, block := range f.commentBlocks() {
			var words []string
			var lines []int
			for i, line := range strings.Split(block.Text, "\n") {
				for _, word := range Words(line) {
					words, lines = append(words, word), append(lines, f.line(block.Start)+i)
				}
			}
			for at := range words {
				startsHere := func(w []string) bool { return slices.Equal(w, words[at:min(at+len(w), len(words))]) }
				if i := slices.IndexFunc(wanted, startsHere); i >= 0 {
					p.report(f, lines[at], "A comment that was to be removed is still here (%q).", phrases[i])
					break
				}
			}
		}
	}
}

// commentBlocks joins the line comments that follow one another with no code or blank line between.
func (f *file) commentBlocks() (blocks []token) {
	isLine := func(c token) bool { return strings.HasPrefix(c.Text, f.Language.LineComment) }
	for i, c := range f.comments {
		if i > 0 && isLine(c) && isLine(f.comments[i-1]) {
			if gap := f.Text[f.comments[i-1].End():c.Start]; strings.TrimSpace(gap) == "" &&
				strings.Count(gap, "\n") == 1 {
				last := &blocks[len(blocks)-1]
				last.Text = f.Text[last.Start:c.End()]
				continue
			}
		}
		blocks = append(blocks, c)
	}
	return blocks
}

// Commented lists which of CommentedKinds need a comment.
type Commented []string

// CommentedKinds returns what Commented can apply to.
func CommentedKinds() []string {
	return []string{"classes", "fields", "constructors", "methods", "functions"}
}

func (kinds Commented) run(p *pass) {
	for _, c := range p.chosen() {
		f := c.file
		// A file's heading may stand above its imports.
		headed := c.Parent == f.Root && f.Root.Children[0] == c.node && f.commentIn(0, c.Start)
		if isClass(c.node) && slices.Contains(kinds, "classes") && !headed && !f.commented(c.node) {
			p.report(f, f.lineOf(c.node), "The class %s has no comment.", c.Name)
		}
		// One comment may head a run of fields.
		groupEnd := -1
		members := contents(c.node)
		if isFunction(c.node) {
			members = []*node{c.node}
		}
		for _, n := range members {
			kind := memberKind(n)
			wanted := slices.Contains(kinds, kind+"s") || kind == function && slices.Contains(kinds, "methods")
			switch {
			case !wanted || n.Trait == syntax.Overrides || p.isTrial(n) ||
				kind == "field" && c.Word == "record":
			case kind == "field" && (f.commentAbove(n) || f.line(n.Start) <= groupEnd+1):
				groupEnd = f.line(n.End)
			case !f.commented(n):
				p.report(f, f.lineOf(n), "The %s %s has no comment.", kind, label(n))
			}
		}
	}
}

func (f *file) commentIn(from, to int) bool {
	i := firstFrom(f.comments, from)
	return i < len(f.comments) && f.comments[i].Start < to
}

func (f *file) endOfLine(offset int) int {
	if i := f.line(offset) - 1; i < len(f.newlines) {
		return f.newlines[i]
	}
	return len(f.Text)
}

// commentAbove does not count a comment that trails the code before.
func (f *file) commentAbove(n *node) bool {
	from := 0
	if i := firstFrom(f.tokens, n.Start); i > 0 {
		from = f.tokens[i-1].End()
		if f.endOfLine(from) < n.Start {
			from = f.endOfLine(from)
		}
	}
	return f.commentIn(from, n.Start)
}

func isBlock(n *node) bool { return n.Kind == syntax.Block }

// commented accepts a comment above, in or beside a declaration, or first in a method's body.
func (f *file) commented(n *node) bool {
	end := f.endOfLine(n.End)
	tokens := withoutAnnotations(f.tokensOf(n))
	if body := slices.IndexFunc(n.Children, isBlock); body >= 0 && !f.Language.ByClass {
		first := n.Children[body].Children[0]
		return first.Kind == syntax.Doc || f.commentAbove(n) || f.commentIn(n.Start, first.Start)
	}
	if i := slices.IndexFunc(tokens, func(t token) bool { return t.Text == "{" }); n.Kind == syntax.Variable {
		// The declaration may go on with further names.
		for _, sibling := range n.Parent.Children {
			if sibling.Kind == n.Kind && sibling.Start == n.Start {
				end = f.endOfLine(sibling.End)
			}
		}
	} else if i >= 0 && i+1 < len(tokens) {
		end = f.endOfLine(tokens[i].Start)
		if n.Kind == syntax.Function {
			end = max(end, tokens[i+1].Start)
		}
	}
	return f.commentAbove(n) || f.commentIn(n.Start, end)
}
