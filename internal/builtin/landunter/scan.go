package landunter

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A kind is what a piece of output says.
type kind int

const (
	stray kind = iota
	greeting
	countPrompt
	roundHeader
	underline
	turnHeader
	tideCards
	status
	handCards
	cardPrompt
	notice
	tooFew
	score
	// report is a line of the harness.
	report
	kinds
)

// An item is one piece of output: as a rule a line, but the card prompt does not end its own.
type item struct {
	kind kind
	text string
	// offset is where it begins in what the program printed.
	line, offset int
	numbers      []int
}

// In a wording, # is a number, ? is any character, and white space counts for nothing.
var wordings = [...]struct {
	kind    kind
	wording string
}{
	{status, "has tide level #, # life preservers"},
	{handCards, "#(?)"},
	{turnHeader, "Turn # starts."},
	{tideCards, "The higher tide is # and the lower tide is #"},
	{cardPrompt, "Player Anya Forger, you have # life preservers, please select a card to play:"},
	{notice, "Player # is eliminated."},
	{score, "has # points."},
	{roundHeader, "Round # starts."},
	{tooFew, tooFewLine},
	{greeting, greetingLine},
	{countPrompt, countPromptLine},
}

const (
	tooFewLine      = "Less than three players remain, this turn ends."
	greetingLine    = "Welcome to the Turn the Tile game!"
	countPromptLine = "Please enter the number of players you want to play:"
)

// mostItems is many times what a game has. The rest of a longer output is not read.
const mostItems = 50_000

// scan cuts an output into items.
func scan(output string) []item {
	var items []item
	line := 1
	for rest := output; len(items) < mostItems; {
		trimmed := strings.TrimLeftFunc(rest, isBlank)
		line += strings.Count(rest[:len(rest)-len(trimmed)], "\n")
		if trimmed == "" {
			break
		}
		it := next(trimmed)
		it.line, it.offset, rest = line, len(output)-len(trimmed), trimmed[len(it.text):]
		line += strings.Count(it.text, "\n")
		it.text = strings.TrimRightFunc(it.text, isBlank)
		items = append(items, it)
	}
	return guessKinds(items)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// next returns the item at the start of s.
func next(s string) item {
	for i := 0; i < len(s); i++ {
		if s[i] == '\n' {
			return item{text: s[:i]}
		}
		it, ok := worded(s[i:], i == 0)
		switch {
		case !ok:
			continue
		case it.kind == status || it.kind == score: // what stands before is the name
			it.text = s[:i+len(it.text)]
		case i > 0:
			return item{text: s[:i]}
		case it.kind == handCards:
			return wholeHand(s, it)
		}
		return it
	}
	return item{text: s}
}

// worded finds one of the demo's wordings. A card in the middle of a line belongs to some other sentence.
func worded(s string, atStart bool) (item, bool) {
	for _, w := range wordings {
		if w.wording[0] != s[0] && (w.kind != handCards || !atStart) {
			continue
		}
		if size, numbers := match(s, w.wording); size > 0 {
			return item{kind: w.kind, text: s[:size], numbers: numbers}, true
		}
	}
	return item{}, false
}

// wholeHand adds the cards that follow the first: on its line, or else each on its own.
func wholeHand(s string, hand item) item {
	for downwards := false; ; {
		size, value := match(s[len(hand.text):], "#(?)")
		below := strings.Contains(s[len(hand.text):][:size], "\n")
		if len(hand.numbers) == 1 {
			downwards = below
		}
		if size == 0 || below != downwards {
			return hand
		}
		hand.text, hand.numbers = s[:len(hand.text)+size], append(hand.numbers, value...)
	}
}

// match returns how much of s is in the wording, or 0.
func match(s, wording string) (size int, found []int) {
	rest := s
	for _, w := range []byte(wording) {
		if w == ' ' {
			continue
		}
		rest = strings.TrimLeftFunc(rest, isBlank)
		if rest == "" {
			return 0, nil
		}
		width := 1
		switch {
		case w == '#':
			var n int
			n, width = number(rest)
			if width == 0 {
				return 0, nil
			}
			found = append(found, n)
		case w == '?':
			_, width = utf8.DecodeRuneInString(rest)
		case w != rest[0]:
			return 0, nil
		}
		rest = rest[width:]
	}
	return len(s) - len(rest), found
}

// number reads the integer at the start of s. One that is too large for Java's int is clamped.
func number(s string) (n, width int) {
	digits := strings.TrimPrefix(s, "-")
	rest := strings.TrimLeft(digits, "0123456789")
	if len(rest) == len(digits) {
		return 0, 0
	}
	width = len(s) - len(rest)
	wide, _ := strconv.ParseInt(s[:width], 10, 32)
	return int(wide), width
}

func numbers(s string) []int {
	var found []int
	for s != "" {
		n, width := number(s)
		if width > 0 {
			found = append(found, n)
		}
		s = s[max(width, 1):]
	}
	return found
}

// squeeze removes all white space.
func squeeze(s string) string { return strings.Join(strings.FieldsFunc(s, isBlank), "") }
