package pages

import (
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// kindUnbuilt is the failure of a rule whose code is missing or does not compile.
const kindUnbuilt = "unbuilt"

// A proof is a counterexample as pages show it. It has no Rerun, which holds the instructor's paths.
type proof struct {
	// Ran is false if the rule's code did not compile. Stderr then has the compiler's words.
	Ran   bool
	Input string
	// Paste is never cut short, or it would not work.
	Paste        []string
	Typed        bool
	Unterminated bool
	// Line is the faulty line alone, where Whole is absent or does not have it.
	Line  *difference
	Whole *difference
	// Output stands in for Whole where there is nothing to compare with.
	Output                       string
	Caption, Explanation, Stderr string
}

// briefProof has the faulty line, but not the outputs round it.
func briefProof(f *result.Failure) *proof {
	p := &proof{
		Ran: f.Kind != kindUnbuilt, Input: f.Input, Unterminated: f.Input != "" && !strings.HasSuffix(f.Input, "\n"),
		Caption: report.Caption(f.Want, f.Got), Explanation: f.Explanation, Stderr: f.Stderr, Typed: f.Typed,
	}
	if len(f.Paste) <= maxPasteBytes {
		p.Paste = lists.Map(text.Lines(f.Paste), text.Safe)
	}
	if f.Want != "" || f.Got != "" {
		p.Line = &difference{Open: []row{faultRow(f.Want, f.Got, pair{none, f.Line - 1})}, HasFault: true}
	}
	return p
}

func fullProof(f *result.Failure) *proof {
	p := briefProof(f)
	if f.Expected == "" {
		p.Output = unixLines(f.Output)
		return p
	}
	var exact bool
	p.Whole, exact = compare(f)
	if exact {
		p.Line = nil
	}
	return p
}

// kindInWords says what went wrong, for someone who has not read the manual.
func kindInWords(f *result.Failure) string {
	if f == nil {
		return "failed"
	}
	switch f.Kind {
	case "", "wrong-output":
		return "wrong output"
	case "crash":
		return "the program crashes"
	case "timeout":
		return "the program does not finish in time"
	case "flood":
		return "the program prints too much"
	case "overlimit":
		return "the program passes a limit on memory, processes or files"
	case kindUnbuilt:
		return "its code is missing or does not compile"
	}
	return strings.ReplaceAll(f.Kind, "-", " ")
}

// A status is a rule's, as a style class, a symbol and a word, so that none depends on colour.
type status struct{ Class, Symbol, Word string }

func statusOf(rule result.Rule) status {
	switch rule.Status {
	case result.Pass:
		return status{"pass", "✓", "passed"}
	case result.Note:
		return status{"note", "✓*", "passed with a note"}
	case result.Fail:
		return status{"fail", "✗", "failed"}
	}
	return status{"open", "?", "not judged"}
}
