// Package kit is what an assignment with a Go reference offers to its folder.
package kit

import (
	"io"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
)

// A Kit holds the parts that assignment.toml refers to by name.
type Kit struct {
	// Reference runs the reference program. An error means that the input is invalid.
	Reference func(in io.Reader, out io.Writer, seed uint64) error
	// Generators make valid inputs.
	Generators map[string]func(gen.Source) []byte
	// Invalid, if set, makes an input with one defect, and names the defect.
	Invalid func(gen.Source) (input []byte, defect string)
	Judges  map[string]Judge
	// Piped says that the handout feeds a file, so that input = "piped" need not be written.
	Piped bool
}

// A Judge decides one rule.
type Judge struct {
	Judge conformance.Judge
	// View reduces an output to what the rule looks at. Two programs with equal
	// views on the rule's inputs behave alike as far as this rule can tell.
	View func(input, output []byte) string
}
