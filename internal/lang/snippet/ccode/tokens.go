package ccode

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A cursor goes through tokens. It keeps its first error and then has no more, so that every loop ends.
type cursor struct {
	tokens []string
	depth  int
	err    error
}

func (c *cursor) failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
	c.tokens = nil
}

func (c *cursor) expected(what string) {
	found := "the end"
	if len(c.tokens) > 0 {
		found = text.Visible(text.Clip(c.tokens[0], 40))
	}
	c.failf("expected %s, found %s", what, found)
}

func (c *cursor) nest() (leave func()) {
	if c.depth++; c.depth > snippet.MaxNesting {
		c.failf("nested more than %d deep", snippet.MaxNesting)
	}
	return func() { c.depth-- }
}

func (c *cursor) peek(ahead int) string {
	if ahead >= len(c.tokens) {
		return ""
	}
	return c.tokens[ahead]
}

func (c *cursor) next() string {
	t := c.peek(0)
	c.tokens = c.tokens[min(1, len(c.tokens)):]
	return t
}

// take consumes these tokens if they all come next.
func (c *cursor) take(tokens ...string) bool {
	if len(c.tokens) < len(tokens) || !slices.Equal(c.tokens[:len(tokens)], tokens) {
		return false
	}
	c.tokens = c.tokens[len(tokens):]
	return true
}

func (c *cursor) need(token string) {
	if !c.take(token) {
		c.expected(token)
	}
}

// since returns the tokens that were consumed after there were these.
func (c *cursor) since(before []string) []string { return before[:len(before)-len(c.tokens)] }

// group consumes a bracket with all that is in it, and returns that.
func (c *cursor) group() []string {
	open := c.next()
	closing := map[string]string{"(": ")", "[": "]", "{": "}", "<": ">"}[open]
	inside := c.tokens
	for depth := 1; len(c.tokens) > 0; {
		if t := c.next(); t == open {
			depth++
		} else if t == closing {
			if depth--; depth == 0 {
				return inside[:len(inside)-len(c.tokens)-1]
			}
		}
	}
	return inside
}

// until consumes the tokens before one of the stops that is in no bracket, and returns them.
func (c *cursor) until(stops ...string) []string {
	before := c.tokens
	for len(c.tokens) > 0 && !slices.Contains(stops, c.peek(0)) {
		if t := c.peek(0); t == "(" || t == "[" || t == "{" {
			c.group()
		} else {
			c.next()
		}
	}
	return c.since(before)
}

var (
	lineMarker = text.Pattern(`^# \d+ (".*")`)
	directive  = text.Pattern(`^\s*#\s*(\w*)\s*(\w*)(.*)`)
)

// tokensOf does as much as a declaration needs of the preprocessor's work, and says which file each token is from.
func (lib *Library) tokensOf(f source.File) (tokens, files []string) {
	file, off := f.Path, 0
	var code strings.Builder
	flush := func() {
		for t := range source.CPP.Lex(code.String()) {
			if t.Kind != source.Comment {
				tokens = lib.expand(tokens, t.Text, 0)
			}
		}
		files = append(files, slices.Repeat([]string{file}, len(tokens)-len(files))...)
		code.Reset()
	}
	for line := range strings.Lines(withoutComments(f.Data)) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			if off == 0 && !path.IsAbs(file) {
				code.WriteString(line)
			}
			continue
		}
		flush()
		if marker := lineMarker().FindStringSubmatch(line); marker != nil {
			file, _ = strconv.Unquote(marker[1])
			file = path.Clean(file)
			continue
		}
		switch d := directive().FindStringSubmatch(line); {
		case d == nil:
		case strings.HasPrefix(d[1], "if") && (off > 0 || d[1] == "if" && d[2] == "0"):
			off++
		case off > 0 && d[1] == "endif", off == 1 && strings.HasPrefix(d[1], "el"):
			off--
		case off == 0 && d[1] == "define" && !strings.HasPrefix(d[3], "("):
			lib.macros[d[2]] = lex(d[3])
		}
	}
	flush()
	return tokens, files
}

// withoutComments also joins the lines that end in a backslash. It leaves what the preprocessor has written.
func withoutComments(data []byte) string {
	written := text.NormalizeNewlines(string(data))
	if lineMarker().MatchString(written) {
		return written
	}
	written = strings.ReplaceAll(written, "\\\n", "")
	var b strings.Builder
	from := 0
	for t := range source.CPP.Lex(written) {
		if t.Kind == source.Comment {
			b.WriteString(written[from:t.Start] + " ")
			from = t.End()
		}
	}
	return b.String() + written[from:]
}

func lex(code string) (tokens []string) {
	for t := range source.CPP.Lex(code) {
		tokens = append(tokens, t.Text)
	}
	return tokens
}

func (lib *Library) expand(tokens []string, t string, depth int) []string {
	const deepest, longest = 3, 12
	parts, isMacro := lib.macros[t]
	if !isMacro || depth == deepest || len(parts) > longest {
		return append(tokens, t)
	}
	for _, part := range parts {
		tokens = lib.expand(tokens, part, depth+1)
	}
	return tokens
}

// spell joins tokens as people write a prototype.
func spell(tokens []string) string {
	var b strings.Builder
	for i, t := range tokens {
		if i > 0 {
			before := tokens[i-1]
			wordy := source.IsName(t) || t == "*" || t == "&"
			if before == "," || t == "=" || before == "=" ||
				wordy && (source.IsName(before) || before == ">" || before == ")") {
				b.WriteByte(' ')
			}
		}
		b.WriteString(strings.Replace(t, "_Bool", "bool", 1))
	}
	return b.String()
}

// length works out an array's length, or returns -1.
func (lib *Library) length(tokens []string, depth int) int {
	sum, product := 0, 1
	for _, t := range tokens {
		n, err := strconv.Atoi(strings.TrimRight(t, "uUlL"))
		if parts, known := lib.constants[t]; known && depth < 3 {
			n, err = lib.length(parts, depth+1), nil
		}
		switch {
		case t == "+":
			sum, product = sum+product, 1
		case t == "*" || (t == "(" || t == ")") && (!slices.Contains(tokens, "*") || !slices.Contains(tokens, "+")):
		case err != nil || n < 0 || n > MaxItems || product*n > MaxItems:
			return -1
		default:
			product *= n
		}
	}
	if len(tokens) == 0 || sum+product > MaxItems {
		return -1
	}
	return sum + product
}
