package landunter

import (
	"slices"
	"strings"
)

// The methods that the harness may report as faulty. Each has a rule of its own.
const (
	faultyName     = "getName"
	faultyIsHuman  = "isHuman"
	faultyPrint    = "printHand"
	faultyScore    = "setScore"
	faultyReset    = "resetForNewRound"
	faultyLevel    = "setTideLevel"
	faultyDecrease = "decreaseLifePreservers"
	faultyFinders  = "finders"
	faultyDraw     = "draw"
)

// isFaulty reports whether the harness saw a method go wrong: in that turn, or anywhere if it is nil.
func (v *review) isFaulty(method string, t *turn) bool {
	return slices.ContainsFunc(v.faulty, func(it *item) bool {
		name, _, _ := strings.Cut(strings.TrimPrefix(it.text, "faulty "), " ")
		return name == method && (t == nil || (t.begin != nil && slices.Equal(it.numbers, t.begin.numbers)))
	})
}

// culprit names the faulty method that explains a finding, if there is one.
func (v *review) culprit(f *finding) string {
	is := func(about topic, sorts ...string) bool { return f.topic == about && slices.Contains(sorts, f.sort) }
	inTurn := func(method string) bool { return f.turn != nil && v.isFaulty(method, f.turn) }
	misplaced := is(ofTaking, "other takers", "swapped") || is(ofOutOfPlay, "other takers", "plays")
	mislost := f.topic == ofElimination || is(ofDrowning, "amount", "nobody loses", "tie") ||
		is(ofOutOfPlay, "level counts")
	switch {
	case (misplaced || is(ofOutOfPlay, "crash after elimination")) && inTurn(faultyFinders):
		return "findIndexWithBiggestCard or findIndexWithSecondBiggestCard"
	case misplaced && inTurn(faultyLevel):
		return faultyLevel
	case mislost && inTurn(faultyDecrease), f.sort == "nobody drowns" && v.isFaulty(faultyDecrease, nil):
		return faultyDecrease
	case is(ofDeal, "no deck", "no hand", "level", "preservers", "still out", "no turn", "crash after elimination") &&
		f.round != nil && f.round.index > 0 && v.isFaulty(faultyReset, nil):
		return faultyReset
	case is(ofTides, "other cards", "as round 1") && v.isFaulty(faultyDraw, nil):
		return faultyDraw
	case is(ofScores, "counted twice") && v.isFaulty(faultyScore, nil):
		return faultyScore
	}
	return ""
}

// excuse makes a note of whatever follows from a mistake that a method's own rule charges for.
func (v *review) excuse() {
	for _, f := range v.findings {
		if method := v.culprit(f); method != "" {
			f.Note = true
			f.Explanation += ". This costs nothing here, since " + method + " goes wrong too, and has a rule of its own"
		}
	}
}
