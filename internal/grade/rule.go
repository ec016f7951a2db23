package grade

import (
	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// What a result keeps of a program's text. The input is kept whole, since it is the proof.
const (
	keptOutput = 16 << 10
	keptLine   = 4 << 10
)

func ruleResult(rule assignment.Rule, outcome conformance.Result, o Options) result.Rule {
	r := result.Rule{ID: rule.ID, Text: rule.Text, Status: string(outcome.Status), Cases: outcome.Cases, MaxPoints: rule.Points}
	if rule.Note && r.Status == result.Fail {
		r.Status = result.Note
	}
	if r.Status == result.Pass || r.Status == result.Note {
		r.Points = rule.Points
	}
	if outcome.Err != nil {
		r.Problem = outcome.Err.Error()
	}
	if f := outcome.Failure; f != nil {
		r.Failure = &result.Failure{
			Kind: string(f.Kind), Input: text.Valid(f.Input), Line: f.Line,
			Want: keep([]byte(f.Want), keptLine), Got: keep([]byte(f.Got), keptLine),
			Explanation: keep([]byte(f.Explanation), keptLine),
			Output:      keep(f.Outcome.Stdout, keptOutput), Stderr: keep(f.Outcome.Stderr, keptLine),
			Rerun: o.rerun(rule.ID, f.Input), ShrinkRuns: f.ShrinkRuns,
		}
	}
	return r
}

func keep(b []byte, size int) string {
	return text.Clip(text.Valid(b[:min(len(b), 2*size)]), size)
}
