package landunter

import (
	"slices"
	"strings"
	"unicode"
)

// guessKinds reads the facts out of lines in other words. It guesses only at kinds that
// the program never words as the demo does, so that debugging output is not taken for facts.
func guessKinds(items []item) []item {
	var worded [kinds]bool
	for _, it := range items {
		worded[it.kind] = true
	}
	all := make([]item, 0, len(items))
	for _, it := range items {
		if it.kind != stray {
			all = append(all, it)
			continue
		}
		at := 0
		for _, piece := range cutAfterPrompt(it.text) {
			at += strings.Index(it.text[at:], piece)
			it := item{text: piece, line: it.line, offset: it.offset + at}
			at += len(piece)
			if k, found := guess(strings.ToLower(piece)); !worded[k] {
				it.kind, it.numbers = k, found
			}
			all = append(all, it)
		}
	}
	return all
}

// cutAfterPrompt parts a prompt from the output that continues its line.
func cutAfterPrompt(line string) []string {
	var pieces []string
	for start, i := 0, 0; i < min(len(line), longestGuess)-1; i++ {
		if strings.IndexByte(":?>", line[i]) >= 0 && isPrompt(strings.ToLower(line[start:i])) {
			pieces, start = append(pieces, strings.TrimSpace(line[start:i+1])), i+1
			if rest := line[start:]; !isPrompt(strings.ToLower(rest)) {
				return append(pieces, strings.TrimSpace(rest))
			}
		}
	}
	return []string{line}
}

// longestGuess bounds the work on a line that says none of these things.
const longestGuess = 2000

func has(line string, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(line, w) })
}

func isPrompt(line string) bool {
	return has(line, "select", "choose", "pick", "enter", "which", "input") && has(line, "card", "index", "position") &&
		!has(line, "selected", "selects", "chooses", "picked", "picks", "entered")
}

func guess(line string) (kind, []int) {
	if len(line) > longestGuess {
		return stray, nil
	}
	n := numbers(line)
	lastTwo := n[max(0, len(n)-2):]
	switch {
	case strings.Trim(line, "-") == "":
		return underline, nil
	case isPrompt(line):
		return cardPrompt, nil
	case has(line, "less than", "fewer than", "not enough players"):
		return tooFew, nil
	case has(line, "level", "tide") && has(line, "preserver", "life", "lives") && len(n) >= 2:
		if life := firstOf(line, "preserver", "life", "lives"); life < firstOf(line, "level", "tide") {
			slices.Reverse(lastTwo)
		}
		return status, lastTwo
	case has(line, "tide") && len(n) == 2 && !has(line, "take", "took", "get", "got", "level", "player", "ai "):
		if !has(line, "high") || !has(line, "low") {
			return tideCards, []int{slices.Max(n), slices.Min(n)}
		} else if firstOf(line, "low") < firstOf(line, "high") {
			slices.Reverse(n)
		}
		return tideCards, n
	case has(line, "point", "score") && len(n) > 0 && !has(line, "bonus", "extra", "round", "win"):
		return score, n[len(n)-1:]
	case has(line, "eliminated"):
		return notice, nil
	case isHeader(line, "turn", n):
		return turnHeader, n
	case isHeader(line, "round", n):
		return roundHeader, n
	case len(n) > 0 && isHand(line):
		return handCards, handValues(line)
	}
	return stray, nil
}

func firstOf(line string, words ...string) int {
	first := len(line)
	for _, w := range words {
		if i := strings.Index(line, w); i >= 0 {
			first = min(first, i)
		}
	}
	return first
}

func isHeader(line, word string, n []int) bool {
	return has(line, word) && len(n) > 0 && len(n) <= 2 &&
		!has(line, "end", "over", "finish", "done", "complete", "after", "score", "result", "play", "'s")
}

// isHand accepts a list of cards with any marks, after a label or none.
func isHand(line string) bool {
	label := line[:strings.IndexAny(line, "0123456789")]
	if strings.ContainsFunc(label, unicode.IsLetter) && !has(label, "hand", "cards") {
		return false
	}
	words := strings.FieldsFunc(line[len(label):], func(r rune) bool { return !unicode.IsLetter(r) })
	return !slices.ContainsFunc(words, func(w string) bool { return len(w) > 1 })
}

// handValues leaves out positions, as in "0: 31(o)" and "[0] 31(o)", and marks that are digits.
func handValues(line string) []int {
	var marked []int
	for s := line; s != ""; {
		size, value := match(s, "#(?)")
		marked, s = append(marked, value...), s[max(size, 1):]
	}
	if marked != nil {
		return marked
	}
	return numbers(line)
}
