// Package shape finds the functions, statements and variables of Python, Java, C and C++ by their tokens alone.
//
// It is meant for code that compiles, and for proposing edits that a compiler and the cases will then test.
// So it may misread unusual code, and nothing that decides a mark may rest on it.
package shape

import (
	"iter"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// MaxBytes and maxDepth bound the files that are read. A larger or deeper one has no functions.
const (
	MaxBytes = 64 << 10
	maxDepth = 64
)

// A Span is the tokens from From up to To.
type Span struct{ From, To int }

// Holds reports whether token i is in the span.
func (s Span) Holds(i int) bool { return s.From <= i && i < s.To }

// If returns the span, or else an empty one.
func (s Span) If(wanted bool) Span {
	if wanted {
		return s
	}
	return Span{}
}

// A File is one source file.
type File struct {
	Path, Text string
	Language   *source.Language
	// Tokens are without comments, and without the lines of C's preprocessor.
	Tokens []source.Token
	// Functions include the top level of a Python file, which has no name.
	Functions []*Function
	// Fields are the declarations outside any function.
	Fields []*Statement
	// mates pairs the brackets, also those round types. It is 0 for any other token.
	mates    []int
	newlines []int
}

// A Function is also a method or a constructor.
type Function struct {
	// Statement is all of it. Its Head is the parameters.
	*Statement
	Name string
	// Returns is the type, or "" in Python and for a constructor.
	Returns string
	// Variables are its parameters, its locals, and the fields or globals that it can see.
	Variables []Variable
}

// A Statement is a simple one, or one clause of a compound one: an else follows its if.
type Statement struct {
	Span
	// Word is the keyword of a clause, "elif" for else if, "{" for a block, and "" for a simple statement.
	Word string
	// Head is what follows the Word without its round brackets, or a simple statement without its semicolon.
	Head Span
	Body []*Statement
	// Braces include both, and are empty if the Body has none.
	Braces   Span
	Parent   *Statement
	Declares []Variable
}

// A Variable is known in the tokens of its Scope.
type Variable struct {
	// Type is written without spaces and modifiers. It is "" in Python.
	Name, Type string
	// At is the token that declares it, and Value what it starts as.
	At           int
	Value, Scope Span
}

var operators = strings.Fields("<< <<= >> >>= >>> -> ++ -- && || -= += *= /= %= <= >= == != &= |= ^= ::")

// Read returns nil for a language that it does not know.
func Read(l *source.Language, file source.File) *File {
	if !slices.Contains([]*source.Language{source.Python, source.Java, source.C, source.CPP}, l) {
		return nil
	}
	f := &File{Path: file.Path, Text: text.NormalizeNewlines(string(file.Data)), Language: l}
	for i := range len(f.Text) {
		if f.Text[i] == '\n' {
			f.newlines = append(f.newlines, i)
		}
	}
	f.lex()
	switch {
	case !f.pair() || len(f.Text) > MaxBytes || len(f.Tokens) == 0:
	case f.IsPython():
		f.readPython()
	default:
		f.readMembers(Span{0, len(f.Tokens)})
	}
	return f
}

// IsPython reports whether the file's blocks go by indentation.
func (f *File) IsPython() bool { return f.Language == source.Python }

var (
	directive    = text.Pattern(`^#(?:\\\n|.)*`)
	stringPrefix = text.Pattern(`^(?i:[rbfu]{1,2})$`)
)

func (f *File) lex() {
	known := slices.Concat(operators, f.Language.Operators)
	if f.IsPython() {
		known = slices.DeleteFunc(known, func(o string) bool { return o == "::" || o == "--" || o == "++" })
	}
	skipTo := 0
	for _, t := range source.Join(f.Language.Lex(f.Text), known...) {
		last := len(f.Tokens) - 1
		switch {
		case t.Kind == source.Comment || t.Start < skipTo:
		case t.Text == "#":
			skipTo = t.Start + len(directive().FindString(f.Text[t.Start:]))
		case t.Kind == source.Quoted && f.IsPython() && last >= 0 && f.Tokens[last].End() == t.Start &&
			stringPrefix().MatchString(f.At(last)):
			f.Tokens[last].Kind, f.Tokens[last].Text = t.Kind, f.At(last)+t.Text
		default:
			f.Tokens = append(f.Tokens, t)
		}
	}
}

// pair reports whether the brackets are balanced.
func (f *File) pair() bool {
	f.mates = make([]int, len(f.Tokens))
	var open []int
	for i, t := range f.Tokens {
		switch t.Text {
		case "(", "[", "{":
			if open = append(open, i); len(open) > maxDepth {
				return false
			}
		case ")", "]", "}":
			if len(open) == 0 {
				return false
			}
			first := open[len(open)-1]
			f.mates[first], f.mates[i], open = i-first, first-i, open[:len(open)-1]
		case "<":
			f.pairTypes(i)
		}
	}
	return len(open) == 0
}

func (f *File) pairTypes(first int) {
	if f.IsPython() || f.Language == source.C || !f.IsName(first-1) {
		return
	}
	const longest = 40
	for i, depth := first, 0; i < min(len(f.Tokens), first+longest); i++ {
		switch {
		case f.Is(i, "<"):
			depth++
		case f.Is(i, "> >> >>>"):
			if depth -= len(f.At(i)); depth <= 0 {
				f.mates[first], f.mates[i] = i-first, min(f.mates[i], first-i)
				return
			}
		case f.Tokens[i].Kind == source.Sign && !f.Is(i, ", :: * & . ? [ ]"):
			return
		}
	}
}

// At is the text of token i, or "" if there is none.
func (f *File) At(i int) string {
	if i < 0 || i >= len(f.Tokens) {
		return ""
	}
	return f.Tokens[i].Text
}

// Is reports whether token i is one of some words, which have a space between them.
func (f *File) Is(i int, words string) bool { return Among(f.At(i), words) }

// Among reports whether a word is one of some, which have a space between them.
func Among(word, words string) bool {
	for one := range strings.SplitSeq(words, " ") {
		if one == word {
			return true
		}
	}
	return false
}

// Has reports whether token i is there and of a kind.
func (f *File) Has(i int, kind source.TokenKind) bool {
	return f.At(i) != "" && f.Tokens[i].Kind == kind
}

// IsName reports whether token i is a word that can be an operand or a type.
func (f *File) IsName(i int) bool {
	const common = "if else while for return break continue try finally assert class import yield "
	if f.IsPython() {
		return f.Has(i, source.Word) &&
			!f.Is(i, common+"elif in is not and or def del raise pass lambda with as from global nonlocal except")
	}
	return f.Has(i, source.Word) && !f.Is(i, common+"do switch case default new delete throw goto instanceof using")
}

// Mate is the other of a pair of brackets, or i itself.
func (f *File) Mate(i int) int {
	if f.At(i) == "" {
		return i
	}
	return i + f.mates[i]
}

// Outside yields the tokens of a span that are in no brackets. Of a pair it yields the first.
func (f *File) Outside(s Span) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := s.From; i < s.To && yield(i); {
			i = max(i, f.Mate(i)) + 1
		}
	}
}

// Find returns the first of some words that is outside brackets, or else the end of the span.
func (f *File) Find(s Span, words string) int {
	for i := range f.Outside(s) {
		if f.Is(i, words) {
			return i
		}
	}
	return s.To
}

// Split cuts a span at some words, where they are outside brackets.
func (f *File) Split(s Span, words string) (parts []Span) {
	for s.From <= s.To {
		end := f.Find(s, words)
		parts, s.From = append(parts, Span{s.From, end}), end+1
	}
	return parts
}

// Mentions reports whether a span has any of some words, at any depth.
func (f *File) Mentions(s Span, words string) bool {
	for i := s.From; i < s.To; i++ {
		if f.Is(i, words) {
			return true
		}
	}
	return false
}

// token is the nearest one to i, since a span in misread code may lie past an end of the file.
func (f *File) token(i int) source.Token { return f.Tokens[max(min(i, len(f.Tokens)-1), 0)] }

// Start is the first byte of a span.
func (f *File) Start(s Span) int { return f.token(s.From).Start }

// End is the byte after a span.
func (f *File) End(s Span) int { return max(f.token(s.To-1).End(), f.Start(s)) }

// Code is the text of a span.
func (f *File) Code(s Span) string {
	if s.From >= s.To {
		return ""
	}
	return f.Text[f.Start(s):f.End(s)]
}

// LineAt is the line of a byte, from 1.
func (f *File) LineAt(offset int) int {
	line, _ := slices.BinarySearch(f.newlines, offset)
	return line + 1
}

// Line is the line of token i.
func (f *File) Line(i int) int { return f.LineAt(f.token(i).Start) }

// Before is what stands before token i on its line.
func (f *File) Before(i int) string {
	start := f.token(i).Start
	return f.Text[strings.LastIndexByte(f.Text[:start], '\n')+1 : start]
}

// All yields the statements inside s, outer before inner. It leaves out what is in a function of its own.
func (s *Statement) All() iter.Seq[*Statement] {
	return func(yield func(*Statement) bool) { s.visit(yield) }
}

func (s *Statement) visit(yield func(*Statement) bool) bool {
	for _, inner := range s.Body {
		if !yield(inner) || inner.Word != "def" && !inner.visit(yield) {
			return false
		}
	}
	return true
}

// Neighbour returns the statement so many places after s in its block, or nil.
func (s *Statement) Neighbour(step int) *Statement {
	if s.Parent == nil {
		return nil
	}
	block := s.Parent.Body
	if at := slices.Index(block, s) + step; at >= 0 && at < len(block) {
		return block[at]
	}
	return nil
}

// Continues reports whether s is a later clause of a compound statement. It is false of nil.
func (s *Statement) Continues() bool {
	return s != nil && Among(s.Word, "elif else except catch finally")
}

// First returns the first clause of the compound statement that s belongs to.
func (s *Statement) First() *Statement {
	for s.Continues() && s.Neighbour(-1) != nil {
		s = s.Neighbour(-1)
	}
	return s
}

// Last returns the last clause of the compound statement that s belongs to.
func (s *Statement) Last() *Statement {
	for s.Neighbour(1).Continues() {
		s = s.Neighbour(1)
	}
	return s
}

// IsLoop reports whether s repeats its body.
func (s *Statement) IsLoop() bool { return Among(s.Word, "for while do") }

// Variable returns the innermost variable of a name that token i can see.
func (fn *Function) Variable(name string, i int) (found Variable, ok bool) {
	for _, v := range fn.Variables {
		if v.Name == name && v.Scope.Holds(i) && (!ok || v.Scope.From > found.Scope.From) {
			found, ok = v, true
		}
	}
	return found, ok
}

func (s *Statement) adopt(body []*Statement) {
	for _, inner := range body {
		inner.Parent = s
	}
	s.Body = body
}
