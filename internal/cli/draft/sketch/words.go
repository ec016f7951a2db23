package sketch

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

const (
	lower, upper, decimal = "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "0123456789"
	mostLike              = 8
)

// grammar matches what has to be written by rules: quotes, escapes, markup, and signs between operands.
var grammar = text.Pattern(`["\\]|<\w+>|[\w)] ?[-+*/^=] ?[\w(]+\)* ?[+*/^=]|\d ?[+*^=] ?[\d(]|` +
	`\(\w+ ?[-+*/,] ?\w|[\w)] [-+*/] [\d(]`)

// IsFixed reports whether a node is always the same text.
func (n *Node) IsFixed() bool { return n.Kind == Choice && len(n.Pool) == 1 && n.Refers == nil }

func (l learner) words(n *Node) {
	seen := l.texts(n)
	different := lists.Add([]string{}, seen...)
	named := lists.Where(different, l.Names)
	switch {
	case n.Kind == Choice:
		n.Pool = lists.Add(n.Pool, different...)
		n.Why = "The samples have these."
	case n.list() == nil && len(different) == 1 && opposites[different[0]] != "":
		n.Kind, n.Pool, n.Why = Choice, append(different, opposites[different[0]]), "The samples have the first."
	case ofCalendar(seen) != nil:
		n.Kind, n.Pool, n.Why = Choice, ofCalendar(seen), "The samples have some of these."
	case len(different) == 1 && (len(seen) > 1 && !l.ofCalls && (n.list() == nil || len(seen) > 2) ||
		isSign(seen[0])) &&
		len(named) == 0:
		n.Kind, n.Pool, n.Why = Choice, different, "Every sample has this."
	case n.Kind == Word && len(named) > 0 && 2*len(named) >= len(different) || len(seen) > 0 && n.Kind == Word &&
		len(lists.Without(seen, isSign)) == 0:
		n.Kind, n.Pool, n.Why = Choice, different, "The samples have these."
		for _, word := range lists.Flat(named, l.Beside) {
			if !slices.ContainsFunc(n.Pool, func(known string) bool { return strings.EqualFold(known, word) }) &&
				n.Resembles(word) {
				n.Pool, n.Why = append(n.Pool, word), "The samples or the solution have these."
			}
		}
	case slices.ContainsFunc(seen, grammar().MatchString):
		at := slices.IndexFunc(seen, grammar().MatchString)
		l.Gap = fmt.Sprintf("%q seems to follow a grammar, which two samples cannot show", text.Clip(seen[at], 60))
	case l.byPlace(n, different):
	default:
		l.freeWords(n, seen)
	}
}

// Resembles reports whether a word is of the sort that a Choice has: a number, a sign or a letter, or a word in
// small letters or with a capital.
func (n *Node) Resembles(word string) bool {
	sort := func(word string) string {
		if IsNumeral(word) {
			return decimal
		} else if len(word) < 2 {
			return ""
		}
		return lists.Either(len(classOf(rune(word[0]))) > 1, classOf(rune(word[0])), "")
	}
	return slices.ContainsFunc(n.Pool, func(known string) bool { return sort(known) == sort(word) })
}

var opposites = map[string]string{
	"y": "n", "n": "y", "Y": "N", "N": "Y", "yes": "no", "no": "yes", "true": "false", "false": "true",
}

var calendar = []string{
	"January February March April May June July August September October November December",
	"Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
	"Monday Tuesday Wednesday Thursday Friday Saturday Sunday", "Mon Tue Wed Thu Fri Sat Sun",
}

// ofCalendar returns all the months or days if some words are such, or else nil.
func ofCalendar(words []string) []string {
	for _, names := range append(lists.Map(calendar, strings.ToLower), calendar...) {
		all := strings.Fields(names)
		if len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
			return !slices.Contains(all, word)
		}) {
			return all
		}
	}
	return nil
}

func isSign(word string) bool {
	return len(word) == 1 && !unicode.IsLetter(rune(word[0])) && !unicode.IsDigit(rune(word[0]))
}

// classOf returns the alphabet of a character, or else the character.
func classOf(r rune) string {
	for _, class := range []string{lower, upper, decimal} {
		if strings.ContainsRune(class, r) {
			return class
		}
	}
	return string(r)
}

// byPlace knows codes such as e4 or KLM 204, which have the same sort of character at each place.
func (l learner) byPlace(n *Node, seen []string) bool {
	classes := func(word string) []string { return lists.Map([]rune(word), classOf) }
	if len(seen) < 2 || slices.ContainsFunc(seen, func(s string) bool {
		return !slices.Equal(classes(s), classes(seen[0]))
	}) {
		return false
	}
	own := classes(seen[0])
	if !slices.Contains(own, decimal) || len(lists.Set(own)) < 2 {
		return false
	}
	for i, class := range own {
		met := lists.Map(seen, func(s string) rune { return []rune(s)[i] })
		n.Places = append(n.Places, string(lists.Where([]rune(class), func(r rune) bool {
			return slices.Min(met) <= r && r <= slices.Max(met)
		})))
	}
	n.Kind, n.Pool, n.Why = Word, seen, "All in the samples have one pattern."
	n.Lo, n.Hi = float64(len(own)), float64(len(own))
	return true
}

// mayHaveSpaces reports whether the solution takes a field for a text, although each sample has one word.
func (l learner) mayHaveSpaces(n *Node, seen []string) bool {
	if l.ofCalls {
		return n.means("text sentence line phrase message")
	}
	varied := len(lists.Set([]rune(strings.Join(seen, "")))) > 5
	return n.Type == clues.Line && varied && n.Parent.Kind == Record && strings.Contains(n.Before, "\n")
}

func (l learner) freeWords(n *Node, seen []string) {
	if l.mayHaveSpaces(n, seen) {
		n.Kind, n.Ends = Text, EndOfLine
	}
	words := lists.Flat(seen, strings.Fields)
	lengths := l.measures(n)
	n.Lo, n.Hi, n.Why = 1, 8, have(lengths, "character")
	if n.Kind == Text {
		n.Hi, n.Why, n.Gaps = 2, have(lengths, "word"), l.Gaps
		if len(seen) == 0 || slices.Max(lengths) > 2 {
			n.Hi = 5
		}
	}
	if len(seen) > 0 {
		n.Lo, n.Hi = min(n.Lo, slices.Min(lengths)), max(n.Hi, slices.Max(lengths))
		different, length := len(lists.Set(seen)), lengths[0]
		isCode := different > 1 && length > 3 && digits().MatchString(seen[0])
		sure := lists.Either(n.Kind == Word, different > 3 || length == 1 || isCode, different > 2 && length == 2)
		if sure && len(lists.Set(lengths)) == 1 {
			n.Lo, n.Hi = lengths[0], lengths[0]
		}
	} else if n.Known || n.means("ch char character letter") {
		n.Hi = 1
	}
	n.Pool = lists.Add([]string{}, words...)
	n.Pool = n.Pool[:min(len(n.Pool), mostLike)]
	l.alphabet(n, words)
	if n.Kind == Text && n.Cases != nil {
		spoken := lists.Where(l.AllWords(), func(word string) bool { return strings.Trim(word, lower) == "" })
		n.Pool = lists.Add(n.Pool, spoken[:min(len(spoken), mostLike)]...)
	}
}

// A casing is a way to write a word, by the name of Starlark's method.
type casing struct {
	method string
	apply  func(string) string
}

var casings = []casing{
	{"lower", strings.ToLower},
	{"capitalize", func(s string) string {
		letters := []rune(strings.ToLower(s))
		return string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}},
	{"upper", strings.ToUpper},
}

// isOnce reports whether a character stands just once in each list of some words, as the start of a maze does.
func (l learner) isOnce(n *Node, r rune) bool {
	grids := Of(n.Parent, l.Samples...)
	return n.Parent.Kind == List && len(grids) > 1 && !slices.ContainsFunc(grids, func(grid *Value) bool {
		return lists.Sum(grid.Parts, func(row *Value) int { return strings.Count(row.Text, string(r)) }) != 1
	})
}

func (l learner) alphabet(n *Node, words []string) {
	// A name that comes again and again does not show that its letters are all there are.
	isName := !slices.ContainsFunc(words, func(word string) bool {
		return len(word) < 2 || strings.Trim(word, lower) != ""
	})
	all := []rune(strings.Join(lists.Either(isName, lists.Add([]string{}, words...), words), ""))
	met := lists.Add([]rune{}, all...)
	isLetter := func(r rune) bool { return len(classOf(r)) > 1 && !unicode.IsDigit(r) }
	named := lists.Where(met, func(r rune) bool { return l.Names(string(r)) })
	spoken := len(lists.Where(all, unicode.IsLower)) > len(all)/2 && len(met) > 4
	few := len(met) <= 5 && len(all) >= lists.Either(slices.ContainsFunc(met, unicode.IsLower), 3, 2)*len(met)
	switch {
	case len(met) == 0:
		n.Letters = lower
	// The cells of a grid, the bases of DNA and the digits of a Roman number are few, or the solution names them.
	case n.Kind == Word && (few || len(named) == len(met) && !spoken):
		met = lists.Add(met, []rune(strings.Join(lists.Where(lists.Flat(named, func(r rune) []string {
			return l.Beside(string(r))
		}), func(s string) bool { return len(s) == 1 }), ""))...)
		slices.Sort(met)
		once, others := lists.Split(met, func(r rune) bool { return l.isOnce(n, r) })
		if n.Letters, n.Pool = string(others), nil; len(once) > 0 {
			n.Parent.Once, n.Lo = string(once), max(n.Lo, float64(len(once)))
			n.Why += fmt.Sprintf(" Each grid has just one of %q.", string(once))
		}
		return
	case n.Kind == Word && strings.Trim(strings.ToLower(string(met)), decimal+"abcdef") == "" &&
		slices.ContainsFunc(met, unicode.IsDigit) && slices.ContainsFunc(met, isLetter):
		n.Letters = decimal + classOf(met[slices.IndexFunc(met, isLetter)])[:6]
		return
	}
	if l.cases(n, words) {
		met = []rune(strings.ToLower(string(met)))
	}
	// The classes take turns, so that the first few letters have some of each.
	classes := lists.Add([]string{}, lists.Map(lists.Where(met, func(r rune) bool {
		return len(classOf(r)) > 1 && r < unicode.MaxASCII || n.Kind == Word && !spoken
	}), classOf)...)
	if letters := lists.Where(met, isLetter); len(letters) == 1 && len(met) > 3 { // a mark among digits
		if at := slices.Index(classes, classOf(letters[0])); at >= 0 {
			classes[at] = string(letters)
		}
	}
	if n.Kind == Text && slices.Contains(classes, lower) {
		classes = lists.Without(classes, func(class string) bool { return class == decimal })
	}
	for i := range len(lower) {
		for _, class := range classes {
			if letters := []rune(class); i < len(letters) {
				n.Letters += string(letters[i])
			}
		}
	}
	if n.Letters == "" {
		n.Letters = string(met)
	}
}

// cases reports whether every word is in small letters, in capitals, or starts with one, and notes which occur.
func (l learner) cases(n *Node, words []string) bool {
	var used []string
	for _, word := range lists.Where(words, func(w string) bool { return strings.ToLower(w) != strings.ToUpper(w) }) {
		at := slices.IndexFunc(casings, func(c casing) bool { return c.apply(word) == word })
		if at < 0 {
			return false
		}
		used = append(used, casings[at].method)
	}
	for _, c := range casings {
		if slices.Contains(used, c.method) || (l.FoldsCase || l.KnowsCapitals) && (len(used) > 0 || len(words) == 0) {
			n.Cases = append(n.Cases, c.method)
		}
	}
	return true
}
