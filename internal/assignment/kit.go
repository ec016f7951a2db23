package assignment

import (
	"io"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/form"
)

// A Kit is the Go code of a built-in assignment. A folder takes one with the key builtin, and its
// rules can then name the kit's generators and judges as they would a script's.
type Kit struct {
	// Reference runs the reference program. An error means that the input is invalid.
	Reference func(in io.Reader, out io.Writer, seed uint64) error
	// Generators make valid inputs. The one named "any", if there is one, makes every graded sort.
	Generators map[string]func(gen.Source) []byte
	// Invalid, if set, makes an input with one defect, and names the defect.
	Invalid func(gen.Source) (input []byte, defect string)
	Judges  map[string]form.BuiltIn
	// Piped says that the handout feeds a file, so that input = "piped" need not be written.
	Piped bool
}

// Kits are what builtin may name. Each makes its kit from the assignment's settings.
type Kits map[string]func(settings map[string]string) (*Kit, error)
