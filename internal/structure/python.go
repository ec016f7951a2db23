package structure

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
	"github.com/umpire/umpire/internal/text"
)

var pythonDeclaration = text.Pattern(`^\s*(?:(?:@[\w.]+\s+)*(?:async\s+)?def\s+[^\s(]+\s*(?:\(|$)|` +
	`class\s+[\pL\pN_]+\s*[(:]|self\.[\pL\pN_]+\s*$)`)

// IsPython reports whether a declaration is written as only Python would have it.
func IsPython(declaration string) bool { return pythonDeclaration().MatchString(declaration) }

// python reads "def f(a, b=1)", "class Dog(Animal)" or "self.name".
func (p *parser) python(d *Declaration) {
	d.python = true
	for p.take("@") {
		d.modifiers = append(d.modifiers, simple(p.qualified()))
	}
	if p.take("async") {
		d.modifiers = append(d.modifiers, "async")
	}
	switch p.next() {
	case "self":
		p.take(".")
		d.kind, d.name = "field", p.name()
	case "class":
		d.kind, d.name = "class", p.name()
		if p.peek() == "(" {
			for _, base := range p.list() {
				if !slices.ContainsFunc(base, func(t token) bool { return t.Text == "=" }) {
					d.supertypes = append(d.supertypes, simple((&parser{rest: base}).qualified()))
				}
			}
			d.supertypes = lists.Without(d.supertypes, func(name string) bool { return name == "object" })
		}
	default:
		d.name = p.name()
		p.signature(d)
	}
	p.take(":")
}

// list takes brackets, and returns what lies between their commas.
func (p *parser) list() (items [][]token) {
	if !p.take("(") {
		p.fail(`"("`)
	}
	for p.err == nil && !p.take(")") {
		end := 0
		for end < len(p.rest) && p.rest[end].Text != "," && p.rest[end].Text != ")" {
			if end++; strings.Contains("([{", p.rest[end-1].Text) {
				end = closing(p.rest, end-1)
			}
		}
		if end == 0 {
			p.fail(`a name or ")"`)
			break
		}
		items, p.rest = append(items, p.rest[:end]), p.rest[end:]
		p.take(",")
	}
	return items
}

// signature writes each parameter down as syntax.Node's Type does.
func (p *parser) signature(d *Declaration) {
	byKeyword := false
	for _, item := range p.list() {
		one, sign := &parser{rest: item}, ""
		for one.take("*") {
			sign += "*"
		}
		if byKeyword = byKeyword || sign != ""; byKeyword && sign == "" {
			sign = ":"
		}
		if one.take("/") || one.peek() == "" {
			continue
		}
		written := sign + one.name()
		if slices.ContainsFunc(one.rest, func(t token) bool { return t.Text == "=" }) {
			written += "="
		} else if one.peek() != "" && one.peek() != ":" {
			one.fail(`"," or ")"`)
		}
		if d.parameters = append(d.parameters, written); p.err == nil {
			p.err = one.err
		}
	}
	if p.take("-") && p.take(">") {
		p.rest = lists.Where(p.rest, func(t token) bool { return t.Text == "{" })
	}
	d.kind = function
	if len(d.parameters) > 0 && (d.parameters[0] == "self" || d.parameters[0] == "cls") {
		d.kind, d.parameters = "method", d.parameters[1:]
	} else if slices.Contains(d.modifiers, "staticmethod") {
		d.kind = "method"
	}
	if d.name == "__init__" {
		d.kind = "constructor"
	}
}

// A passing says how a function in Python takes its arguments.
type passing struct {
	least, most    int
	rest, keywords bool
	// named has the parameters that can be given by keyword, and says whether they must be.
	named map[string]bool
}

func passingOf(parameters []string) passing {
	s := passing{named: map[string]bool{}}
	for _, written := range parameters {
		name, optional := strings.CutSuffix(written, "=")
		switch {
		case strings.HasPrefix(name, "**"):
			s.keywords = true
		case name[0] == '*':
			s.rest = true
		case name[0] == ':':
			s.named[name[1:]] = !optional
		default:
			s.named[name] = false
			if s.most++; !optional {
				s.least++
			}
		}
	}
	return s
}

// accepts reports whether a function with the parameters got takes every call that want allows.
func accepts(want, got []string) bool {
	w, g := passingOf(want), passingOf(got)
	for _, written := range want {
		name, byKeyword := strings.CutPrefix(strings.TrimSuffix(written, "="), ":")
		if _, has := g.named[name]; byKeyword && !has && !g.keywords {
			return false
		} else if byKeyword && w.named[name] && slices.Contains(got, name) {
			g.least--
		}
	}
	for name, required := range g.named {
		if required && !w.named[name] {
			return false
		}
	}
	return g.least <= w.least && (g.rest || !w.rest && g.most >= w.most) && (g.keywords || !w.keywords)
}

// boundOtherwise reports whether a class or a file in Python gives a name a value in a way that a declaration
// does not describe: a property for a field, or an import, a lambda or a decorator's work for a function.
func boundOtherwise(c class, d Declaration) bool {
	decorated := slices.ContainsFunc(c.Children, func(n *node) bool { return n.Kind == syntax.Annotation })
	if d.kind == "constructor" && decorated {
		return len(c.members(d.kind)) == 0
	}
	members := c.members(d.kind)
	return !slices.ContainsFunc(members, d.namedAs) && slices.ContainsFunc(slices.Collect(c.All()), func(n *node) bool {
		outer := enclosing(n.Parent, isDefinition)
		return n.Name == d.name && n.Declares != "" && (outer == nil || outer == c.node) &&
			(d.kind != "field" || !isFunction(n) || len(n.Modifiers) > 1)
	})
}

// statements cuts Python into logical lines, without those that are only a string. Each starts with a
// token of spaces, one for each block that it lies in.
func statements(code string) (lines [][]token) {
	tokens, _ := lex(source.Python, code)
	depth, indents := 0, []int{0}
	for i, t := range tokens {
		if i == 0 || depth == 0 && tokens[i-1].Text != `\` && strings.Contains(code[tokens[i-1].End():t.Start], "\n") {
			indent := t.Start - strings.LastIndexByte(code[:t.Start], '\n') - 1
			for indents[len(indents)-1] > indent {
				indents = indents[:len(indents)-1]
			}
			indents = lists.Add(indents, indent)
			lines = append(lines, []token{{Text: strings.Repeat(" ", len(indents)), Start: t.Start}})
		}
		if strings.Contains("([{", t.Text) {
			depth++
		} else if strings.Contains(")]}", t.Text) {
			depth = max(depth-1, 0)
		}
		trailing := t.Text == "," && i+1 < len(tokens) && strings.Contains(")]}", tokens[i+1].Text)
		if t.Kind == source.Quoted {
			t.Text = strings.ReplaceAll(t.Text, "'", `"`)
		}
		if t.Text != `\` && !trailing {
			lines[len(lines)-1] = append(lines[len(lines)-1], t)
		}
	}
	return lists.Without(lines, func(line []token) bool {
		return len(line) < 2 || line[len(line)-1].Kind == source.Quoted && (len(line) == 2 || len(line) == 3 &&
			line[1].End() == line[2].Start)
	})
}

// pythonMembers returns what a class defines, or the file itself if the class is "".
func pythonMembers(code, class string) (members []member, found bool) {
	lines, level := statements(code), " "
	if class != "" {
		at := slices.IndexFunc(lines, func(l []token) bool {
			return len(l) > 2 && l[1].Text == "class" && l[2].Text == class
		})
		if at < 0 {
			return nil, false
		}
		lines, level = lines[at+1:], lines[at][0].Text+" "
	}
	members = []member{}
	for _, line := range lines {
		if len(line[0].Text) < len(level) {
			break
		} else if line[0].Text == level {
			members = append(members, member{name: definedBy(line[1:]), code: code})
		}
		if len(members) > 0 {
			members[len(members)-1].tokens = append(members[len(members)-1].tokens, line...)
		}
	}
	return lists.Without(members, func(m member) bool { return m.name == "" }), true
}

func definedBy(line []token) string {
	if line[0].Text == "async" {
		line = line[1:]
	}
	switch {
	case len(line) < 2:
	case line[0].Text == "def" || line[0].Text == "class":
		return line[1].Text
	case line[1].Text == "=" || line[1].Text == ":" && len(line) > 2:
		return line[0].Text
	}
	return ""
}
