package marks

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/umpire/umpire/internal/lists"
)

// This file compares people's names, which no two systems write alike.

// mostNames is how many words of a name count.
const mostNames = 8

var (
	plainLetters = strings.NewReplacer("'", "", "’", "",
		"ß", "ss", "ø", "o", "æ", "ae", "œ", "oe", "đ", "d", "ð", "d", "þ", "th", "ł", "l", "ı", "i")
	// singleVowels makes Mueller of Müller's kind.
	singleVowels = strings.NewReplacer("ae", "a", "oe", "o", "ue", "u", "aa", "a")
)

// nameWords are without accents, which some systems drop.
func nameWords(name string) []string {
	all := words(plainLetters.Replace(strings.Map(func(r rune) rune {
		return lists.Either(unicode.Is(unicode.Mn, r) && r < 0x370, -1, unicode.ToLower(r))
	}, norm.NFD.String(name))))
	return all[:min(len(all), mostNames)]
}

// nameKeys are a name without spaces, starting from each of its words: Canvas has Jane Doe as doejane.
func nameKeys(name string) (keys []string) {
	all := nameWords(name)
	for i := range all {
		keys = lists.Add(keys, strings.Join(slices.Concat(all[i:], all[:i]), ""))
	}
	return keys
}

// isPartOf reports whether two names differ only by middle names or initials that one of them lacks.
func isPartOf(mine, listed []string) bool {
	if len(mine) != 1 {
		shared := len(lists.Where(mine, func(word string) bool { return slices.Contains(listed, word) }))
		return shared > 1 && shared == min(len(mine), len(listed))
	}
	// The words are run together, so take out those of the other name.
	rest, shared := mine[0], 0
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, word := range slices.SortedStableFunc(slices.Values(listed), longestFirst) {
		if before, after, found := strings.Cut(rest, word); found && len(word) > 1 {
			rest, shared = before+" "+after, shared+1
		}
	}
	return shared > 1 && (strings.TrimSpace(rest) == "" || rest[0] == ' ' && shared == len(listed))
}
