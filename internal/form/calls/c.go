package calls

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/source"
)

// cCalls are those of one assignment in C or C++, which are written for its solution's prototypes.
type cCalls struct{ *ccode.Library }

func forC(l *source.Language, solution, provided []source.File) (*form.Form, error) {
	c := cCalls{ccode.Solution(l, solution, provided)}
	f := language{Dialect: c.Dialect(), generator: c.generator, expose: c.expose}.form()
	judge := f.Judge
	f.Judge = func(r form.Rule) form.Judging {
		j := judge(r)
		if prune := j.Prune; prune != nil {
			j.Prune = func(
				ctx context.Context, s conformance.Subject, f *conformance.Failure, try form.Try,
			) *conformance.Failure {
				return c.checkable(prune(ctx, s, f, c.soundly(f.Input, try)), try)
			}
		}
		return j
	}
	return f, nil
}

// soundly refuses a shorter proof that has lost the call which gives a variable its first value. That the solution
// survives without it is only luck.
func (c cCalls) soundly(proof []byte, try form.Try) form.Try {
	first := c.firstUses(proof)
	return func(input []byte) *conformance.Failure {
		for variable, call := range c.firstUses(input) {
			if call != first[variable] {
				return nil
			}
		}
		return try(input)
	}
}

// firstUses returns the first call that is given each variable without a value.
func (c cCalls) firstUses(input []byte) map[string]string {
	steps, statements, _ := c.Parse(input) // what does not parse is refused by others
	uses := map[string]string{}
	for _, s := range statements {
		for _, v := range s.Declares {
			if at := slices.IndexFunc(statements, func(s *ccode.Statement) bool { return s.Uses(v) }); at >= 0 &&
				!v.Set && s.Function == nil && steps != nil {
				uses[v.Name] = steps[at].Brief
			}
		}
	}
	return uses
}

// checkable rewrites the proof of a memory error so that a sanitizer sees it once it is pasted. Nothing there
// reads a result unless it is printed, and nothing guards the front of a literal.
func (c cCalls) checkable(f *conformance.Failure, try form.Try) *conformance.Failure {
	steps, statements, err := c.Parse(f.Input)
	switch {
	case err != nil || f.Line > 0:
		return f
	case strings.Contains(f.Explanation, "while reading the result"):
		steps = c.expose(steps, 0)
	case strings.Contains(f.Explanation, "bounds of an argument"):
		steps = c.withArrays(steps, statements[len(steps)-1])
	default:
		return f
	}
	if input := c.Dialect().Bytes(steps); len(steps) <= shortProof && string(input) != string(f.Input) {
		if again := try(input); again != nil && again.Kind == f.Kind {
			return again
		}
	}
	return f
}

// withArrays declares an array for each string that the last step, which is s, passes as a literal.
func (c cCalls) withArrays(steps snippet.Snippet, s *ccode.Statement) snippet.Snippet {
	last, steps := steps[len(steps)-1], slices.Clone(steps[:len(steps)-1])
	for i, a := range s.Arguments {
		p := s.Function.Params[i]
		if value, ok := a.Value.(string); ok && a.Variable == nil && p.Type.Kind == ccode.Pointer {
			v, _ := variableOf(cmp.Or(p.Name, "text"), ccode.ArrayOf(p.Type.Of.Changeable(), len(value)+1), value)
			s.Arguments[i] = ccode.Argument{Variable: v}
			steps = append(steps, c.Step(&ccode.Statement{Declares: []*ccode.Variable{v}}))
		}
	}
	last.Code = c.Code(s)
	return append(steps, last)
}

// expose makes a proof print the result of its last call, or else an argument of that.
func (c cCalls) expose(steps snippet.Snippet, argument int) snippet.Snippet {
	_, statements, err := c.Parse(c.Dialect().Bytes(steps))
	if err != nil || statements[len(steps)-1].Function == nil {
		return steps
	}
	steps = slices.Clone(steps)
	last, s := &steps[len(steps)-1], statements[len(steps)-1]
	f := s.Function
	var shown *ccode.Variable
	switch {
	case argument > 0:
		shown = s.Arguments[len(f.Params)-len(last.Arguments)+argument-1].Variable
	case f.Result.Kind == ccode.Void || f.Role == ccode.Constructor || last.Ignore || last.Read != nil:
	case c.Printable(f.Result) && last.Length == "":
		s.Declares, s.Printed, s.Freed = nil, true, false
	case len(steps) != shortProof && last.Length == "" && f.Result.Kind != ccode.Pointer:
		shown = &ccode.Variable{Name: "returned", Type: f.Result}
		s.Declares = []*ccode.Variable{shown}
	}
	last.Code = c.Code(s)
	if shown == nil || len(steps) == shortProof {
		return steps
	}
	return append(steps, c.Step(&ccode.Statement{Shown: shown}))
}
