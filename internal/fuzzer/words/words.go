// Package words finds the texts and numbers that may mean something to a parser: in its source code, in its
// executable, and in a dictionary.
package words

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// Words have the likeliest first, and none twice.
type Words struct {
	Texts   []string
	Numbers []int64
}

const (
	// most bounds the words of each sort that are taken from a program.
	most = 1000
	// longest bounds such a text.
	longest = 40
)

// Join returns all the words in order. It changes none of its arguments.
func Join(all ...Words) Words {
	return Words{
		Texts:   distinct(lists.Flat(all, func(w Words) []string { return w.Texts })),
		Numbers: distinct(lists.Flat(all, func(w Words) []int64 { return w.Numbers })),
	}
}

func distinct[T comparable](all []T) []T {
	seen := map[T]bool{}
	return lists.Where(all, func(item T) bool {
		defer func() { seen[item] = true }()
		return !seen[item]
	})
}

// Of reads files of source code by their language, and any other as an executable.
func Of(files ...source.File) Words {
	var literals []string
	var numbers []int64
	for _, f := range files {
		var found Words
		if language := source.Of(f.Path); language != nil {
			found = inSource(language, f.Data)
		} else if bytes.HasPrefix(f.Data, []byte("#!")) || bytes.IndexByte(f.Data, 0) < 0 {
			found = inSource(source.Python, f.Data) // which quotes as most scripts do
		} else {
			found = inExecutable(f.Data)
		}
		literals, numbers = append(literals, found.Texts...), append(numbers, found.Numbers...)
	}
	// Small numbers are tried anyway.
	large, small := lists.Split(distinct(numbers), func(n int64) bool { return n < -16 || n > 16 })
	texts, numbers := distinct(ranked(literals)), append(large, small...)
	return Words{texts[:min(len(texts), most)], numbers[:min(len(numbers), most)]}
}

var (
	wordInText  = text.Pattern(`[A-Za-z][\w-]+`)
	formatOrNot = text.Pattern(`%[-\d.]*[a-z]|\{\w*\}`)
)

// ranked puts first what may be a keyword, and last the words of what is likely to be a message or a pattern.
func ranked(literals []string) []string {
	var keywords, signs, phrases, parts []string
	for _, s := range literals {
		switch spaces := strings.Count(strings.TrimSpace(s), " "); {
		case len(s) > longest || spaces > 2 || formatOrNot().MatchString(s):
		case spaces > 0:
			phrases = append(phrases, s)
		case len(s) > 1:
			keywords = append(keywords, s)
		case s != "":
			signs = append(signs, s)
		}
		if len(s) <= 4*longest {
			fits := func(s string) bool { return len(s) > 1 && len(s) <= longest }
			keywords = append(keywords, lists.Where(instances(s), fits)...)
			parts = append(parts, wordInText().FindAllString(s, -1)...)
		}
	}
	// In a message, a word in capitals is likely to be quoted from the format.
	loud, quiet := lists.Split(parts, func(s string) bool { return s == strings.ToUpper(s) })
	return slices.Concat(keywords, signs, loud, phrases, quiet)
}

func inSource(language *source.Language, code []byte) (w Words) {
	var last source.Token
	for t := range language.Lex(string(code)) {
		switch t.Kind {
		case source.Quoted:
			if last.Text != "include" && last.Text != "import" {
				w.Texts = append(w.Texts, unquoted(t.Text))
			}
		case source.Number:
			digits := strings.TrimRight(strings.ReplaceAll(t.Text, "'", ""), "uUlLn")
			if n, err := strconv.ParseUint(digits, 0, 64); err == nil {
				w.addNumber(int64(n))
				if last.Text == "-" {
					w.addNumber(-int64(n))
				}
			}
		}
		last = t
	}
	return w
}

var tag = text.Pattern(`^[\w ]{4,}$`)

// addNumber takes one for a text, in either order, if its bytes are letters.
func (w *Words) addNumber(n int64) {
	letters := bytes.TrimRight(binary.LittleEndian.AppendUint64(nil, uint64(n)), "\x00")
	if !tag().Match(letters) {
		w.Numbers = append(w.Numbers, n)
		return
	}
	w.Texts = append(w.Texts, string(letters))
	slices.Reverse(letters)
	w.Texts = append(w.Texts, string(letters))
}

// unquoted takes the prefix and the quotation marks off a literal, and reads the escapes that most languages share.
func unquoted(literal string) string {
	start := strings.IndexAny(literal, "\"'`/")
	if start < 0 {
		return literal
	}
	var read []byte
	for rest := strings.Trim(literal[start:], literal[start:start+1]); rest != ""; {
		value, wide, tail, err := strconv.UnquoteChar(rest, 0)
		switch {
		case strings.HasPrefix(rest, `\0`) && err != nil:
			read, rest = append(read, 0), rest[2:]
		case err != nil && (len(rest) == 1 || rest[1] == '"' || rest[1] == '\''):
			rest = rest[1:]
		case err != nil: // such as the escapes of a regular expression
			read, rest = append(read, rest[0]), rest[1:]
		case wide:
			read, rest = append(read, string(value)...), tail
		default:
			read, rest = append(read, byte(value)), tail
		}
	}
	return string(read)
}
