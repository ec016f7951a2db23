package snippet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// Python is the dialect of Python. Any statement is a step, since the interpreter reads it itself. We
// understand only calls, attributes and literals, and take all else for a Source.
var Python = &Dialect{
	Language: source.Python, Format: formatPython, Throws: "raises", Threw: "raised", Exit: "sys.exit(%d)",
	parse: parsePython, statements: pythonStatements, value: (*parser).pythonValue,
	tokens: func(comment string) []string { return texts(pythonTokens(comment)) },
}

// pythonTokens joins a string to its prefix, and the signs that an = must not be mistaken in.
func pythonTokens(code string) []source.Token {
	tokens := make([]source.Token, 0, len(code)*2/3+1)
	for t := range source.Python.Lex(code) {
		last := source.Token{Start: -1}
		if len(tokens) > 0 {
			last = tokens[len(tokens)-1]
		}
		if last.End() == t.Start && (t.Kind == source.Quoted && last.Kind == source.Word && len(last.Text) <= 2 ||
			t.Text == "=" && strings.Contains("=!<>:", last.Text) || t.Text == "." && last.Text[0] == '.') {
			tokens[len(tokens)-1].Text = code[last.Start:t.End()]
		} else {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

func texts(tokens []source.Token) []string {
	return lists.Map(tokens, func(t source.Token) string { return t.Text })
}

func nesting(token string) int {
	switch token {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

func pythonStatements(written string) (all []Statement, err error) {
	if strings.Contains(written, ">>>") && IsDoctest([]byte(written)) {
		written = strings.Join(lists.Map(Doctest(written), func(e Example) string { return e.Code }), "\n")
	}
	var start, end, depth, margin int
	line := 1
	tokens := pythonTokens(written)
	room := make([]string, 0, len(tokens))
	for _, t := range tokens {
		gap := written[end:t.Start]
		breaks := strings.LastIndexByte(gap, '\n')
		if t.Kind == source.Comment {
			if breaks < 0 && len(all) > 0 {
				all[len(all)-1].comment = strings.TrimSpace(t.Text[1:])
			}
			continue
		}
		if column := len(gap) - breaks - 1; len(all) == 0 || breaks >= 0 && depth == 0 && column <= margin &&
			!all[len(all)-1].goesOnWith(t.Text) {
			line += strings.Count(written[start:t.Start], "\n")
			all, start, margin = append(all, Statement{Line: line, Tokens: room[len(room):]}), t.Start, column
		}
		s := &all[len(all)-1]
		end, depth = t.End(), depth+nesting(t.Text)
		room = append(room, t.Text)
		s.Tokens, s.code, s.comment = s.Tokens[:len(s.Tokens)+1], written[start:end], ""
		if depth > MaxNesting {
			return nil, fmt.Errorf("line %d: nested more than %d deep; use variables", line, MaxNesting)
		} else if depth < 0 {
			break
		}
	}
	if depth != 0 {
		return nil, fmt.Errorf("line %d: the brackets do not match; close each that is opened", line)
	}
	return all, nil
}

// goesOnWith reports whether a line that is not indented still belongs to the statement.
func (s Statement) goesOnWith(token string) bool {
	decorates := s.Tokens[0] == "@" && !slices.Contains(s.Tokens, "def") && !slices.Contains(s.Tokens, "class")
	return decorates || s.Tokens[len(s.Tokens)-1] == `\` ||
		slices.Contains([]string{"else", "elif", "except", "finally"}, token)
}

// PythonOutline is Python for a driver, which has no use for the Args of a call and need not pay for them.
var PythonOutline = Python.For(source.Python, Python.Exit, func(written []Statement) (Snippet, error) {
	return pythonSteps(written, nil), nil
})

func parsePython(written []Statement) (Snippet, error) {
	return pythonSteps(written, map[string]bool{}), nil
}

// pythonSteps notes the variables in declared, and makes only an outline if that is nil.
func pythonSteps(written []Statement, declared map[string]bool) Snippet {
	steps := make(Snippet, len(written))
	for i, w := range written {
		code, s := pythonCode{w.code, w.Tokens, declared}, Step{Code: w.code}
		if len(w.Tokens) > 2 && w.Tokens[1] == "=" && source.IsName(w.Tokens[0]) &&
			len(code.cut("=")) == 2 && len(code.cut(";")) == 1 {
			s.Variable, code = w.Tokens[0], code.part(2, len(w.Tokens))
		}
		s.Expr, s.Brief = code.expr(), code.text
		if open := code.opening(); open >= 0 {
			s.Callee = code.part(0, open).text
		}
		if steps[i] = s; declared != nil {
			steps[i].Arguments, declared[s.Variable] = lists.Map(code.arguments(), pythonCode.String), true
		}
	}
	return steps
}

// pythonCode is a text that starts and ends with a token.
type pythonCode struct {
	text     string
	tokens   []string
	declared map[string]bool
}

func (c pythonCode) String() string { return c.text }

// after returns where the text goes on after the first n tokens.
func (c pythonCode) after(n int) (at int) {
	for _, t := range c.tokens[:n] {
		at = c.next(at) + len(t)
	}
	return at
}

// next skips space and comments.
func (c pythonCode) next(at int) int {
	rest := strings.TrimSpace(c.text[at:])
	for strings.HasPrefix(rest, "#") {
		_, rest, _ = strings.Cut(rest, "\n")
		rest = strings.TrimSpace(rest)
	}
	return len(c.text) - len(rest)
}

func (c pythonCode) part(from, to int) pythonCode {
	if from >= to {
		return pythonCode{}
	}
	return pythonCode{c.text[c.next(c.after(from)):c.after(to)], c.tokens[from:to], c.declared}
}

// cut splits the code at a sign, where that is in no bracket and not among a lambda's parameters.
func (c pythonCode) cut(sign string) (parts []pythonCode) {
	depth, lambdas := 0, 0
	for i := 0; i < len(c.tokens); i++ {
		switch t := c.tokens[i]; {
		case depth > 0 || nesting(t) > 0:
			depth += nesting(t)
		case t == "lambda":
			lambdas++
		case t == ":" && lambdas > 0:
			lambdas--
		case t == sign && lambdas == 0:
			parts, c, i = append(parts, c.part(0, i)), c.part(i+1, len(c.tokens)), -1
		}
	}
	if len(c.tokens) > 0 {
		parts = append(parts, c)
	}
	return parts
}

// chain returns how many tokens are a name with attributes.
func (c pythonCode) chain() (n int) {
	if len(c.tokens) == 0 || !IsPythonName(c.tokens[0]) {
		return 0
	}
	for n = 1; n+1 < len(c.tokens) && c.tokens[n] == "." && source.IsName(c.tokens[n+1]); {
		n += 2
	}
	return n
}

// opening returns the place of the bracket if the code is one call of something with a name, or else -1.
func (c pythonCode) opening() int {
	open, depth := c.chain(), 0
	if open == 0 || open == len(c.tokens) || c.tokens[open] != "(" {
		return -1
	}
	for _, t := range c.tokens[open : len(c.tokens)-1] {
		if depth += nesting(t); depth == 0 {
			return -1
		}
	}
	return open
}

func (c pythonCode) arguments() []pythonCode {
	if open := c.opening(); open >= 0 && c.declared != nil {
		return c.part(open+1, len(c.tokens)-1).cut(",")
	}
	return nil
}

const pythonKeywords = " False None True and as assert async await break class continue def del elif else except " +
	"finally for from global if import in is lambda nonlocal not or pass raise return try while with yield "

// IsPythonName reports whether s can name a variable.
func IsPythonName(s string) bool {
	return source.IsName(s) && !strings.Contains(pythonKeywords, " "+s+" ")
}

func (c pythonCode) expr() *Expr {
	n := len(c.tokens)
	if c.chain() == 0 || c.tokens[0] == "set" && n == 3 || c.tokens[0] == "float" {
		p := &parser{tokens: c.tokens}
		if v := p.pythonValue(); p.end() == nil {
			return &Expr{Op: Literal, Value: v}
		}
	}
	if open := c.opening(); open >= 0 {
		e := &Expr{Op: Call, Name: c.tokens[open-1], Args: []*Expr{{Op: Class}}}
		if open > 1 {
			e.Args[0] = c.part(0, open-2).expr()
		} else if first := e.Name[:1]; first != strings.ToLower(first) {
			e = &Expr{Op: New, Type: e.Name}
		}
		e.Args = append(e.Args, lists.Map(c.arguments(), pythonCode.expr)...)
		e.Code = c.text
		return e
	}
	switch {
	case n > 2 && c.tokens[1] == "=" && c.chain() == 1:
		return &Expr{Op: Keyword, Name: c.tokens[0], Args: []*Expr{c.part(2, n).expr()}}
	case n == 0 || c.chain() < n:
		return &Expr{Op: Source, Name: c.text}
	case n > 1:
		return &Expr{Op: Field, Name: c.tokens[n-1], Args: []*Expr{c.part(0, n-2).expr()}, Code: c.text}
	case c.declared[c.text]:
		return &Expr{Op: Variable, Name: c.text}
	}
	return &Expr{Op: Class, Type: c.text}
}
