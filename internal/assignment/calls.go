package assignment

import (
	"slices"

	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/text"
)

var word = text.Pattern(`[\pL_][\pL\pN_]*`)

// noteWords adds those of a script, a sample or a test to what the toolchains are told.
func (l *loader) noteWords(written string) {
	if l.a.Needs.Words == nil {
		l.a.Needs.Words = map[string]bool{}
	}
	for _, w := range word().FindAllString(written, -1) {
		l.a.Needs.Words[w] = true
	}
}

// readCalls settles the language of the calls, which is the solution's.
func (l *loader) readCalls() (err error) {
	l.calls = calls.Form
	if l.a.Solution == nil || !slices.ContainsFunc(l.Rules, func(t ruleTable) bool { return t.Calls != "" }) {
		return nil
	}
	needs := &l.a.Needs
	needs.Solution = l.a.Solution.Files
	if l.calls, needs.Language, err = calls.For(needs.Solution, l.a.Provided); err != nil {
		return l.errorf("", "%w", err)
	}
	return nil
}

// samplesAreCalls reports whether a rule that has only samples finds transcripts of calls in them.
func (r *ruleLoader) samplesAreCalls() bool {
	if r.calls == calls.Form || r.Samples == nil || r.Generate != "" || r.Runs != "" || r.Harness != "" {
		return false
	}
	return !slices.ContainsFunc(r.matchingSamples(), func(s form.Sample) bool {
		return r.calls.AdmitAnswer(s.Input, s.Output) != nil || !transcriptWord().Match(s.Output)
	})
}

var transcriptWord = text.Pattern(`>>>|(#|//) (returns|is|prints|raises|throws|leaves|sets) `)
