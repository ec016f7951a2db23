package tabletennis

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	ref "github.com/umpire/umpire/ref/tabletennis"
)

// An aspect checks one thing about a report, and returns its first fault or nil.
type aspect func(*report) *conformance.Mismatch

// A rule is what one judge looks at.
type rule struct {
	aspects []aspect
	// view lists the facts that the aspects depend on.
	view func(*report) string
	// ends makes the rule answer for the first and the last player. The other rules
	// overlook a loop that misses them, so that it costs one deduction.
	ends bool
	note bool
}

func judges(separator string) map[string]form.BuiltIn {
	read := []aspect{linesAnswered, matchesCounted}
	withRead := func(more ...aspect) []aspect { return slices.Concat(read, more) }
	rules := map[string]rule{
		"bands":          {aspects: withRead(tablePrices), view: viewChanges},
		"pre-tournament": {aspects: withRead(steadyPrices), view: viewChanges},
		"final-list":     {aspects: []aspect{linesAnswered, someMatch, totals, finalOrder}, view: viewTotals},
		"names":          {aspects: []aspect{namesFound}, view: viewLines},
		"first-last":     {aspects: withRead(firstList, firstOrder, endsUpdated), view: viewLists, ends: true},
		"numbering":      {aspects: []aspect{numbers, opponents}, view: viewNumbers},
		"empty":          {aspects: withRead(noExtraLines, survivesNoPlayers, idleLists), view: viewLists},
		"large":          {aspects: withRead(firstList, totalsIfAnyRight), view: viewLists},
		"range":          {aspects: withRead(steadyAtEnds, noFloorOrCap), view: viewFacts},
		"layout":         {aspects: read, view: viewLines},
		"whole":          {aspects: everyFact(), view: viewFacts, ends: true},
		"range-note":     {aspects: withRead(steadyPrices, noFloorOrCap), view: viewFacts, note: true},
		"reading-note":   {aspects: read, view: viewLines, note: true},
	}
	all := map[string]form.BuiltIn{
		"wording":     {Judge: judgeWording(separator), View: viewer(separator, viewWording)},
		"exit-status": {Judge: judgeExit, View: func(_, _ []byte) string { return "" }},
	}
	for name, r := range rules {
		all[name] = form.BuiltIn{Judge: r.judge(separator), View: viewer(separator, r.view)}
	}
	return all
}

func (u rule) judge(separator string) conformance.Judge {
	return func(_ context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		r, err := newReport(input, got, separator)
		if err != nil || r.exact {
			return nil, err
		}
		r.read()
		r.overlookEnds = !u.ends && r.aboutInput()
		m := r.firstFault(u.aspects)
		if m != nil {
			m.Note = u.note
		}
		return r.explained(m, got), nil
	}
}

func (r *report) firstFault(aspects []aspect) *conformance.Mismatch {
	for _, check := range aspects {
		if m := check(r); m != nil {
			return m
		}
	}
	return nil
}

// explained puts the cause in place of the symptom, where the cause is plain.
func (r *report) explained(m *conformance.Mismatch, got conformance.Outcome) *conformance.Mismatch {
	switch {
	case m == nil:
	case r.opensFile(got):
		m.Explanation = "the program still opens the file P1.in; it must read standard input (System.in)"
	case len(got.Stdout) == 0:
		m.Explanation = "the program printed nothing"
	}
	return m
}

// opensFile reports whether the program names the handout's input file and gets
// nowhere. One that merely has the name in a banner goes on to read its input.
func (r *report) opensFile(got conformance.Outcome) bool {
	mentions := func(output []byte) bool { return bytes.Contains(bytes.ToLower(output), []byte("p1.in")) }
	if r.aboutInput() || (!mentions(got.Stdout) && !mentions(got.Stderr)) {
		return false
	}
	return len(r.Players)+len(r.Lines) > 0 || r.crashed || !strings.Contains(r.got, listHeading)
}

// judgeExit leaves crashes to the wording rule.
func judgeExit(_ context.Context, _ []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
	if got.Exit == 0 || got.Abort != "" {
		return nil, nil
	}
	why := fmt.Sprintf("the program ended with exit status %d; 0 is usual for a normal termination", got.Exit)
	return &conformance.Mismatch{Explanation: why, Note: true}, nil
}

func newReport(input []byte, got conformance.Outcome, separator string) (*report, error) {
	t, err := ref.Parse(bytes.NewReader(input))
	if err != nil {
		return nil, fmt.Errorf("the input is not a valid tournament: %w", err)
	}
	var want strings.Builder
	if err := t.Report(&want, separator); err != nil {
		return nil, err
	}
	r := &report{Tournament: t, input: input, want: want.String(), got: string(got.Stdout), separator: separator}
	r.crashed = got.Abort == conformance.Crash
	r.exact = compare.Exact(r.want, r.got) == nil
	return r, nil
}

func viewer(separator string, view func(*report) string) func(input, output []byte) string {
	return func(input, output []byte) string {
		r, err := newReport(input, conformance.Outcome{Stdout: output}, separator)
		if err != nil {
			return string(output)
		}
		r.read()
		return view(r)
	}
}
