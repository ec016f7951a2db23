// Package calls is the form of a case that calls functions, or constructs objects and calls their methods.
//
// A script's generator writes the steps down as a snippet in the solution's language (record.go for
// Java, and a file named for each other language). The program's toolchain performs them, and the
// transcript is compared with the solution's step by step (case.go).
package calls

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
)

// Form is selected by a rule's calls if the solution is in Java.
var Form = language{Dialect: snippet.Java, generator: generator}.form()

// For returns the form that a rule's calls select, and the language that they are written in.
func For(solution, provided []source.File) (*form.Form, *source.Language, error) {
	has := func(l *source.Language) bool {
		return slices.ContainsFunc(solution, func(f source.File) bool {
			return l.IsCode(f.Path) || l.IsOwnHeader(f.Path)
		})
	}
	switch {
	case has(source.Java):
	case has(source.CPP):
		f, err := forC(source.CPP, solution, provided)
		return f, source.CPP, err
	case has(source.C):
		f, err := forC(source.C, solution, provided)
		return f, source.C, err
	case has(source.Python):
		return forPython(solution, provided), source.Python, nil
	case slices.ContainsFunc(source.Paths(solution), source.IsHeader):
		f, err := forC(source.CPP, solution, provided)
		return f, source.CPP, err
	}
	return Form, source.Java, nil
}

// A language is what the form needs to know of one.
type language struct {
	*snippet.Dialect
	generator func(*script.Function) (func(gen.Source) []byte, error)
	// expose, if set, rewrites a proof so that it shows the value of its last step, or else the argument of
	// that number after the call.
	expose func(s snippet.Snippet, argument int) snippet.Snippet
}

func (l language) form() *form.Form {
	return &form.Form{
		Key:        "calls",
		Starts:     lang.Calls,
		Narrated:   true,
		Dialect:    l.Dialect,
		Observable: observable(l.Dialect),
		About:      l.about(),
		Admit: func(input []byte) error {
			_, err := l.Parse(input)
			return err
		},
		AdmitAnswer: func(input, output []byte) error {
			_, _, err := l.Read(input, output)
			return err
		},
		Generator: l.generator,
		Script:    script.Values{Input: l.stepsOf, Output: l.resultsOf},
		Judge:     l.judge,
	}
}

func (l language) about() string {
	place := "in the main of a test program"
	if l.Dialect == snippet.Python {
		place = "at the end of a copy of your file"
	}
	return fmt.Sprintf("This is %s code that calls yours. To try it, put it %s, and print what the calls return.",
		l.Language.Name, place)
}

// judge always compares, since only the solution tells a student's missing method from a slip in the script.
func (l language) judge(r form.Rule) form.Judging {
	looks := looksAt(r.Observe)
	j := form.Judging{View: l.essenceOr(r.View, looks), Comparison: r.Comparison, Compares: true}
	j.Disclose = l.disclose(slices.Contains(r.Observe, "message"))
	switch {
	case r.Judge != nil:
		j.Judge = r.Against(l.screened(r.Judge))
	case r.BuiltIn != nil:
		builtIn := func(ctx context.Context, input, output []byte, _ script.Expected) (*mismatch, error) {
			return r.BuiltIn.Judge(ctx, input, conformance.Outcome{Stdout: output})
		}
		j.Judge = r.Against(l.screened(builtIn))
	case r.View != nil:
		r.View = j.View
		j.Judge = r.Against(l.screened(r.Compare))
	default:
		h := &habits{language: l, survey: r.Survey}
		j.Judge = func(solution conformance.Subject) conformance.Judge {
			return r.Against(l.compared(r, h, solution))(solution)
		}
		if l.Dialect != snippet.Java {
			j.Prune, j.Doubts = l.prune, h.doubts
		}
	}
	return j
}

// disclose hides where the solution throws, and with what message unless the rule observes that.
func (l language) disclose(messages bool) func(input, output []byte) []byte {
	return func(input, output []byte) []byte {
		steps, results, err := l.Read(input, output)
		if err != nil {
			return nil
		}
		for _, r := range results {
			if r.Thrown != nil {
				if r.Thrown.At = ""; !messages {
					r.Thrown.Message = ""
				}
			}
		}
		return l.Transcript(steps, results)
	}
}

// compared is the judge of a rule that names none, and no view.
func (l language) compared(r form.Rule, h *habits, solution conformance.Subject) script.Judge {
	return func(ctx context.Context, input, output []byte, expected script.Expected) (*mismatch, error) {
		want, err := expected()
		if err != nil || bytes.Equal(want, output) && !l.mayBeFlawed(want) {
			return nil, err
		}
		c, err := NewCase(l.Dialect, input, want, output)
		if err != nil {
			return nil, err
		}
		c.Cut()
		c.looks = looksAt(r.Observe)
		hasEffects := func(r snippet.Result) bool { return len(r.Changes) > 0 || r.Printed != "" }
		if l.Dialect != snippet.Java && slices.ContainsFunc(c.Got, hasEffects) {
			if c.usual, err = h.usage(ctx, solution); err != nil {
				return nil, err
			}
		}
		return c.Compare(r.Comparison), nil
	}
}

// mayBeFlawed spares most right answers the reading: flawOf finds nothing in a transcript without these words.
func (l language) mayBeFlawed(transcript []byte) bool {
	words := []string{"too_large", "impossible:", "stops:", l.Throws}
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(transcript, []byte(word)) })
}

type mismatch = conformance.Mismatch

// screened keeps a wrong value from stopping a script, which would leave a wrong program unjudged.
func (l language) screened(judge script.Judge) script.Judge {
	return func(ctx context.Context, input, output []byte, expected script.Expected) (*mismatch, error) {
		want, err := expected()
		if err != nil {
			return nil, err
		}
		c, err := NewCase(l.Dialect, input, want, output)
		if err != nil {
			return nil, err
		}
		if c.Cut() {
			input, want, output = l.Bytes(c.Snippet), l.Transcript(c.Snippet, c.Want), l.Transcript(c.Snippet, c.Got)
		}
		if m := c.Screen(); m != nil || len(c.Snippet) == 0 {
			return m, nil
		}
		expected = func() ([]byte, error) { return want, nil }
		m, err := judge(ctx, input, output, expected)
		if err == nil {
			return m, nil
		}
		if m := c.Misshapen(); m != nil && !bytes.Equal(want, output) {
			if _, onSolution := judge(ctx, input, want, expected); onSolution == nil {
				return m, nil
			}
		}
		return nil, err
	}
}

// essenceOr shows the script's view, if there is one, only transcripts that have every step.
func (l language) essenceOr(view script.View, looks aspects) script.View {
	return func(input, output []byte) (string, error) {
		s, results, err := l.Read(input, output)
		if err != nil {
			return "", fmt.Errorf("reading the results of the calls: %w", err)
		} else if view != nil && !slices.ContainsFunc(results, snippet.Result.Ends) {
			return view(input, output)
		}
		return string(l.Transcript(s, l.essence(s, results, looks))), nil
	}
}

// essence leaves out of the results what no comparison looks at: the places of exceptions, ignored
// results, the names of classes, and what the rule does not observe.
func (l language) essence(s snippet.Snippet, results []snippet.Result, looks aspects) []snippet.Result {
	for i := range results {
		r := &results[i]
		r.Printed = printing(l.Dialect, s[i], *r)
		r.Returned = r.Returned && !s[i].Ignore && !looks.noResult
		if s[i].Ignore || looks.noOutput {
			r.Printed = ""
		}
		r.Changes = lists.Where(r.Changes, func(c snippet.Change) bool { return c.Output || !looks.noArguments })
		if o, ok := r.Value.(snippet.Object); ok {
			o.Class = "Object"
			r.Value = o
		}
		if thrown := r.Thrown; thrown != nil {
			r.Thrown = &snippet.Exception{Classes: thrown.Classes[:1]}
			if looks.message {
				r.Thrown.Message = thrown.Message
			}
		}
	}
	return results
}
