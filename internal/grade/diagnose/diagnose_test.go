package diagnose

import (
	"context"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
)

// A row is a program's answers to the inputs 0, 1, 2 and so on, a letter for each. With "!" it crashes.
type row string

func (r row) Run(_ context.Context, input []byte) (conformance.Outcome, error) {
	if answer := r[input[0]-'0']; answer != '!' {
		return conformance.Outcome{Stdout: []byte{answer}}, nil
	}
	return conformance.Outcome{Abort: conformance.Crash}, nil
}

// inquiryOf is about a program that fails the input 0. The first fault has a hint, and the others another.
func inquiryOf(t *testing.T, solution, program row, faults ...row) *inquiry {
	t.Helper()
	f := Failure{Program: program, Solution: solution, Failure: &conformance.Failure{Input: []byte("0")}}
	f.Outcome, _ = program.Run(t.Context(), f.Input)
	f.Rule.Route.Form = &form.Form{}
	f.Rule.View = func(_, output []byte) (string, error) { return string(output), nil }
	f.Sample.Judge = func(_ context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		if string(got.Stdout) == string(solution[input[0]-'0']) {
			return nil, nil
		}
		return &conformance.Mismatch{}, nil
	}
	for i := range solution {
		f.Sample.Inputs = append(f.Sample.Inputs, []byte{'0' + byte(i)})
	}
	q := inquire(t.Context(), f, true)
	for i, fault := range faults {
		r := rival{Fault: assignment.Fault{Hint: strings.Repeat("other", min(i, 1))}}
		for _, input := range q.sample {
			b, err := q.watch(t.Context(), fault, input)
			if err != nil {
				t.Fatal(err)
			}
			r.planted = append(r.planted, b)
		}
		q.rivals = append(q.rivals, r)
	}
	return q
}

func TestResemblance(t *testing.T) {
	const solution, fault = "..........", "abcd......"
	for name, c := range map[string]struct {
		program row
		faults  []row
		want    bool
	}{
		"a second slip":        {"abcd..xy..", []row{fault}, true},
		"another form":         {"abcx......", []row{fault}, true},
		"a narrower mistake":   {"abc.......", []row{fault}, false},
		"a wider mistake":      {"abcdvwxyz.", []row{fault}, false},
		"two shared answers":   {"abxy......", []row{fault}, false},
		"one answer, repeated": {"aaaa..x...", []row{"aaaa......"}, false},
		"crashes":              {"ab!!..x...", []row{"ab!!......"}, false},
		"a rival's answers":    {"abcd..x...", []row{fault, "ab......yz"}, false},
	} {
		q := inquiryOf(t, solution, c.program, c.faults...)
		if got := q.resembles(t.Context(), q.rivals[0]); got != c.want {
			t.Errorf("%s: resembles = %v", name, got)
		}
	}
}

func TestOneAnswerIsNoEvidence(t *testing.T) {
	for _, c := range []struct {
		solution, program row
		want              bool
	}{
		{"1234", "0000", true},
		{"1100", "0000", true},
		{"1234", "0004", false},
		{"1234", "0005", false},
		// A view may give only a verdict, which is then the same for every case.
		{"1111", "0000", false},
	} {
		if got := inquiryOf(t, c.solution, c.program).stub; got != c.want {
			t.Errorf("%s for %s: stub = %v", c.program, c.solution, got)
		}
	}
}

func TestAnswersLeaveOutTheSteps(t *testing.T) {
	var q inquiry
	q.Rule.Route.Form = &form.Form{Narrated: true}
	for input, view := range map[string]string{
		"f(1)\nf(2)\n":                        "f(1) # returns 0\nf(2) # returns 0\n",
		"A a = new A();\na.f(); // read by g": "A a = new A();\na.f(); // returns []\n",
	} {
		if got := q.answers([]byte(input), view); len(got) != 1 || strings.Contains(got[0], "f(") {
			t.Errorf("%q has the answers %q", view, got)
		}
	}
}
