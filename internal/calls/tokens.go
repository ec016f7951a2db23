package calls

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/text"
)

// MaxNesting bounds expressions and values, which are followed by recursion.
const MaxNesting = 100

// A statement is the tokens before a semicolon, and the comment that follows on its line.
type statement struct {
	line    int
	tokens  []string
	comment string
}

func statements(source []byte) ([]statement, error) {
	decoded, _ := text.Decode(source)
	var all []statement
	var open statement
	number := 0
	for line := range strings.Lines(text.NormalizeNewlines(decoded)) {
		number++
		tokens, comment := tokenize(line)
		for _, t := range tokens {
			open.line = cmp.Or(open.line, number)
			if t != ";" {
				open.tokens = append(open.tokens, t)
				continue
			}
			if len(open.tokens) > 0 {
				all = append(all, open)
			}
			open = statement{}
		}
		if len(tokens) > 0 && len(all) > 0 && open.line == 0 {
			all[len(all)-1].comment = comment
		}
	}
	if open.line != 0 {
		return nil, fmt.Errorf("line %d: the statement does not end; add a semicolon", open.line)
	}
	return all, nil
}

func tokenize(line string) (tokens []string, comment string) {
	for {
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
		if line == "" || strings.HasPrefix(line, "//") {
			return tokens, strings.TrimSpace(strings.TrimPrefix(line, "//"))
		}
		n := tokenLength(line)
		tokens, line = append(tokens, line[:n]), line[n:]
	}
}

func tokenLength(s string) int {
	first, n := utf8.DecodeRuneInString(s)
	switch {
	case first == '"' || first == '\'':
		for ; n < len(s) && s[n] != s[0]; n++ {
			if s[n] == '\\' {
				n++
			}
		}
		return min(n+1, len(s))
	case first >= '0' && first <= '9':
		for n < len(s) && (inName(rune(s[n])) && s[n] < utf8.RuneSelf || s[n] == '.' || (s[n] == '-' || s[n] == '+') && s[n-1]|0x20 == 'e') {
			n++
		}
	case inName(first):
		return len(s) - len(strings.TrimLeftFunc(s, inName))
	case strings.HasPrefix(s, "=="):
		return 2
	}
	return n
}

func inName(r rune) bool {
	return unicode.IsLetter(r) || unicode.In(r, unicode.Nd, unicode.Nl, unicode.M, unicode.Pc, unicode.Sc)
}

// IsName reports whether s has the form of a Java identifier.
func IsName(s string) bool {
	return s != "" && (s[0] < '0' || s[0] > '9') && strings.TrimLeftFunc(s, inName) == ""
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
	if p.depth++; p.depth > MaxNesting {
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
	if !IsName(t) || !p.take(t) {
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
