package text

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word is most likely a slip for, ignoring case, or "" if
// none is near. Of two that are equally near it returns the first.
func Nearest(word string, candidates []string) string {
	const mostEdits = 3
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	// A short word is a few edits from any other, so the allowance grows with its length.
	allowed := min((length+1)/3, mostEdits)
	nearest := ""
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		if gap := utf8.RuneCountInString(lower) - length; max(gap, -gap) > allowed {
			continue
		}
		if n := edits(word, lower); n <= allowed {
			nearest, allowed = candidate, n-1
		}
	}
	return nearest
}

// edits is the Levenshtein distance, except that two swapped neighbours count as one slip.
func edits(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	if distance != 2 {
		return distance
	}
	x, y := []rune(a), []rune(b)
	for i := 0; len(x) == len(y) && i+1 < len(x); i++ {
		if x[i] != y[i] && x[i] == y[i+1] && x[i+1] == y[i] {
			return 1
		}
	}
	return distance
}

// ShellQuote joins args into a command that a POSIX shell splits into the same words.
func ShellQuote(args ...string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		// Unquoted, a first word with = would set a variable, and zsh expands a leading =.
		assigns := i == 0 && strings.Contains(arg, "=") || strings.HasPrefix(arg, "=")
		if arg == "" || assigns || strings.ContainsFunc(arg, specialToShell) {
			arg = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
		words[i] = arg
	}
	return strings.Join(words, " ")
}

func specialToShell(r rune) bool {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=@%:,./"
	return !strings.ContainsRune(plain, r)
}

// Count writes a number with its noun: "1 case", "1,000 cases", "2 mismatches", "3 entries".
func Count(n int, noun string) string {
	if n != 1 {
		noun = plural(noun)
	}
	return Number(n) + " " + noun
}

// Number writes n with commas between its thousands.
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// plural knows the regular endings only.
func plural(noun string) string {
	for _, ending := range []string{"s", "x", "z", "ch", "sh"} {
		if strings.HasSuffix(noun, ending) {
			return noun + "es"
		}
	}
	if stem, ok := strings.CutSuffix(noun, "y"); ok && strings.TrimRight(stem, "aeiou") == stem {
		return stem + "ies"
	}
	return noun + "s"
}
