package conformance

import (
	"context"
	"fmt"

	"github.com/umpire/umpire/internal/compare"
)

// Diff demands the reference's standard output, line for line. CRLF line ends and
// a missing final newline are accepted. Exit statuses are not compared, but a
// crash fails even if the output is complete.
//
// An input cannot be judged if the reference does not finish on it, or refuses it
// by printing nothing and exiting with a status other than 0.
func Diff(reference Subject) Judge {
	return func(ctx context.Context, input []byte, got Outcome) (*Mismatch, error) {
		want, err := reference.Run(ctx, input)
		if err != nil {
			return nil, fmt.Errorf("running the reference: %w", err)
		}
		if want.Abort != "" {
			return nil, fmt.Errorf("the reference did not finish on %.200q: %s", input, describeAbort(want))
		}
		if want.Exit != 0 && len(want.Stdout) == 0 {
			return nil, fmt.Errorf("the reference refused %.200q with exit status %d: %.200q",
				input, want.Exit, want.Stderr)
		}
		if d := compare.Exact(string(want.Stdout), string(got.Stdout)); d != nil {
			return &Mismatch{Line: d.Line, Want: d.Want, Got: d.Got, Explanation: d.Explanation}, nil
		}
		if got.Abort == Crash {
			return &Mismatch{}, nil
		}
		return nil, nil
	}
}
