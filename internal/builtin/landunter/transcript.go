package landunter

import (
	"slices"
	"strings"

	ref "github.com/umpire/umpire/ref/landunter"
)

// A transcript is an output in rounds and turns.
type transcript struct {
	// printed is all that the program itself printed.
	printed []*item
	rounds  []*round
	// What the harness reported.
	otherDecks, otherShuffle, stopped bool
	crash                             *item
	faulty                            []*item
	// keysTold says that the harness tells of each answer that it types, and typed that there was one.
	keysTold, typed bool
}

type round struct {
	index  int
	turns  []*turn
	scores []*item
	// holds is what the harness found in each hand.
	holds [mostPlayers]*item
	// observed says that the harness saw the cards played.
	observed bool
	// unfinished says that the output breaks off in this round.
	unfinished bool

	// The review fills in the rest: how many turns were played out, and each way that the round may have ended.
	played int
	ends   []ending
}

type turn struct {
	index int
	// first is the turn's first item, tide and hand may be nil, and statuses are those before any card is played.
	first, tide, hand *item
	statuses, prompts []*item
	// remarks counts the lines after the first prompt that could ask again in other words.
	remarks int
	*watch

	// The review fills in the rest. before is nil where it is in doubt, and card is 0.
	before []ref.Seat
	card   ref.Card
	asks   int
}

// shown is the state in the turn's status lines, which do not say who is out. It is nil if some are missing.
func (t *turn) shown(players int) []ref.Seat {
	if len(t.statuses) < players {
		return nil
	}
	seats := make([]ref.Seat, players)
	for i := range seats {
		seats[i] = ref.Seat{Level: t.statuses[i].numbers[0], Preservers: t.statuses[i].numbers[1]}
	}
	return seats
}

// A reader builds a transcript.
type reader struct {
	transcript
	// opener is the kind of item that begins a turn in this output, and headed says that its rounds have headers.
	opener kind
	headed bool
	round  *round
	turn   *turn
	// watch takes the harness's reports, and waiting are the turns that it saw before they were printed.
	watch   *watch
	waiting []*watch
}

func readTranscript(output string, harnessed bool) *transcript {
	parts := split{printed: output}
	if harnessed {
		parts = splitReports(output)
	}
	items := parts.merge(scan(parts.printed))
	occurs := func(k kind) bool { return slices.ContainsFunc(items, func(it item) bool { return it.kind == k }) }
	r := reader{opener: cardPrompt, headed: occurs(roundHeader)}
	for _, k := range []kind{handCards, tideCards, turnHeader} {
		if occurs(k) {
			r.opener = k
		}
	}
	for i := range items {
		if it := &items[i]; it.kind == report {
			r.addReport(it, i == len(items)-1)
		} else {
			r.printed = append(r.printed, it)
			r.add(it)
		}
	}
	r.finish()
	return &r.transcript
}

func (r *reader) openRound() {
	r.round, r.turn = &round{index: len(r.rounds)}, nil
	r.rounds = append(r.rounds, r.round)
}

func (r *reader) openTurn(first *item) {
	// Without headers, a round begins after scores, or where the count of turns starts again.
	again := r.turn != nil && first.kind == turnHeader && r.round.turns[0].first.text == first.text
	if r.round == nil || (!r.headed && (again || (r.round.scores != nil && first.kind != turnHeader))) {
		r.openRound()
	}
	r.turn = &turn{index: len(r.round.turns), first: first}
	r.turn.watch = r.watchFor(r.turn.index)
	r.round.turns, r.round.scores = append(r.round.turns, r.turn), nil
}

func (r *reader) add(it *item) {
	switch {
	case it.kind == roundHeader && (r.round == nil || r.round.turns != nil || r.round.scores != nil):
		r.openRound()
	case it.kind == score && r.round != nil:
		if r.round.scores == nil {
			r.addUnprinted()
		}
		r.round.scores = append(r.round.scores, it)
	case it.kind == r.opener:
		r.openTurn(it)
	}
	t := r.turn
	switch {
	case t == nil || r.round.scores != nil:
	case it.kind == tideCards && t.tide == nil:
		t.tide = it
	case it.kind == status && t.prompts == nil && t.state == nil:
		t.statuses = append(t.statuses, it)
	case it.kind == handCards && t.hand == nil && t.prompts == nil:
		t.hand = it
	case it.kind == cardPrompt:
		t.prompts = append(t.prompts, it)
	case it.kind == stray && (t.prompts != nil || t.hand != nil):
		t.remarks++
	}
}

// dealt returns a seat's hand as the harness found it, and what the program's own Player makes of it.
func (r *round) dealt(seat int) (hand []ref.Card, worth int) {
	it := r.holds[seat]
	if it == nil {
		return nil, 0
	}
	n := it.numbers[1:]
	if strings.Contains(it.text, "worth") && len(n) > 0 {
		return asCards(n[:len(n)-1]), n[len(n)-1]
	}
	return asCards(n), ref.Preservers(asCards(n))
}
