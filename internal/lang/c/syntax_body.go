package c

import (
	"slices"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

// beforeValues are the words that a name can follow without being declared.
const beforeValues = "return else do case goto new delete throw sizeof and or not xor namespace co_return co_yield"

var constructs = map[string]syntax.Construct{
	"for": syntax.For, "while": syntax.While, "do": syntax.While, "if": syntax.If, "?": syntax.Conditional,
	"switch": syntax.Switch, "try": syntax.Try, "break": syntax.Break, "continue": syntax.Continue, "goto": syntax.Goto,
}

const (
	compound   = "for while do if switch"
	plainTypes = "void bool char short int long float double unsigned size_t"
)

func (r *reader) items(parent *syntax.Node, i, end int) {
	for i < end {
		i = r.item(parent, i)
	}
}

// statement reads one, and returns the index after it.
func (r *reader) statement(parent *syntax.Node, i int) int {
	for i < len(r.tokens) && !r.is(i, ") ] }") {
		last := r.is(i, "; { "+compound)
		if i = r.item(parent, i); last {
			break
		}
	}
	return i
}

// item reads a token with all that belongs to it, and returns the index after that.
func (r *reader) item(parent *syntax.Node, i int) int {
	switch t := r.at(i); {
	case constructs[t] != "":
		return r.construct(parent, i)
	case t == "[" && r.opensLambda(i):
		n, body := r.add(parent, syntax.Lambda, i), i
		for n.Construct = syntax.Closure; r.at(body) != "{"; {
			body = r.after(body)
		}
		return r.scope(n, i+1, r.after(body))
	case t == "(" || t == "[" || t == "{":
		locals, declaring := len(r.locals), r.declaring
		kind := r.typeOpenedAt(i)
		r.declaring = kind == "enum"
		r.items(parent, i+1, r.after(i))
		r.declaring = declaring || kind != "" || r.at(i+1) == "*" && len(r.locals) > locals
		if t == "{" && kind != "enum" {
			r.locals = r.locals[:min(locals, len(r.locals))]
		}
		return r.after(i)
	case t == "using" && r.names.plus && r.at(i+2) != "=": // to make a name known is not to use it
		for i < len(r.tokens) && r.at(i) != ";" {
			i++
		}
		return i
	case t == ";":
		r.declaring = false
	case source.IsName(t):
		return r.name(parent, i)
	}
	return i + 1
}

// typeOpenedAt returns "enum", "struct" or the like if a brace opens the definition of one, or else "".
func (r *reader) typeOpenedAt(brace int) (kind string) {
	for i := brace - 1; r.at(brace) == "{" && (source.IsName(r.at(i)) || r.at(i) == ":"); i-- {
		if r.is(i, "enum struct union class") {
			kind = r.at(i)
		}
	}
	return kind
}

// scope reads up to end, and forgets the variables that it has met.
func (r *reader) scope(parent *syntax.Node, i, end int) int {
	locals, declaring := r.locals, r.declaring
	r.declaring = false
	r.items(parent, i, end)
	r.locals, r.declaring = locals, declaring
	return end
}

func (r *reader) opensLambda(i int) bool {
	indexes := r.is(i-1, ") ] [ > &") || source.IsName(r.at(i-1)) && r.at(i-1) != "return" ||
		i > 0 && r.tokens[i-1].Kind == source.Quoted
	if !r.names.plus || indexes || r.at(i+1) == "[" || !r.is(r.after(i), "( { <") {
		return false
	}
	for ; i < len(r.tokens) && !r.is(i, "{ ; ) }"); i = r.after(i) {
	}
	return r.at(i) == "{"
}

func (r *reader) construct(parent *syntax.Node, i int) int {
	n := r.add(parent, syntax.Other, i)
	n.Construct = constructs[n.Word]
	switch {
	case n.Word == "goto":
		return i + 2
	case !r.is(i, compound):
		return i + 1
	case n.Word == "do":
		if i = r.statement(n, i+1); r.at(i) != "while" {
			return i
		} else if r.is(i+2, "0 false") && r.at(i+3) == ")" { // it only wraps a macro's statements
			n.Construct = ""
		}
		return r.statement(n, i+1)
	}
	if i++; r.at(i) == "constexpr" {
		i++
	}
	if r.at(i) == "(" {
		i = r.item(n, i)
	}
	if i = r.statement(n, i); n.Word == "if" && r.at(i) == "else" {
		i = r.statement(n, i+1)
	}
	return i
}

func (r *reader) local(name string) *syntax.Node {
	for _, n := range slices.Backward(r.locals) {
		if n.Name == name {
			return n
		}
	}
	return nil
}

// declares reports whether the name at i is given to a variable or a type there.
func (r *reader) declares(i int) bool {
	before := i - 1
	for r.is(before, "* & && const") {
		before--
	}
	starred, called := before < i-1, r.at(i+1) == "("
	switch {
	case !r.is(i+1, "= ; , ) [ ] ( { } :") || called && (starred || !r.names.plus) || r.is(i, plainTypes) ||
		r.at(i-1) == "typename" || r.at(i-1) == "class":
		return false
	case r.is(before, ", { }") || before < 0 || r.at(before) == ";":
		// auto [a, b] names two variables.
		return r.declaring || r.at(before) == "," && r.binds(before)
	case r.at(before) == "[":
		return r.binds(before)
	case r.at(before) == "(":
		return starred && r.at(i+1) == ")" && r.is(i+2, "( [") && r.local(r.at(i)) == nil &&
			(r.at(before-1) == "*" || r.at(before-1) == "," && r.is(before-3, plainTypes) || r.isType(before-1))
	case r.at(before) == ">":
		return r.template(before) >= 0
	case r.at(before) == ")":
		return r.at(r.opening(before)-1) == "decltype"
	case starred:
		// In a + b * c, the word before the star is no type.
		return r.isType(before) && (r.local(r.at(before)) == nil || r.is(before-1, "struct const")) &&
			(r.is(before-1, "; { } ( , :: : <") || before == 0 || r.isType(before-1))
	}
	return r.isType(before)
}

func (r *reader) isType(i int) bool {
	return source.IsName(r.at(i)) && !r.is(i, beforeValues) && constructs[r.at(i)] == ""
}

func (r *reader) binds(i int) bool {
	for r.at(i) == "," && source.IsName(r.at(i-1)) {
		i -= 2
	}
	return r.at(i) == "[" && (r.at(i-1) == "auto" || r.at(i-2) == "auto")
}

func (r *reader) name(parent *syntax.Node, i int) int {
	selected := r.is(i-1, ". -> ::")
	if r.at(i+1) == ":" && r.is(i-1, "; { } :") && !r.declaring { // a label
		return i + 1
	} else if !selected && r.declares(i) {
		n := r.declare(parent, syntax.Variable, i)
		if r.declaring = true; parent.Kind == syntax.Variable && parent.Name == "" {
			r.names.note(declared{node: n, class: r.class, arity: -1})
		}
		r.locals = append(r.locals, n)
		return r.value(n, i+1)
	}
	u := use{path: r.path, class: r.class, arity: -1}
	u.computed = !selected && r.is(i+1, "= [ . -> + - / % == != <= >")
	if r.at(i+1) == "(" && !r.is(i, plainTypes) {
		parent, u.arity = r.add(parent, syntax.Call, i), r.arity(i+1)
	}
	u.node = r.add(parent, syntax.Name, i)
	u.node.Name = r.at(i)
	if u.member = r.is(i-1, ". ->") && r.at(i-2) != "this"; r.at(i-1) == "::" {
		u.qualifier = r.qualifier(i - 1)
	}
	if variable := r.local(r.at(i)); variable != nil && !selected {
		if u.node.Refers = []string{variable.Declares}; r.at(i+1) == "=" {
			u.node.Declares = variable.Declares
			return r.value(u.node, i+1)
		}
	} else {
		r.names.uses = append(r.names.uses, u)
	}
	if parent.Kind == syntax.Call && r.at(i+1) == "(" {
		return r.item(parent, i+1)
	}
	return i + 1
}

// value reads what a variable is set to, if anything.
func (r *reader) value(variable *syntax.Node, i int) int {
	if r.at(i) != "=" {
		return i
	}
	end := i
	for end < len(r.tokens) && !r.is(end, ", ; ) ] }") {
		end = r.after(end)
	}
	return r.scope(variable, i, end)
}
