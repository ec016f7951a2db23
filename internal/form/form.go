// Package form says what a kind of case must provide. The kinds are in the folders below it:
// text on standard input (stdio), files and command lines (runs), either of these for a program
// that words its own prompts (prompts), text for the instructor's own test program (harness), and
// calls of functions and methods (calls).
//
// A case is always bytes that a student can read and paste. That is what lets every kind be
// shrunk, saved as a sample, given with --input and stored in a result. A Form says what those
// bytes mean: which entry of a program takes them, how a script makes and reads them, and how
// the answer is judged. The rest of umpire asks a Form, and never which one it is.
//
// # Adding a form
//
// Put a Form in a new folder, give assignment.toml a key that selects it, and return it for
// that key from the route method in package assignment. If no kind of entry can perform its
// cases, add a lang.EntryKind, and teach it to the toolchains that can offer it.
package form

import (
	"context"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/text"
)

// A Form is one kind of case. It is a plain value, and is compared by its address.
type Form struct {
	// Key is the key of a rule in assignment.toml that names the generator.
	Key string
	// Starts is the kind of entry that performs the cases. A rule is not held against a
	// program that lacks it.
	Starts lang.EntryKind

	// Console says that a case is all that a person would type to the program itself. Such a case
	// can be answered by a reference in Go, typed again a line at a time, and fuzzed.
	Console bool
	// Narrated says that the output is umpire's own account of what the program did. No student
	// can print whatever they like there, so a judge need not be ready for that.
	Narrated bool
	// Prompted is as in lang.Entry.
	Prompted bool
	// Dialect is that of a form whose cases are calls.
	Dialect *snippet.Dialect
	// Observable is what a rule may list under observe.
	Observable []string
	// About tells a student, in a sentence or two, what a case is and how to try it. A Console needs none.
	About string

	// Admit, if set, says why some bytes are no case of this form. It is asked about samples
	// and about --input. AdmitAnswer, if set, does the same for a sample's expected output.
	Admit       func(input []byte) error
	AdmitAnswer func(input, output []byte) error

	// Fits, if set, reports whether a sample's output is another way to write an output.
	Fits func(input, sample, output []byte) bool
	// Outputs, if set, rewrites what the program printed in each run of a case.
	Outputs func(input, output []byte, rewrite func(run int, stdin, stdout []byte) []byte) []byte
	// Show, if set, makes an output fit for people to read.
	Show func(input, output []byte) []byte
	// Paste, if set, returns the shell lines with which a student can repeat a case.
	Paste func(input, output []byte, by lang.ByHand) string

	// Generator makes a generator of a script's function, and says if that has the wrong parameters.
	Generator func(*script.Function) (func(gen.Source) []byte, error)
	// Script says what values a script's views and judges are given.
	Script script.Values
	// Judge puts together what a rule says of its judging.
	Judge func(Rule) Judging
}

// Shown is an output as people read it.
func (f *Form) Shown(input, output []byte) []byte {
	if f.Show == nil {
		return output
	}
	return f.Show(input, output)
}

// Before joins into one line the commands that come before a case, of which any may be empty.
func Before(commands ...string) string {
	return text.EndLine(strings.Join(lists.Without(commands, func(c string) bool { return c == "" }), " && "))
}

// A Route is the way by which a rule's cases reach a program. Rules with equal routes share
// their processes.
type Route struct {
	*Form
	// Name is that of the entry, if its kind has several.
	Name string
	// MemorySafe says that an error in the use of memory fails a case.
	MemorySafe bool
}

// Entry is what to open of a program.
func (r Route) Entry() lang.Entry {
	return lang.Entry{Kind: r.Starts, Name: r.Name, MemorySafe: r.MemorySafe, Prompted: r.Prompted}
}

// Cases is equal for all routes that take the same inputs and want the same answers.
func (r Route) Cases() Route { return Route{Form: r.Form, Name: r.Name} }

// A Rule is what an assignment says of how one rule is judged.
type Rule struct {
	Comparison compare.Options
	// Observe is nil unless the rule lists what it looks at.
	Observe []string
	// View and Judge are the script's, and BuiltIn is a judge in Go. Each is nil unless the rule
	// names it, and no rule has both kinds of judge.
	View    script.View
	Judge   script.Judge
	BuiltIn *BuiltIn
	// Compares says that the script's Judge, or else the Comparison, needs the expected output.
	Compares bool
	// Samples are those that the rule runs.
	Samples []Sample
	// Survey returns a few inputs of all the rules that have this one's cases. They depend on no seed.
	Survey func() [][]byte
	// Solved says that the assignment has a solution.
	Solved bool
}

// A BuiltIn is a judge that is written in Go.
type BuiltIn struct {
	Judge conformance.Judge
	// View reduces an output to what the rule looks at. Two programs with equal
	// views on the rule's inputs behave alike as far as this rule can tell.
	View func(input, output []byte) string
}

// A Sample is an example that the handout shows.
type Sample struct {
	Name          string
	Input, Output []byte
	// Ended says that Input has a final newline that the file lacks.
	Ended bool
}

// A Try runs the program that has failed on another input, and returns its failure there, or nil.
type Try func(input []byte) *conformance.Failure

// Judging is a rule made ready to judge with.
type Judging struct {
	// Judge makes the judge, given the solution at the same route.
	Judge func(solution conformance.Subject) conformance.Judge
	// View reduces an output to what the rule looks at, which Comparison then compares.
	// Hints depend on these two, so outputs that they find equal must fail for the same reason.
	View       script.View
	Comparison compare.Options
	// Show, if set, leaves out of an output what a student should not take for a mistake.
	Show func(input, output []byte) []byte
	// Disclose, if set, leaves out of the solution's output what only gives away its source.
	Disclose func(input, output []byte) []byte
	// Prune, if set, returns a proof of the same failure with less in it, or else that failure. It works on the
	// text of the input, where shrinking works on the generator's choices.
	Prune func(ctx context.Context, solution conformance.Subject, f *conformance.Failure, try Try) *conformance.Failure
	// Doubts, if set, returns warnings for the instructor about how the solution is understood.
	Doubts func(ctx context.Context, solution conformance.Subject) ([]string, error)
	// Compares says that the judge needs the solution's output.
	Compares bool
	// SeesStatus, if set, reports whether the judge could tell one exit status from another.
	SeesStatus func(a, b int) bool
	// Refusable says that an input is invalid if the solution refuses it.
	Refusable bool
}
