package grade

import (
	"unicode/utf8"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// What a result keeps of a program's text. The input is kept whole, since it is the proof.
const (
	keptOutput = 16 << 10
	keptLine   = 4 << 10
	keptTests  = 256 << 10
)

func ruleResult(p *planned, o Options) result.Rule {
	rule, outcome := p.rule, p.outcome
	r := result.Rule{
		ID: rule.ID, Text: rule.Text, Status: string(outcome.Status), Cases: outcome.Cases, MaxPoints: rule.Points,
		Elapsed: p.elapsed,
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
			Output:      p.shown(f.Input, f.Outcome.Stdout), Stderr: keep(f.Outcome.Stderr, keptLine),
			Rerun: o.Rerun.of(rule.ID, f.Input), ShrinkRuns: f.ShrinkRuns, Typed: rule.Route.Prompted,
		}
		if rule.RunsTests() {
			r.Failure.Explanation = keep([]byte(f.Explanation), keptTests)
		}
		// An input that is shown as it is needs no instructions, unless the program must be built in a certain way.
		route, by := rule.Route, p.runners.ByHand
		plain := route.Console && !route.Prompted && (!route.MemorySafe || by.Build == "")
		if route.Paste != nil && by.Start != "" && !plain {
			r.Failure.Paste = text.Valid([]byte(route.Paste(f.Input, f.Outcome.Stdout, by)))
		} else if len(f.Input) > 0 {
			r.Failure.About = rule.About
		}
	}
	return r
}

// shown is an output as a student reads it.
func (p *planned) shown(input, output []byte) string {
	if p.rule.Show != nil {
		output = p.rule.Show(input, output)
	}
	output = p.rule.Route.Shown(input, output)
	if start := p.runners.ByHand.Start; start != "" && p.rule.Route.Starts == lang.Runs {
		output = shell.StartedBy(start, output)
	}
	return keep(output, keptOutput)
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
