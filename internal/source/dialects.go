package source

import (
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

var (
	regexLiteral = text.Pattern(`^/(?:[^\\/\[\n*]|\\.|\[(?:[^\\\]\n]|\\.)*\])` +
		`(?:[^\\/\[\n]|\\.|\[(?:[^\\\]\n]|\\.)*\])*/[a-z]*`)
	relativePath = text.Pattern("(?:\\b(?:require|import)\\s*\\(|\\bfrom|\\bimport)\\s*['\"`](\\.[^'\"`\n]*)")

	rustCharacter = text.Pattern(`^b?'(?:[^\\'\n]|\\.[^'\n]*)'`)
	rustLifetime  = text.Pattern(`^'[\pL\pN_]+`)
	rustRawQuote  = text.Pattern(`^[bc]?r(#*)"`)
	// rustNumber stops before the dots of 0..n and of 1.max(n).
	rustNumber = text.Pattern(`^(?:0[xob]\w+|\d[\d_]*(?:\.\d[\d_]*)?(?:[eE][-+]?\d+)?\w*)`)
	rustModule = text.Pattern(`\bmod\s+(\w+)\s*;`)
)

// javaScriptToken measures a #! line, a template and a regular expression.
func javaScriptToken(l *Lexicon, s string, last Token) (TokenKind, int) {
	switch {
	case strings.HasPrefix(s, "#!"):
		line, _, _ := strings.Cut(s, "\n")
		return Comment, len(line)
	case s[0] == '`':
		return Quoted, templateSize(l, s)
	case s[0] == '/' && awaitsOperand(last):
		return Quoted, len(regexLiteral().FindString(s))
	}
	return Sign, 0
}

// awaitsOperand tells the slash that opens a regular expression from one that divides.
func awaitsOperand(last Token) bool {
	if last.Kind == Word {
		return among(last.Text, "return typeof case in of else do void yield await throw")
	}
	return last.Kind == Sign && !slices.Contains([]string{")", "]", "++", "--"}, last.Text)
}

// templateSize counts braces in a loop, so that no nesting of templates can exhaust the stack.
func templateSize(l *Lexicon, s string) int {
	open := []byte{'`'}
	var last Token
	for i := 1; i < len(s); {
		size := 1
		switch inText := open[len(open)-1] == '`'; {
		case inText && s[i] == '\\':
			size = 2
		case inText && s[i] == '`', !inText && s[i] == '}':
			open, last = open[:len(open)-1], Token{Kind: Quoted}
		case inText && strings.HasPrefix(s[i:], "${"):
			open, last, size = append(open, '{'), Token{}, 2
		case !inText && (s[i] == '`' || s[i] == '{'):
			open, last = append(open, s[i]), Token{}
		case !inText && s[i] > ' ':
			last.Kind, size = l.first(s[i:], last)
			last.Text = s[i : i+size]
		}
		if i += size; len(open) == 0 {
			return i
		}
	}
	return len(s)
}

func requiredFiles(text []byte) (names []string) {
	for _, match := range relativePath().FindAllSubmatch(text, -1) {
		name := path.Base(string(match[1]))
		names = append(names, name, name+".js")
	}
	return names
}

// rustToken measures what C lacks: lifetimes, raw strings, strings of several lines, nested comments and ranges.
func rustToken(_ *Lexicon, s string, _ Token) (TokenKind, int) {
	if size := len(rustCharacter().FindString(s)); size > 0 {
		return Quoted, size
	}
	if open := rustRawQuote().FindStringSubmatch(s); open != nil {
		_, rest, _ := strings.Cut(s[len(open[0]):], `"`+open[1])
		return Quoted, len(s) - len(rest)
	}
	switch {
	case s[0] == '\'':
		return Word, len(rustLifetime().FindString(s))
	case s[0] == '.':
		return Sign, 1
	case strings.HasPrefix(s, "/*"):
		return Comment, nestedCommentSize(s)
	}
	return Number, len(rustNumber().FindString(s))
}

func nestedCommentSize(s string) int {
	depth := 0
	for i := 0; i+1 < len(s); i++ {
		switch s[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			depth, i = depth-1, i+1
		}
		if depth == 0 {
			return i + 1
		}
	}
	return len(s)
}

func moduleFiles(text []byte) (names []string) {
	for _, match := range rustModule().FindAllSubmatch(text, -1) {
		names = append(names, string(match[1])+".rs")
	}
	return names
}
