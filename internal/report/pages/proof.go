package pages

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// A proof is a counterexample as pages show it. It has no Rerun, which holds the instructor's paths.
type proof struct {
	// Compiler, if set, has the words that stand in for an example.
	Compiler     string
	Input, About string
	// Paste is never cut short, or it would not work.
	Paste                      []string
	Tried, Typed, Unterminated bool
	Calls                      bool
	// Line is the faulty line alone, where Whole is absent or does not have it.
	Line  *difference
	Whole *difference
	// Output stands in for Whole where there is nothing to compare with.
	Output                       string
	Caption, Explanation, Stderr string
}

// briefProof has the faulty line, but not the outputs round it.
func briefProof(f report.Evidence) *proof {
	p := &proof{
		Compiler: f.Compiler, Tried: f.HasExample(), Input: f.Input, About: f.About, Calls: f.Calls, Typed: f.Typed,
		Unterminated: f.Input != "" && !strings.HasSuffix(f.Input, "\n"),
		Caption:      f.Caption(), Explanation: f.Explanation, Stderr: f.Stderr,
	}
	if len(f.Paste) <= maxPasteBytes {
		p.Paste = lists.Map(text.Lines(f.Paste), text.Safe)
	}
	if f.Want != "" || f.Got != "" {
		at := pair{none, f.Line - 1}
		if f.Calls {
			at.got = none
		}
		p.Line = &difference{Open: []row{faultRow(f.Want, f.Got, at)}, HasFault: true, Calls: f.Calls}
	}
	return p
}

// shortened makes a brief proof small enough to keep one of every student's.
func (p *proof) shortened() *proof {
	if len(strings.Join(p.Paste, "\n")) > 2*maxExampleBytes {
		p.Paste = nil
	}
	p.Input, p.Explanation = brief(p.Input), brief(p.Explanation)
	p.Compiler, p.Stderr = brief(p.Compiler), brief(p.Stderr)
	return p
}

func fullProof(f report.Evidence) *proof {
	p := briefProof(f)
	switch {
	case !f.Ran:
	case f.Expected == "":
		p.Output = unixLines(f.Output)
	default:
		var exact bool
		p.Whole, exact = compare(&f.Failure)
		p.Whole.Calls = f.Calls
		if exact {
			p.Line = nil
		}
	}
	return p
}

// kindInWords says what went wrong, for someone who has not read the manual.
func kindInWords(f report.Evidence) string {
	switch f.Kind {
	case "":
		return "failed"
	case "crash":
		return "the program crashes"
	case "timeout":
		return "the program does not finish in time"
	case "flood":
		return "the program prints too much"
	case "overlimit":
		return "the program passes a limit on memory, processes or files"
	case "exception":
		return "a call ends with an exception"
	}
	return f.KindInWords()
}

// A status is a rule's, as a style class, a symbol and a word, so that none depends on colour.
type status struct{ Class, Symbol, Word string }

// untriedIn lists the notes that could not be tried.
func untriedIn(findings []report.Finding) []string {
	return lists.Flat(findings, func(f report.Finding) []string { return f.Untried })
}

func statusOf(rule result.Rule, untried []string) status {
	switch {
	case slices.Contains(untried, rule.ID):
		return status{"soft", "·", "not tried"}
	case rule.Status == result.Pass:
		return status{"pass", "✓", "passed"}
	case rule.Status == result.Note && rule.MaxPoints == 0:
		return status{"note", "*", "note"}
	case rule.Status == result.Note:
		return status{"note", "✓*", "passed with a note"}
	case rule.Status == result.Fail:
		return status{"fail", "✗", "failed"}
	}
	return status{"open", "?", "not judged"}
}
