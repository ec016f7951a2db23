package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// The most lines that a finding quotes of each kind of text. The JSON has the rest.
const (
	inputLines    = 24
	outputLines   = 8
	stderrLines   = 12
	compilerLines = 45
)

const maxPasteBytes = 4 << 10

// details is a finding as plain text, for the formats that embed one.
func details(group ...entry) string {
	var p page
	p.finding(group)
	return p.String()
}

// finding explains a group of entries that have the same evidence.
func (p *page) finding(group []entry) {
	e := group[0]
	p.line(span{e.state.style(), e.state.String() + ":"}, span{bold, " " + names(group)}, span{plain, aside(e)})
	switch e.state {
	case unbuilt:
		p.quoteMessages("errors", e.problem, compilerLines)
	case deducted:
		p.prose("at", Place(e.deduction))
		p.prose("why", e.problem)
	case nowPasses:
		p.prose("error", strikeOffList)
	case noted, knownFailure:
		p.briefly(e)
	default:
		if e.state == failed || e.rule.Failure != nil {
			p.rulesInWords(group)
		}
		p.prose("why", e.problem)
		if e.rule.Failure != nil {
			p.proof(e.rule.Failure)
		}
	}
}

func names(group []entry) string {
	if slices.ContainsFunc(group, func(e entry) bool { return e.name == wholeSubmission }) {
		return wholeSubmission // It includes the rules that follow.
	}
	return strings.Join(lists.Map(group, func(e entry) string { return label(e.name) }), ", ")
}

// aside ends the heading of a finding.
func aside(e entry) string {
	var words string
	switch e.state {
	case unbuilt:
		words = doesNotCompile
	case deducted:
		words = "costs " + PointsInWords(e.deduction.Points)
	case noted:
		words = "costs nothing"
	case flaky:
		words = "not judged: the failure did not repeat"
	case failed, knownFailure:
		words = label(kindInWords(e.evidence().Kind))
	}
	if words == "" {
		return ""
	}
	return " (" + words + ")"
}

// PointsInWords writes "1 point" or "2.5 points".
func PointsInWords(points float64) string {
	if Points(points) == "1" {
		return "1 point"
	}
	return Points(points) + " points"
}

func (p *page) rulesInWords(group []entry) {
	for _, e := range group {
		words := e.rule.Text
		if len(group) > 1 && words != "" {
			words = e.name + ": " + words
		}
		p.fields("rule", wrap(words))
	}
}

// briefly explains what asks for no action, and so needs no proof.
func (p *page) briefly(e entry) {
	p.prose("why", e.problem)
	if f := e.rule.Failure; f != nil {
		p.faultyLine(f)
		p.prose("why", f.Explanation)
		p.rerun(f)
	}
}

func (p *page) proof(f *result.Failure) {
	if f.Paste != "" && len(f.Paste) <= maxPasteBytes {
		p.fields("paste", text.Lines(f.Paste)) // whole and without a gutter, or it could not be pasted
	} else {
		p.input(f.Input)
	}
	if f.Typed || !bothHaveText(f.Want, f.Got) {
		p.output(f)
	}
	p.faultyLine(f)
	p.explanation(f)
	p.prose("hint", f.Diagnosis)
	p.quoteMessages("stderr", f.Stderr, stderrLines)
	p.rerun(f)
}

// explanation leaves out no failing test.
func (p *page) explanation(f *result.Failure) {
	if f.Kind == result.FailedTest {
		p.fields("why", text.Lines(f.Explanation))
	} else {
		p.prose("why", f.Explanation)
	}
}

func (p *page) input(input string) {
	if input == "" {
		p.field("input", span{faint, "(empty)"})
		return
	}
	p.quote("input", text.Lines(input), inputLines, text.Visible)
	if !strings.HasSuffix(input, "\n") {
		p.field("", span{faint, "(no newline at the end)"})
	}
}

// output shows what led up to the faulty line, or all that was printed if no one line is at fault.
func (p *page) output(f *result.Failure) {
	lines := text.Lines(strings.ReplaceAll(f.Output, "\r\n", "\n"))
	if f.Line > 0 {
		lines = lines[:min(f.Line, len(lines))]
	}
	p.quote(outputLabel(f), lines, outputLines, text.Visible)
}

func outputLabel(f *result.Failure) string {
	if f.Typed {
		return "screen"
	}
	return "output"
}

func (p *page) faultyLine(f *result.Failure) {
	if f.Line > 0 {
		p.field("at", span{plain, fmt.Sprintf("line %d of the %s", f.Line, outputLabel(f))})
	}
	if f.Want == "" && f.Got != "" && f.Explanation != "" {
		// A judge that accepts many lines wants none in particular.
		p.loneLine("got", red, f.Got)
	} else if f.Want != "" || f.Got != "" {
		p.wantAndGot(f.Want, f.Got)
	}
}

// rerun writes the command whole, since part of one is of no use.
func (p *page) rerun(f *result.Failure) { p.fields("rerun", text.Lines(f.Rerun)) }
