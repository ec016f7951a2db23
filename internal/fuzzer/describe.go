package fuzzer

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/text"
)

// How much of the program's text a description shows.
const (
	shownLines = 8
	shownBytes = 160 // of each line
)

// word names the kind for people, and for files.
func (s Signature) word() string {
	if s.Kind == conformance.Timeout {
		return "hang"
	}
	return string(s.Kind)
}

// Title is the finding in one line that is safe to print.
func (f Finding) Title() string {
	what := f.What
	switch f.Kind {
	case Accepted:
		what = "exit status 0 on invalid input (" + what + ")"
	case Refused:
		what += " on valid input"
	case conformance.WrongOutput:
		what = "rule " + what
	case conformance.Timeout:
		what = "did not finish in time"
	case conformance.Flood:
		what = "printed too much"
	}
	title := f.word()
	if what != "" {
		title += ": " + what
	}
	if f.Place != "" {
		title += " at " + f.Place
	}
	return show(title)
}

// Frequency says how often the finding was met. Valid input matters most: users will meet that.
func (f Finding) Frequency() string {
	seen := "Seen in " + text.Count(f.Count, "case")
	if f.OnValid > 0 && f.Kind != Refused {
		seen += ", " + humanize.Comma(int64(f.OnValid)) + " with valid input"
	}
	return seen + "."
}

// Evidence shows the input and what the program made of it, as lines that are safe to print.
func (f Finding) Evidence() string {
	var b strings.Builder
	if !f.Confirmed {
		b.WriteString("Not confirmed by a second run.\n")
	}
	if detail := f.Outcome.Detail; detail != "" && detail != f.What && detail != f.What+" at "+f.Place {
		fmt.Fprintf(&b, "Ended with: %s\n", show(detail))
	}
	if len(f.Input) == 0 {
		b.WriteString("Input: empty\n")
	} else {
		fmt.Fprintf(&b, "Input (%s):\n%s", inputSize(f.Input), excerpt(f.Input))
	}
	if m := f.Mismatch; f.Kind == conformance.WrongOutput {
		if m.Explanation != "" {
			fmt.Fprintf(&b, "Wrong: %s\n", show(m.Explanation))
		}
		if m.Line > 0 {
			fmt.Fprintf(&b, "Line %d of the output:\n  want %s\n  got  %s\n", m.Line, showLine(m.Want), showLine(m.Got))
		}
	}
	// A crash is told by its title, and the rest of its report varies from run to run.
	if f.Kind == Refused && len(f.Outcome.Stderr) > 0 {
		fmt.Fprintf(&b, "Standard error:\n%s", excerpt(f.Outcome.Stderr))
	}
	return b.String()
}

func inputSize(input []byte) string {
	size := text.Count(len(input), "byte")
	if !bytes.HasSuffix(input, []byte("\n")) {
		size += ", no newline at the end"
	}
	return size
}

func excerpt(data []byte) string {
	var b strings.Builder
	lines := slices.Collect(bytes.Lines(data))
	for _, line := range lines[:min(len(lines), shownLines)] {
		b.WriteString(strings.TrimRight("  | "+show(strings.TrimSuffix(string(line), "\n")), " ") + "\n")
	}
	if more := len(lines) - shownLines; more > 0 {
		fmt.Fprintf(&b, "  and %s\n", text.Count(more, "more line"))
	}
	return b.String()
}

func showLine(line string) string {
	if line == "" {
		return "no line"
	}
	return "| " + show(strings.TrimSuffix(line, "\n"))
}

func show(line string) string { return text.Clip(text.Visible(line), shownBytes) }
