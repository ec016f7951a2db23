package cause

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// This file has the tests of the relations.

var (
	number       = text.Pattern(`-?\d+(?:\.\d+)?`)
	letters      = text.Pattern(`\pL+`)
	negative     = text.Pattern(`(^|\D)-\d`)
	decimalComma = text.Pattern(`(\d),(\d)`)
)

func lettersOf(s string) string { return strings.Join(letters().FindAllString(s, -1), " ") }

// wordingOf is a text with one sign in place of each number.
func wordingOf(s string) string { return strings.TrimSpace(number().ReplaceAllString(s, "#")) }

func without(s string, drop func(rune) bool) string {
	return strings.Join(strings.FieldsFunc(s, drop), "")
}

func differsInCase(p pair) bool { return strings.EqualFold(p.want, p.got) }

// differsInSpacing needs the same words, or else the same lines: a drawing has its signs in any arrangement.
func differsInSpacing(p pair) bool {
	lines := func(s string) []string {
		return strings.Fields(without(s, func(r rune) bool { return unicode.IsSpace(r) && r != '\n' }))
	}
	worded := lettersOf(p.want) != "" && without(p.want, unicode.IsSpace) == without(p.got, unicode.IsSpace)
	return worded || slices.Equal(strings.Fields(p.want), strings.Fields(p.got)) ||
		slices.Equal(lines(p.want), lines(p.got))
}

// lacksPadding takes a space for a missing zero too.
func lacksPadding(p pair) bool {
	tight := pair{want: without(p.want, unicode.IsSpace), got: without(p.got, unicode.IsSpace)}
	isPadded := func(w, g string) bool {
		return strings.HasPrefix(w, "0") && strings.TrimLeft(w, "0") == strings.TrimLeft(g, "0")
	}
	return inNumbers(p, isPadded) || !strings.Contains(p.want, " ") && inNumbers(tight, isPadded)
}

func hasDecimalComma(p pair) bool {
	pointed := pair{want: p.want, got: decimalComma().ReplaceAllString(p.got, "$1.$2")}
	return pointed.got != p.got && (pointed.got == p.want || inNumbers(pointed, isRounded))
}

func sameNumbers(p pair) bool {
	return slices.Equal(number().FindAllString(p.want, -1), number().FindAllString(p.got, -1))
}

// differsInPunctuation leaves out answers that consist of it, such as a drawing.
func differsInPunctuation(p pair) bool {
	isMark := func(r rune) bool { return r < utf8.RuneSelf && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	bare := without(p.want, isMark)
	// A point or a sign that belongs to a number is no punctuation.
	separators := !strings.ContainsAny(p.want, ".-") && strings.Count(p.got, ".")+strings.Count(p.got, "-") > 1 &&
		slices.Equal(strings.FieldsFunc(p.want, isMark), strings.FieldsFunc(p.got, isMark)) &&
		!negative().MatchString(p.got)
	return bare != "" && bare == without(p.got, isMark) && (sameNumbers(p) || separators) && isPrintable(p.got)
}

// differsInWording needs some words in common, or else numbers that are right.
func differsInWording(p pair) bool {
	want, got := strings.ToLower(lettersOf(p.want)), strings.ToLower(lettersOf(p.got))
	shared := lists.Where(strings.Fields(want), func(word string) bool { return strings.Contains(got, word) })
	alike := 2*len(shared) > len(strings.Fields(want)) || text.Nearest(want, []string{got}) != ""
	return want != "" && sameNumbers(p) && isPrintable(p.got) && (alike || number().MatchString(p.want)) &&
		strings.Count(p.want, "\n") == strings.Count(p.got, "\n")
}

func isPrintable(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsPrint(r) && r != '\n'
	})
}

// inNumbers reports whether two texts differ in numbers alone, and a test holds of each two that differ.
func inNumbers(p pair, test func(want, got string) bool) bool {
	want, got := number().FindAllString(p.want, -1), number().FindAllString(p.got, -1)
	return wordingOf(p.want) == wordingOf(p.got) && !slices.Equal(want, got) &&
		slices.EqualFunc(want, got, func(w, g string) bool { return w == g || test(w, g) })
}

func valueOf(number string) float64 {
	x, _ := strconv.ParseFloat(number, 64) // the pattern has vouched for it
	return x
}

func decimalsOf(number string) int {
	_, fraction, _ := strings.Cut(number, ".")
	return len(fraction)
}

// isRounded reports whether one of two numbers can be the other, rounded.
func isRounded(want, got string) bool {
	const half = 0.500001
	return math.Abs(valueOf(want)-valueOf(got)) <= half*math.Pow10(-min(decimalsOf(want), decimalsOf(got)))
}

// decimalsDiffer takes 1 for more decimals, -1 for fewer, and 0 for either.
func decimalsDiffer(direction int) func(pair) bool {
	return func(p pair) bool {
		return inNumbers(p, func(w, g string) bool {
			more := cmp.Compare(decimalsOf(g), decimalsOf(w))
			return more != 0 && (more == direction || direction == 0) && isRounded(w, g)
		})
	}
}

func isCutOff(p pair) bool {
	return inNumbers(p, func(w, g string) bool {
		return valueOf(g) == math.Trunc(valueOf(w)) && valueOf(g) != valueOf(w)
	})
}

func numbersAre(times, plus float64) func(pair) bool {
	const exact = 1 << 50
	return func(p pair) bool {
		return inNumbers(p, func(w, g string) bool {
			return valueOf(g) == times*valueOf(w)+plus && valueOf(g) != valueOf(w) && math.Abs(valueOf(w)) < exact
		})
	}
}

func swapped(holds func(pair) bool) func(pair) bool {
	return func(p pair) bool { return holds(pair{p.got, p.want, p.given, p.wanted}) }
}

func isReversed(p pair) bool {
	backwards := slices.Clone(p.given)
	slices.Reverse(backwards)
	return isShuffled(p) && slices.Equal(p.wanted, backwards)
}

func isShuffled(p pair) bool {
	return !slices.Equal(p.wanted, p.given) &&
		slices.Equal(slices.Sorted(slices.Values(p.wanted)), slices.Sorted(slices.Values(p.given)))
}

// lacks tests for so many items missing at the start, and at the end.
func lacks(first, last int) func(pair) bool {
	return func(p pair) bool {
		return len(p.wanted) > 0 && slices.Equal(p.wanted[first:len(p.wanted)-last], p.given)
	}
}

// differsAtEnds allows so many wrong items at the start, and at the end.
func differsAtEnds(first, last int) func(pair) bool {
	return func(p pair) bool {
		n := len(p.wanted)
		return n == len(p.given) && n >= first+last && !slices.Equal(p.wanted, p.given) &&
			slices.Equal(p.wanted[first:n-last], p.given[first:n-last])
	}
}

func hasMiddle(p pair) bool { return len(p.wanted) > 2 }

var (
	nullWord, noneWord = text.Pattern(`\bnull\b`), text.Pattern(`\bNone\b`)
	// address is how Java and Python print an object that has no text of its own.
	address = text.Pattern(`[\w;]@[0-9a-f]{6,8}\b| at 0x[0-9a-f]{6,}>`)
)

// strays tests for something that only the program's answer has.
func strays(stray func() *regexp.Regexp) func(pair) bool {
	return func(p pair) bool { return stray().MatchString(p.got) && !stray().MatchString(p.want) }
}

func lacksSome(p pair) bool {
	rest := p.given
	for _, item := range p.wanted {
		if len(rest) > 0 && rest[0] == item {
			rest = rest[1:]
		}
	}
	return len(rest) == 0 && len(p.given) < len(p.wanted)
}

func lacksRepeats(p pair) bool {
	return lacksSome(p) && slices.Equal(lists.Set(p.wanted), lists.Set(p.given))
}

// leans needs a single number, since a slip in one of several says little of the others.
func leans(direction float64) func(pair) bool {
	return func(p pair) bool {
		return len(number().FindAllString(p.want, 2)) == 1 &&
			inNumbers(p, func(w, g string) bool { return direction*(valueOf(g)-valueOf(w)) > 0 })
	}
}
