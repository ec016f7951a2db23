package conformance_test

import (
	"context"
	"fmt"
	"io"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
)

// grader reads a mark and says whether it passes.
func grader(passes func(mark int) bool) conformance.Subject {
	return conformance.Func(func(stdin io.Reader, stdout io.Writer) error {
		var mark int
		if _, err := fmt.Fscan(stdin, &mark); err != nil {
			return err
		}
		_, err := fmt.Fprintln(stdout, passes(mark))
		return err
	})
}

func ExampleRun() {
	reference := grader(func(mark int) bool { return mark >= 50 })
	subject := grader(func(mark int) bool { return mark > 55 })

	results, err := conformance.Run(context.Background(), subject, []conformance.Check{{
		Rule:     "pass-mark",
		Generate: func(s gen.Source) []byte { return fmt.Appendln(nil, s.Int(50, 100)) },
		Cases:    1000,
		Judge:    conformance.Diff(reference),
	}}, conformance.Options{Seed: 1})
	if err != nil {
		fmt.Println("could not judge:", err)
		return
	}
	for _, r := range results {
		fmt.Println(r.Rule, r.Status)
		if f := r.Failure; f != nil {
			fmt.Printf("input %q, line %d: want %s, got %s\n", f.Input, f.Line, f.Want, f.Got)
		}
	}
	// Output:
	// pass-mark fail
	// input "50\n", line 1: want true, got false
}
