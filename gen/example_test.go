package gen_test

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
)

// order generates up to 50 lines such as "12 pear wrapped".
func order(s gen.Source) []byte {
	var input []byte
	s.List(0, 50, func(s gen.Source) {
		input = fmt.Append(input, s.Int(1, 99), " ", gen.Pick(s, "apple", "pear", "plum"))
		if gen.Bool(s) {
			input = append(input, " wrapped"...)
		}
		input = append(input, '\n')
	})
	return input
}

// A program that mishandles plums is shown the plainest order that has one.
func Example() {
	copier := func(plum string) conformance.Subject {
		return conformance.Func(func(stdin io.Reader, stdout io.Writer) error {
			input, err := io.ReadAll(stdin)
			fmt.Fprint(stdout, strings.ReplaceAll(string(input), "plum", plum))
			return err
		})
	}
	check := conformance.Check{Rule: "copy", Generate: order, Cases: 100, Judge: conformance.Diff(copier("plum"))}
	results, err := conformance.Run(context.Background(), copier("prune"), []conformance.Check{check},
		conformance.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s", results[0].Failure.Input)
	// Output: 1 plum
}
