package snippet

import (
	"fmt"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// A Result is what one step did.
type Result struct {
	// Returned is false for a void method, a constructor and a declaration.
	Returned bool
	Value    Value
	Printed  string
	Thrown   *Exception
	// Changes are the arguments that the call has changed, in their order.
	Changes []Change
	// Skipped says that the step needs the result of one that threw.
	Skipped bool
	// Impossible says why the step cannot be taken, such as a missing method, and
	// Stopped how the program ended in it. Either ends the transcript.
	Impossible, Stopped string
}

// A Change is what an argument holds after a call.
type Change struct {
	// Argument counts from 1.
	Argument int
	Value    Value
	// Output says that it is one of the call's results, and never a side effect of how the solution works.
	Output bool
}

// An Exception is one that a step threw.
type Exception struct {
	// Classes are the simple names of its class and superclasses, short of Exception and Throwable.
	Classes []string
	// At is the student's file and line, if there is one.
	Message, At string
}

// Ends reports whether no step can follow.
func (r Result) Ends() bool { return r.Impossible != "" || r.Stopped != "" }

// Transcript writes each step that has a result, with the result in a comment.
func (d *Dialect) Transcript(s Snippet, results []Result) (b []byte) {
	for i, r := range results {
		b = d.appendLine(b, s[i], strings.Join(d.clauses(r, s[i].Verb("returns", "is")), ", "))
	}
	return b
}

// Verb chooses a word by whether the step is a call.
func (s Step) Verb(ofCall, ofOther string) string {
	if s.Expr.Op == Call {
		return ofCall
	}
	return ofOther
}

func (d *Dialect) clauses(r Result, returns string) (clauses []string) {
	add := func(word, s string) {
		if s != "" {
			clauses = append(clauses, word+" "+d.Format(s))
		}
	}
	add("prints", r.Printed)
	if r.Returned {
		clauses = append(clauses, returns+" "+d.Format(r.Value))
	}
	if r.Thrown != nil {
		clauses = append(clauses, d.Throws+" "+strings.Join(r.Thrown.Classes, " extends "))
		add("saying", r.Thrown.Message)
		add("at", r.Thrown.At)
	}
	for _, c := range r.Changes {
		words := "leaves argument %d as %s"
		if c.Output {
			words = "sets argument %d to %s"
		}
		clauses = append(clauses, fmt.Sprintf(words, c.Argument, d.Format(c.Value)))
	}
	if r.Skipped {
		clauses = append(clauses, "skipped")
	}
	add("impossible:", r.Impossible)
	add("stops:", r.Stopped)
	return clauses
}

// Results reads a transcript of the snippet. There is a result for each step, unless
// the last one is Impossible or Stopped.
func (d *Dialect) Results(s Snippet, transcript []byte) ([]Result, error) {
	all, err := d.split(transcript)
	if err != nil {
		return nil, err
	}
	results := make([]Result, 0, len(all))
	for _, line := range all {
		r, err := d.ParseResult(line.comment)
		if err != nil {
			return nil, fmt.Errorf(`line %d: %w; write a result like %[3]s returns 3, `+
				`%[3]s prints "a\n" or %[3]s %[4]s Exception`, line.Line, err, d.Language.LineComment, d.Throws)
		}
		results = append(results, r)
	}
	if n := len(results); n > len(s) || n < len(s) && (n == 0 || !results[n-1].Ends()) {
		return nil, fmt.Errorf("there are results for %d of %d statements; "+
			"repeat each statement, with its result in a comment", n, len(s))
	}
	return results, nil
}

// Read reads an input, and a transcript of it.
func (d *Dialect) Read(input, transcript []byte) (Snippet, []Result, error) {
	s, err := d.Parse(input)
	if err != nil {
		return nil, nil, err
	}
	results, err := d.Results(s, transcript)
	return s, results, err
}

// ParseResult reads the comment of one line of a transcript.
func (d *Dialect) ParseResult(comment string) (r Result, err error) {
	p := &parser{tokens: d.tokens(comment)}
	for p.peek() != "" {
		switch {
		case p.take("returns") || p.take("is"):
			r.Returned, r.Value = true, d.value(p)
		case p.take("prints"):
			r.Printed = d.text(p)
		case p.take(d.Throws):
			r.Thrown = &Exception{Classes: []string{p.name()}}
			for p.take("extends") {
				r.Thrown.Classes = append(r.Thrown.Classes, p.name())
			}
		case r.Thrown != nil && p.take("saying"):
			r.Thrown.Message = d.text(p)
		case r.Thrown != nil && p.take("at"):
			r.Thrown.At = d.text(p)
		case p.take("leaves", "argument"):
			r.Changes = append(r.Changes, d.change(p, "as"))
		case p.take("sets", "argument"):
			r.Changes = append(r.Changes, d.change(p, "to"))
		case p.take("skipped"):
			r.Skipped = true
		case p.take("impossible", ":"):
			r.Impossible = d.text(p)
		case p.take("stops", ":"):
			r.Stopped = d.text(p)
		default:
			p.expected("a result")
		}
		p.take(",")
	}
	return r, p.end()
}

func (d *Dialect) change(p *parser, word string) Change {
	n, _ := d.value(p).(int64)
	p.need(word)
	return Change{Argument: int(n), Value: d.value(p), Output: word == "to"}
}

func (d *Dialect) text(p *parser) string {
	s, ok := d.value(p).(string)
	if !ok {
		p.failf("expected a text in quotes")
	}
	return s
}

// Briefly is how many bytes of a value or a call an explanation shows.
const Briefly = 200

func (e *Exception) String() string {
	s := e.Classes[0]
	if e.Message != "" {
		s += " (" + text.Visible(text.Clip(e.Message, Briefly)) + ")"
	}
	if e.At != "" {
		s += " at " + e.At
	}
	return s
}
