package snippet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// MaxNesting bounds expressions and values, which are followed by recursion.
const MaxNesting = 100

// statements splits a text at its semicolons, and leaves out the imports.
func statements(written string) ([]Statement, error) {
	var all []Statement
	var open Statement
	number := 0
	for line := range strings.Lines(written) {
		number++
		tokens, comment := tokenize(line)
		for _, t := range tokens {
			open.Line = cmp.Or(open.Line, number)
			if t != ";" {
				open.Tokens = append(open.Tokens, t)
				continue
			}
			if len(open.Tokens) > 0 {
				all = append(all, open)
			}
			open = Statement{}
		}
		if len(tokens) > 0 && len(all) > 0 && open.Line == 0 {
			all[len(all)-1].comment = comment
		}
	}
	if open.Line != 0 {
		return nil, fmt.Errorf("line %d: the statement does not end; add a semicolon", open.Line)
	}
	return slices.DeleteFunc(all, func(s Statement) bool { return s.Tokens[0] == "import" }), nil
}

func tokenize(line string) (tokens []string, comment string) {
	for _, t := range source.Join(source.Java.Lex(line), "==") {
		if words, isComment := strings.CutPrefix(t.Text, "//"); isComment {
			return tokens, strings.TrimSpace(words)
		}
		tokens = append(tokens, t.Text)
	}
	return tokens, ""
}

// A parser keeps its first error and then has no more tokens, so that every loop ends.
type parser struct {
	tokens   []string
	depth    int
	declared map[string]bool
	err      error
}

func (p *parser) failf(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
	p.tokens = nil
}

func (p *parser) expected(what string) {
	found := "the end"
	if len(p.tokens) > 0 {
		found = text.Visible(text.Clip(p.tokens[0], 40))
	}
	p.failf("expected %s, found %s", what, found)
}

func (p *parser) nest() (leave func()) {
	p.deepen()
	return func() { p.depth-- }
}

func (p *parser) deepen() {
	p.depth++
	if p.depth > MaxNesting {
		p.failf("nested more than %d deep; use variables", MaxNesting)
	}
}

func (p *parser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

// take consumes these tokens if they all come next.
func (p *parser) take(tokens ...string) bool {
	if len(p.tokens) < len(tokens) || !slices.Equal(p.tokens[:len(tokens)], tokens) {
		return false
	}
	p.tokens = p.tokens[len(tokens):]
	return true
}

func (p *parser) need(token string) {
	if !p.take(token) {
		p.expected(token)
	}
}

func (p *parser) name() string {
	t := p.peek()
	if !source.IsName(t) || !p.take(t) {
		p.expected("a name")
	}
	return t
}

func (p *parser) end() error {
	if len(p.tokens) > 0 {
		p.expected("nothing more")
	}
	return p.err
}

// sequence reads items with commas between them, and the closing bracket.
func sequence[T any](p *parser, closing string, item func() T) []T {
	items := []T{}
	for p.err == nil && !p.take(closing) {
		items = append(items, item())
		if p.peek() != closing && !p.take(",") {
			p.expected("a comma or " + closing)
		}
	}
	return items
}
