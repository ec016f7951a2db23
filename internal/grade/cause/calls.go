package cause

import (
	"slices"

	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang/snippet"
)

// A call is one step of a case of calls.
type call struct {
	steps     snippet.Snippet
	at        int
	want, got snippet.Result
	wrong     bool
}

func (c call) name() string { return nameOf(c.steps[c.at]) }

// nameOf is "" for a step that is no call.
func nameOf(s snippet.Step) string {
	switch s.Expr.Op {
	case snippet.New:
		return "new " + s.Expr.Type
	case snippet.Call:
		return s.Expr.Name
	default:
		return ""
	}
}

func isWrong(c call) bool { return c.wrong }

// readCalls returns nil unless the proof went wrong in a call of a function.
func (e *Evidence) readCalls() (calls []call) {
	proof := e.callsOf(e.Proof)
	if len(proof) == 0 || !proof[len(proof)-1].wrong {
		return nil
	}
	calls = proof[len(proof)-1:]
	if calls[0].name() == "" {
		return nil
	}
	for _, run := range e.Runs {
		for _, c := range e.callsOf(run) {
			if c.name() == calls[0].name() && !c.steps[c.at].Ignore && !c.got.Skipped {
				calls = append(calls, c)
			}
		}
	}
	return calls
}

// callsOf returns the steps of a run up to the first that went wrong.
func (e *Evidence) callsOf(run cases.Run) (calls []call) {
	d := e.Form.Dialect
	if d == nil {
		return nil
	}
	steps, got, err := d.Read(run.Input, run.Got.Stdout)
	if err != nil {
		return nil
	}
	want := got
	if run.Failed() {
		if want, err = d.Results(steps, e.Want(run.Input)); err != nil {
			return nil
		}
	}
	for i := range min(len(want), len(got)) {
		c := call{steps: steps, at: i, want: want[i], got: got[i]}
		// A judge of the assignment's own need not say which step it means.
		if run.Failed() && run.Failure.Line == 0 {
			c.wrong = got[i].Ends() || !steps[i].Ignore && d.Format(want[i].Value) != d.Format(got[i].Value)
		} else if run.Failed() {
			c.wrong = run.Failure.Line == i+1
		}
		if calls = append(calls, c); c.wrong {
			return calls
		}
	}
	if run.Failed() {
		return nil
	}
	return calls
}

// arguments returns the values that are written in a call, and nil for any other.
func (c call) arguments() (values []snippet.Value) {
	x := c.steps[c.at].Expr
	for i, argument := range x.Args {
		if i == 0 && x.Op == snippet.Call {
			continue // the receiver
		}
		values = append(values, c.valueOf(argument))
	}
	return values
}

func (c call) valueOf(x *snippet.Expr) snippet.Value {
	switch x.Op {
	case snippet.Literal:
		return x.Value
	case snippet.Keyword, snippet.Cast:
		return c.valueOf(x.Args[0])
	case snippet.Array, snippet.ArrayList:
		list := snippet.List{}
		for _, item := range x.Args {
			list = append(list, c.valueOf(item))
		}
		return list
	case snippet.Variable:
		// Once another call has had the variable, there is no telling what it holds.
		for _, step := range slices.Backward(c.steps[:c.at]) {
			if step.Variable == x.Name {
				return c.valueOf(step.Expr)
			} else if slices.ContainsFunc(step.Expr.Args, func(a *snippet.Expr) bool { return a.Name == x.Name }) {
				break
			}
		}
	default:
	}
	return nil
}
