package report

import (
	"fmt"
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

// MaxRuleTexts is how many rules a finding spells out. Of more, it gives the one that the proof is from.
const MaxRuleTexts = 3

// details is a finding as plain text, for the formats that embed one.
func details(e *entry) string {
	var p page
	p.finding(e)
	return p.String()
}

// finding explains an entry, and those that are folded into it.
func (p *page) finding(e *entry) {
	p.line(span{e.state.style(), e.state.String() + ":"}, span{bold, " " + names(e)}, span{plain, aside(e)})
	switch e.state {
	case unbuilt:
		p.proof(e.evidence)
	case deducted:
		p.prose("at", At(e.deduction.File, e.deduction.Line))
		p.prose("why", e.problem)
	case nowPasses:
		p.prose("error", strikeOffList)
	case noted, untried, knownFailure:
		p.briefly(e)
	default:
		if e.state == failed || e.rule.Failure != nil {
			p.rulesInWords(e.group())
		}
		p.prose("why", e.problem)
		if e.rule.Failure != nil {
			p.proof(e.evidence)
		}
	}
}

func names(lead *entry) string {
	if lead.name == wholeSubmission {
		return wholeSubmission // It includes the rules that follow.
	}
	return strings.Join(lists.Map(lead.group(), func(e *entry) string { return label(e.name) }), ", ")
}

// aside ends the heading of a finding.
func aside(e *entry) string {
	var words string
	switch e.state {
	case unbuilt:
		words = doesNotCompile
	case deducted:
		words = "costs " + PointsInWords(e.deduction.Points)
	case noted, untried:
		words = "costs nothing"
	case flaky:
		words = "not judged: the failure did not repeat"
	case failed, knownFailure:
		words = label(e.evidence.KindInWords())
	}
	rules := lists.Map(e.group(), func(e *entry) result.Rule { return e.rule })
	if e.state == failed && len(rules) > 1 && Lost(rules) > 0 {
		words = strings.TrimPrefix(words+"; "+PointsInWords(Lost(rules))+" in all", "; ")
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

func (p *page) rulesInWords(group []*entry) {
	shown := group
	if len(group) > MaxRuleTexts {
		shown = group[:1]
	}
	for _, e := range shown {
		words := e.rule.Text
		if len(group) > 1 && words != "" {
			words = e.name + ": " + words
		}
		p.fields("rule", wrap(words))
	}
}

// briefly explains what asks for no action, and so needs no proof. A note has its input if that is short, since it may
// be a draft that the instructor is trying out.
func (p *page) briefly(e *entry) {
	const short = 200
	p.prose("why", e.problem)
	if f := e.evidence; e.rule.Failure != nil {
		if e.isFreeNote() && f.Input != "" && len(f.Input) <= short && f.Paste == "" {
			p.input(f.Input)
		} else if f.Calls {
			f.Line = 0 // the input is not shown
		}
		p.faultyLine(f)
		p.prose("why", f.Explanation)
		p.quoteMessages("errors", f.Compiler, compilerLines)
		p.rerun(f)
	}
}

// proof begins with the cause and the student's own lines, which help most.
func (p *page) proof(f Evidence) {
	p.paragraph("cause", f.Cause)
	for _, place := range f.Places {
		p.place(place)
	}
	if f.HasExample() {
		p.example(f)
	}
	p.explanation(f)
	p.quoteMessages("errors", f.Compiler, compilerLines)
	p.prose("hint", f.Diagnosis)
	p.quoteMessages("stderr", f.Stderr, stderrLines)
	p.rerun(f)
}

func (p *page) place(place result.Place) {
	p.field("where", span{bold, label(At(place.File, place.Line))})
	p.quoteMessages("", place.Source, outputLines)
	p.paragraph("", place.Message)
}

func (p *page) example(f Evidence) {
	if f.Paste != "" && len(f.Paste) <= maxPasteBytes {
		p.fields("paste", text.Lines(f.Paste)) // whole and without a gutter, or it could not be pasted
	} else {
		p.input(f.Input)
	}
	p.paragraph("about", f.About)
	// The explanation of a call names it and what it did, unless a judge has looked at them all.
	told := f.Calls && (f.Kind != kindWrongOutput || f.Line > 0 && f.Want+f.Got == "")
	if f.Typed || !bothHaveText(f.Want, f.Got) && !told {
		p.output(f)
	}
	p.faultyLine(f)
}

// explanation leaves out no failing test.
func (p *page) explanation(f Evidence) {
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
func (p *page) output(f Evidence) {
	lines := text.Lines(strings.ReplaceAll(f.Output, "\r\n", "\n"))
	if f.Line > 0 {
		lines = lines[:min(f.Line, len(lines))]
	}
	p.quote(outputLabel(f), lines, outputLines, text.Visible)
}

func outputLabel(f Evidence) string {
	switch {
	case f.Typed:
		return "screen"
	case f.Calls:
		return "results"
	}
	return "output"
}

func (p *page) faultyLine(f Evidence) {
	switch {
	case f.Calls && f.step() > 0:
		p.field("at", span{plain, fmt.Sprintf("line %d of the input", f.step())})
	case !f.Calls && f.Line > 0:
		p.field("at", span{plain, fmt.Sprintf("line %d of the %s", f.Line, outputLabel(f))})
	}
	if f.Want == "" && f.Got != "" && f.Explanation+f.Cause != "" {
		// A judge that accepts many lines wants none in particular.
		p.loneLine("got", red, f.Got)
	} else if f.Want != "" || f.Got != "" {
		p.wantAndGot(f)
	}
}

// rerun writes the command whole, since part of one is of no use.
func (p *page) rerun(f Evidence) { p.fields("rerun", text.Lines(f.Rerun)) }
