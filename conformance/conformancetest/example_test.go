package conformancetest_test

import (
	"context"
	"fmt"
	"io"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/conformance/conformancetest"
	"github.com/umpire/umpire/gen"
)

func doubler(double func(int) int) conformance.Subject {
	return conformance.Func(func(stdin io.Reader, stdout io.Writer) error {
		var n int
		if _, err := fmt.Fscan(stdin, &n); err != nil {
			return err
		}
		_, err := fmt.Fprintln(stdout, double(n))
		return err
	})
}

func doubling() conformance.Check {
	return conformance.Check{
		Rule:     "double",
		Generate: func(s gen.Source) []byte { return fmt.Appendln(nil, s.Int(0, 1000)) },
		Cases:    100,
		Judge:    conformance.Diff(doubler(func(n int) int { return 2 * n })),
	}
}

func ExampleRun() {
	var t printer // in a test, this is your *testing.T
	overflows := doubler(func(n int) int { return int(uint8(2 * n)) })
	conformancetest.Run(t, overflows, []conformance.Check{doubling()}, conformance.Options{Seed: 1})
	// Output:
	// rule double: wrong-output with seed 1
	// input: "128\n"
	// line 1:
	//   want "256"
	//   got  "0"
}

// A printer stands in for a test, which an example does not have.
type printer struct{ testing.TB }

func (printer) Helper()                           {}
func (printer) Context() context.Context          { return context.Background() }
func (printer) Errorf(format string, args ...any) { fmt.Printf(format+"\n", args...) }
