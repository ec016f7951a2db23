// Package stdin finds the shapes that a program's samples could have: fields, lists and menus of commands.
//
// It proposes several, the plainest first, and leaves it to the running solution to choose.
package stdin

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// A Sample is an input, with what the solution was seen to do as it read that.
type Sample struct {
	Input []byte
	// Reads has an item for each line that was asked for, or for each word with ByWord, and one for the end.
	Reads  []Read
	ByWord bool
}

// readsOn reports whether the solution has asked for more than there is.
func (s Sample) readsOn() bool {
	if s.ByWord {
		return len(s.Reads) > len(strings.Fields(string(s.Input)))+1
	}
	return len(s.Reads) > len(text.Lines(string(s.Input)))+1
}

// A Read is one time that the solution asked for input.
type Read struct {
	Prompt string
	// Targets are those of the statement that asked. They are nil if that is still the same one.
	Targets []clues.Target
}

// A token is a field. The last of an input has no text.
type token struct {
	text, before string
	// line and word count those of the input from 0.
	line, word int
	clues.Target
	prompt string
}

func (t token) startsLine() bool { return strings.Contains(t.before, "\n") }

// label is equal for tokens that the solution takes for the same thing, and empty if that is not known.
func (t token) label() string {
	return cmp.Or(t.Name, strings.Map(func(r rune) rune { return lists.Either(unicode.IsDigit(r), -1, r) }, t.prompt))
}

// A style is a way to cut an input into fields. The zero value cuts at white space.
type style struct {
	// delimiter stands between the fields of a line, which may then have spaces in them.
	delimiter string
	// glued cuts up words such as 12:30 and (1,2).
	glued bool
}

var (
	gluedWord  = text.Pattern(`^\W*\d[\d.]*(?:[^\w.]+\d[\d.]*)+\W*$|^\d+\.\d+\.\d+$|^[(\[]-?[\d.]+,$|^-?[\d.]+[)\]]$`)
	gluedPiece = text.Pattern(`^(?:-?\d+(?:\.\d+)?|.)`)
)

func (s style) cut(input []byte) (tokens []token) {
	before, word := "\n", 0
	for line, written := range text.Lines(string(input)) {
		pieces := []string{written}
		if s.delimiter != "" {
			pieces = strings.Split(written, s.delimiter)
		}
		for i, piece := range pieces {
			if i > 0 {
				before = s.delimiter + piece[:len(piece)-len(strings.TrimLeft(piece, " "))]
				before = pieces[i-1][len(strings.TrimRight(pieces[i-1], " ")):] + before
			}
			words := strings.Fields(piece)
			if len(pieces) > 1 && len(lists.Without(words, sketch.IsNumeral)) > 0 {
				words = []string{strings.Join(words, " ")}
			}
			for _, w := range words {
				if strings.ContainsAny(before, " \t\n") && len(tokens) > 0 {
					word++
				}
				for _, part := range s.parts(w) {
					tokens, before = append(tokens, token{text: part, before: before, line: line, word: word}), ""
				}
				before = " "
			}
		}
		before = strings.Repeat("\n", 1+strings.Count(before, "\n"))
	}
	return append(tokens, token{before: before})
}

func (s style) parts(word string) (parts []string) {
	if !s.glued || sketch.IsNumeral(word) || !gluedWord().MatchString(word) {
		return []string{word}
	}
	dotted := strings.Count(word, ".") == 2 && strings.Trim(word, ".0123456789") == ""
	for word != "" {
		part := gluedPiece().FindString(word)
		if len(parts) > 0 && part[0] == '-' && sketch.IsNumeral(parts[len(parts)-1]) {
			part = "-"
		} else if whole, _, _ := strings.Cut(part, "."); dotted && whole != "" {
			part = whole
		}
		parts, word = append(parts, part), word[len(part):]
	}
	return parts
}

// labelled cuts a sample, and tells each token where the solution has put it.
func (s style) labelled(sample Sample) []token {
	tokens := s.cut(sample.Input)
	var targets []clues.Target
	next, used := 0, 0
	for i := range tokens[:len(tokens)-1] {
		t := &tokens[i]
		unit := lists.Either(sample.ByWord, t.word, t.line)
		if unit >= len(sample.Reads) {
			break
		}
		for ; next <= unit; next++ {
			if sample.Reads[next].Targets != nil {
				targets, used = sample.Reads[next].Targets, 0
			} else if !sample.ByWord && len(targets) > 0 && used > len(targets) {
				used = 0
			}
		}
		t.prompt = sample.Reads[unit].Prompt
		if isSign := t.before == "" && !sketch.IsNumeral(t.text) || t.text == "("; len(targets) > 0 && !isSign {
			// The numbers of a date go into one variable, unless they are read as numbers.
			if t.before == "" && used > 0 && targets[(used-1)%len(targets)].Type != clues.Whole &&
				targets[(used-1)%len(targets)].Type != clues.Real {
				used--
			}
			t.Target = targets[used%len(targets)]
			used++
		}
	}
	return tokens
}
