// Package clues reads off a solution's source code what its author had in mind for the input.
//
// All of it is guessed from words, and only proposes: the samples and the running solution decide.
package clues

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// Clues are those of one solution.
type Clues struct {
	// Numbers are its constants, those that it compares with first. Divisors are those that it divides by.
	Numbers, Divisors []float64
	// Words are the short texts that it names and does not just print. Those of one line or one table are a group.
	Words [][]string
	// Rooms has the size of each array, and Moduli what each variable is taken modulo, or 0 if that varies.
	// Shifts is the same for a variable that ends a sum, which is then taken so.
	Rooms, Moduli, Shifts map[string]float64
	// Gaps are the kinds of white space that it knows besides one space.
	Gaps []string
	// Delimiters are the signs at which it cuts a line.
	Delimiters []string

	// FoldsCase says that it makes nothing of capitals, and TakesDigits that it cuts numbers into digits.
	FoldsCase, TakesDigits bool
	// KnowsCapitals says that it tells them from small letters.
	KnowsCapitals bool
	// Defaults says that it has a value for a key that is missing, and Zips that it pairs the items of two lists.
	Defaults, Zips bool
	// AssumesParity says that it halves or steps by two, and never asks what a number is divisible by.
	AssumesParity bool
	// Ranks says that it speaks of different, ranked or consecutive values, Selects that it looks for one item, and
	// ComparesNeighbours that it holds an item against the one before.
	Ranks, Selects, ComparesNeighbours bool
	// Wraps says that its whole numbers overflow unseen by a sanitizer, and Wide that some have 64 bits.
	Wraps, Wide bool
}

var (
	foldsCase   = text.Pattern(`(?i)to_?(ascii_)?(lower|upper)|\.(lower|upper|casefold)\(|IgnoreCase|strcasecmp`)
	capitals    = text.Pattern(`(?i:is_?upper)|'Z'|A-Z`)
	modulo      = text.Pattern(`(\w+)(\)?)\s*%=?\s*(\w+)`)
	defaults    = text.Pattern(`\.get\([^(),]+,|getOrDefault|defaultdict|Counter`)
	takesDigits = text.Pattern(`(%|//?)=?\s*10\b[^.]|divmod\(\w+, 10\)`)
	halves      = text.Pattern(`(/|[-+]=)\s*2\b[^.]|,\s*-?2\):`)
	asksParity  = text.Pattern(`%\s*[a-zA-Z2(]|&\s*1\b`)
	ranks       = text.Pattern(`(?i)second|runner.?up|\bk_?th|\brank|distinct|unique|permut|no two|no dup|\[-2\]|` +
		`[=!]= *[\w\[\] +-]*[\w\]] \+ 1 *[:)]`)
	selects    = text.Pattern(`(?i)max|min(?:[^u]|$)|best|est\b|index|find|search|\bpos|idx`)
	neighbours = text.Pattern(`(?i)\[\w+ ?[-+] ?1\]\)? ?[<>=!]|[<>=] ?\w+(\[|\.get\()\w+ ?[-+] ?1[\])]|` +
		`\bprev|\[1:\]\)`)
	wide = text.Pattern(`\b(long|int64_t|i64|int64)\b`)
	cuts = text.Pattern(`(?:split|partition|strtok|getline|scanf|useDelimiter|indexOf|strchr|reader)` +
		`\w*\([^"'\n]*["'](.*?)["']`)
	prints = text.Pattern(`\b(print\w*|puts|putchar|cout|log|write\w*|input|return|scanf|format|` +
		`split|join|require|include|open)\b`)
)

// Of reads a solution.
func Of(files []source.File) *Clues {
	c := &Clues{Rooms: map[string]float64{}, Moduli: map[string]float64{}, Shifts: map[string]float64{}}
	var code, all string
	for _, f := range files {
		if l := source.Of(f.Path); l != nil {
			written := text.NormalizeNewlines(string(f.Data))
			code, all = code+l.Code(f.Data)+"\n", all+written
			c.read(written, source.Join(l.Lex(written), "==", "!=", "<=", ">=", "//", "===", "%="))
			c.Wraps = c.Wraps || l == source.Java || strings.Contains(code, "unsigned")
		}
	}
	for _, match := range cuts().FindAllStringSubmatch(all, -1) {
		c.Delimiters = lists.Add(c.Delimiters, lists.Where(strings.Split(match[1], ""), func(sign string) bool {
			return strings.Contains(",;|:/=-#", sign)
		})...)
	}
	for _, match := range modulo().FindAllStringSubmatch(code, -1) {
		lists.Either(match[2] == "", c.Moduli, c.Shifts)[match[1]], _ = strconv.ParseFloat(match[3], 64)
	}
	if tabs := strings.Contains(all, `'\t'`); tabs || strings.Contains(code, "isspace") {
		c.Gaps = []string{"  ", "\t"}[:lists.Either(tabs, 2, 1)]
	}
	c.Defaults = defaults().MatchString(code)
	c.Zips = strings.Contains(code, "zip(")
	c.KnowsCapitals = capitals().MatchString(all)
	if strings.Contains(code, "csv") {
		c.Delimiters = lists.Add(c.Delimiters, ",")
	}
	c.FoldsCase, c.TakesDigits = foldsCase().MatchString(code), takesDigits().MatchString(code)
	c.AssumesParity = halves().MatchString(code) && !asksParity().MatchString(code)
	c.Ranks, c.Selects = ranks().MatchString(all), selects().MatchString(code)
	c.ComparesNeighbours, c.Wide = neighbours().MatchString(code), wide().MatchString(code)
	return c
}

const comparisons = "== != === < <= > >= case in"

func (c *Clues) read(written string, tokens []source.Token) {
	tokens = lists.Without(tokens, func(t source.Token) bool { return t.Kind == source.Comment })
	at := func(i int) string {
		if i < 0 || i >= len(tokens) {
			return ""
		}
		return tokens[i].Text
	}
	var others []float64
	last := -1
	for i, t := range tokens {
		before, sign := i-1, 1.0
		if at(before) == "-" && shape.Among(at(before-1), comparisons+" = ( , [ {") {
			before, sign = before-1, -1
		}
		compared := shape.Among(at(before), comparisons) || shape.Among(at(i+1), comparisons)
		switch t.Kind {
		case source.Number:
			x, err := strconv.ParseFloat(strings.TrimRight(t.Text, "fFdDlLuU"), 64)
			switch {
			case err != nil || math.Abs(x) > 1e9:
			case shape.Among(at(before), "% / // %="):
				c.Divisors = lists.Add(c.Divisors, x)
			case compared:
				c.Numbers = lists.Add(c.Numbers, sign*x)
			case at(before) == "[" && at(i+1) == "]": // an index or a size
				c.Rooms[at(before-1)] = max(c.Rooms[at(before-1)], x)
			default:
				others = append(others, sign*x)
			}
		case source.Quoted:
			line := written[strings.LastIndexByte(written[:t.Start], '\n')+1 : t.Start]
			word := t.Text[1:max(len(t.Text)-1, 1)]
			compared = compared || strings.HasPrefix(at(i-2), "equals") || strings.HasPrefix(at(i+2), "equals")
			if !plainWord().MatchString(word) || !compared && prints().MatchString(line) {
				continue
			}
			if !sameGroup(written, tokens, last, i) {
				c.Words = append(c.Words, nil)
			}
			c.Words[len(c.Words)-1], last = lists.Add(c.Words[len(c.Words)-1], word), i
		default:
		}
	}
	c.Numbers = lists.Add(c.Numbers, others...)
}

var plainWord = text.Pattern(`^(?:[^\s\\"'{_][^\s\\"'%{]{0,39}|\{)$`)

// sameGroup reports whether two texts are on one line, or in one table.
func sameGroup(written string, tokens []source.Token, first, second int) bool {
	return first >= 0 && (!strings.Contains(written[tokens[first].Start:tokens[second].Start], "\n") ||
		tokens[second-1].Text == "," && second-first <= 6)
}

// Names reports whether the solution names a word, in any case if it folds that.
func (c *Clues) Names(word string) bool { return len(c.Beside(word)) > 0 }

// Beside returns the words of the groups that have a word. A single character may also stand in a longer text.
func (c *Clues) Beside(word string) (words []string) {
	is := func(other string) bool { return other == word || c.FoldsCase && strings.EqualFold(other, word) }
	for _, group := range c.Words {
		if slices.ContainsFunc(group, is) {
			words = lists.Add(words, group...)
		} else if letters := strings.Split(group[0], ""); len(group) == 1 && slices.ContainsFunc(letters, is) &&
			len(lists.Set(letters)) == len(letters) && len(letters) > 3 && !isSpoken(group[0]) {
			words = lists.Add(words, letters...)
		}
	}
	return words
}

var spoken = text.Pattern(`^\pL*[^aeiouAEIOU\PL][aeiouyAEIOU]\pL*$`)

// isSpoken tells a word from a set of characters, such as "aeiou" or "+-*/".
func isSpoken(word string) bool {
	return spoken().MatchString(word) && !strings.Contains(word, "aeiou")
}

// AllWords are those of all groups.
func (c *Clues) AllWords() []string { return lists.Add([]string{}, slices.Concat(c.Words...)...) }
