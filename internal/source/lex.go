package source

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Lexicon says how the text of one language is cut into tokens. The code need not compile.
type Lexicon struct {
	// LineComment starts a comment that ends with its line. BlockComment allows /* */ too.
	LineComment  string
	BlockComment bool
	// LongQuotes open and close strings that may span lines.
	LongQuotes []string
	// RawString, if set, matches at the start of a string that has no escapes.
	RawString func() *regexp.Regexp
	// Characters says that single quotes hold one character, and not a string.
	Characters bool
	// special, if set, measures a token that the fields above cannot describe, or returns the size 0.
	// Last is the token before it that is no comment.
	special func(l *Lexicon, s string, last Token) (TokenKind, int)

	// The rest is for mutants.

	// Imports, if set, matches from the start of a line that only names other code.
	Imports func() *regexp.Regexp
	// Operators are those of several signs that C lacks.
	Operators []string
	// Opposites pairs the words that stand for logic's signs. The opposite of a negation is "".
	Opposites map[string]string
	// Generics says that < and > enclose types more often than they compare.
	Generics bool
}

// A TokenKind sorts tokens.
type TokenKind int

// The kinds of token.
const (
	Sign TokenKind = iota // one character, unless Join has made an operator of several
	Word
	Number
	Quoted
	Comment
)

// A Token is a piece of a text, which starts at the byte Start.
type Token struct {
	Kind  TokenKind
	Text  string
	Start int
}

// End is the byte after the token.
func (t Token) End() int { return t.Start + len(t.Text) }

// Lex yields every token of a text, comments too.
func (l *Lexicon) Lex(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var last Token
		for rest := text; ; {
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)
			if rest == "" {
				return
			}
			kind, size := l.first(rest, last)
			t := Token{kind, rest[:size], len(text) - len(rest)}
			if !yield(t) {
				return
			}
			switch {
			case (t.Text == "+" || t.Text == "-") && last.Text == t.Text && last.End() == t.Start:
				last.Text += t.Text
			case kind != Comment:
				last = t
			}
			rest = rest[size:]
		}
	}
}

// first measures the token that s starts with.
func (l *Lexicon) first(s string, last Token) (TokenKind, int) {
	if l.special != nil {
		if kind, size := l.special(l, s, last); size > 0 {
			return kind, size
		}
	}
	if l.RawString != nil {
		if at := l.RawString().FindStringIndex(s); at != nil {
			return Quoted, at[1]
		}
	}
	for _, quote := range l.LongQuotes {
		if strings.HasPrefix(s, quote) {
			return Quoted, quotedSize(s, quote, true)
		}
	}
	switch r, size := utf8.DecodeRuneInString(s); {
	case strings.HasPrefix(s, l.LineComment):
		line, _, _ := strings.Cut(s, "\n")
		return Comment, len(line)
	case l.BlockComment && strings.HasPrefix(s, "/*"):
		inside, _, _ := strings.Cut(s[2:], "*/")
		return Comment, min(len(inside)+4, len(s))
	case r == '"' || r == '\'':
		return Quoted, quotedSize(s, s[:1], false)
	case digitAt(s, 0) || r == '.' && digitAt(s, 1):
		return Number, numberSize(s)
	case inWord(r):
		return Word, len(s) - len(strings.TrimLeftFunc(s, inWord))
	default:
		return Sign, size
	}
}

// quotedSize ends a short string that is never closed with its line.
func quotedSize(s, quote string, long bool) int {
	for i := len(quote); i < len(s); i++ {
		switch {
		case s[i] == '\\':
			i++
		case strings.HasPrefix(s[i:], quote):
			return i + len(quote)
		case s[i] == '\n' && !long:
			return i
		}
	}
	return len(s)
}

// numberSize takes in suffixes, the sign of an exponent, and the ' that C++ allows between digits.
func numberSize(s string) int {
	isHex := strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0X")
	for i := 1; i < len(s); i++ {
		c := s[i]
		plain := c == '.' || c < utf8.RuneSelf && inWord(rune(c))
		exponent := (c == '+' || c == '-') && (s[i-1] == 'e' || s[i-1] == 'E') && !isHex
		if !plain && !exponent && (c != '\'' || !digitAt(s, i+1)) {
			return i
		}
	}
	return len(s)
}

func digitAt(s string, i int) bool { return i < len(s) && '0' <= s[i] && s[i] <= '9' }

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.In(r, unicode.Nd, unicode.Nl, unicode.M, unicode.Pc, unicode.Sc)
}

// IsName reports whether s is one Word.
func IsName(s string) bool { return s != "" && !digitAt(s, 0) && strings.TrimLeftFunc(s, inWord) == "" }

// Join makes one token of the neighbouring signs that spell an operator. Each operator without
// its last sign must be one too, or a single sign.
func Join(tokens iter.Seq[Token], operators ...string) []Token {
	var joined []Token
	for t := range tokens {
		last := len(joined) - 1
		touches := last >= 0 && t.Kind == Sign && joined[last].Kind == Sign && joined[last].End() == t.Start
		if touches && slices.Contains(operators, joined[last].Text+t.Text) {
			joined[last].Text += t.Text
		} else {
			joined = append(joined, t)
		}
	}
	return joined
}

// Code returns a text with a space in place of each comment, string and character.
func (l *Lexicon) Code(text []byte) string {
	var code strings.Builder
	from := 0
	for t := range l.Lex(string(text)) {
		if t.Kind == Comment || t.Kind == Quoted {
			code.Write(text[from:t.Start])
			code.WriteByte(' ')
			from = t.End()
		}
	}
	code.Write(text[from:])
	return code.String()
}
