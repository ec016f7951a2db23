package structure

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A token is a word, a literal, one sign, or a comment. The compiler's trees have
// neither comments nor tokens, and a starter file need not compile.
type token struct {
	text  string
	start int
}

func (t token) end() int { return t.start + len(t.text) }

func isWordRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark, unicode.Sc)
}

func isName(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return isWordRune(first) && !unicode.IsDigit(first)
}

func lex(source string) (code, comments []token) {
	for at := 0; at < len(source); {
		rest := source[at:]
		r, size := utf8.DecodeRuneInString(rest)
		into := &code
		switch {
		case unicode.IsSpace(r):
			at += size
			continue
		case strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			size, into = len(line), &comments
		case strings.HasPrefix(rest, "/*"):
			inside, _, _ := strings.Cut(rest[2:], "*/")
			size, into = min(len(inside)+4, len(rest)), &comments
		case strings.HasPrefix(rest, `"""`):
			size = quoted(rest, `"""`)
		case r == '"' || r == '\'':
			size = quoted(rest, rest[:1])
		case isWordRune(r):
			size = len(rest) - len(strings.TrimLeftFunc(rest, isWordRune))
		}
		*into = append(*into, token{rest[:size], at})
		at += size
	}
	return code, comments
}

// quoted returns the length of the literal that s begins with.
func quoted(s, quote string) int {
	for i := len(quote); i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case strings.HasPrefix(s[i:], quote):
			return i + len(quote)
		case s[i] == '\n' && len(quote) == 1:
			return i
		}
	}
	return len(s)
}

// closing returns the index after the bracket that closes the one at tokens[i].
func closing(tokens []token, i int) int {
	for depth := 0; i < len(tokens); i++ {
		switch tokens[i].text {
		case "(", "{", "[":
			depth++
		case ")", "}", "]":
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return i
}

// withoutAnnotations drops those that a declaration begins with.
func withoutAnnotations(tokens []token) []token {
	for len(tokens) > 2 && tokens[0].text == "@" && tokens[1].text != "interface" {
		for tokens = tokens[2:]; len(tokens) > 2 && tokens[0].text == "."; {
			tokens = tokens[2:]
		}
		if tokens[0].text == "(" {
			tokens = tokens[closing(tokens, 0):]
		}
	}
	return tokens
}
