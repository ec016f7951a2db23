// Package compare finds where two outputs differ.
package compare

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// A Difference is one line of each output, in the form of conformance.Mismatch.
type Difference struct {
	Line        int
	Want, Got   string
	Explanation string
}

// Lines splits an output. CRLF and a missing final newline make no difference,
// since they come from the platform and not from the program's logic.
func Lines(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(output, "\r\n", "\n"), "\n"), "\n")
}

// Shown is line i (from 0) as a Difference holds it.
func Shown(lines []string, i int) string {
	switch {
	case i < 0 || i >= len(lines):
		return ""
	case lines[i] == "":
		return "\n"
	}
	return lines[i]
}

// Exact returns the first line that differs, or nil.
func Exact(want, got string) *Difference { return Options{Mode: Exactly}.Compare(want, got) }

// A Mode says what makes no difference. CRLF and a missing final newline never do.
type Mode string

// The modes, as assignments spell them.
const (
	// ByLines ignores white space at the end of a line, and blank lines at the end.
	ByLines Mode = "lines"
	Exactly Mode = "exact"
	// ByTokens ignores all layout: only the words and their order count.
	ByTokens Mode = "tokens"
	// AnyOrder is ByLines with the lines in any order, and without the blank ones.
	AnyOrder Mode = "any-order"
)

// Modes lists the modes, the default first.
func Modes() []string {
	return []string{string(ByLines), string(Exactly), string(ByTokens), string(AnyOrder)}
}

// Options choose a comparison. The zero value is ByLines.
type Options struct {
	Mode Mode
	// Tolerance, if not 0, is how far apart two numbers may be, however they are written.
	Tolerance float64
	// ByValue compares numbers by value also where the Tolerance is 0.
	ByValue bool
}

// Compare returns the first difference that counts, or nil.
func (o Options) Compare(want, got string) *Difference {
	if want == got {
		return nil
	}
	w, g := o.pieces(want), o.pieces(got)
	var d *Difference
	if o.Mode == AnyOrder {
		d = o.unordered(w, g)
	} else {
		d = o.ordered(w, g)
	}
	if d != nil && got == "" {
		d.Explanation = "the program printed nothing"
	}
	return d
}

// A piece is what is compared, a line or a token, with the whole line that holds it.
type piece struct {
	text, line string
	number     int
}

func (o Options) pieces(output string) []piece {
	lines := Lines(output)
	var all []piece
	for i, line := range lines {
		p := piece{strings.TrimRightFunc(line, unicode.IsSpace), Shown(lines, i), i + 1}
		switch {
		case o.Mode == ByTokens:
			for p.text = range strings.FieldsSeq(line) {
				all = append(all, p)
			}
		case o.Mode == Exactly:
			p.text = line
			all = append(all, p)
		case o.Mode != AnyOrder || p.text != "":
			all = append(all, p)
		}
	}
	for o.Mode != Exactly && len(all) > 0 && all[len(all)-1].text == "" {
		all = all[:len(all)-1]
	}
	return all
}

func lineAfter(pieces []piece) int {
	if len(pieces) == 0 {
		return 1
	}
	return pieces[len(pieces)-1].number + 1
}

func (o Options) ordered(want, got []piece) *Difference {
	for i := range max(len(want), len(got)) {
		switch {
		case i >= len(got):
			return &Difference{Line: lineAfter(got), Want: want[i].line, Explanation: "the output ends too early"}
		case i >= len(want):
			return &Difference{
				Line:        got[i].number,
				Got:         got[i].line,
				Explanation: "the output goes on after it should end",
			}
		case !o.Equal(want[i].text, got[i].text):
			d := &Difference{Line: got[i].number, Want: want[i].line, Got: got[i].line}
			if o.Mode == ByTokens {
				d.Explanation = fmt.Sprintf("want %.80q, got %.80q", want[i].text, got[i].text)
			}
			if o.Tolerance > 0 && o.onlyFractionsDiffer(want[i].text, got[i].text) {
				const words = "%s; this rule allows a number to be off by %v, and no more"
				d.Explanation = strings.TrimPrefix(fmt.Sprintf(words, d.Explanation, o.Tolerance), "; ")
			}
			return d
		}
	}
	return nil
}

func (o Options) unordered(want, got []piece) *Difference {
	partners, owners := o.pair(want, got)
	d := &Difference{Line: lineAfter(got)}
	if surplus := slices.Index(partners, -1); surplus >= 0 {
		d.Line, d.Got = got[surplus].number, got[surplus].line
	}
	if missing := slices.Index(owners, -1); missing >= 0 {
		d.Want = want[missing].line
	}
	switch {
	case d.Want == "" && d.Got == "":
		return nil
	case d.Got == "":
		d.Explanation = "a line is missing; the order is free"
	case d.Want == "":
		d.Explanation = "this line is one too many; the order is free"
	default:
		d.Explanation = "one line is missing and another is not expected; the order is free"
	}
	return d
}
