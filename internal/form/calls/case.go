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
	*snippet.Dialect
	Snippet   snippet.Snippet
	Want, Got []snippet.Result

	looks aspects
	usual usage
}

// NewCase reads an input and two transcripts. It is an error that the solution could
// not take every step.
func NewCase(d *snippet.Dialect, input, want, got []byte) (c Case, err error) {
	c.Dialect = d
	if c.Snippet, err = d.Parse(input); err != nil {
		return c, err
	}
	if c.Want, err = d.Results(c.Snippet, want); err != nil {
		return c, fmt.Errorf("the expected output: %w", err)
	}
	for i, r := range c.Want {
		if flaw := flawOf(r); flaw != "" {
			return c, fmt.Errorf("the solution itself fails at %s: %s; mend the solution or the calls", c.call(i), flaw)
		}
	}
	c.Got, err = d.Results(c.Snippet, got)
	return c, err
}

// flawOf is what no assignment can mean to ask for.
func flawOf(r snippet.Result) string {
	switch {
	case isTooLarge(r.Value):
		return "the value is too large to compare"
	case r.Thrown != nil && isBreakdown(r.Thrown):
		return "it throws " + r.Thrown.String()
	}
	return cmp.Or(r.Impossible, r.Stopped)
}

func isTooLarge(v snippet.Value) bool { _, is := v.(snippet.TooLarge); return is }

// isBreakdown reports whether an exception is one that no program means to throw.
func isBreakdown(e *snippet.Exception) bool {
	return e.Message == "exceptions must derive from BaseException" || slices.ContainsFunc([]string{
		"VirtualMachineError", "LinkageError", "RecursionError", "MemoryError", "NameError", "SyntaxError",
		"ImportError",
	}, func(class string) bool { return slices.Contains(e.Classes, class) })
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
		case want.Thrown != nil && c.looks.message && o.Compare(want.Thrown.Message, got.Thrown.Message) != nil:
			return c.differs(fmt.Sprintf("%s %s %s with the message", c.call(i), c.Threw, got.Thrown.Classes[0]),
				want.Thrown.Message, got.Thrown.Message)
		case c.Snippet[i].Ignore:
			return nil
		case want.Returned && !c.looks.noResult && (!c.returned(i) || !c.equal(o, want.Value, got.Value)):
			return c.wrongValue(i)
		}
		if m, _ := c.wrongChange(i, o); m != nil || want.Thrown != nil || c.looks.noOutput {
			return m
		}
		return c.wrongText(i, o)
	})
}

// returned is true of a Python function without a return statement too, which gives None.
func (c Case) returned(i int) bool {
	return c.Got[i].Returned || c.Dialect == snippet.Python && !c.Got[i].Skipped
}

// Screen finds what is wrong whatever a view or a judge would say, so that they meet
// only a result for every step, with values of the kinds that the solution gives.
func (c Case) Screen() *conformance.Mismatch {
	return c.first(func(i int, want, got snippet.Result) *conformance.Mismatch {
		if want.Returned && !c.Snippet[i].Ignore &&
			(!c.returned(i) || want.Value != nil && !alike([]snippet.Value{want.Value}, got.Value)) {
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
	case strings.HasPrefix(got.Stopped, "signal "): // the run's own detail names the signal and the call
		return &conformance.Mismatch{Kind: conformance.Crash}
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
			wanted = c.shown(want.Value)
		}
		return &conformance.Mismatch{
			Kind: Threw, Want: wanted, Got: got.Thrown.Classes[0],
			Explanation: fmt.Sprintf("%s %s %s, want %s", c.call(i), c.Threw, got.Thrown, clip(wanted)),
		}
	}
}

func isA(e *snippet.Exception, class string) bool {
	return !isBreakdown(e) &&
		(slices.Contains(e.Classes, class) || class == "Exception" && !slices.Contains(e.Classes, "Error"))
}

func (c Case) call(i int) string { return c.Snippet[i].Briefly() }

func clip(s string) string { return text.Clip(s, snippet.Briefly) }

func (c Case) unthrown(i int) *conformance.Mismatch {
	name := c.Want[i].Thrown.Classes[0]
	return &conformance.Mismatch{
		Want:        name,
		Got:         "no exception",
		Explanation: c.call(i) + " " + c.Threw + " nothing, want " + name,
	}
}

func (c Case) wrongValue(i int) *conformance.Mismatch {
	did := c.call(i) + " " + c.Snippet[i].Verb("returned", "is")
	if got := c.Got[i]; c.returned(i) {
		m := c.differs(did, c.Want[i].Value, got.Value)
		if printed := strings.TrimSpace(got.Printed); c.printsForReturning(i) {
			m.Explanation += "; it printed " + clip(c.Format(printed)) + ", but printing is not returning"
		}
		return m
	}
	want := c.shown(c.Want[i].Value)
	return &conformance.Mismatch{Want: want, Got: "nothing", Explanation: did + " nothing, want " + clip(want)}
}

// differs ends a sentence with two values.
func (c Case) differs(start string, want, got snippet.Value) *conformance.Mismatch {
	m := &conformance.Mismatch{Want: c.shown(want), Got: c.shown(got)}
	m.Explanation = fmt.Sprintf("%s %s, want %s", start, clip(m.Got), clip(m.Want))
	if max(len(m.Want), len(m.Got)) > snippet.Briefly && c.Dialect != snippet.Java {
		m.Explanation += c.farDifference(want, got)
	}
	if c.Dialect == snippet.Python {
		m.Explanation += otherTypes(want, got, "; that is %s, not %s")
	}
	return m
}

func (c Case) shown(v snippet.Value) string {
	if o, ok := v.(snippet.Object); ok && len(o.Getters) == 0 {
		return "an object of class " + o.Class
	} else if isTooLarge(v) {
		return "a value that is too large, or holds itself"
	}
	return c.Format(v)
}

// printing is what the step printed, if printing is its job. In Java, that is never so beside a value.
func printing(d *snippet.Dialect, s snippet.Step, r snippet.Result) string {
	if d == snippet.Java && (s.Expr.Op != snippet.Call || r.Returned) {
		return ""
	}
	return r.Printed
}

func (c Case) wrongText(i int, o compare.Options) *conformance.Mismatch {
	want, got := printing(c.Dialect, c.Snippet[i], c.Want[i]), c.Got[i].Printed
	if want == "" && !c.usual.prints[c.Snippet[i].Method()] {
		return nil
	}
	d := o.Compare(want, got)
	if d == nil {
		return nil
	}
	inWords := func(printed string) string {
		if printed == "" {
			return "nothing"
		}
		return clip(c.Format(printed))
	}
	return &conformance.Mismatch{Want: d.Want, Got: d.Got,
		Explanation: fmt.Sprintf("%s printed %s, want %s", c.call(i), inWords(got), inWords(want))}
}
