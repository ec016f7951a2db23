package landunter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/text"
	ref "github.com/umpire/umpire/ref/landunter"
)

// checkCompletion decides what a game that breaks off costs. A crash that takes an elimination
// to bring about costs one rule. A program that gets nowhere has shown nothing, and loses all.
func (v *review) checkCompletion(begun int, failed bool) {
	if v.ranDry {
		return
	}
	if why := v.pretence(); why != "" {
		for _, about := range append(wholeGameTopics(), ofAsking) {
			v.find(about, "no game", nil, nil, "%s", why)
		}
		return
	}
	// After an elimination, a round without a turn is a matter of the deal.
	whole := count(v.rounds, func(r *round) bool { return r.played > 0 || (r.scores != nil && v.anyoneOut()) })
	var lost []topic
	switch {
	case (v.crashed || (failed && whole < v.players)) && v.anyoneOut():
		v.brokenOff(v.ownerOfCrash(), begun, whole).sort = "crash after elimination"
	case whole == 0:
		lost = append(wholeGameTopics(), ofAsking)
	case v.crashed && v.rounds[0].unfinished:
		lost = wholeGameTopics()
	case v.stopped: // by the harness, so nothing is known of the rest
	case whole < min(2, v.lastAsked):
		lost = []topic{ofRun, ofDeal, ofTides, ofOtherCards}
	case v.crashed || whole < v.lastAsked || begun > v.players:
		lost = []topic{ofRun}
	}
	for _, about := range lost {
		v.brokenOff(about, begun, whole)
	}
	if whole > 0 && v.rounds[0].played > 0 && !v.anyoneDrowned() {
		for _, about := range []topic{ofElimination, ofOutOfPlay, ofEarlyEnd} {
			v.find(about, "nobody drowns", nil, nil, "nobody ever loses a life preserver, so nobody can be eliminated")
		}
	}
}

func wholeGameTopics() []topic {
	return []topic{
		ofRun, ofDeal, ofTides, ofOtherCards, ofTaking, ofDrowning, ofElimination, ofOutOfPlay, ofEarlyEnd,
		ofScores, ofBonus, ofFormat,
	}
}

// pretence says why a game that is printed cannot be the one that was asked for, if it cannot.
func (v *review) pretence() string {
	if len(v.rounds) == 0 || v.rounds[0].turns == nil || v.rounds[0].observed {
		return ""
	}
	first := v.rounds[0]
	if n := len(first.scores); n > 0 && n != v.players && n == len(first.turns[0].statuses) {
		return fmt.Sprintf("a game for %d players is asked for, but the one that is printed has %d", v.players, n)
	}
	if v.keysTold && !v.typed && !v.crashed && !v.stopped {
		return "a game is printed, but no player gives up a card and no answer is read"
	}
	return ""
}

func (v *review) brokenOff(about topic, begun, whole int) *finding {
	r := v.lastRound()
	var t *turn
	if r != nil && r.turns != nil && r.unfinished {
		t = r.turns[len(r.turns)-1]
	}
	switch {
	case v.crash != nil:
		what := strings.TrimSpace(strings.TrimPrefix(v.crash.text, "crash"))
		return v.find(about, "crash", r, t, "the game breaks off: %s", text.Clip(what, 300)).at(v.crash, "")
	case r == nil:
		return v.find(about, "no game", nil, nil, "no turn of a game is printed").at(nil, "Round 1 starts.")
	case v.crashed || r.unfinished:
		return v.find(about, "crash", r, t, "the game breaks off here")
	}
	if begun <= v.players {
		begun = whole
	}
	return v.find(about, "rounds", nil, nil, "%d players play %d rounds, but this game has %d",
		v.players, v.players, begun)
}

// anyoneOut reports whether a player was eliminated or, where that is hidden, may have been.
func (v *review) anyoneOut() bool {
	return v.anyTurn(func(r *round, t *turn) bool {
		if r.observed {
			return countOut(t.reported(v.players)) > 0
		}
		return t.index > 0 && slices.ContainsFunc(t.shown(v.players), func(s ref.Seat) bool {
			return s.Preservers <= 0
		})
	})
}

// anyoneDrowned gives the benefit of the doubt to a game that is too short to tell.
func (v *review) anyoneDrowned() bool {
	r := v.rounds[0]
	start := r.turns[0].before
	return r.played < ref.Turns || start == nil || slices.ContainsFunc(r.turns, func(t *turn) bool {
		now := t.before
		if !r.observed {
			now = t.shown(v.players)
		}
		return now != nil && !slices.EqualFunc(start, now, func(a, b ref.Seat) bool {
			return a.Preservers == b.Preservers
		})
	})
}

func (v *review) anyTurn(holds func(*round, *turn) bool) bool {
	return slices.ContainsFunc(v.rounds, func(r *round) bool {
		return slices.ContainsFunc(r.turns, func(t *turn) bool { return holds(r, t) })
	})
}

// ownerOfCrash names the step that a program had come to when it crashed after an elimination.
func (v *review) ownerOfCrash() topic {
	r := v.lastRound()
	if !v.scripted {
		return ofOutOfPlay
	} else if !r.unfinished || !r.observed {
		return ofDeal
	}
	t := r.turns[len(r.turns)-1]
	switch {
	case t.index == 0:
		return ofDeal
	case t.before != nil && ref.Over(t.before) && (t.tide != nil || t.anyPlay()):
		return ofEarlyEnd
	case t.before != nil && ref.Over(t.before),
		t.state != nil && (t.index == ref.Turns-1 || ref.Over(t.reported(v.players))):
		return ofScores
	}
	return ofOutOfPlay
}
