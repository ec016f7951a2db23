package structure

import (
	"math"
	"slices"
	"strconv"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/syntax"
	"github.com/umpire/umpire/internal/text"
)

// MaxLines limits methods and constructors, from the signature to the closing brace.
type MaxLines int

func (most MaxLines) run(p *pass) {
	for _, at := range p.code(false) {
		n, f := at.node, at.file
		if !isFunction(n) || len(withoutAnnotations(f.tokensOf(n))) == 0 {
			continue
		}
		first := f.line(withoutAnnotations(f.tokensOf(n))[0].Start)
		lines := f.line(n.End-1) - first + 1
		// A docstring is left out, like the comment above a method in Java.
		for _, body := range lists.Where(n.Children, isBlock) {
			if len(body.Children) > 0 && body.Children[0].Kind == syntax.Doc {
				lines -= f.line(body.Children[0].End-1) - max(f.line(body.Start)-1, first)
			}
		}
		if lines > int(most) {
			p.report(f, f.lineOf(n), "%s is %d lines long; the limit is %d.", label(n), lines, most)
		}
	}
}

// AllowedNumbers lists the numbers, of either sign, that need no name.
type AllowedNumbers []float64

func (allowed AllowedNumbers) run(p *pass) {
	writes, constant := p.writes(), "a constant"
	if p.language.ByClass {
		constant = "a final variable"
	}
	for _, n := range p.code(false) {
		value, ok := number(n.node)
		hasValue := func(a float64) bool { return math.Abs(a) == math.Abs(value) }
		if !ok || slices.ContainsFunc(allowed, hasValue) || named(n.node, writes) {
			continue
		}
		written := n.file.Text[n.Start:n.End]
		if tokens := n.file.tokensOf(n.node); len(tokens) == 0 { // it is in an f-string
			written = n.Value
		}
		p.report(n.file, n.file.line(n.Start), "%s is a magic number; give it a name with %s.", written, constant)
	}
}

func number(n *node) (float64, bool) {
	value, err := strconv.ParseFloat(n.Value, 64)
	return value, err == nil && n.Kind == syntax.Number
}

// named reports whether a literal is in the value of a constant, or in a table that has a name.
func named(literal *node, writes map[variable][]*node) bool {
	bare, table := true, false
	for n := literal.Parent; n != nil; n = n.Parent {
		switch n.Kind {
		case syntax.Annotation:
			return true
		case syntax.Variable:
			unchanging := !slices.ContainsFunc(writes[variableOf(n)], func(value *node) bool {
				return value == nil || value.Role != syntax.Value
			})
			return has(n, "final") || table || bare && unchanging || n.Role == syntax.Parameter
		case syntax.Block, syntax.Lambda:
			return false
		case syntax.Assignment:
			// A final field may get its value in a constructor.
			target := n.Children[0]
			if table || has(target, "final") || bare && refers(target) && len(writes[variableOf(target)]) == 1 {
				return true
			}
		case syntax.NewArray:
			table, bare = len(withRole(n, syntax.Size)) == 0, false
		case syntax.Negation, syntax.Brackets:
		default:
			bare = false
		}
	}
	return false
}

// A variable is a field, or all the locals of one name in a member, which errs toward silence.
type variable struct {
	owner, name string
	member      *node
}

func variableOf(n *node) variable {
	if n.Symbol == syntax.Unknown && n.Declares != "" {
		return variable{owner: n.Declares}
	}
	v := variable{owner: n.Owner, name: n.Name}
	for ; v.owner == "" && n.Parent != nil; n = n.Parent {
		if isClass(n.Parent) {
			v.member = n
		}
	}
	return v
}

// writes maps each variable to the values that it is given, with nil for one that cannot be told.
func (p *program) writes() map[variable][]*node {
	writes := map[variable][]*node{}
	for _, f := range p.files {
		for n := range f.Root.All() {
			switch {
			case n.Trait == syntax.Bound:
				writes[variableOf(n)] = append(writes[variableOf(n)], nil)
			case n.Kind == syntax.Variable:
				writes[variableOf(n)] = append(writes[variableOf(n)], withRole(n, syntax.Value)...)
			case n.Kind == syntax.Assignment:
				v := variableOf(unwrap(n.Children[0]))
				writes[v] = append(writes[v], n.Children[1])
			case n.Kind == syntax.Update:
				v := variableOf(unwrap(n.Children[0]))
				writes[v] = append(writes[v], nil)
			}
		}
	}
	return writes
}

func unwrap(n *node) *node {
	for n.Kind == syntax.Brackets {
		n = n.Children[0]
	}
	return n
}

// ExactSize lists array fields that must be allocated at exactly the size that was read.
type ExactSize []string

func (fields ExactSize) run(p *pass) {
	s := sizes(p.writes())
	for _, c := range p.chosen() {
		for _, field := range c.members("field") {
			if !slices.Contains(fields, field.Name) || c.file.Broken {
				continue
			}
			// Any one allocation that may be right could replace all the others.
			values := lists.Without(s[variableOf(field)], func(n *node) bool {
				return n != nil && n.Kind == syntax.Null
			})
			if len(values) == 0 || slices.ContainsFunc(values, func(n *node) bool { return !s.surelyWrong(n) }) {
				continue
			}
			if last := values[len(values)-1]; within(last, c.node) {
				size := withRole(unwrap(last), syntax.Size)[0]
				p.report(c.file, c.file.line(last.Start),
					"%s is allocated with the size %s, not with exactly the size that was read.",
					field.Name, text.Squeeze(c.file.Text[size.Start:size.End]))
			}
		}
	}
}

// sizes are the writes of a program.
type sizes map[variable][]*node

// resolve follows variables that are given one value only.
func (s sizes) resolve(n *node) *node {
	const farthest = 8
	for range farthest {
		n = unwrap(n)
		if !refers(n) || n.Value != "" || len(s[variableOf(n)]) != 1 || s[variableOf(n)][0] == nil {
			break
		}
		n = s[variableOf(n)][0]
	}
	return n
}

func (s sizes) constant(n *node) (int, bool) {
	n = s.resolve(n)
	value, err := strconv.Atoi(n.Value)
	return value, err == nil
}

func (s sizes) isRead(n *node) bool {
	n = s.resolve(n)
	return n.Kind == syntax.Call && n.Children[0].Trait == syntax.ReadsInteger
}

func (s sizes) surelyWrong(value *node) bool {
	if value == nil || unwrap(value).Kind != syntax.NewArray || len(withRole(unwrap(value), syntax.Size)) == 0 {
		return false
	}
	size := s.resolve(withRole(unwrap(value), syntax.Size)[0])
	if _, fixed := s.constant(size); fixed {
		return true
	}
	neutral, arithmetic := map[syntax.Kind]int{syntax.Sum: 0, syntax.Product: 1}[size.Kind]
	for i := 0; arithmetic && i < 2; i++ {
		other := size.Children[1-i]
		_, bothFixed := s.constant(other)
		if k, fixed := s.constant(size.Children[i]); fixed && (bothFixed || k != neutral && s.isRead(other)) {
			return true
		}
	}
	return false
}
