// Package prompts makes forms in which a program may ask for its input in any words.
//
// The program gets each line only once it waits for it, and its output has a mark wherever it
// waited. A prompt can only stand just before such a mark. What is left without the prompts are the
// answers (answers.go), and those are judged as the plain form would judge the whole output.
package prompts

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/runs"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/proc"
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
	piped := bytes.ReplaceAll(output, []byte(proc.Asked), nil)
	return slices.ContainsFunc([][]byte{p.show(input, output), piped, p.answers(input, output)}, func(way []byte) bool {
		return compare.Options{Mode: compare.ByTokens}.Compare(string(sample), string(way)) == nil ||
			p.plain.Fits != nil && p.plain.Fits(input, sample, way)
	})
}

func (p prompted) judging(r form.Rule) form.Judging {
	samples := r.Samples
	r.Samples = nil // only the solution shows which words of a sample are prompts
	j := p.plain.Judge(r)
	judge, view, compares := j.Judge, j.View, j.Compares
	j.View = func(input, output []byte) (string, error) { return view(input, p.answers(input, output)) }
	j.Judge = func(solution conformance.Subject) conformance.Judge {
		return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
			want, err := form.Answer(ctx, solution, input)
			if err != nil && compares {
				return nil, err
			} else if err != nil {
				want = conformance.Outcome{}
			}
			for _, s := range samples {
				if compares && bytes.Equal(s.Input, input) && !p.fits(input, s.Output, want.Stdout) {
					return nil, fmt.Errorf("samples/%s.out is not what the solution prints; mend one of them", s.Name)
				}
			}
			right := form.Parrot{Stdout: p.answers(input, want.Stdout)}
			return p.decide(ctx, judge(right), input, want.Stdout, got)
		}
	}
	return j
}

const latePrompts = "Some lines have words before the answer, which were taken for prompts. If they are prompts, " +
	"they appear only after their input has been read: print and flush each one before you read."

// decide passes a program if any fair reading of its output does, and tells of the likeliest one otherwise.
func (p prompted) decide(
	ctx context.Context, judge conformance.Judge, input, want []byte, got conformance.Outcome,
) (*conformance.Mismatch, error) {
	var models []model
	p.each(input, want, func(_, stdout []byte) []byte {
		models = append(models, modelOf(stdout))
		return nil
	})
	var tried [][]byte
	var verdict *conformance.Mismatch
	var broke error
	for i, reading := range []func(model, []turn) []line{model.guided, model.evident, model.late} {
		var kept []line
		read := got
		read.Stdout = p.plain.Outputs(input, got.Stdout, func(run int, stdin, stdout []byte) []byte {
			kept = reading(append(models, make([]model, run+1)...)[run], turns(stdin, stdout))
			return join(kept)
		})
		if slices.ContainsFunc(tried, func(old []byte) bool { return bytes.Equal(old, read.Stdout) }) {
			continue
		}
		tried = append(tried, read.Stdout)
		m, err := judge(ctx, input, read)
		switch late := i == 2; {
		case err == nil && m == nil && late:
			return &conformance.Mismatch{Note: true, Explanation: latePrompts}, nil
		case err == nil && (m == nil || m.Note):
			return place(m, kept), nil
		case i == 0 || err == nil && (late || broke != nil):
			verdict, broke = place(m, kept), err
		}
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
	if m.Line > 0 && m.Line <= len(answers) {
		m.Line = answers[m.Line-1].number
	} else {
		m.Line = 0
	}
	return m
}
