package cause

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// This file tells a program's own words from a wrong answer that is given in words.

// answers are right ones. They are only taken apart when that is asked for, which most causes do not.
type answers struct {
	// given has true for those that the program has got right.
	given                map[string]bool
	lines, wordings, met map[string]bool
}

func (a *answers) add(answer string, met bool) {
	if a.given == nil {
		a.given = map[string]bool{}
	}
	a.given[answer] = a.given[answer] || met
}

// apart fills in the lines, their wordings, and the wordings that the program has got right.
func (a *answers) apart() *answers {
	if a.lines != nil {
		return a
	}
	a.lines, a.wordings, a.met = map[string]bool{}, map[string]bool{}, map[string]bool{}
	for answer, met := range a.given {
		for _, line := range compare.Lines(answer) {
			wording := wordingOf(line)
			a.lines[strings.TrimSpace(line)], a.wordings[wording], a.met[wording] = true, true, a.met[wording] || met
		}
	}
	return a
}

var (
	negation = text.Pattern(`(?i)(^| )(no|not|non|never|none|t|cannot|` +
		`ei|nicht|kein\pL*|pas|não|nao|inte|ikke|niet)( |$)`)
	notSaid = text.Pattern(`\\.|%[-\d.]*l*[a-z]|\{[^}]*\}`)
)

// solutionSays reports whether some words stand in one of the solution's strings, and so may be another answer.
func (e *Evidence) solutionSays(words string) bool {
	padded := func(s string) string { return " " + strings.ToLower(lettersOf(s)) + " " }
	for _, f := range lists.Where(e.Solution, func(f source.File) bool { return source.Of(f.Path) != nil }) {
		for t := range source.Of(f.Path).Lex(string(f.Data)) {
			if t.Kind == source.Quoted &&
				strings.Contains(padded(notSaid().ReplaceAllString(t.Text, " ")), padded(words)) {
				return true
			}
		}
	}
	return false
}

func (e *Evidence) studentSays(word string) bool {
	says := func(t source.Token) bool { return t.Kind == source.Quoted && strings.Contains(t.Text, word) }
	return strings.Contains(string(e.Proof.Input), word) ||
		slices.ContainsFunc(e.Files, func(f *shape.File) bool { return slices.ContainsFunc(f.Tokens, says) })
}

// wordsNotIn returns the words of a text that another lacks in any letter case, each once.
func wordsNotIn(s, other string) string {
	known := letters().FindAllString(strings.ToLower(other), -1)
	words := lists.Without(letters().FindAllString(strings.ToLower(s), -1), func(word string) bool {
		return slices.Contains(known, word)
	})
	return strings.Join(lists.Add([]string{}, words...), " ")
}

// isMisworded needs a few messages that are always wrong in the same way, and that say nothing else.
func (e *Evidence) isMisworded(pairs []pair, right *answers) bool {
	const mostSlips = 3
	slip := func(p pair) string { return wordsNotIn(p.got, p.want) + "|" + wordsNotIn(p.want, p.got) }
	if distinct(pairs, slip) > min(mostSlips, len(pairs)/2) {
		return false
	}
	meant, right := map[string]string{}, right.apart()
	for _, p := range pairs {
		want, got := compare.Lines(p.want), compare.Lines(p.got)
		if len(want) != len(got) {
			return false
		}
		for i := range want {
			wanted, given := wordingOf(want[i]), wordingOf(got[i])
			added, lost := wordsNotIn(given, wanted), wordsNotIn(wanted, given)
			if wanted == given {
				continue
			} else if right.wordings[given] || right.met[wanted] || negation().MatchString(added+" "+lost) ||
				added != "" && e.solutionSays(added) ||
				meant[given] != "" && meant[given] != wanted && lettersOf(given) != "" {
				return false
			}
			meant[given] = wanted
		}
	}
	return true
}

// extraText returns some text that a program prints beside every right answer, or "".
func (e *Evidence) extraText(pairs []pair, right *answers) string {
	isAnswer := func(extra string) bool {
		return right.apart().lines[extra] ||
			lettersOf(extra) != "" && (right.apart().wordings[wordingOf(extra)] || e.solutionSays(extra))
	}
	var common []string
	for i, p := range pairs {
		extras, ok := extrasOf(compare.Lines(p.want), compare.Lines(p.got))
		if !ok || slices.ContainsFunc(extras, isAnswer) {
			return ""
		}
		if i == 0 {
			common = lists.Where(extras, func(extra string) bool { return lettersOf(extra) != "" })
		}
		common = lists.Where(common, func(first string) bool {
			word := letters().FindString(first)
			return slices.ContainsFunc(extras, func(extra string) bool { return strings.Contains(extra, word) })
		})
	}
	if len(common) == 0 || distinct(pairs, func(p pair) string { return p.want }) < 2 {
		return ""
	}
	return quotable(common[0])
}

// extrasOf finds the wanted lines among the printed ones, from the end. Each may have any text before it, and
// words after it.
func extrasOf(want, got []string) (extras []string, ok bool) {
	for _, line := range slices.Backward(got) {
		pieces := []string{line}
		if last := len(want) - 1; last >= 0 {
			wanted := strings.TrimSpace(want[last])
			at := strings.LastIndex(line, wanted)
			if at >= 0 && !joined(line[:at], wanted) && !joined(wanted, line[at+len(wanted):]) &&
				!number().MatchString(line[at+len(wanted):]) {
				pieces, want = []string{line[:at], line[at+len(wanted):]}, want[:last]
			}
		}
		pieces = lists.Without(lists.Map(pieces, strings.TrimSpace), func(piece string) bool { return piece == "" })
		extras = append(pieces, extras...)
	}
	return extras, len(want) == 0
}

var (
	wordEnd   = text.Pattern(`[\pL\pN]$|\d\.$|-$`)
	wordStart = text.Pattern(`^[\pL\pN]`)
)

// joined reports whether the end of one text and the start of the next are one word or number.
func joined(a, b string) bool { return wordEnd().MatchString(a) && wordStart().MatchString(b) }
