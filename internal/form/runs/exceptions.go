package runs

import (
	"bytes"
	"fmt"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/text"
)

// exceptions judges the runs that ended in an uncaught exception. That is a crash, unless the
// run is meant to fail: the program has then given a message and a status, as it should.
func exceptions(input, output []byte, expected script.Expected, solved bool) (m *mismatch, _ error) {
	if !mayHaveThrown(output) {
		return nil, nil
	}
	c, got, err := read(input, output)
	if err != nil {
		return nil, err
	}
	right, err := expected()
	if err != nil && solved {
		return nil, err
	}
	want, err := shell.Read(c, right)
	for i, run := range got.Runs[:min(len(got.Runs), len(want.Runs))] {
		switch {
		case run.Threw == "":
		case want.Runs[i].Exit == 0:
			return &mismatch{Kind: conformance.Crash, Explanation: "the program crashed (" + run.Threw + ")"}, err
		default:
			m = &mismatch{Note: true, Explanation: "The program fails where it should, but with an uncaught " +
				"exception (" + run.Threw + "). A plain message would be kinder to its user."}
		}
	}
	return m, err
}

func mayHaveThrown(output []byte) bool { return bytes.Contains(output, []byte("\n"+shell.Uncaught)) }

// unthrown holds the solution to more: an exception there may be a slip in it, or in the generator.
func unthrown(input []byte, expected script.Expected) script.Expected {
	return func() ([]byte, error) {
		right, err := expected()
		if err != nil || !mayHaveThrown(right) {
			return right, err
		}
		_, t, err := read(input, right)
		for _, run := range t.Runs {
			if run.Threw != "" {
				err = fmt.Errorf("the solution itself ends in a crash (%s) on the input %q; mend the generator, "+
					"or let the solution print a message and exit", run.Threw, text.Clip(string(input), 300))
			}
		}
		return right, err
	}
}
