package pages

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// How much a page quotes. The result's JSON has the rest.
const (
	openLines     = 24
	foldedLines   = 200
	maxLineBytes  = 500
	maxPasteBytes = 16 << 10
)

// A quote is text whose start is shown at once, and whose rest is folded.
type quote struct {
	Open, Folded []string
	Dropped      int
	// Unwrapped keeps a compiler's caret under its place.
	Unwrapped bool
}

func newQuote(s string, show func(string) string) quote {
	lines := text.Lines(s)
	kept := lines[:min(len(lines), openLines+foldedLines)]
	for i, line := range kept {
		kept[i] = show(text.Clip(line, maxLineBytes))
	}
	open := min(len(kept), openLines)
	return quote{Open: kept[:open], Folded: kept[open:], Dropped: len(lines) - len(kept)}
}

// listing quotes input or output, where every character counts.
func listing(s string) quote { return newQuote(s, text.Visible) }

// messages quotes a compiler or a runtime, where white space is only layout.
func messages(s string) quote {
	q := newQuote(text.NormalizeNewlines(s), source)
	q.Unwrapped = true
	return q
}

// source shows a line of code.
func source(line string) string {
	return text.Safe(strings.ReplaceAll(strings.TrimSuffix(line, "\r"), "\t", "    "))
}

func unixLines(output string) string { return strings.ReplaceAll(output, "\r\n", "\n") }

// appendNew adds a value to a short list, unless it is there already or is empty.
func appendNew(list []string, value string) []string {
	if value == "" || slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}
