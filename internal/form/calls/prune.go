package calls

import (
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang/snippet"
)

// mostPruned bounds the steps that are tried for dropping.
const mostPruned = 40

// shortProof is the number of lines that a proof does not outgrow only to print something or to be easier to read.
const shortProof = 4

// prune takes out of a proof the steps that the generator always makes and this failure does not need.
// What follows the failure can go. An earlier step goes if the solution and the program both do
// just the same without it, which shows that the input is still one that the handout speaks of.
func (l language) prune(
	ctx context.Context, solution conformance.Subject, f *conformance.Failure, try form.Try,
) *conformance.Failure {
	c, ok := l.caseOfFailure(ctx, solution, f)
	if !ok {
		return f
	}
	// adopt tries some of the steps, with the results that they are to have.
	adopt := func(next Case) {
		input := l.Bytes(next.Snippet)
		want, err := form.Answer(ctx, solution, input)
		if err != nil || !l.gives(input, want.Stdout, next.Want) {
			return
		}
		again := try(input)
		if again != nil && again.Kind == f.Kind && again.Explanation == f.Explanation &&
			l.gives(input, again.Outcome.Stdout, next.Got) {
			f, c = again, next
		}
	}
	last := len(c.Got)
	if f.Line > 0 {
		last = min(f.Line, last)
	}
	if last < len(c.Snippet) {
		adopt(Case{Snippet: c.Snippet[:last], Want: c.Want[:last], Got: c.Got[:last]})
	}
	slow := f.Kind == conformance.Timeout || f.Kind == conformance.Overlimit
	for i := min(len(c.Got), mostPruned) - 1; i >= 0 && !slow && len(c.Snippet) > 1; i-- {
		adopt(Case{Snippet: without(c.Snippet, i), Want: without(c.Want, i), Got: without(c.Got, i)})
	}
	return l.tidy(c, f, try)
}

func (l language) caseOfFailure(
	ctx context.Context, solution conformance.Subject, f *conformance.Failure,
) (Case, bool) {
	want, err := form.Answer(ctx, solution, f.Input)
	if err != nil {
		return Case{}, false
	}
	c, err := NewCase(l.Dialect, f.Input, want.Stdout, f.Outcome.Stdout)
	return c, err == nil
}

func without[S ~[]T, T any](items S, i int) S { return slices.Delete(slices.Clone(items), i, i+1) }

// gives reports whether a transcript has these results.
func (l language) gives(input, transcript []byte, results []snippet.Result) bool {
	s, err := l.Parse(input)
	return err == nil && len(results) <= len(s) && string(l.Transcript(s, results)) == string(transcript)
}

// tidy makes the proof show its failure when it is pasted: the last value, or else a changed argument.
func (l language) tidy(c Case, f *conformance.Failure, try form.Try) *conformance.Failure {
	last := len(c.Snippet) - 1
	hangs := f.Kind == conformance.Timeout && len(c.Got) > last
	if l.expose == nil || f.Line != last+1 && !hangs {
		return f
	}
	c.Dialect = l.Dialect
	m, argument := c.wrongChange(last, compare.Options{})
	if m == nil || m.Got != f.Got {
		argument = 0
	}
	if argument == 0 {
		for _, steps := range c.revealing() {
			if again := try(l.Bytes(l.expose(steps, 0))); again != nil && again.Kind == f.Kind {
				return again
			}
		}
	}
	if input := l.Bytes(l.expose(c.Snippet, argument)); string(input) != string(f.Input) && !hangs {
		// Memory that was never set may hold something else in each run.
		again := try(input)
		if again != nil && again.Kind == f.Kind && (again.Got == f.Got || f.Want != "" && again.Want == f.Want) {
			return again
		}
	}
	return f
}
