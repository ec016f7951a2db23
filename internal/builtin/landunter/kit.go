// Package landunter holds the generators and judges of the Land Unter assignment.
//
// An output is cut leniently into items (scan.go) and these are put into rounds and turns
// (transcript.go), with the harness's reports (reports.go). A review then collects findings, each
// under one topic, and a rule answers for a few topics (kit.go). What a faulty method explains is
// only noted (excuse.go). Where the harness has told what was played, each turn is checked directly
// (observed.go). Otherwise the game is replayed with every state that could explain it (replay.go),
// and the hidden hands are searched (hidden.go).
package landunter

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/landunter"
)

// New makes the kit. The one setting, "starter", is for the folder's structure rules.
func New(settings map[string]string) (*assignment.Kit, error) {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if key != "starter" {
			return nil, fmt.Errorf("unknown setting %q: the only one is \"starter\"", key)
		}
	}
	return &assignment.Kit{Reference: ref.Play, Generators: generators(), Judges: judges()}, nil
}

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
			first := max(0, slices.IndexFunc(found, func(f *finding) bool { return !f.Note }))
			return &found[first].Mismatch, nil
		},
		View: func(input, output []byte) string {
			found, _ := findings(input, conformance.Outcome{Stdout: output}) // the judge reports a bad script
			sorts := lists.Map(found, func(f *finding) string { return f.sort })
			return strings.Join(lists.Set(sorts), "\n")
		},
	}
}
