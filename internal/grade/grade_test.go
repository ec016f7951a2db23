package grade

import (
	"context"
	"errors"
	"io"
	"slices"
	"strconv"
	"testing"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
)

func TestShare(t *testing.T) {
	rules := []assignment.Rule{{ID: "a", Weight: 3}, {ID: "b"}, {ID: "c", Weight: 1}, {ID: "d", Weight: 6}}
	for cases, want := range map[int][]int{
		1:    {1, 0, 1, 1},
		3:    {1, 0, 1, 1},
		13:   {4, 0, 2, 7},
		1000: {300, 0, 101, 599},
	} {
		shares := share(cases, rules)
		if got := []int{shares["a"], shares["b"], shares["c"], shares["d"]}; !slices.Equal(got, want) {
			t.Errorf("%d cases: got %v, want %v", cases, got, want)
		}
	}
}

func TestVerdictScoreAndExitStatus(t *testing.T) {
	rule := func(points float64, m *conformance.Mismatch, err error) assignment.Rule {
		return assignment.Rule{
			Points: points, Weight: 1, Note: points == 0, Route: stdio.Route,
			Generate: func(s gen.Source) []byte { return []byte(strconv.Itoa(s.Int(0, 9))) },
			Judging: form.Judging{Judge: func(conformance.Subject) conformance.Judge {
				return func(context.Context, []byte, conformance.Outcome) (*conformance.Mismatch, error) {
					if m == nil {
						return nil, err
					}
					return new(*m), nil
				}
			}},
		}
	}
	pass, fail := rule(0.1, nil, nil), rule(2, &conformance.Mismatch{}, nil)
	note, broken := rule(0, &conformance.Mismatch{}, nil), rule(4, nil, errors.New("disk full"))
	silent := conformance.Func(func(io.Reader, io.Writer) error { return nil })
	for name, c := range map[string]struct {
		rules   []assignment.Rule
		known   []string
		verdict string
		score   float64
		exit    int
	}{
		"all pass":              {[]assignment.Rule{pass, pass, pass}, nil, result.Pass, 0.3, 0},
		"a note costs nothing":  {[]assignment.Rule{pass, note}, nil, result.Pass, 0.1, 0},
		"partial credit":        {[]assignment.Rule{pass, fail}, nil, result.Fail, 0.1, 1},
		"our failure":           {[]assignment.Rule{pass, broken}, nil, result.NotJudged, 0.1, 2},
		"known failure":         {[]assignment.Rule{pass, fail}, []string{"1"}, result.Fail, 0.1, 0},
		"known failure passing": {[]assignment.Rule{pass, pass}, []string{"1"}, result.Pass, 0.2, 1},
	} {
		for i := range c.rules {
			c.rules[i].ID = strconv.Itoa(i)
		}
		r, err := New(&assignment.Assignment{Rules: c.rules}, &lang.Set{}).Command(t.Context(), "s",
			lang.Plain{Main: lang.Runners{Fresh: silent}}, Options{Cases: 10, Known: c.known})
		if err != nil {
			t.Fatal(err)
		}
		if r.Verdict != c.verdict || r.Score != c.score || r.ExitStatus() != c.exit {
			t.Errorf("%s: got %s, %v points, exit %d", name, r.Verdict, r.Score, r.ExitStatus())
		}
	}
}
