// Package suite runs an assignment's unit tests, whatever their framework, and has the text of such a case.
//
// A case has a line for each file, class or single test to run, such as "test_stack.py::test_pop" or
// "StackTest#pop". Its answer has a line for each test, with the message of a failure indented below it.
package suite

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// Folder is where an assignment keeps its tests.
const Folder = "tests"

// A Status is what became of a test.
type Status string

// The statuses. Only the tests themselves can skip one: a program that tries to has Failed.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// A Result is that of one test, or else the failure of a file or a class outside its tests.
type Result struct {
	Status      Status
	ID, Message string
}

// Picks are the lines of a case.
type Picks []string

// ReadPicks passes over blank lines.
func ReadPicks(input []byte) (picks Picks) {
	for line := range strings.Lines(string(input)) {
		if line = strings.TrimSpace(line); line != "" {
			picks = append(picks, line)
		}
	}
	return picks
}

// Bytes is the case.
func (p Picks) Bytes() []byte { return []byte(strings.Join(p, "\n") + "\n") }

// Take reports whether a test is among those picked.
func (p Picks) Take(id string) bool {
	return slices.ContainsFunc(p, func(pick string) bool { return Holds(pick, id) })
}

var joint = text.Pattern(`::|[#$\[]`)

// Holds reports whether inner names outer or a part of it.
func Holds(outer, inner string) bool {
	rest, ok := strings.CutPrefix(inner, outer)
	return ok && (rest == "" || strings.HasPrefix(rest, "::") || strings.ContainsAny(rest[:1], "#$["))
}

// Parts splits an id into its file or class, and the names within that. It leaves out the parameters.
func Parts(id string) []string {
	id, _, _ = strings.Cut(id, "[")
	return joint().Split(id, -1)
}

const indent = "    "

// Indented is the message as it stands below the test's name.
func (r Result) Indented() (lines string) {
	for _, line := range text.Lines(r.Message) {
		lines += indent + line + "\n"
	}
	return lines
}

// Write makes an answer.
func Write(results []Result) (output []byte) {
	for _, r := range results {
		output = append(output, string(r.Status)+" "+r.ID+"\n"+r.Indented()...)
	}
	return output
}

// Read undoes Write.
func Read(output []byte) (results []Result) {
	for _, line := range text.Lines(string(output)) {
		if more, ok := strings.CutPrefix(line, indent); !ok {
			status, id, _ := strings.Cut(line, " ")
			results = append(results, Result{Status: Status(status), ID: id})
		} else if last := len(results) - 1; last >= 0 {
			results[last].Message += more + "\n"
		}
	}
	return results
}
