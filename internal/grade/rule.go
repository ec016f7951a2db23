package grade

import (
	"unicode/utf8"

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
	r := result.Rule{
		ID: rule.ID, Text: rule.Text, Status: string(outcome.Status), Cases: outcome.Cases, MaxPoints: rule.Points,
	}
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
		want, got := nearDifference(f.Want, f.Got)
		r.Failure = &result.Failure{
			Kind: string(f.Kind), Input: text.Valid(f.Input), Line: f.Line,
			Want: keep([]byte(want), keptLine), Got: keep([]byte(got), keptLine),
			Explanation: keep([]byte(f.Explanation), keptLine),
			Output:      keep(f.Outcome.Stdout, keptOutput), Stderr: keep(f.Outcome.Stderr, keptLine),
			Rerun: o.Rerun.of(rule.ID, f.Input), ShrinkRuns: f.ShrinkRuns,
		}
	}
	return r
}

// nearDifference drops most of a long common start, so that the difference is among what is kept.
func nearDifference(want, got string) (string, string) {
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	if same < keptLine/2 {
		return want, got
	}
	start := same - keptLine/4
	for start > 0 && !utf8.RuneStart(want[start]) {
		start--
	}
	return "…" + want[start:], "…" + got[start:]
}

func keep(b []byte, size int) string {
	return text.Clip(text.Valid(b[:min(len(b), 2*size)]), size)
}
