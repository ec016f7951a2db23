package sketch

import (
	"cmp"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// HelpersName is the file, with the content Helpers, that a script loads.
const HelpersName = "values.star"

// Helpers are the functions that drafted generators share.
//
//go:embed values.star
var Helpers []byte

// A Script is some sketches in Starlark.
type Script struct {
	Text  string
	Rules []Rule
	// Names are those of the nodes, and Lines are where the nodes and the invariants stand, from 1.
	Names map[*Node]string
	Lines map[any]int
}

// A Rule is one generator.
type Rule struct {
	Generator string
	Of        *Sketch
	// Call is what it is about, unless that is a whole program.
	Call *Call
}

// Write makes the script, which starts with a comment. Marks number the questions on nodes and invariants.
func Write(heading string, sketches []*Sketch, marks map[any]int) *Script {
	w := &writer{Script: &Script{Names: map[*Node]string{}, Lines: map[any]int{}}, marks: marks}
	w.globals, w.loads = names{}, map[string]bool{}
	w.lines = append(strings.Split(heading, "\n"), "")
	loadAt := len(w.lines) - 1
	w.declare(sketches)
	for _, w.Sketch = range sketches {
		if w.Root.Kind == Record {
			w.function("generated", "g", func() {
				lines := w.record(w.Root)
				if w.Unended {
					lines, w.loads["unended"] = "unended("+lines+")", true
				}
				w.write("return "+lines, nil)
			})
			w.Rules = append(w.Rules, Rule{"generated", w.Sketch, nil})
		} else {
			w.calls()
		}
	}
	if len(w.loads) > 0 {
		w.lines[loadAt] = fmt.Sprintf("load(%s)",
			joinTexts(append([]string{HelpersName}, slices.Sorted(maps.Keys(w.loads))...)))
	}
	w.Text = strings.Join(w.lines, "\n") + "\n"
	return w.Script
}

type writer struct {
	*Script
	*Sketch
	marks map[any]int
	lines []string
	depth int
	// loads are the helpers in use, and drawers those that the function in hand needs.
	loads, drawers  map[string]bool
	globals, locals names
	defined         map[*Node]bool
	// pools name the lists of the values that are taken, or in stock.
	pools map[any]string
}

// write adds a line of code with what there is to say about some nodes and invariants.
func (w *writer) write(code string, about []any) {
	const width = 120
	indent := strings.Repeat("    ", w.depth)
	var comments []string
	var questions []int
	for _, subject := range about {
		switch subject := subject.(type) {
		case *Node:
			comments = append(comments, subject.Why)
		case *Invariant:
			comments = append(comments, w.evidence(subject))
		}
		if n := w.marks[subject]; n > 0 {
			questions = append(questions, n)
		}
	}
	if len(questions) > 0 {
		comments = append(comments, "QUESTION "+strings.Join(lists.Map(lists.Set(questions), strconv.Itoa), ", "))
	}
	comment := strings.Join(strings.Fields(strings.Join(comments, " ")), " ")
	if comment != "" && len(indent+code+comment)+4 <= width {
		code += "  # " + comment
	} else {
		for words := strings.Fields(comment); len(words) > 0; {
			line := indent + "# " + words[0]
			for words = words[1:]; len(words) > 0 && len(line)+len(words[0]) < width; words = words[1:] {
				line += " " + words[0]
			}
			w.lines = append(w.lines, line)
		}
	}
	w.lines = append(w.lines, strings.TrimRight(indent+code, " "))
	for _, subject := range about {
		w.Lines[subject] = len(w.lines)
	}
}

// function writes one of the top level, which starts by making the drawers that it turns out to need.
func (w *writer) function(name, parameters string, body func()) {
	w.locals, w.defined, w.pools, w.drawers = maps.Clone(w.globals), map[*Node]bool{}, map[any]string{},
		map[string]bool{}
	w.write("", nil)
	start := len(w.lines) + 1
	w.block(fmt.Sprintf("def %s(%s):", name, parameters), body)
	for _, drawer := range slices.Backward(slices.Sorted(maps.Keys(w.drawers))) {
		maker := map[string]string{"between": "numbers", "word": "words", "phrase": "phrases"}[drawer]
		w.lines, w.loads[maker] = slices.Insert(w.lines, start, fmt.Sprintf("    %s = %s(g)", drawer, maker)), true
		for subject, line := range w.Lines {
			if line > start {
				w.Lines[subject]++
			}
		}
	}
}

func (w *writer) block(head string, body func()) {
	w.write(head, nil)
	w.depth++
	body()
	w.depth--
}

// inner writes a function within the one in hand, and returns its name.
func (w *writer) inner(n *Node, parameters string, body func()) string {
	_, isVariable := w.defined[n]
	name := w.locals.take(lists.Either(isVariable, "new_", "") + n.wanted())
	if last := w.lines[len(w.lines)-1]; last != "" && !strings.HasSuffix(last, ":") {
		w.write("", nil)
	}
	// Its variables are its own, so the next function may have the same names.
	outer := maps.Clone(w.locals)
	if !isVariable {
		w.Names[n] = name
	}
	w.block(fmt.Sprintf("def %s(%s):", name, parameters), body)
	w.locals = outer
	w.write("", nil)
	return name
}

// fields gives each part of a record a variable.
func (w *writer) fields(record *Node) {
	for _, n := range record.Parts {
		w.define(n)
	}
	for _, i := range w.Invariants {
		switch {
		case i.Of.Parent != record:
		case i.Relation == Later && i.Kept:
			stamp := func(n *Node) string { return "(" + strings.Join(lists.Map(n.Stamp, w.name), ", ") + ")" }
			if last := w.name(i.Of.Stamp[len(i.Of.Stamp)-1]); !i.Of.IsDate() { // nothing takes no time
				w.write(fmt.Sprintf("if %s == %s:", stamp(i.Other), stamp(i.Of)), nil)
				w.write(fmt.Sprintf("    %[1]s = (%[1]s + 1) %% 60", last), nil)
			}
			w.write(fmt.Sprintf("%[1]s, %[2]s = sorted([%[1]s, %[2]s])", stamp(i.Other), stamp(i.Of)), []any{i})
		case i == w.Twin && i.Relation > Distinct:
			w.write(fmt.Sprintf("%[1]s, %[2]s = %[2]s, %[1]s", w.name(i.Other), w.name(i.Of)), nil)
		}
	}
}

func (w *writer) name(n *Node) string {
	switch {
	case n.Kind == Choice && n.Refers != nil:
		return w.Names[n.Refers]
	case n.IsFixed():
		return strconv.Quote(n.Pool[0])
	case n.Kind == Code && len(n.Pool) == 1:
		if n.Pool[0] == Nested {
			w.loads["nested"] = true
		}
		return n.Pool[0]
	}
	return w.Names[n]
}

// define gives a part of a record its variable, after those that it depends on.
func (w *writer) define(n *Node) {
	if w.defined[n] || n.IsFixed() || n.Kind == Choice && n.Refers != nil || n.Kind == Code && len(n.Pool) == 1 {
		return
	}
	w.defined[n] = true
	for _, other := range lists.Where(w.needs(n), func(other *Node) bool { return other.Parent == n.Parent }) {
		w.define(other)
	}
	w.Names[n] = w.locals.take(n.wanted())
	code, about := w.value(n)
	w.write(w.Names[n]+" = "+code, about)
}

// needs returns the nodes whose values go into making one.
func (w *writer) needs(n *Node) (needed []*Node) {
	if list := w.measured(n); list != nil {
		return []*Node{list}
	}
	for inner := range n.All() {
		if inner.Kind == List && inner.Refers != nil && w.measured(inner.Refers) != inner {
			needed = append(needed, inner.Refers)
		}
		if inner.Stop != nil && inner.Stop.Refers != nil {
			needed = append(needed, inner.Stop.Refers)
		}
		if inner.Echoes != nil {
			needed = append(needed, inner.Echoes)
		}
		if inner.Among != nil {
			needed = append(needed, inner.Among.list())
		}
		for _, i := range w.allKept(inner, AtMost, Below, AtLeast, Above, AsLong) {
			needed = append(needed, i.Other)
		}
	}
	if n.IsDate() && n.Stamp[2] == n {
		needed = append(needed, n.Stamp[:2]...)
	}
	return needed
}

// measured returns the list that is drawn first and gives a count its value, which lets any item be dropped in
// shrinking. It is nil if the items of some list depend on the count.
func (w *writer) measured(count *Node) *Node {
	counted := count.Counts()
	if len(counted) == 0 || slices.ContainsFunc(counted, func(list *Node) bool {
		return list.Parent != count.Parent
	}) ||
		slices.ContainsFunc(w.Invariants, func(i *Invariant) bool {
			return i.Kept && i.Other == count && i.Of.list() != nil && (i.Of.Parent == counted[0] ||
				i.Of.Parent.Parent == counted[0] || len(count.Parent.Parts) > 0 && w.countsEarlier(i.Of, counted[0]))
		}) {
		return nil
	}
	return counted[0]
}

// countsEarlier reports whether a node is in a part of the record that comes before a list.
func (*writer) countsEarlier(n, list *Node) bool {
	for n.Parent != nil && n.Parent != list.Parent {
		n = n.Parent
	}
	return slices.Index(list.Parent.Parts, n) <= slices.Index(list.Parent.Parts, list)
}

// value returns the expression that draws a node, and what the line is about. It may first write functions.
func (w *writer) value(n *Node) (code string, about []any) {
	about = []any{n}
	for _, i := range w.Invariants {
		subject := lists.Either(i.Relation <= Falling || i.Relation == Symmetric || i.Relation == Hollow, i.Other, i.Of)
		if subject == n && (i.Apparent || i.Kept) && i.Relation != Needs && (i.Relation != Later || !i.Kept) {
			about = append(about, i)
		}
	}
	if list := w.measured(n); list != nil {
		return "len(" + w.Names[list] + ")" + signed(-list.Extra), nil
	}
	switch n.Kind {
	case List:
		if n.Refers != nil && w.measured(n.Refers) == n {
			about = slices.Insert(about, 0, any(n.Refers))
		}
		return w.list(n), about
	case Menu:
		return w.menu(n), about
	case Record:
		return w.item(n) + "()", nil
	default:
		return w.field(n), about
	}
}

func signed(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" %s %d", lists.Either(n > 0, "+", "-"), max(n, -n))
}

// item writes the function that makes an item of a list.
func (w *writer) item(n *Node) string {
	return w.inner(n, "", func() {
		switch {
		case n.Kind != Record:
			code, about := w.value(n)
			w.write("return "+code, about)
		case w.Root.Kind == Record && !n.IsFlat():
			w.write("return "+w.record(n), nil)
		default:
			w.fields(n)
			w.write("return "+w.row(n), nil)
		}
	})
}

// varying returns the parts of a flat record that its function returns.
func (w *writer) varying(record *Node) []*Node {
	return lists.Without(record.Parts, func(n *Node) bool { return n.Hidden || n.IsFixed() && w.Root.Kind == Record })
}

func (w *writer) row(record *Node) string {
	values := lists.Map(w.varying(record), w.argument)
	for i, key := range record.Keys {
		values[i] = strconv.Quote(key) + ": " + values[i]
	}
	switch joined := strings.Join(values, ", "); {
	case record.Keys != nil:
		return "{" + joined + "}"
	case record.As == "tuple(%s)" && len(values) > 1:
		return "(" + joined + ")"
	default:
		return "[" + joined + "]"
	}
}

func (w *writer) list(n *Node) string {
	for _, i := range w.Invariants {
		if i.Kept && i.Relation == Distinct && i.Other == n {
			w.pools[i.Of] = w.locals.take(cmp.Or(Snake(i.Of.Name), w.Names[n], "all") + "_taken")
			w.write(fmt.Sprintf("%s = [%s]", w.pools[i.Of], strings.Join(w.stops(i.Of), ", ")), nil)
		}
	}
	lo, hi := w.lengths(n)
	var code string
	if item := n.Parts[0]; item.Kind == Menu {
		w.stock(item)
		code = fmt.Sprintf("g.list(%s, %s, lambda: %s)", lo, hi, w.menu(item))
	} else {
		code = fmt.Sprintf("g.list(%s, %s, %s)", lo, hi, w.item(item))
	}
	for _, i := range w.Invariants {
		if i.Other == n && i.Relation <= Falling && i.Kept && i.Of.Stamp == nil {
			var options string
			if i.Of.Parent != n {
				options = ", key = lambda row: " + w.inRow(i.Of)
			}
			code = fmt.Sprintf("sorted(%s%s%s)", code, options,
				map[Relation]string{Falling: ", reverse = True"}[i.Relation])
		}
	}
	for _, i := range w.Invariants {
		if i.Other == n && i.Relation == Rising && i.Kept && i.Of.Stamp != nil {
			columns := lists.Map(i.Of.Stamp, func(p *Node) string {
				return strconv.Itoa(slices.Index(w.varying(p.Parent), p))
			})
			code, w.loads["rising"] = fmt.Sprintf("rising(%s, [%s])", code, strings.Join(columns, ", ")), true
		}
		if helper := map[Relation]string{Symmetric: "symmetric", Hollow: "hollow"}[i.Relation]; helper != "" &&
			i.Other == n && i.Kept {
			code, w.loads[helper] = helper+"("+code+")", true
		}
	}
	if n.Once != "" {
		code, w.loads["placed"] = fmt.Sprintf("placed(g, %s, %q)", code, n.Once), true
	}
	if w.Twin != nil && w.Twin.Other == n {
		code += "[::-1]"
	}
	return code
}

// lengths returns the bounds of a list's or a word's length.
func (w *writer) lengths(n *Node) (lo, hi string) {
	if i := w.kept(n, AsLong); i != nil {
		return w.measure(i.Other), w.measure(i.Other)
	} else if n.Kind == List && n.Refers != nil && w.measured(n.Refers) != n {
		return w.Names[n.Refers] + signed(n.Extra), w.Names[n.Refers] + signed(n.Extra)
	} else if n.Kind == List && n.Refers != nil {
		least, most := w.bounds(n.Refers)
		return Figure(least + float64(n.Extra)), Figure(most + float64(n.Extra))
	}
	least, most := w.bounds(n)
	return Figure(least), Figure(most)
}

func (w *writer) measure(n *Node) string {
	if n.Kind == Number {
		return w.Names[n]
	}
	return "len(" + w.Names[n] + ")"
}

func joinTexts(texts []string) string { return strings.Join(lists.Map(texts, strconv.Quote), ", ") }
