package script

import (
	"context"
	"errors"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/umpire/umpire/conformance"
)

// Values say what a script is given for a case's input, and for an output that answers it.
type Values struct {
	Input  func(input []byte) (starlark.Value, error)
	Output func(input, output []byte) (starlark.Value, error)
}

// Text gives a script its input and output as strings, with LF line ends.
func Text() Values {
	text := func(b []byte) (starlark.Value, error) {
		return starlark.String(strings.ReplaceAll(string(b), "\r\n", "\n")), nil
	}
	return Values{Input: text, Output: func(_, output []byte) (starlark.Value, error) { return text(output) }}
}

func (f *Function) callOn(values Values, input []byte, outputs ...[]byte) (starlark.Value, error) {
	first, err := values.Input(input)
	args := []starlark.Value{first}
	for _, output := range outputs {
		next, outputErr := values.Output(input, output)
		args, err = append(args, next), errors.Join(err, outputErr)
	}
	if err != nil {
		return nil, err
	}
	return f.call(args...)
}

// A View reduces an output to the lines that a rule looks at.
type View func(input, output []byte) (string, error)

// View makes a View of a function.
func (f *Function) View(values Values) (View, error) {
	return func(input, output []byte) (string, error) {
		v, err := f.callOn(values, input, output)
		if err != nil {
			return "", err
		}
		return f.lines(v)
	}, f.takes("input, output")
}

// A Judge decides one case. It calls expected only if the script asks for the solution's output.
type Judge func(ctx context.Context, input, output []byte, expected Expected) (*conformance.Mismatch, error)

// Expected returns the right output for the case at hand.
type Expected func() ([]byte, error)

// Compares reports whether a judge takes the solution's output.
func (f *Function) Compares() bool { return required(f.Function) == 3 }

// Judge makes a Judge of a function.
func (f *Function) Judge(values Values) (Judge, error) {
	return func(_ context.Context, input, output []byte, expected Expected) (*conformance.Mismatch, error) {
		outputs := [][]byte{output}
		if f.Compares() {
			want, err := expected()
			if err != nil {
				return nil, err
			}
			outputs = append(outputs, want)
		}
		v, err := f.callOn(values, input, outputs...)
		if found, ok := v.(*finding); ok {
			return new(found.Mismatch), nil
		}
		// True and False are refused: either could be meant as "right".
		if err == nil && v != starlark.None {
			err = f.Errorf(`returned a %s; return nothing for a right output, or else wrong("why") or note("why")`,
				v.Type())
		}
		return nil, err
	}, f.takes("input, output", "input, output, expected")
}

// A finding is what wrong and note return.
type finding struct{ conformance.Mismatch }

func (f *finding) String() string      { return f.Explanation }
func (*finding) Type() string          { return "finding" }
func (*finding) Freeze()               {}
func (*finding) Truth() starlark.Bool  { return true }
func (*finding) Hash() (uint32, error) { return 0, errors.New("a finding cannot be a key") }

func newFinding(c Call) (starlark.Value, error) {
	f := &finding{conformance.Mismatch{Note: c.Name == "note"}}
	var want, got starlark.Value = starlark.String(""), starlark.String("")
	err := c.Unpack("why", &f.Explanation, "want??", &want, "got??", &got, "line??", &f.Line)
	f.Want, f.Got = plain(want), plain(got)
	return f, err
}

// dropper is the name of dropped, which no script can spell.
const dropper = "(dropped)"

// stopAtDroppedFindings makes an error of a wrong(...) that stands alone, which would pass a wrong program.
func stopAtDroppedFindings(file *syntax.File) {
	syntax.Walk(file, func(n syntax.Node) bool {
		if alone, ok := n.(*syntax.ExprStmt); ok {
			at, _ := alone.Span()
			alone.X = callOf(dropper, alone.X, at)
		}
		return true
	})
}

func dropped(c Call) (starlark.Value, error) {
	if f, ok := c.Args[0].(*finding); ok && !f.Note {
		return nil, errors.New("this finds the output wrong, but nothing is done with that; write return before it")
	}
	return starlark.None, nil
}
