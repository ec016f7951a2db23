// Package weave puts many edits into one program, so that a single build can try them all.
//
// At its start a run reads a switch, which is a file that says which edit is on, and how many turns its loops
// may take. Many edits make an endless loop, and counting turns ends those soon and alike on every machine.
package weave

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/grade/repair/edit"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
)

// A Cloth is one file with its edits in it.
type Cloth struct {
	*shape.File
	// Name is unique among the program's files, and Switch is the path of this one's.
	Name   int
	Switch string

	edits []*edit.Edit
	// plain are the functions that must stay as they are. Nil stands for the fields.
	plain map[*shape.Function]bool
	// lines tell where each line of the last text came from.
	lines []origin
	out   strings.Builder
}

// An origin has the edits that a line is there for, or else the student's own line.
type origin struct {
	edits []*edit.Edit
	line  int
}

// New takes the edits of a file, the likeliest first.
func New(f *shape.File, name int, switchPath string, edits []*edit.Edit) *Cloth {
	return &Cloth{File: f, Name: name, Switch: switchPath, edits: edits, plain: map[*shape.Function]bool{}}
}

// Has reports whether an edit can be switched on.
func (c *Cloth) Has(e *edit.Edit) bool { return slices.Contains(c.edits, e) }

// Setting is what the switch must hold for an edit, or for none if that is not the file's own.
func (c *Cloth) Setting(e *edit.Edit, turns int) []byte {
	if c.IsPython() {
		var splices []edit.Splice
		if c.Has(e) {
			splices = e.Splices
		}
		return fmt.Appendf(nil, "%d\n%s", turns, c.counted(0, len(c.Text), splices))
	}
	return fmt.Appendf(nil, "%010d%010d", 1+slices.Index(c.edits, e), turns)
}

// Unpick takes out what is to blame for errors on some lines of the last text. It reports whether there was any.
func (c *Cloth) Unpick(lines []int) bool {
	before, wasPlain := len(c.edits), len(c.plain)
	var own []int
	if len(lines) > len(c.edits)/2 { // an error of syntax, whose echoes would take the sound edits along
		lines = lines[:min(len(lines), 1)]
	}
	for _, line := range lists.Where(lines, func(line int) bool { return 0 < line && line <= len(c.lines) }) {
		from := c.lines[line-1]
		c.edits = lists.Without(c.edits, func(e *edit.Edit) bool { return slices.Contains(from.edits, e) })
		own = append(own, from.line)
	}
	if len(c.edits) < before { // the other errors may be echoes of these
		return true
	}
	var blamed []*shape.Function
	for _, line := range own {
		at := slices.IndexFunc(c.Functions, func(fn *shape.Function) bool {
			return c.Line(fn.From) <= line && line <= c.Line(fn.To-1) && !c.plain[fn]
		})
		if blamed = append(blamed, nil); at >= 0 {
			blamed[len(blamed)-1] = c.Functions[at]
		}
	}
	for _, fn := range blamed {
		c.plain[fn] = true
	}
	c.edits = lists.Without(c.edits, func(e *edit.Edit) bool { return c.plain[e.Function] })
	return len(c.plain) > wasPlain
}

// Woven returns the text to build.
func (c *Cloth) Woven() source.File {
	code := c.runtime()
	if !c.IsPython() {
		c.out.Reset()
		c.lines = []origin{{}}
		if c.Language != source.Java {
			c.write(code+"\n", nil)
		}
		c.weave(c.knots())
		if c.Language == source.Java {
			c.write("\n"+code, nil)
		}
		code = c.out.String()
	}
	return source.File{Path: c.Path, Data: []byte(code)}
}

// A knot is a piece of the text in whose place a run can choose another.
type knot struct {
	start, end int
	// first and again begin a choice, and have %s for its test. Then ends it. Last and closer enclose the original.
	first, again, then, last, closer string
	edits                            []*edit.Edit
	inner                            []*knot
}

// Sizes returns what tells how many bytes an edit adds to a file's cloth, not counting white space.
func Sizes(f *shape.File) func(*edit.Edit) int {
	c := &Cloth{File: f}
	all := c.allKnots()
	return func(e *edit.Edit) int {
		const choice = 30
		if k := c.knotFor(e, all); k != nil {
			return choice + len(strings.Join(strings.Fields(c.Text[k.start:k.end]), ""))
		}
		return 0
	}
}

// allKnots are in the order of the text, outer before inner. Python needs none.
func (c *Cloth) allKnots() []*knot {
	if c.IsPython() {
		return nil
	}
	all := lists.Flat(c.Fields, c.values)
	for _, fn := range lists.Where(c.Functions, func(fn *shape.Function) bool { return len(fn.Body) > 0 }) {
		all = append(all, c.body(fn))
		for s := range fn.All() {
			all = append(all, c.knotsOf(s)...)
		}
	}
	slices.SortStableFunc(all, func(a, b *knot) int { return cmp.Or(a.start-b.start, b.end-a.end) })
	return all
}

// knotFor returns the smallest that can hold an edit, or nil.
func (c *Cloth) knotFor(e *edit.Edit, all []*knot) *knot {
	if len(all) == 0 {
		return nil
	}
	start, end := c.extent(e)
	for _, k := range slices.Backward(all) {
		if k.start <= start && end <= k.end {
			return k
		}
	}
	return nil
}

// knots returns the whole file, with the knots that hold edits.
func (c *Cloth) knots() *knot {
	root, all := &knot{end: len(c.Text)}, c.allKnots()
	c.edits = lists.Where(c.edits, func(e *edit.Edit) bool {
		k := c.knotFor(e, all)
		if k != nil {
			k.edits = append(k.edits, e)
		}
		return k != nil
	})
	open := []*knot{root}
	for _, k := range lists.Where(all, func(k *knot) bool { return len(k.edits) > 0 }) {
		for open[len(open)-1].end < k.end {
			open = open[:len(open)-1]
		}
		outer := open[len(open)-1]
		outer.inner, open = append(outer.inner, k), append(open, k)
	}
	return root
}

// extent is the bytes that must be copied for an edit.
func (c *Cloth) extent(e *edit.Edit) (start, end int) {
	start, end = len(c.Text), 0
	for _, s := range e.Splices {
		start, end = min(start, s.Start), max(end, s.End)
	}
	if e.Beside.To > 0 { // or it might be put in a block that ends where that statement does
		start, end = min(start, c.Start(e.Beside)), max(end, c.End(e.Beside))
	}
	if !e.Reroutes || e.Function == nil {
		return start, end
	}
	body := c.body(e.Function)
	from, to := min(start, body.start), body.end
	for s := range e.Function.All() {
		if c.Language != source.Java && s.Braces.To > 0 && c.Start(s.Braces) < start && end < c.End(s.Braces) {
			from, to = c.Start(s.Braces), c.End(s.Braces)
		}
	}
	return from, to
}

func statements(start, end int) *knot {
	return &knot{
		start: start, end: end,
		first: "{ if (%s) {", again: "else if (%s) {", then: "}", last: "else {", closer: "} }",
	}
}

// body leaves out a constructor's call of another, which must come first.
func (c *Cloth) body(fn *shape.Function) *knot {
	k := statements(c.Start(fn.Braces)+1, c.End(fn.Braces)-1)
	if first := fn.Braces.From + 1; c.Is(first, "super this") && c.Is(first+1, "(") {
		k.start = c.End(fn.Body[0].Span)
	}
	// A copy that lacks a return must not be an error at the end of the function.
	if c.Language == source.Java && fn.Returns != "" && !strings.HasSuffix(fn.Returns, "void") {
		k.first, k.again, k.then = k.first+" if (true) {", k.again+" if (true) {", "} throw new java.lang.Error(); }"
	}
	return k
}

func (c *Cloth) expression(s shape.Span, truth string) *knot {
	return &knot{
		start: c.Start(s), end: c.End(s),
		first: "(%s ? " + truth + "(", again: ": %s ? " + truth + "(", then: ")", last: ": " + truth + "(",
		closer: "))",
	}
}

// values returns the first values of the variables that a statement declares.
func (c *Cloth) values(s *shape.Statement) (all []*knot) {
	for _, v := range s.Declares {
		constant := c.Language != source.Java && (strings.HasSuffix(v.Type, "[]") || c.Is(s.From, "static constexpr"))
		if v.Value.From < v.Value.To && !c.Is(v.Value.From, "{") && !constant {
			all = append(all, c.expression(v.Value, ""))
		}
	}
	return all
}

func (c *Cloth) knotsOf(s *shape.Statement) []*knot {
	all := c.values(s)
	if s.Word != "case" && !s.Continues() && (s.Word != "" || len(s.Declares) == 0) && !c.Is(s.From, "typedef using") {
		all = append(all, statements(c.Start(s.Span), c.End(s.Last().Span)))
	}
	test := s.Head.If(shape.Among(s.Word, "if elif while do"))
	if parts := c.Split(s.Head, ";"); s.Word == "for" && len(parts) == 3 {
		test = parts[1]
	}
	// Java's compiler knows what such a test has set or declared, but not through a choice.
	if test.From < test.To && (c.Language != source.Java || !c.Mentions(test, "instanceof =")) {
		all = append(all, c.expression(test, "!!"))
	}
	return all
}

func (c *Cloth) weave(k *knot) {
	for i, e := range k.edits {
		opener := k.again
		if i == 0 {
			opener = k.first
		}
		test := fmt.Sprintf("%s() == %d", c.name("edit"), 1+slices.Index(c.edits, e))
		c.write("\n"+fmt.Sprintf(opener, test)+c.counted(k.start, k.end, e.Splices)+"\n"+k.then, []*edit.Edit{e})
	}
	if len(k.edits) > 0 {
		c.write("\n"+k.last, k.edits)
	}
	from := k.start
	for _, inner := range k.inner {
		c.keep(from, inner.start)
		c.weave(inner)
		from = inner.end
	}
	c.keep(from, k.end)
	c.write(k.closer, nil)
}

// write adds text of ours, whose new lines are put down to some edits.
func (c *Cloth) write(code string, edits []*edit.Edit) {
	for range strings.Count(code, "\n") {
		c.lines = append(c.lines, origin{edits: edits})
	}
	c.out.WriteString(code)
}

// keep adds some of the student's text, on a new line.
func (c *Cloth) keep(start, end int) {
	for line := c.LineAt(start); line <= c.LineAt(end); line++ {
		c.lines = append(c.lines, origin{line: line})
	}
	c.out.WriteString("\n" + c.counted(start, end, nil))
}

// name is that of one of the runtime's functions.
func (c *Cloth) name(function string) string {
	switch c.Language {
	case source.Python:
		return "__" + function + "__"
	case source.Java:
		return "UmpireEdits" + strconv.Itoa(c.Name) + "." + function
	}
	return "umpire_" + function + strconv.Itoa(c.Name)
}
