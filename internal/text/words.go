package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/umpire/umpire/internal/lists"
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
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

// Some lists the first of many items, each as show writes it: "a, b and 7 more".
func Some(items []string, most int, show func(string) string) string {
	shown := strings.Join(lists.Map(items[:min(most, len(items))], show), ", ")
	if len(items) > most {
		shown += " and " + humanize.Comma(int64(len(items)-most)) + " more"
	}
	return shown
}

// Squeeze makes a text one line, with one space between its words.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

// Suggest is the cure for a wrong name: the nearest right one, or else the fallback.
func Suggest(wrong string, right []string, fallback string) string {
	if nearest := Nearest(wrong, right); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return fallback
}

// OneOf is Suggest with the list of the right names as its fallback.
func OneOf(wrong string, right []string) string {
	if len(right) == 0 {
		return "there are none"
	}
	return Suggest(wrong, right, "use one of: "+strings.Join(right, ", "))
}
