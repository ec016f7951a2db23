package landunter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/text"
	ref "github.com/umpire/umpire/ref/landunter"
)

// A topic is one rule of the game. Each mistake is put under exactly one.
type topic int

const (
	ofRun topic = iota
	ofAsking
	ofHand
	ofDeal
	ofTides
	ofOtherCards
	ofTaking
	ofDrowning
	ofElimination
	ofOutOfPlay
	ofEarlyEnd
	ofScores
	ofBonus
	ofFormat
)

type finding struct {
	topic topic
	// sort tells apart the mistakes under a topic, wherever in a game they show.
	sort  string
	round *round
	turn  *turn
	// step is set if the turn's cards are known.
	step *step
	conformance.Mismatch
}

// at points to what was printed, if anything was, and says what could have been.
func (f *finding) at(it *item, want string) *finding {
	f.Want = want
	if it != nil {
		f.Line = it.line
		if want != "" {
			f.Got = unbroken(it.text)
		}
	}
	return f
}

func unbroken(s string) string {
	if strings.Contains(s, "\n") {
		return text.Squeeze(s)
	}
	return s
}

// A review is the findings on one game.
type review struct {
	request
	*transcript
	setup ref.Setup
	// crashed says that the program did not end in good order, and ranDry that it was not given enough answers.
	crashed, ranDry bool
	// thorough reviews search the hidden hands.
	thorough bool
	findings []*finding
}

// newReview goes through a game. Games of two, and inputs that never begin one, are not graded.
func newReview(input []byte, got conformance.Outcome, thorough bool) (*review, error) {
	req, err := readRequest(input)
	v := &review{request: req, thorough: thorough, transcript: &transcript{}}
	if err != nil || v.players < fewestPlayers {
		return v, err
	}
	v.transcript = readTranscript(text.Valid(got.Stdout), v.scripted)
	v.crashed = v.crash != nil || got.Abort != ""
	v.setup = ref.Standard(v.players)
	if v.otherDecks && v.other.Decks != nil {
		v.setup.Decks = v.other.Decks
	}
	if v.otherShuffle && v.other.Shuffle != nil {
		v.setup.Shuffle = v.other.Shuffle
	}
	followed := len(v.rounds) > v.lastAsked
	if followed && v.lastAsked < v.players {
		// The harness stops only at the next card, so a round that the script does not ask for may have begun.
		v.rounds, v.stopped, v.crashed, v.crash = v.rounds[:v.lastAsked], true, false, nil
	}
	begun := len(v.rounds)
	v.rounds = v.rounds[:min(begun, v.players)]
	v.followAnswers()
	if r := v.lastRound(); r != nil && !followed && len(r.scores) < v.players {
		r.unfinished = v.stopped || v.crashed || v.ranDry || got.Exit != 0
	}
	for _, r := range v.rounds {
		v.checkDeal(r)
		v.checkTides(r)
		if r.observed {
			v.checkObserved(r)
		} else {
			v.replay(r)
		}
	}
	v.checkScores()
	v.checkCompletion(begun, got.Exit != 0)
	v.excuse()
	return v, nil
}

func (v *review) lastRound() *round {
	if len(v.rounds) == 0 {
		return nil
	}
	return v.rounds[len(v.rounds)-1]
}

// find records a finding in a round and a turn, either of which may be nil.
func (v *review) find(about topic, sort string, r *round, t *turn, format string, args ...any) *finding {
	f := &finding{topic: about, sort: sort, round: r, turn: t}
	f.Explanation = fmt.Sprintf(format, args...)
	if t != nil {
		f.Explanation, f.Line = fmt.Sprintf("round %d, turn %d: %s", r.index+1, t.index+1, f.Explanation), t.first.line
	} else if r != nil {
		f.Explanation = fmt.Sprintf("round %d: %s", r.index+1, f.Explanation)
	}
	v.findings = append(v.findings, f)
	return f
}

func (v *review) found(topics ...topic) bool {
	return slices.ContainsFunc(v.findings, func(f *finding) bool { return slices.Contains(topics, f.topic) })
}

// turnsInDoubt says that the program breaks a rule of the turn, so that what it hides may be anything.
func (v *review) turnsInDoubt() bool {
	return v.found(ofDrowning, ofElimination, ofOutOfPlay, ofEarlyEnd)
}

// tideOf is what the program says that it drew, or else what it should have drawn.
func (v *review) tideOf(r *round, t *turn) ref.Tide {
	if t.tide == nil {
		return v.setup.Tides(r.index)[t.index%ref.Turns]
	}
	return ref.Tide{Higher: slices.Max(t.tide.numbers), Lower: slices.Min(t.tide.numbers)}
}

// statusAfter is the line that shows what a turn did to a seat, or nil.
func (r *round) statusAfter(t *turn, seat int) *item {
	if t.index+1 < len(r.turns) && seat < len(r.turns[t.index+1].statuses) {
		return r.turns[t.index+1].statuses[seat]
	}
	return nil
}

// checkLength judges a round that ended after the turns that were played.
func (v *review) checkLength(r *round, end []ref.Seat) {
	switch {
	case r.unfinished || r.played == ref.Turns:
	case r.played > ref.Turns:
		v.find(ofEarlyEnd, "too many turns", r, r.turns[ref.Turns], "a round has only %d turns", ref.Turns)
	case !ref.Over(end):
		sort := fmt.Sprintf("too soon; anyone out: %v", countOut(end) > 0)
		f := v.find(ofEarlyEnd, sort, r, nil, "the round ends after %s, but %d players are still in play",
			text.Count(r.played, "turn"), len(end)-countOut(end))
		if r.scores != nil {
			f.Line = r.scores[0].line
		}
	}
}

func (v *review) playedOn(r *round, t *turn, before []ref.Seat) {
	v.find(ofEarlyEnd, "plays on", r, t, "with %d in play, fewer than three, the round is over; "+
		"but this turn is played", len(before)-countOut(before)).
		at(t.tide, tooFewLine)
}
