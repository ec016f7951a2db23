package script

import (
	"errors"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/umpire/umpire/conformance"
)

// A Form says what a script is given for a case's input, and for an output that answers it.
type Form struct {
	Input  func(input []byte) (starlark.Value, error)
	Output func(input, output []byte) (starlark.Value, error)
}

// Text is the form of standard input and output: strings, with LF line ends.
func Text() Form {
	text := func(b []byte) (starlark.Value, error) {
		return starlark.String(strings.ReplaceAll(string(b), "\r\n", "\n")), nil
	}
	return Form{Input: text, Output: func(_, output []byte) (starlark.Value, error) { return text(output) }}
}

func (f *Function) callOn(form Form, input []byte, outputs ...[]byte) (starlark.Value, error) {
	first, err := form.Input(input)
	args := []starlark.Value{first}
	for _, output := range outputs {
		next, outputErr := form.Output(input, output)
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
func (f *Function) View(form Form) (View, error) {
	return func(input, output []byte) (string, error) {
		v, err := f.callOn(form, input, output)
		if err != nil {
			return "", err
		}
		return f.lines(v)
	}, f.takes("input, output")
}

// A Judge decides one case. It calls expected only if the script asks for the solution's output.
type Judge func(input, output []byte, expected func() ([]byte, error)) (*conformance.Mismatch, error)

// Compares reports whether a judge takes the solution's output.
func (f *Function) Compares() bool { return required(f.Function) == 3 }

// Judge makes a Judge of a function.
func (f *Function) Judge(form Form) (Judge, error) {
	return func(input, output []byte, expected func() ([]byte, error)) (*conformance.Mismatch, error) {
		outputs := [][]byte{output}
		if f.Compares() {
			want, err := expected()
			if err != nil {
				return nil, err
			}
			outputs = append(outputs, want)
		}
		v, err := f.callOn(form, input, outputs...)
		if found, ok := v.(*finding); ok {
			return new(found.Mismatch), nil
		}
		// True and False are refused: either could be meant as "right".
		if err == nil && v != starlark.None {
			err = f.errorf(`returned a %s; return nothing for a right output, or else wrong("why") or note("why")`, v.Type())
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

func newFinding(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, named []starlark.Tuple) (starlark.Value, error) {
	f := &finding{conformance.Mismatch{Note: b.Name() == "note"}}
	var want, got starlark.Value = starlark.String(""), starlark.String("")
	err := starlark.UnpackArgs(b.Name(), args, named, "why", &f.Explanation, "want??", &want, "got??", &got, "line??", &f.Line)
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
			name := &syntax.Ident{NamePos: at, Name: dropper}
			alone.X = &syntax.CallExpr{Fn: name, Lparen: at, Args: []syntax.Expr{alone.X}, Rparen: at}
		}
		return true
	})
}

func dropped(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	if f, ok := args[0].(*finding); ok && !f.Note {
		return nil, errors.New("this finds the output wrong, but nothing is done with that; write return before it")
	}
	return starlark.None, nil
}
