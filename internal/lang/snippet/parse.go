package snippet

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/umpire/umpire/internal/source"
)

func parseJava(all []Statement) (Snippet, error) {
	snippet := make(Snippet, 0, len(all))
	declared := map[string]bool{}
	for _, s := range all {
		p := &parser{tokens: s.Tokens, declared: declared}
		step := p.step()
		if err := p.end(); err != nil {
			return nil, fmt.Errorf("line %d: %w; write only declarations and calls, with no operators or loops",
				s.Line, err)
		}
		snippet = append(snippet, step)
	}
	return snippet, nil
}

// readOptions leaves alone a comment that is only a comment.
func (s *Step) readOptions(comment string) {
	for part := range strings.SplitSeq(comment, "; ") {
		s.Ignore = s.Ignore || part == anyResult
		s.Borrowed = s.Borrowed || part == ifItWorks
		if n, ok := strings.CutPrefix(part, "length "); ok && (n == "result" || strings.Trim(n, "0123456789") == "") {
			s.Length = n
		}
		for _, o := range s.namesOptions() {
			if list, ok := strings.CutPrefix(part, o.words); ok {
				isNoName := func(n string) bool { return !source.IsName(n) }
				if names := strings.Split(list, ", "); !slices.ContainsFunc(names, isNoName) {
					*o.names = names
				}
			}
		}
	}
}

func (p *parser) step() (s Step) {
	if p.take("System", ".", "out", ".", "println", "(") {
		s.Expr = p.expr()
		if e := s.Expr; e.Op == Call && len(e.Args) == 2 && e.Args[0].Op == Class && e.Args[0].Type == "Arrays" &&
			(e.Name == "toString" || e.Name == "deepToString") {
			s.Formatter, s.Expr = e.Name, e.Args[1]
		}
		p.need(")")
		return s
	}
	ahead := *p
	s.Type, s.Variable = ahead.typeName(), ahead.name()
	if ahead.take("=") {
		*p = ahead
		s.Expr = p.initial(s.Type)
		if p.declared[s.Variable] {
			p.failf("there is already a variable %s", s.Variable)
		}
		p.declared[s.Variable] = true
		return s
	}
	e := p.expr()
	if e.Op == Field && p.take("=") {
		e.Op, e.Args = Assign, append(e.Args, p.expr())
	}
	return Step{Expr: e}
}

// IsType reports whether s is a Java type, written as a snippet writes it.
func IsType(s string) bool {
	tokens, _ := tokenize(s)
	p := &parser{tokens: tokens}
	return strings.ReplaceAll(p.typeName(), " ", "") == strings.ReplaceAll(s, " ", "") && p.end() == nil
}

func (p *parser) typeName() string {
	defer p.nest()()
	parts := []string{p.name()}
	for p.take(".") {
		parts = append(parts, ".", p.name())
	}
	if p.take("<") {
		parts = append(parts, "<", strings.Join(sequence(p, ">", p.typeName), ", "), ">")
	}
	for p.take("[", "]") {
		parts = append(parts, "[]")
	}
	return strings.Join(parts, "")
}

// initial reads what a variable or an array's item of a type starts as.
func (p *parser) initial(typeName string) *Expr {
	defer p.nest()()
	if item, isArray := strings.CutSuffix(typeName, "[]"); isArray && p.take("{") {
		return &Expr{Op: Array, Type: typeName, Args: sequence(p, "}", func() *Expr { return p.initial(item) })}
	}
	return p.expr()
}

func (p *parser) expr() *Expr {
	e := p.operand()
	switch {
	case p.take("=="):
		return &Expr{Op: Same, Args: []*Expr{e, p.operand()}}
	case p.take("instanceof"):
		return &Expr{Op: InstanceOf, Type: p.typeName(), Args: []*Expr{e}}
	}
	return e
}

func (p *parser) operand() *Expr {
	defer func(depth int) { p.depth = depth }(p.depth)
	p.deepen()
	e := p.primary()
	for p.take(".") {
		p.deepen()
		e = &Expr{Op: Field, Name: p.name(), Args: []*Expr{e}}
		if p.take("(") {
			e.Op, e.Args = Call, append(e.Args, sequence(p, ")", p.expr)...)
		}
		e = simplified(e)
	}
	if e.Op == Class {
		p.failf("there is no variable %s", e.Type)
	}
	return e
}

// simplified recognises the library's ways to write a list or an odd double.
func simplified(e *Expr) *Expr {
	if e.Args[0].Op != Class {
		return e
	}
	switch e.Args[0].Type + "." + e.Name {
	case "List.of", "Arrays.asList", "Collections.singletonList":
		return &Expr{Op: ArrayList, Args: e.Args[1:]}
	case "Double.NaN":
		return LiteralOf(math.NaN())
	case "Double.POSITIVE_INFINITY":
		return LiteralOf(math.Inf(1))
	case "Double.NEGATIVE_INFINITY":
		return LiteralOf(math.Inf(-1))
	}
	return e
}

func (p *parser) primary() *Expr {
	switch t := p.peek(); {
	case p.take("new"):
		return p.creation()
	case p.take("("):
		ahead := *p
		if typeName := ahead.typeName(); !p.declared[typeName] && !isConstant(typeName) && ahead.take(")") &&
			ahead.startsOperand() {
			*p = ahead
			return &Expr{Op: Cast, Type: typeName, Args: []*Expr{p.operand()}}
		}
		defer p.need(")")
		return p.expr()
	case !source.IsName(t) || isConstant(t):
		return p.literal()
	case p.declared[t]:
		return &Expr{Op: Variable, Name: p.name()}
	}
	// A package's parts are in lower case, and its class is not.
	parts := []string{p.name()}
	for unicode.IsLower([]rune(parts[len(parts)-1] + " ")[0]) {
		if !p.take(".") {
			p.failf("there is no variable %s", parts[0])
			break
		}
		parts = append(parts, p.name())
	}
	return &Expr{Op: Class, Type: strings.Join(parts, ".")}
}

func isConstant(t string) bool { return t == "null" || t == "true" || t == "false" }

func (p *parser) startsOperand() bool {
	t := p.peek()
	return t != "" && t != "instanceof" && !strings.Contains(".,)}=", t[:1])
}

func (p *parser) creation() *Expr {
	typeName := p.typeName()
	if strings.HasSuffix(typeName, "[]") && p.peek() == "{" {
		return p.initial(typeName)
	}
	p.need("(")
	args := sequence(p, ")", p.expr)
	switch {
	case typeName == "ArrayList<>" && len(args) == 0:
		return &Expr{Op: ArrayList}
	case typeName == "ArrayList<>" && len(args) == 1 && args[0].Op == ArrayList:
		return args[0]
	}
	return &Expr{Op: New, Type: typeName, Args: args}
}

// LiteralOf is the literal for nil, a bool, an int64, a float64 or a string.
func LiteralOf(v Value) *Expr {
	e := &Expr{Op: Literal, Type: "null", Value: v}
	switch v := v.(type) {
	case bool:
		e.Type = "boolean"
	case int64:
		e.Type = "int"
		if v != int64(int32(v)) {
			e.Type = "long"
		}
	case float64:
		e.Type = "double"
	case string:
		e.Type = "String"
	}
	return e
}

// IsChar reports whether s fits a Java char.
func IsChar(s string) bool { return len(utf16.Encode([]rune(s))) == 1 }

func (p *parser) literal() *Expr {
	sign := ""
	if p.take("-") {
		sign = "-"
	}
	t := p.peek()
	e := literalFrom(sign + t)
	if e == nil {
		p.expected("a value")
		return LiteralOf(nil)
	}
	p.take(t)
	return e
}

func literalFrom(t string) *Expr {
	switch {
	case t == "null":
		return LiteralOf(nil)
	case isConstant(t):
		return LiteralOf(t == "true")
	case len(t) >= 2 && (t[0] == '"' || t[0] == '\'') && t[len(t)-1] == t[0]:
		s, ok := unquote(t[1 : len(t)-1])
		if !ok || t[0] == '\'' && !IsChar(s) {
			return nil
		} else if t[0] == '\'' {
			return &Expr{Op: Literal, Type: "char", Value: s}
		}
		return LiteralOf(s)
	case source.IsName(strings.TrimPrefix(t, "-")):
		return nil
	}
	t = strings.ReplaceAll(t, "_", "")
	digits := strings.TrimRight(t, "lL")
	if n, err := strconv.ParseInt(digits, 0, 64); err == nil {
		if digits != t {
			return &Expr{Op: Literal, Type: "long", Value: n}
		}
		return LiteralOf(n)
	}
	if x, err := strconv.ParseFloat(strings.TrimRight(t, "dD"), 64); err == nil {
		return LiteralOf(x)
	}
	return nil
}
