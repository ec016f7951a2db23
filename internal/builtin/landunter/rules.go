package landunter

import (
	"context"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lists"
)

func judges() map[string]form.BuiltIn {
	return map[string]form.BuiltIn{
		"run":          judgeOf(ofRun),
		"asking-again": judgeOf(ofAsking),

		"deal":        judgeOf(ofDeal),
		"tides":       judgeOf(ofTides),
		"other-cards": judgeOf(ofOtherCards),
		"taking":      judgeOf(ofTaking),
		"drowning":    judgeOf(ofDrowning),
		"elimination": judgeOf(ofElimination),
		"out-of-play": judgeOf(ofOutOfPlay),
		"early-end":   judgeOf(ofEarlyEnd),
		"scores":      judgeOf(ofScores),
		"bonus":       judgeOf(ofBonus),
		"format":      judgeOf(ofFormat),

		"replay-cards":  judgeOf(ofDeal, ofTides, ofHand),
		"replay-turns":  judgeOf(ofTaking, ofDrowning, ofElimination, ofOutOfPlay, ofEarlyEnd),
		"replay-scores": judgeOf(ofScores, ofBonus),
		"replay-format": judgeOf(ofFormat),
	}
}

// judgeOf makes the judge that answers for some topics. Its view names the sorts of
// mistake and not their places, so that it is the same whatever else a program gets wrong.
func judgeOf(topics ...topic) form.BuiltIn {
	findings := func(input []byte, got conformance.Outcome) ([]*finding, error) {
		v, err := newReview(input, got, slices.Contains(topics, ofTaking))
		if err != nil {
			return nil, err
		}
		if slices.Contains(topics, ofFormat) {
			v.checkFormat()
		}
		return lists.Where(v.findings, func(f *finding) bool { return slices.Contains(topics, f.topic) }), nil
	}
	return form.BuiltIn{
		Judge: func(_ context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
			found, err := findings(input, got)
			if len(found) == 0 {
				return nil, err
			}
			first := found[max(0, slices.IndexFunc(found, func(f *finding) bool { return !f.Note }))]
			if first.step != nil {
				first.Explanation += first.step.story()
			}
			return &first.Mismatch, nil
		},
		View: func(input, output []byte) string {
			found, _ := findings(input, conformance.Outcome{Stdout: output}) // the judge reports a bad script
			sorts := lists.Map(found, func(f *finding) string { return f.sort })
			return strings.Join(lists.Set(sorts), "\n")
		},
	}
}
