// Package prompts makes forms in which a program may ask for its input in any words.
//
// The program gets each line only once it waits for it, and its output has a mark wherever it
// waited. A prompt can only stand just before such a mark. What is left without the prompts are the
// answers, and those are judged as the plain form would judge the whole output. The solution's
// are found by its habits (habits.go), and a program's with the solution's as a guide (readings.go).
package prompts

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/runs"
	"github.com/umpire/umpire/internal/form/stdio"
)

// Free has the form that prompts = "free" selects in place of each plain one.
var Free = map[*form.Form]*form.Form{stdio.Form: free(stdio.Form), runs.Form: free(runs.Form)}

func free(plain *form.Form) *form.Form {
	f, p := *plain, prompted{plain}
	f.Prompted, f.Show, f.Fits, f.Judge = true, p.show, p.fits, p.judging
	return &f
}

type prompted struct{ plain *form.Form }

func (p prompted) each(input, output []byte, rewrite func(stdin, stdout []byte) []byte) []byte {
	return p.plain.Outputs(input, output, func(_ int, stdin, stdout []byte) []byte { return rewrite(stdin, stdout) })
}

func (p prompted) show(input, output []byte) []byte { return p.each(input, output, terminal) }

func (p prompted) answers(input, output []byte) []byte {
	return p.each(input, output, func(_, stdout []byte) []byte { return Answers(stdout) })
}

// fits accepts a sample that was copied from a terminal or from a pipe, or has the answers alone.
func (p prompted) fits(input, sample, output []byte) bool {
	return p.misfit(input, sample, output, p.answers(input, output)) == nil
}

// misfit returns the difference from whichever of those ways agrees with the sample for longest.
func (p prompted) misfit(input, sample, output, answers []byte) (nearest *compare.Difference) {
	for _, way := range [][]byte{p.show(input, output), unmarked(output), answers} {
		d := compare.Options{Mode: compare.ByTokens}.Compare(string(way), string(sample))
		if d == nil || p.plain.Fits != nil && p.plain.Fits(input, sample, way) {
			return nil
		} else if nearest == nil || d.Line > nearest.Line {
			nearest = d
		}
	}
	return nearest
}

func (p prompted) judging(r form.Rule) form.Judging {
	samples := r.Samples
	r.Samples = nil // only the solution shows which words of a sample are prompts
	j := p.plain.Judge(r)
	judge, view, compares := j.Judge, j.View, j.Compares
	j.View = func(input, output []byte) (string, error) { return view(input, p.answers(input, output)) }
	j.Doubts = func(ctx context.Context, solution conformance.Subject) ([]string, error) {
		h, err := p.learn(ctx, solution, r.Survey())
		if err != nil {
			return nil, err
		}
		return h.doubts(), nil
	}
	j.Judge = func(solution conformance.Subject) conformance.Judge {
		s := &solver{prompted: p, solution: solution, survey: r.Survey}
		return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
			c, err := s.solve(ctx, input)
			if err != nil && (compares || ctx.Err() != nil) {
				return nil, err
			}
			for _, sample := range samples {
				if !compares || !bytes.Equal(sample.Input, input) {
					continue
				} else if d := p.misfit(input, sample.Output, c.output, c.answers); d != nil {
					return nil, fmt.Errorf("line %d of samples/%s.out has %q where the solution prints %q; "+
						"mend one of them", d.Line, sample.Name, d.Got, d.Want)
				}
			}
			return p.decide(ctx, judge(form.Parrot{Stdout: c.answers}), c, got)
		}
	}
	return j
}

// A solver runs the solution for one judge.
type solver struct {
	prompted
	solution conformance.Subject
	survey   func() [][]byte

	mu      sync.Mutex
	learned *habits
}

// A solved case has the solution's output, and a model of each run unless the solution has failed.
type solved struct {
	input, output, answers []byte
	models                 []model
	// crowded says that the solution has prompts at which it did not wait.
	crowded bool
}

func (s *solver) habits(ctx context.Context) (_ *habits, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.learned == nil {
		s.learned, err = s.learn(ctx, s.solution, s.survey())
	}
	return s.learned, err
}

func (s *solver) solve(ctx context.Context, input []byte) (solved, error) {
	c := solved{input: input}
	want, err := form.Answer(ctx, s.solution, input)
	if err != nil {
		return c, err
	}
	h, err := s.habits(ctx)
	if err != nil {
		return c, err
	}
	spread, same, err := h.spread(ctx, s.solution, input, want.Stdout)
	c.output = want.Stdout
	c.answers = s.each(input, want.Stdout, func(stdin, stdout []byte) []byte {
		m := h.model(stdin, stdout)
		if same && !bytes.Equal(spread, stdout) {
			plain := join(m.want)
			m = h.model(wordByWord(stdin), spread).byLines(stdin)
			c.crowded = !bytes.Equal(join(m.want), plain)
		}
		c.models = append(c.models, m)
		return join(m.want)
	})
	return c, err
}

const (
	extraWords  = "The answers are right, but some words stand before them, which were taken for prompts."
	latePrompts = extraWords + " If they are prompts, they appear only after their input has been read: " +
		"print and flush each one before you read, and do not read ahead."
)

// A reading is one way to tell a program's answers from its prompts.
type reading struct {
	read func(model, []turn) []line
	// note is what to say if the program passes only so.
	note string
	// tells says that a failure is best told as this sees it.
	tells bool
}

// decide passes a program if any fair reading of its output does, and tells of the likeliest one otherwise.
func (p prompted) decide(
	ctx context.Context, judge conformance.Judge, c solved, got conformance.Outcome,
) (*conformance.Mismatch, error) {
	readings := []reading{
		{model.guided, "", true}, {model.evident, "", false},
		{model.crowded, extraWords, false}, {model.late, latePrompts, true},
	}
	if c.crowded {
		readings[0].read = model.crowded
	}
	if bytes.Equal(unmarked(got.Stdout), unmarked(c.output)) {
		got.Stdout = c.answers
		return judge(ctx, c.input, got)
	}
	var tried [][]byte
	var verdict *conformance.Mismatch
	var broke error
	for _, r := range readings {
		var kept []line
		read := got
		read.Stdout = p.plain.Outputs(c.input, got.Stdout, func(run int, stdin, stdout []byte) []byte {
			if run >= len(c.models) {
				return Answers(stdout)
			}
			kept = r.read(c.models[run], turns(stdin, stdout))
			return join(kept)
		})
		if slices.ContainsFunc(tried, func(old []byte) bool { return bytes.Equal(old, read.Stdout) }) {
			continue
		}
		m, err := judge(ctx, c.input, read)
		switch {
		case err == nil && m == nil && r.note != "":
			return &conformance.Mismatch{Note: true, Explanation: r.note}, nil
		case err == nil && (m == nil || m.Note):
			return place(m, kept), nil
		case tried == nil || err == nil && (r.tells && !c.crowded || broke != nil):
			verdict, broke = place(m, kept), err
		}
		tried = append(tried, read.Stdout)
	}
	return verdict, broke
}

// The comparison speaks of the whole output, and has seen only the answers.
var ofAnswers = strings.NewReplacer(
	"the program printed nothing", "the program printed no answer",
	"the output ends too early", "an answer is missing",
	"the output goes on after it should end", "this answer is one too many",
)

// place makes a mismatch speak of the terminal's lines.
func place(m *conformance.Mismatch, answers []line) *conformance.Mismatch {
	if m == nil {
		return nil
	}
	if m.Explanation = ofAnswers.Replace(m.Explanation); strings.HasPrefix(m.Explanation, "the output") {
		m.Explanation = "without its prompts, " + m.Explanation
	}
	if m.Line > 0 && m.Line < len(answers) && m.Want != "" && answers[m.Line].words() == strings.TrimSpace(m.Want) {
		m.Want, m.Explanation = "", "this answer is one too many" // the wanted one is still to come
	}
	if m.Line > 0 && m.Line <= len(answers) {
		m.Line = answers[m.Line-1].number
	} else {
		m.Line = 0
	}
	return m
}
