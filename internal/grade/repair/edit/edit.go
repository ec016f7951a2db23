// Package edit proposes the small changes that most often mend a beginner's program.
//
// The kinds are those that swap a token or wrap an operand (tokens.go), change a text (texts.go), move or drop
// a statement (statements.go), add one (additions.go), or change a declaration (declarations.go).
package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// An Edit is one small change to one file.
type Edit struct {
	File *shape.File
	// Function is nil for a change to a field or a global.
	Function *shape.Function
	Splices  []Splice
	Line     int
	// Beside is the statement next to which one is added, and is empty for any other edit.
	Beside shape.Span
	// Reroutes says that it can change which variables are set, or which statements are reached. Java's
	// compiler then complains elsewhere in the function.
	Reroutes bool
	// Alone says that it changes a declaration, and so cannot share a build with other edits.
	Alone bool
	told  string
	rank  rank
}

// A Splice puts a text in place of the bytes from Start up to End.
type Splice struct {
	Start, End int
	With       string
}

// A rank says how likely an edit is to be the student's own mistake undone, and not a way round it.
type rank int

const (
	evident rank = iota
	usual
	common
	possible
	rare
	contorted
)

// Clues guide the edits.
type Clues struct {
	// Wrong are pairs of a wanted text and what the program gave instead.
	Wrong [][2]string
	// Leaks says that the program loses memory.
	Leaks bool
	// Solution is its source code, whose literals and first checks are tried.
	Solution []source.File
}

// All returns the edits of some files, the likeliest first. The order does not depend on the names of variables.
func All(files []*shape.File, clues Clues) (all []Edit) {
	known := literalsOf(clues.Solution)
	for _, file := range files {
		f := &finder{File: file, Clues: clues, known: known, files: files, seen: map[string]bool{}}
		for _, f.fn = range file.Functions {
			f.inFunction()
			for f.s = range f.fn.All() {
				f.inTokens()
				f.inTexts()
				f.inStatement()
				f.additions()
			}
		}
		f.fn = &shape.Function{}
		for _, f.s = range file.Fields {
			if file.Language == source.Java { // in C, a global's value cannot be chosen as the program runs
				f.inTokens()
				f.inTexts()
			}
			f.field()
		}
		f.inFile()
		all = append(all, f.edits...)
	}
	slices.SortStableFunc(all, func(a, b Edit) int { return cmp.Compare(a.rank, b.rank) })
	return all
}

// Apply returns the bytes from start up to end of a text, with splices that all lie among them.
func Apply(code string, start, end int, splices []Splice) string {
	var b strings.Builder
	byStart := func(a, b Splice) int { return a.Start - b.Start }
	for _, s := range slices.SortedStableFunc(slices.Values(splices), byStart) {
		b.WriteString(code[start:max(start, s.Start)] + s.With)
		start = max(start, s.End)
	}
	return b.String() + code[start:end]
}

// Text is the whole file after the edit.
func (e Edit) Text() string { return Apply(e.File.Text, 0, len(e.File.Text), e.Splices) }

// String describes the edit. It may hold text from the solution.
func (e Edit) String() string {
	if e.told != "" {
		return e.told
	}
	return "Change it to: " + strings.TrimSpace(strings.Split(e.Text(), "\n")[e.Line-1])
}

// A finder collects the edits of one file. It is at the statement s of the function fn.
type finder struct {
	*shape.File
	fn *shape.Function
	s  *shape.Statement
	Clues
	files []*shape.File
	known literals
	edits []Edit
	seen  map[string]bool
}

// add returns the new edit, for the caller to say more of it.
func (f *finder) add(r rank, splices ...Splice) *Edit {
	e := Edit{File: f.File, Splices: splices, Line: f.LineAt(splices[0].Start), rank: r}
	if f.fn.Statement != nil {
		e.Function = f.fn
	}
	key := strings.Join(lists.Map(splices, Splice.key), "")
	idle := !slices.ContainsFunc(splices, func(s Splice) bool { return f.Text[s.Start:s.End] != s.With })
	if f.seen[key] || idle {
		return &e
	}
	f.seen[key], f.edits = true, append(f.edits, e)
	return &f.edits[len(f.edits)-1]
}

func (s Splice) key() string { return fmt.Sprintf("%d %d %q", s.Start, s.End, s.With) }

func one(i int) shape.Span { return shape.Span{From: i, To: i + 1} }

func span(from, to int) shape.Span { return shape.Span{From: from, To: to} }

// put is the splice that replaces some tokens. In the text, § stands for those.
func (f *finder) put(s shape.Span, with string) Splice {
	return Splice{f.Start(s), f.End(s), strings.ReplaceAll(with, "§", f.Code(s))}
}

// try adds an edit for each text that may replace some tokens.
func (f *finder) try(r rank, s shape.Span, texts ...string) {
	for _, with := range texts {
		if s.From < s.To {
			f.add(r, f.put(s, with))
		}
	}
}

// either chooses between Python's word and that of the other languages.
func (f *finder) either(python, others string) string {
	if f.IsPython() {
		return python
	}
	return others
}

func (f *finder) isJava() bool { return f.Language == source.Java }

// literals are those of a solution, each once, in their order.
type literals struct {
	numbers, texts, characters, errors []string
	files                              []*shape.File
}

var errorName = text.Pattern(`^\p{Lu}\w+(Error|Exception)$`)

func literalsOf(files []source.File) (l literals) {
	for _, file := range files {
		language := source.Of(file.Path)
		if language == nil {
			continue
		}
		if read := shape.Read(language, file); read != nil {
			l.files = append(l.files, read)
		}
		for t := range language.Lex(string(file.Data)) {
			switch inside, ok := unquoted(t.Text); {
			case t.Kind == source.Number:
				l.numbers = lists.Add(l.numbers, t.Text)
			case t.Kind == source.Quoted && language.Characters && t.Text[0] == '\'':
				l.characters = lists.Add(l.characters, t.Text)
			case t.Kind == source.Quoted && ok:
				l.texts = lists.Add(l.texts, inside)
			case errorName().MatchString(t.Text):
				l.errors = lists.Add(l.errors, t.Text)
			}
		}
	}
	return l
}
