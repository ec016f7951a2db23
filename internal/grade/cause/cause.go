// Package cause is the catalogue of what can be said of a failure without any planted fault.
//
// Each entry has the evidence that it needs. A relation between the right answer and the program's must hold in
// every failing case that was seen, since on one input it is often chance. Entries quote nothing but the
// student's own names and output, and their first sentence is the same for every program.
//
// The entries are the traps of the languages (traps.go), what a crash says (crashes.go), answers that do not
// depend on the input (answers.go), relations (relations.go), habits (habits.go), and inputs at a boundary
// (boundaries.go).
package cause

import (
	"strings"

	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
)

// Evidence is what is known of one program on one rule.
type Evidence struct {
	Form *form.Form
	// Proof is the failure that the student is shown. Runs are other cases, failed or not, and may be none.
	Proof cases.Run
	Runs  []cases.Run
	// Want returns the right output, or nil if there is none.
	Want func(input []byte) []byte
	// Stop says how the proof ended, in the words of the program's runtime or of a sanitizer.
	Stop string
	// Files are the student's source files, if they are known. Hiding is as in a lang.Workshop.
	Files  []*shape.File
	Hiding []string
	// Speaks says that the program has passed another rule, or printed something else there.
	Speaks bool
	// Solution only tells which words belong to some right answer.
	Solution []source.File
	// Written returns the files that the program leaves after the proof.
	Written func() []shell.Change

	// calls are all those of the function that went wrong in the proof, that one first.
	calls []call
}

// A Cause is what has been observed.
type Cause struct {
	// Text is one or two sentences, or "".
	Text string
	// Whole says that this is all that is wrong with the cases that were seen, whatever the rule.
	Whole bool
	// Alike says that two programs with this cause share a mistake, even if their outputs differ.
	Alike bool
	// Constant says that the program has printed the same in every case of the rule.
	Constant bool
	// Related says that it is a relation between the right answers and the program's.
	Related bool
	// Function is the one whose mistake the Text tells, if any.
	Function string
	// always says that it holds whatever the input, so that there is no boundary to tell of.
	always bool
	// vague says that different mistakes often have it.
	vague bool
}

// Kind is the first sentence.
func (c Cause) Kind() string {
	first, _, _ := strings.Cut(c.Text, ". ")
	return strings.TrimSuffix(first, ".")
}

// Of returns the first entry of the catalogue that fits.
func Of(e Evidence) (c Cause) {
	e.calls = e.readCalls()
	for _, entry := range []func() Cause{
		e.hiddenModule, e.silence, e.crash, e.nothingReturned, e.unset, e.constant, e.changedArgument,
		e.neverRaises, e.otherType, e.relation, e.habitOfCalls,
	} {
		if c = entry(); c.Text != "" {
			break
		}
	}
	if !c.Whole && !c.always && !strings.Contains(c.Text, ". ") {
		c.Text = strings.TrimSpace(c.Text + " " + e.boundary())
	}
	if len(e.calls) > 0 && !c.vague && strings.Contains(c.Kind(), e.calls[0].name()) {
		c.Function = e.calls[0].name()
	}
	return c
}

// all returns the proof and the other runs.
func (e *Evidence) all() []cases.Run { return append([]cases.Run{e.Proof}, e.Runs...) }

func every[T any](items []T, test func(T) bool) bool {
	for _, item := range items {
		if !test(item) {
			return false
		}
	}
	return true
}

// distinct counts the different keys of some items.
func distinct[T any](items []T, key func(T) string) int {
	keys := map[string]bool{}
	for _, item := range items {
		keys[key(item)] = true
	}
	return len(keys)
}
