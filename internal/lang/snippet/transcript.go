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
	// Skipped says that the step needs the result of one that threw.
	Skipped bool
	// Impossible says why the step cannot be taken, such as a missing method, and
	// Stopped how the program ended in it. Either ends the transcript.
	Impossible, Stopped string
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
func (s Snippet) Transcript(results []Result) (b []byte) {
	for i, r := range results {
		b = append(b, s[i].Java()...)
		if clauses := r.clauses(s[i].Verb("returns", "is")); len(clauses) > 0 {
			b = append(b, " // "+strings.Join(clauses, ", ")...)
		}
		b = append(b, '\n')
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

func (r Result) clauses(returns string) (clauses []string) {
	add := func(word, s string) {
		if s != "" {
			clauses = append(clauses, word+" "+Format(s))
		}
	}
	add("prints", r.Printed)
	if r.Returned {
		clauses = append(clauses, returns+" "+Format(r.Value))
	}
	if r.Thrown != nil {
		clauses = append(clauses, "throws "+strings.Join(r.Thrown.Classes, " extends "))
		add("saying", r.Thrown.Message)
		add("at", r.Thrown.At)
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
func (s Snippet) Results(transcript []byte) ([]Result, error) {
	all, err := statements(transcript)
	if err != nil {
		return nil, err
	}
	results := make([]Result, 0, len(all))
	for _, line := range all {
		r, err := ParseResult(line.comment)
		if err != nil {
			return nil, fmt.Errorf(`line %d: %w; write a result like // returns 3, `+
				`// prints "a\n" or // throws Exception`, line.line, err)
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
func Read(input, transcript []byte) (Snippet, []Result, error) {
	s, err := Parse(input)
	if err != nil {
		return nil, nil, err
	}
	results, err := s.Results(transcript)
	return s, results, err
}

// ParseResult reads the comment of one line of a transcript.
func ParseResult(comment string) (r Result, err error) {
	tokens, _ := tokenize(comment)
	p := &parser{tokens: tokens}
	for p.peek() != "" {
		switch {
		case p.take("returns") || p.take("is"):
			r.Returned, r.Value = true, p.value()
		case p.take("prints"):
			r.Printed = p.text()
		case p.take("throws"):
			r.Thrown = &Exception{Classes: []string{p.name()}}
			for p.take("extends") {
				r.Thrown.Classes = append(r.Thrown.Classes, p.name())
			}
		case r.Thrown != nil && p.take("saying"):
			r.Thrown.Message = p.text()
		case r.Thrown != nil && p.take("at"):
			r.Thrown.At = p.text()
		case p.take("skipped"):
			r.Skipped = true
		case p.take("impossible", ":"):
			r.Impossible = p.text()
		case p.take("stops", ":"):
			r.Stopped = p.text()
		default:
			p.expected("a result")
		}
		p.take(",")
	}
	return r, p.end()
}

func (p *parser) text() string {
	s, ok := p.literal().Value.(string)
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
