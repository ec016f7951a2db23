package c

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
	"github.com/umpire/umpire/internal/text"
)

// A reader makes a rough tree of code that is known to compile. It has the definitions, the
// statements that a rule can forbid, and the names.
type reader struct {
	names  *nameTable
	path   string
	tokens []source.Token
	// class is the one whose members are in scope, and locals are the variables of the function so far.
	class  string
	locals []*syntax.Node
	// declaring says that a name after a comma is one more variable.
	declaring bool
}

func readFile(names *nameTable, path, code string, expanded map[int]string) syntax.File {
	root := &syntax.Node{Span: syntax.Span{End: len(code)}}
	r := &reader{names: names, path: path}
	var kept []source.Token
	var macros [][]source.Token
	lines, depth := logicalLines(code), 0
	for len(lines) > 0 {
		// A stretch between two conditional directives is read either whole or not at all.
		end := 1 + slices.IndexFunc(append(slices.Clip(lines[1:]), line{directive: "endif"}), line.isConditional)
		if strings.HasPrefix(lines[0].directive, "if") {
			depth++
		} else if lines[0].directive == "endif" {
			depth--
		}
		active := depth == 0 || slices.ContainsFunc(lines[:end], func(l line) bool { return expanded[l.number] != "" })
		for _, l := range lines[:end] {
			if active && l.directive == "" {
				kept = append(kept, withPasted(l.tokens, macros, expanded[l.number])...)
			} else if active && l.directive == "define" && len(l.tokens) > 2 {
				macros = append(macros, l.tokens[2:])
			}
		}
		lines = lines[end:]
	}
	for _, r.tokens = range macros {
		r.macro(root)
	}
	r.tokens = kept
	r.declarations(root, 0, len(kept))
	for n := range root.All() { // a name that a macro has joined may be longer than what follows its place
		n.End = min(n.End, len(code))
	}
	return syntax.File{Path: path, Text: code, Root: root}
}

var calledName = text.Pattern(`\b([a-z]\w*)\s*\(`)

// withPasted adds to a line's first brackets the names that a macro has joined from two words with ##.
func withPasted(tokens []source.Token, macros [][]source.Token, expanded string) []source.Token {
	is := func(word string) func(source.Token) bool { return func(t source.Token) bool { return t.Text == word } }
	joining := lists.Where(macros, func(m []source.Token) bool { return slices.ContainsFunc(m, is("##")) })
	open := slices.IndexFunc(tokens, is("("))
	if len(joining) == 0 || open < 0 {
		return tokens
	}
	pieces := slices.Concat(append(joining, tokens)...)
	written := func(word string) bool { return slices.ContainsFunc(pieces, is(word)) }
	for _, found := range calledName().FindAllStringSubmatch(source.CPP.Code([]byte(expanded)), -1) {
		for cut, name := 1, found[1]; cut < len(name) && !written(name); cut++ {
			if at := tokens[open].Start; written(name[:cut]) && written(name[cut:]) {
				tokens = slices.Insert(tokens, open+1, source.Token{Text: name, Start: at},
					source.Token{Text: "|", Start: at})
			}
		}
	}
	return tokens
}

// A line is one of code, or a directive with its continuations.
type line struct {
	number    int
	directive string
	tokens    []source.Token
}

func (l line) isConditional() bool {
	return strings.HasPrefix(l.directive, "if") || strings.HasPrefix(l.directive, "el") || l.directive == "endif"
}

func logicalLines(code string) (lines []line) {
	var last source.Token
	number := 1
	for _, t := range source.Join(source.CPP.Lex(code), "::", "->", "&&", "||", "==", "!=", "<=", "##") {
		gap := strings.Count(code[last.End():t.Start], "\n")
		number += gap + strings.Count(last.Text, "\n")
		if len(lines) == 0 || gap > 0 && last.Text != `\` {
			lines = append(lines, line{number: number})
		}
		if l := &lines[len(lines)-1]; t.Kind != source.Comment && t.Text != `\` {
			if l.tokens = append(l.tokens, t); l.tokens[0].Text == "#" && len(l.tokens) <= 2 {
				l.directive = t.Text
			}
		}
		last = t
	}
	return lines
}

func (r *reader) at(i int) string {
	if i < 0 || i >= len(r.tokens) {
		return ""
	}
	return r.tokens[i].Text
}

func (r *reader) is(i int, texts string) bool { return slices.Contains(strings.Fields(texts), r.at(i)) }

// after returns the index after the token at i, or after the bracket that closes it.
func (r *reader) after(i int) int {
	for depth := 0; i < len(r.tokens); {
		switch r.at(i) {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if i++; depth <= 0 {
			break
		}
	}
	return i
}

// opening returns the index of the round bracket that the one at i closes.
func (r *reader) opening(i int) int {
	for depth := 0; i > 0; i-- {
		if r.at(i) == ")" {
			depth++
		} else if r.at(i) == "(" {
			depth--
		}
		if depth == 0 {
			break
		}
	}
	return i
}

func (r *reader) add(parent *syntax.Node, kind syntax.Kind, i int) *syntax.Node {
	t := r.tokens[i]
	n := &syntax.Node{Kind: kind, Word: t.Text, Parent: parent, Span: syntax.Span{Start: t.Start, End: t.End()}}
	parent.Children = append(parent.Children, n)
	return n
}

func (r *reader) declare(parent *syntax.Node, kind syntax.Kind, i int) *syntax.Node {
	n := r.add(parent, kind, i)
	n.Name, n.Declares = r.at(i), fmt.Sprint(r.path, ":", n.Start)
	return n
}

// macro takes one for a function, so that what it stands for counts wherever it is used.
func (r *reader) macro(root *syntax.Node) {
	n, i := r.declare(root, syntax.Function, 0), 1
	n.Word, r.locals = macroWord, nil
	r.names.note(declared{node: n, arity: -1})
	if r.at(1) == "(" && r.tokens[1].Start == n.End {
		for ; i < r.after(1); i++ {
			r.locals = append(r.locals, &syntax.Node{Name: r.at(i)})
		}
	}
	r.items(n, i, len(r.tokens))
}

// declarations reads those of a file, a namespace or a class.
func (r *reader) declarations(parent *syntax.Node, i, end int) {
	typeEnd := -1
	for class := r.class; i < end; r.class = class {
		// What follows the braces of a struct is the name of a variable or of a type.
		r.locals, r.declaring = nil, i == typeEnd
		h := r.head(i, end)
		next := min(r.after(h.end), end)
		switch opens := r.at(h.end) == "{"; {
		case opens && h.parameters > 0:
			r.function(parent, i, h, next)
		case opens && h.keyword >= 0 && r.is(h.keyword, "class struct union"):
			n := r.declare(parent, syntax.Class, h.keyword+1)
			if h.keyword+1 == h.end && r.is(i, "typedef") { // its name follows
				n.Name = r.at(next)
			}
			r.names.note(declared{node: n, arity: -1})
			r.class, typeEnd = n.Name, next
			r.items(n, h.keyword+2, h.end)
			r.declarations(n, h.end+1, next-1)
			r.names.inherits = r.names.inherits || r.at(h.keyword+2) != "{"
		case opens && h.keyword >= 0 && r.is(h.keyword, "namespace extern"):
			r.declarations(parent, h.end+1, next-1)
		case h.parameters > 0 && !r.is(i, "typedef") && r.isPrototype(h.parameters):
			r.names.defaults[r.at(h.parameters-1)] = r.names.defaults[r.at(h.parameters-1)] || r.arity(h.parameters) < 0
		default:
			for next < end && r.at(next-1) != ";" && h.end > i {
				next = r.after(next)
			}
			r.items(r.add(parent, syntax.Variable, i), i, next)
		}
		i = max(next, i+1)
	}
}

// A head is the start of a declaration, up to its body or its semicolon.
type head struct {
	// The fields are indexes: of the brace or the semicolon, of the bracket of a function's parameters or 0,
	// and of the word that says what the braces hold or -1.
	end, parameters, keyword int
}

func (r *reader) head(i, end int) head {
	h := head{keyword: -1}
	var assigns, initialises bool
	for angles := 0; i < end && r.at(i) != ";"; i = r.after(i) {
		operator := h.parameters == 0 && slices.Contains([]string{r.at(i - 1), r.at(i - 2), r.at(i - 3)}, "operator")
		switch t := r.at(i); {
		case t == "{" && !assigns && (!initialises || r.is(i-1, ") }")):
			h.end = i
			return h
		case t == "<" && !operator && h.parameters == 0:
			angles++
		case t == ">" && angles > 0:
			angles--
		case angles > 0 || assigns:
		case t == "(" && h.parameters == 0:
			named := source.IsName(r.at(i-1)) && r.at(i+1) != "*" &&
				!r.is(i-1, "operator __attribute__ decltype alignas")
			if named || operator && r.at(i-1) != "operator" {
				h.parameters = i
			}
		case t == "=" && !operator:
			assigns = true
		case t == ":":
			initialises = h.parameters > 0
		case h.keyword < 0 && r.is(i, "class struct union enum namespace extern"):
			h.keyword = i
		}
	}
	h.end = i
	return h
}

// isPrototype tells int f(int) from the variable in vector<int> v(3).
func (r *reader) isPrototype(open int) bool {
	return r.at(open+1) == ")" || source.IsName(r.at(open+1)) && (!r.names.plus || !r.is(open+2, ") , ( + -") ||
		r.is(open+1, plainTypes+" string"))
}

func (r *reader) function(parent *syntax.Node, start int, h head, end int) {
	n := r.declare(parent, syntax.Function, h.parameters-1)
	if r.at(h.parameters-2) == "::" {
		r.class = r.qualifier(h.parameters - 2)
	}
	if slices.ContainsFunc(r.tokens[start:h.parameters], func(t source.Token) bool { return t.Text == "operator" }) {
		n.Name, n.Trait = "operator", syntax.Overrides
	} else if n.Name == r.class || r.at(h.parameters-2) == "~" {
		n.Trait = syntax.Constructs
	}
	n.Owner = r.class
	r.names.note(declared{node: n, class: r.class, arity: r.arity(h.parameters)})
	r.items(n, start, h.parameters-1)
	r.items(n, h.parameters, end)
	n.End = r.tokens[end-1].End()
}

// arity counts what stands between brackets, or returns -1 if a default or an ellipsis leaves that open.
func (r *reader) arity(open int) int {
	if r.at(open+1) == ")" || r.at(open+1) == "void" && r.at(open+2) == ")" {
		return 0
	}
	var commas []int
	for i, end := open+1, r.after(open)-1; i < end; i = r.after(i) {
		switch t := r.at(i); {
		case t == "=" || t == "." && r.at(i+1) == ".":
			return -1
		case t == ",":
			commas = append(commas, i)
		case t == ">" && r.template(i) > open:
			commas = slices.DeleteFunc(commas, func(comma int) bool { return comma > r.template(i) })
		}
	}
	return len(commas) + 1
}

// template returns the index of the name whose arguments end at i, or -1 if that is a comparison.
func (r *reader) template(i int) int {
	for depth := 0; i > 0; i-- {
		switch {
		case r.at(i) == ">":
			depth++
		case r.at(i) == "<":
			if depth--; depth == 0 && source.IsName(r.at(i-1)) && r.local(r.at(i-1)) == nil {
				return i - 1
			} else if depth == 0 {
				return -1
			}
		case r.at(i) == ")":
			i = r.opening(i)
		case r.tokens[i].Kind == source.Sign && !r.is(i, ":: , * & + -") || r.is(i, beforeValues) || !r.names.plus:
			return -1
		}
	}
	return -1
}

// qualifier returns the name before the :: at i, or "" for the global namespace.
func (r *reader) qualifier(i int) string {
	if r.at(i-1) == ">" {
		return r.at(r.template(i - 1))
	} else if source.IsName(r.at(i-1)) && !r.is(i-1, beforeValues) {
		return r.at(i - 1)
	}
	return ""
}
