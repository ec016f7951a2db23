package calls

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/text"
)

// The kinds of failure that only calls have.
const (
	// Missing is a step that cannot be taken, for want of a class or a member.
	Missing conformance.Kind = "missing"
	// Threw is an exception that the solution does not throw.
	Threw conformance.Kind = "exception"
)

// A Case is a snippet with the solution's results and the submission's.
type Case struct {
	Snippet   snippet.Snippet
	Want, Got []snippet.Result
}

// NewCase reads an input and two transcripts. It is an error that the solution could
// not take every step.
func NewCase(input, want, got []byte) (c Case, err error) {
	if c.Snippet, err = snippet.Parse(input); err != nil {
		return c, err
	}
	if c.Want, err = c.Snippet.Results(want); err != nil {
		return c, fmt.Errorf("the expected output: %w", err)
	}
	for i, r := range c.Want {
		if flaw := flawOf(r); flaw != "" {
			return c, fmt.Errorf("the solution itself fails at %s: %s; mend the solution or the calls", c.call(i), flaw)
		}
	}
	c.Got, err = c.Snippet.Results(got)
	return c, err
}

// flawOf is what no assignment can mean to ask for.
func flawOf(r snippet.Result) string {
	switch {
	case r.Value == (snippet.TooLarge{}):
		return "the value is too large to compare"
	case r.Thrown != nil &&
		(slices.Contains(r.Thrown.Classes, "VirtualMachineError") || slices.Contains(r.Thrown.Classes, "LinkageError")):
		return "it throws " + r.Thrown.String()
	}
	return cmp.Or(r.Impossible, r.Stopped)
}

// Cut ends a case before the first borrowed step that the submission could not take,
// which is another rule's to charge for. It reports whether there was one.
func (c *Case) Cut() bool {
	for i, r := range c.Got {
		if c.Snippet[i].Borrowed && (r.Impossible != "" || r.Thrown != nil) {
			c.Snippet, c.Want, c.Got = c.Snippet[:i], c.Want[:i], c.Got[:i]
			return true
		}
	}
	return false
}

// Compare is the comparison of a rule that has no view or judge.
func (c Case) Compare(o compare.Options) *conformance.Mismatch {
	return c.first(func(i int, want, got snippet.Result) *conformance.Mismatch {
		switch {
		case want.Thrown != nil && got.Thrown == nil:
			return c.unthrown(i)
		case c.Snippet[i].Ignore || want.Thrown != nil:
			return nil
		case want.Returned && (!got.Returned || !Equal(o, want.Value, got.Value)):
			return c.wrongValue(i)
		}
		return c.wrongText(i, o)
	})
}

// Screen finds what is wrong whatever a view or a judge would say, so that they meet
// only a result for every step, with values of the kinds that the solution gives.
func (c Case) Screen() *conformance.Mismatch {
	return c.first(func(i int, want, got snippet.Result) *conformance.Mismatch {
		if want.Returned && !c.Snippet[i].Ignore &&
			(!got.Returned || want.Value != nil && !alike([]snippet.Value{want.Value}, got.Value)) {
			return c.wrongValue(i)
		}
		return nil
	})
}

// Misshapen finds a list or a printed text of another length than the solution's, or a
// missing exception. That explains why a script that can read the solution's results cannot read these.
func (c Case) Misshapen() *conformance.Mismatch {
	return c.first(func(i int, want, got snippet.Result) *conformance.Mismatch {
		switch {
		case want.Thrown != nil && got.Thrown == nil:
			return c.unthrown(i)
		case want.Returned && !sameLengths(want.Value, got.Value):
			return c.wrongValue(i)
		case len(strings.Fields(want.Printed)) != len(strings.Fields(got.Printed)),
			len(compare.Lines(want.Printed)) != len(compare.Lines(got.Printed)):
			return c.wrongText(i, compare.Options{})
		}
		return nil
	})
}

// first returns the first step that fails outright, or else by check.
func (c Case) first(check func(i int, want, got snippet.Result) *conformance.Mismatch) *conformance.Mismatch {
	for i, got := range c.Got {
		if c.Want[i].Skipped && !got.Ends() {
			continue
		}
		m := c.outright(i)
		if m == nil {
			m = check(i, c.Want[i], got)
		}
		if m != nil {
			m.Line = i + 1
			return m
		}
	}
	return nil
}

func (c Case) outright(i int) *conformance.Mismatch {
	switch want, got := c.Want[i], c.Got[i]; {
	case got.Impossible != "":
		return &conformance.Mismatch{Kind: Missing, Explanation: got.Impossible}
	case got.Stopped != "":
		return &conformance.Mismatch{
			Kind:        conformance.Crash,
			Explanation: c.call(i) + " did not return: " + got.Stopped,
		}
	case got.Thrown == nil || want.Thrown != nil && isA(got.Thrown, want.Thrown.Classes[0]):
		return nil
	default:
		wanted := "no exception"
		if want.Thrown != nil {
			wanted = want.Thrown.Classes[0]
		} else if want.Returned && !c.Snippet[i].Ignore {
			wanted = shown(want)
		}
		return &conformance.Mismatch{
			Kind: Threw, Want: wanted, Got: got.Thrown.Classes[0],
			Explanation: fmt.Sprintf("%s threw %s, want %s", c.call(i), got.Thrown, text.Clip(wanted, snippet.Briefly)),
		}
	}
}

func isA(e *snippet.Exception, class string) bool {
	return slices.Contains(e.Classes, class) || class == "Exception" && !slices.Contains(e.Classes, "Error")
}

func (c Case) call(i int) string { return text.Clip(c.Snippet[i].Expr.String(), snippet.Briefly) }

func (c Case) unthrown(i int) *conformance.Mismatch {
	name := c.Want[i].Thrown.Classes[0]
	return &conformance.Mismatch{
		Want:        name,
		Got:         "no exception",
		Explanation: c.call(i) + " threw nothing, want " + name,
	}
}

func (c Case) wrongValue(i int) *conformance.Mismatch {
	want, got := shown(c.Want[i]), shown(c.Got[i])
	return &conformance.Mismatch{Want: want, Got: got, Explanation: fmt.Sprintf("%s %s %s, want %s",
		c.call(i), c.Snippet[i].Verb("returned", "is"), text.Clip(got, snippet.Briefly), text.Clip(want,
			snippet.Briefly))}
}

func shown(r snippet.Result) string {
	if o, ok := r.Value.(snippet.Object); ok && len(o.Getters) == 0 {
		return "an object of class " + o.Class
	} else if r.Value == (snippet.TooLarge{}) {
		return "a value that is too large, or holds itself"
	} else if !r.Returned {
		return "nothing"
	}
	return snippet.Format(r.Value)
}

// printing is what the step printed, if printing is its job.
func printing(s snippet.Step, r snippet.Result) string {
	if s.Expr.Op != snippet.Call || r.Returned {
		return ""
	}
	return r.Printed
}

func (c Case) wrongText(i int, o compare.Options) *conformance.Mismatch {
	want, got := printing(c.Snippet[i], c.Want[i]), c.Got[i].Printed
	if want == "" {
		return nil
	}
	d := o.Compare(want, got)
	if d == nil {
		return nil
	}
	printed := "nothing"
	if got != "" {
		printed = text.Clip(snippet.Format(got), snippet.Briefly)
	}
	return &conformance.Mismatch{Want: d.Want, Got: d.Got,
		Explanation: fmt.Sprintf("%s printed %s, want %s", c.call(i), printed,
			text.Clip(snippet.Format(want), snippet.Briefly))}
}

// Essence is a transcript without what no comparison looks at: the places and messages of
// exceptions, ignored results, the names of classes, and printing beside a value.
func Essence(input, transcript []byte) (essence string, complete bool, err error) {
	s, results, err := snippet.Read(input, transcript)
	complete = !slices.ContainsFunc(results, snippet.Result.Ends)
	for i := range results {
		r := &results[i]
		r.Printed = printing(s[i], *r)
		if s[i].Ignore {
			r.Returned, r.Printed = false, ""
		}
		if o, ok := r.Value.(snippet.Object); ok {
			o.Class = "Object"
			r.Value = o
		}
		if r.Thrown != nil {
			r.Thrown = &snippet.Exception{Classes: r.Thrown.Classes[:1]}
		}
	}
	return string(s.Transcript(results)), complete, err
}
