package landunter

import (
	"slices"

	"github.com/umpire/umpire/internal/text"
	ref "github.com/umpire/umpire/ref/landunter"
)

// checkDeal looks at the hands and at the state in which a round starts.
func (v *review) checkDeal(r *round) {
	if r.turns == nil {
		return
	}
	first := r.turns[0]
	shown := first.shown(v.players)
	for seat := range v.players {
		want := v.setup.Hand(r.index, seat)
		hand, worth := r.dealt(seat)
		where := r.holds[seat]
		switch {
		case where != nil:
		case v.scripted && (r.observed || r.unfinished):
			continue // the seat has not played, so the harness has not looked
		case seat == 0 && first.hand != nil:
			hand, where = asCards(first.hand.numbers), first.hand
			worth = ref.Preservers(hand)
		case seat == 0 && !r.unfinished:
			v.find(ofDeal, "no hand", r, first, "the human's hand is not printed").at(nil, handLine(want))
			continue
		default:
			hand, worth = want, ref.Preservers(want)
		}
		if !sameCards(hand, want) {
			v.wrongHand(r, seat, hand, want, where)
		}
		if shown == nil {
			continue
		}
		start := ref.Seat{Preservers: ref.Preservers(hand)}
		if s := shown[seat]; s.Level != 0 {
			v.find(ofDeal, "level", r, first, "everyone starts a round at tide level 0").at(first.statuses[seat],
				statusLine(seat, start))
		} else if s.Preservers != start.Preservers && s.Preservers != worth {
			about := ofDeal
			if v.otherDecks && s.Preservers == ref.Preservers(ref.Standard(v.players).Hand(r.index, seat)) {
				about = ofOtherCards
			}
			v.find(about, "preservers", r, first, "%s starts with the hand %s, which is worth %s",
				seatName(seat), handLine(hand),
				text.Count(start.Preservers, "life preserver")).at(first.statuses[seat], statusLine(seat, start))
		}
	}
}

func (v *review) wrongHand(r *round, seat int, hand, want []ref.Card, where *item) {
	among := func(decks [][]ref.Card) int {
		return slices.IndexFunc(decks, func(deck []ref.Card) bool { return sameCards(deck, hand) })
	}
	var f *finding
	switch deck, due := among(v.setup.Decks), (seat+r.index)%v.players; {
	case v.otherDecks && deck < 0 && among(ref.Standard(mostPlayers).Decks) >= 0:
		if r.index == 0 {
			return // a constructor may deal, and then does so before the harness changes the decks
		}
		f = v.find(ofOtherCards, "decks", r, nil, "the decks were changed, but %s still gets one of the handout's",
			seatName(seat))
	case deck == seat:
		f = v.find(ofDeal, "same deck", r, nil,
			"the hands move on each round: %s is due deck %d, but has deck %d again", seatName(seat), due, deck)
	case deck >= 0:
		f = v.find(ofDeal, "other deck", r, nil, "%s is due deck %d, but has deck %d", seatName(seat), due, deck)
	default:
		f = v.find(ofDeal, "no deck", r, nil, "%s is due the %d cards of deck %d, but has others",
			seatName(seat), ref.Turns, due)
	}
	f.Line, f.Want, f.Got = where.line, values(want), values(hand)
}

func (v *review) checkTides(r *round) {
	follows := func(tides [ref.Turns]ref.Tide) bool {
		return !slices.ContainsFunc(r.turns, func(t *turn) bool {
			return t.tide != nil && t.index < ref.Turns && v.tideOf(r, t) != tides[t.index]
		})
	}
	tides := v.setup.Tides(r.index)
	for _, t := range r.turns[:min(len(r.turns), ref.Turns)] {
		want := tides[t.index]
		var f *finding
		switch {
		case t.tide == nil && (t.state != nil || t.prompts != nil):
			v.find(ofTides, "missing", r, t, "the two tide cards are not printed").at(nil, tideLine(want))
			return
		case t.tide == nil || slices.Equal(t.tide.numbers, []int{want.Higher, want.Lower}):
			continue
		case v.otherShuffle && !follows(tides) && follows(ref.Standard(v.players).Tides(r.index)):
			f = v.find(ofOtherCards, "shuffle", r, t,
				"shuffleTideCard was changed, but the tide cards still come in the handout's order")
		case v.tideOf(r, t) == want:
			f = v.find(ofTides, "order", r, t, "the higher of the two tide cards is %d", want.Higher)
		case r.index > 0 && follows(v.setup.Tides(0)):
			f = v.find(ofTides, "as round 1", r, t,
				"the tide cards come as in round 1, but they are shuffled once more for each round")
		default:
			f = v.find(ofTides, "other cards", r, t, "after %s, this turn draws %d and %d",
				text.Count(r.index+1, "shuffle"), want.Higher, want.Lower)
		}
		f.at(t.tide, tideLine(want))
		return
	}
}

// asked reports whether the human had to choose in a turn.
func (v *review) asked() func(*turn) bool {
	if v.anyTurn(func(_ *round, t *turn) bool { return t.prompts != nil }) {
		return func(t *turn) bool { return t.prompts != nil }
	}
	return func(t *turn) bool { return t.hand != nil }
}

// followAnswers works out the human's cards. It drops all that comes after the answers run out.
func (v *review) followAnswers() {
	if v.scripted {
		return
	}
	answers, asked := v.answers, v.asked()
	for _, r := range v.rounds {
		for _, t := range r.turns {
			if !asked(t) {
				if r.index == 0 && t.index == 0 {
					v.find(ofAsking, "not asked", r, t, "the human is not asked for a card")
				}
				continue
			}
			held := ref.Turns - t.index
			if t.hand != nil {
				held = len(t.hand.numbers)
			}
			good := slices.IndexFunc(answers, func(a int) bool { return a == 0 || (a > 0 && a < held) })
			if good < 0 {
				v.ranDry, v.rounds, r.turns, r.scores = true, v.rounds[:r.index+1], r.turns[:t.index+1], nil
				return
			}
			t.asks = good + 1
			v.checkChoice(r, t, answers[:good], answers[good])
			answers = answers[good+1:]
		}
	}
}

func (v *review) checkChoice(r *round, t *turn, bad []int, position int) {
	about := ofHand
	if r.index == 0 && t.index < safeTurns {
		about = ofAsking
	}
	if t.hand == nil || len(t.hand.numbers) == 0 {
		v.find(about, "no hand", r, t, "the human is asked for a position, but the hand is not printed")
		return
	}
	hand := asCards(t.hand.numbers)
	left := slices.Delete(slices.Clone(hand), position, position+1)
	var next *item
	if t.index+1 < len(r.turns) {
		next = r.turns[t.index+1].hand
	}
	switch asks := max(len(t.prompts), 1); {
	case asks+t.remarks < t.asks && len(bad) > 0:
		v.find(about, "not asked again", r, t,
			"with %s in the hand, position %d is out of range, but the player is not asked again",
			text.Count(len(hand), "card"), bad[asks+t.remarks-1]).at(t.hand, "")
	case next != nil && !sameCards(asCards(next.numbers), left):
		v.find(about, "other card", r, t, "of the answers %s, the first in range is %d, so the card %d leaves the hand",
			values(append(slices.Clone(bad), position)), position, int(hand[position])).at(next, handLine(left))
	case next == nil && about == ofAsking && (len(bad) > 0 || t.index == 0):
		v.find(about, "no next turn", r, t, "after the answers %s the game does not go on",
			values(append(slices.Clone(bad), position))).at(t.hand, "")
	case !v.found(ofAsking, ofHand):
		t.card = hand[position]
	}
}
