package tabletennis

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/text"
	ref "github.com/umpire/umpire/ref/tabletennis"
)

var digits = text.Pattern(`[0-9]+`)

// A sentence is a line of output taken apart around the name in it.
type sentence struct {
	name          string // as the input spells it; empty if there is none
	before, after clause
}

// A clause has no signs or punctuation: those are wording.
type clause struct {
	words   []string // in lower case
	numbers []int
}

func parseClause(text string) clause {
	c := clause{words: strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })}
	for _, number := range numberPattern().FindAllStringSubmatch(text, -1) {
		// A number too long for an int is read as the largest, which is wrong enough.
		n, _ := strconv.ParseInt(strings.ReplaceAll(number[1], ",", ""), 10, 32)
		c.numbers = append(c.numbers, int(n))
	}
	return c
}

// numberPattern takes 1,500 and 1500.0 for ways of writing 1500.
var numberPattern = text.Pattern(`([0-9],[0-9]{3}\b|[0-9]+)(?:\.0+\b)?`)

func (s sentence) numbers() []int { return slices.Concat(s.before.numbers, s.after.numbers) }

func (s sentence) wordCount() int { return len(s.before.words) + len(s.after.words) }

// says reports whether a word begins with one of the stems.
func (s sentence) says(stems ...string) bool {
	match := func(word string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(word, stem) })
	}
	return slices.ContainsFunc(s.before.words, match) || slices.ContainsFunc(s.after.words, match)
}

// direction is 1 for a gain, -1 for a loss, and 0 if the words say neither or both.
func (s sentence) direction() int {
	direction := 0
	if s.says("upw", "incr", "gain", "beat", "won") || slices.Contains(s.before.words, "up") {
		direction++
	}
	if s.says("down", "decr", "los") {
		direction--
	}
	return direction
}

// A nameIndex finds the input's names in text.
type nameIndex struct {
	exact   map[string]string
	folded  map[string]string
	longest int
}

func indexNames(t ref.Tournament) nameIndex {
	index := nameIndex{exact: map[string]string{}, folded: map[string]string{}}
	add := func(name string) {
		index.exact[name], index.folded[strings.ToUpper(name)] = name, name
		index.longest = max(index.longest, len(name))
	}
	for _, l := range t.Lines {
		add(l.Name)
	}
	for _, p := range t.Players {
		add(p.Name)
	}
	return index
}

// split looks for a name that stands apart, then for one that lacks a space beside
// it, then for one in another case.
func (x nameIndex) split(line string) sentence {
	for _, find := range []func() (string, int, int){
		func() (string, int, int) { return x.find(line, wordBreak, x.asGiven) },
		func() (string, int, int) { return x.find(line, anywhere, x.asGiven) },
		func() (string, int, int) { return x.find(line, wordBreak, x.inAnyCase) },
	} {
		if name, from, to := find(); name != "" {
			return sentence{name, parseClause(line[:from]), parseClause(line[to:])}
		}
	}
	return sentence{before: parseClause(line)}
}

func (x nameIndex) asGiven(text string) string { return x.exact[text] }

func (x nameIndex) inAnyCase(text string) string { return x.folded[strings.ToUpper(text)] }

// find returns the longest name that begins and ends at a break.
func (x nameIndex) find(line string, isBreak func(string, int) bool, lookUp func(
	string,
) string) (name string, from, to int) {
	for start := range line {
		if line[start] == ' ' || !isBreak(line, start) {
			continue
		}
		for end := min(len(line), start+x.longest); end-start > to-from; end-- {
			if !isBreak(line, end) {
				continue
			}
			if found := lookUp(line[start:end]); found != "" {
				name, from, to = found, start, end
			}
		}
	}
	return name, from, to
}

func anywhere(string, int) bool { return true }

func wordBreak(line string, at int) bool {
	left, _ := utf8.DecodeLastRuneInString(line[:at])
	right, _ := utf8.DecodeRuneInString(line[at:])
	return !unicode.IsLetter(left) || !unicode.IsLetter(right)
}
