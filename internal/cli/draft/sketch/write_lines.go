package sketch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// This file puts the fields of a program's input on their lines.

// record writes the fields of a record, and returns the expression for its lines.
func (w *writer) record(n *Node) string {
	w.fields(n)
	return w.layout(n)
}

func (w *writer) layout(record *Node) string {
	var terms, lines []string
	var line []*Node
	endLine := func() {
		if len(line) > 0 {
			lines, line = append(lines, w.line(line)), nil
		}
	}
	endTerm := func() {
		if endLine(); len(lines) > 0 {
			terms, lines = append(terms, "["+strings.Join(lines, ", ")+"]"), nil
		}
	}
	for i, n := range record.Parts {
		if strings.Contains(n.Before, "\n") {
			endLine()
		}
		// A blank line that ends a list has been written already.
		if i > 0 && strings.Count(n.Before, "\n") > 1 && w.name(n) != `""` && w.name(record.Parts[i-1]) != `""` {
			lines = append(lines, `""`)
		}
		if n.spansLines() {
			endTerm()
			terms = append(terms, w.linesOf(n, w.Names[n]))
		} else {
			line = append(line, n)
		}
	}
	endTerm()
	return cmp.Or(strings.Join(terms, " + "), "[]")
}

func (n *Node) spansLines() bool {
	return n.Kind == Menu || n.Kind == List && (strings.Contains(n.Between, "\n") || !n.Parts[0].IsFlat())
}

// linesOf returns the lines of a list or a command, given the expression for its value.
func (w *writer) linesOf(n *Node, value string) string {
	if n.Kind != List {
		return value
	}
	item := n.Parts[0]
	each := cmp.Or(w.Names[item], "command")
	switch {
	case item.Kind == Menu || item.Kind == Record && !item.IsFlat() || item.spansLines():
		return fmt.Sprintf("[line for %s in %s for line in %s]", each, value, w.linesOf(item, each))
	case w.isPlain(item):
		return value
	}
	return fmt.Sprintf("[%s for %s in %s]", w.written(item, each), each, value)
}

// isPlain reports whether a value makes its line just as it is: as itself, or as its items with spaces between them.
func (w *writer) isPlain(n *Node) bool {
	switch n.Kind {
	case List:
		return n.Between == " " && n.Parts[0].IsField() && w.isPlain(n.Parts[0])
	case Record:
		return !slices.ContainsFunc(n.Parts, func(p *Node) bool {
			return p.IsFixed() || !w.isPlain(p) || p != n.Parts[0] && p.Before != " "
		})
	default:
		return n.Verb == ""
	}
}

// written returns the text of a value that takes no more than a line, or that is a flat record.
func (w *writer) written(n *Node, value string) string {
	switch n.Kind {
	case List:
		each := w.Names[n.Parts[0]]
		return fmt.Sprintf("%q.join([%s for %s in %s])", n.Between, w.written(n.Parts[0], each), each, value)
	case Record:
		return fmt.Sprintf("format(%s, *%s)", pattern(n.Parts), value)
	default:
		return fmt.Sprintf("format(%s, %s)", pattern([]*Node{n}), value)
	}
}

func pattern(parts []*Node) string {
	var b strings.Builder
	for i, n := range parts {
		if i > 0 {
			b.WriteString(n.Before)
		}
		if n.IsFixed() && len(parts) > 1 {
			b.WriteString(strings.ReplaceAll(n.Pool[0], "%", "%%"))
		} else {
			b.WriteString(cmp.Or(n.Verb, "%s"))
		}
	}
	return strconv.Quote(b.String())
}

// line returns the expression for one line.
func (w *writer) line(parts []*Node) string {
	spaced := !slices.ContainsFunc(parts, func(n *Node) bool {
		return !w.isPlain(n) || n != parts[0] && n.Before != " "
	})
	values := lists.Without(parts, (*Node).IsFixed)
	switch {
	case spaced && len(parts) == 1:
		return w.name(parts[0])
	case len(values) == 0:
		return strings.ReplaceAll(pattern(parts), "%%", "%")
	case spaced:
		terms := lists.Map(parts, func(n *Node) string {
			return fmt.Sprintf(lists.Either(n.Kind == List, "%s", "[%s]"), w.name(n))
		})
		return strings.ReplaceAll(strings.Join(terms, " + "), "] + [", ", ")
	case len(parts) == 1:
		return w.written(parts[0], w.name(parts[0]))
	}
	return fmt.Sprintf("format(%s, %s)", pattern(parts), strings.Join(lists.Map(values, func(n *Node) string {
		if n.Kind == List {
			return w.written(n, w.name(n))
		}
		return w.name(n)
	}), ", "))
}
