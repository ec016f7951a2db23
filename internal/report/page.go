package report

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/umpire/umpire/internal/text"
)

const (
	labelWidth    = 8
	proseWidth    = 88
	gutter        = "│ "
	maxLineBytes  = 500
	maxProseBytes = 2000
)

// A style is the parameter of an ANSI colour sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

func (s state) style() style {
	switch s {
	case passed:
		return green
	case noted, untried:
		return cyan
	case notJudged, flaky, knownFailure:
		return yellow
	}
	return red
}

// A span is a piece of a line.
type span struct {
	style style
	text  string
}

// A page collects lines for people to read. Every line goes through line, which makes it safe.
type page struct {
	color bool
	lines []string
}

func (p *page) String() string { return strings.Join(p.lines, "\n") + "\n" }

func (p *page) line(spans ...span) {
	var bare, colored strings.Builder
	for _, s := range spans {
		safe := strings.ReplaceAll(text.Safe(s.text), "\n", `\n`)
		bare.WriteString(safe)
		if s.style != plain && safe != "" {
			safe = "\x1b[" + string(s.style) + "m" + safe + "\x1b[0m"
		}
		colored.WriteString(safe)
	}
	line := bare.String()
	switch safe := inert(line); {
	case safe != line:
		line = safe // A command may straddle two spans, so this line goes without colour.
	case p.color:
		line = colored.String()
	}
	p.lines = append(p.lines, strings.TrimRight(line, " "))
}

// Line makes anyone's text one short line that neither a terminal nor a CI system obeys.
func Line(s string) string {
	return inert(text.Safe(text.Clip(strings.ReplaceAll(s, "\n", " "), maxLineBytes)))
}

// inert keeps a CI system from taking a line of its log for a command.
func inert(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, "::", `\::`, 1)
	}
	return disarm(line, `\[`)
}

// field writes a line of a finding, with its label in the margin.
func (p *page) field(label string, spans ...span) {
	p.line(slices.Concat([]span{{plain, "  "}, {faint, padRight(label, labelWidth)}}, spans)...)
}

// fields writes lines under one label.
func (p *page) fields(label string, lines []string) {
	for _, line := range lines {
		p.field(label, span{plain, line})
		label = ""
	}
}

// prose writes a message, if there is one, with its own line breaks.
func (p *page) prose(label, message string) {
	p.fields(label, text.Lines(text.Clip(strings.TrimSpace(message), maxProseBytes)))
}

// paragraph writes sentences, wrapped. Their spaces stay as they are, as a cause may quote an output.
func (p *page) paragraph(label, sentences string) {
	var lines []string
	for _, line := range text.Lines(text.Clip(strings.TrimSpace(sentences), maxProseBytes)) {
		lines = append(lines, fill(phrase().FindAllString(line, -1))...)
	}
	p.fields(label, lines)
}

// phrase is what a line is never broken in: a word, with any quotation in it and any surplus spaces after it.
var phrase = text.Pattern(`(?:"[^"]{0,60}"|[^ ]| {2,})+`)

// quote writes lines exactly, behind a gutter. Of many lines it keeps the first and the last,
// since that is where stack traces and compilers say what matters.
func (p *page) quote(label string, lines []string, most int, show func(string) string) {
	tail := most / 3
	head := most - tail - 1
	for i, line := range lines {
		switch {
		case len(lines) <= most || i < head || i >= len(lines)-tail:
			p.field(label, span{faint, gutter}, span{plain, show(text.Clip(line, maxLineBytes))})
		case i == head:
			p.field(label, span{faint, "… " + text.Count(len(lines)-head-tail, "more line")})
		}
		label = ""
	}
}

// quoteMessages quotes what a compiler or a runtime said, where white space is only layout.
func (p *page) quoteMessages(label, messages string, most int) {
	lines := text.Lines(text.NormalizeNewlines(messages))
	p.quote(label, lines, most, func(line string) string { return strings.ReplaceAll(line, "\t", "    ") })
}

// wrap breaks prose between words.
func wrap(prose string) []string { return fill(strings.Fields(prose)) }

func fill(words []string) []string {
	var lines []string
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && width(lines[last])+1+width(word) <= proseWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// width counts the columns that s takes on a terminal.
func width(s string) int { return uniseg.StringWidth(s) }

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func padRight(s string, columns int) string { return s + spaces(columns-width(s)) }

func padLeft(s string, columns int) string { return spaces(columns-width(s)) + s }
