package landunter

import (
	"cmp"
	"slices"
	"strings"

	ref "github.com/umpire/umpire/ref/landunter"
)

// A split is a scripted game's output, parted into the program's own and the harness's reports.
type split struct {
	printed string
	reports []item
	// offsets has the place in printed of each report, and breaks that of each line break of the harness's.
	offsets, breaks []int
}

// splitReports undoes what ScriptedScreen.java does, and so restores the program's output byte for byte.
func splitReports(output string) split {
	var s split
	var printed []byte
	number := 0
	for line := range strings.Lines(output) {
		number++
		news, isReport := strings.CutPrefix(line, "@ ")
		if rest, broke := strings.CutPrefix(line, "@+ "); broke && len(printed) > 0 {
			news, isReport, printed = rest, true, printed[:len(printed)-1]
			s.breaks = append(s.breaks, len(printed))
		}
		if !isReport || len(s.reports) == mostItems {
			printed = append(printed, strings.TrimPrefix(line, "@")...)
			continue
		}
		news = strings.TrimSpace(news)
		s.reports = append(s.reports, item{kind: report, text: news, line: number, numbers: numbers(news)})
		s.offsets = append(s.offsets, len(printed))
		s.breaks = append(s.breaks, len(printed))
	}
	s.printed = string(printed)
	return s
}

// merge puts each report before the first item that begins after it, and numbers the lines as in the whole output.
func (s split) merge(items []item) []item {
	all := make([]item, 0, len(items)+len(s.reports))
	told := 0
	for _, it := range items {
		for ; told < len(s.reports) && s.offsets[told] <= it.offset; told++ {
			all = append(all, s.reports[told])
		}
		ours, _ := slices.BinarySearch(s.breaks, it.offset+1)
		it.line += ours
		all = append(all, it)
	}
	return append(all, s.reports[told:]...)
}

// A watch is what the harness saw of one turn.
type watch struct {
	// begin is the report that names the round and the turn. Copies of the first release's harness have none.
	begin *item
	holds [mostPlayers]*item
	plays [mostPlayers][]ref.Card
	state *item
}

func (w *watch) opensRound() bool { return w.begin.numbers[1] == 1 }

func (w *watch) anyPlay() bool {
	return slices.ContainsFunc(w.plays[:], func(cards []ref.Card) bool { return cards != nil })
}

// reported is the state after the turn, or nil if the harness saw no change.
func (w *watch) reported(players int) []ref.Seat {
	if w.state == nil || len(w.state.numbers) != 2*players {
		return nil
	}
	words := strings.Fields(w.state.text)[1:]
	if len(words) != players {
		return nil
	}
	seats, n := make([]ref.Seat, players), w.state.numbers
	for i, word := range words {
		seats[i] = ref.Seat{Level: n[2*i], Preservers: n[2*i+1], Out: strings.HasSuffix(word, "out")}
	}
	return seats
}

// addReport believes that the game was broken off only if nothing follows.
func (r *reader) addReport(it *item, last bool) {
	switch word, _, _ := strings.Cut(it.text, " "); word {
	case "players":
		r.keysTold = true
	case "types":
		r.typed = true
	case "decks":
		r.otherDecks = true
	case "shuffle":
		r.otherShuffle = true
	case "faulty":
		r.faulty = append(r.faulty, it)
	case "stop":
		r.stopped = last
	case "crash":
		if last {
			r.crash = it
		}
	case "round":
		r.beginWatch(it)
	case "state":
		if r.watch != nil {
			r.watch.state = it
		}
	case "seat":
		if r.watch != nil && len(it.numbers) > 0 && it.numbers[0] >= 0 && it.numbers[0] < mostPlayers {
			r.watch.add(it.numbers[0], it)
		}
	}
}

func (w *watch) add(seat int, it *item) {
	switch cards := w.plays[seat]; {
	case strings.Contains(it.text, "holds"):
		w.holds[seat] = it
	case strings.Contains(it.text, "takes back") && len(cards) > 0:
		w.plays[seat] = append([]ref.Card(nil), cards[:len(cards)-1]...)
	case len(it.numbers) == 2:
		w.plays[seat] = append(cards, ref.Card(it.numbers[1]))
	}
}

// beginWatch gives a turn of the harness to the one being printed. A program may also take
// the cards first and print afterwards: then it waits for the next.
func (r *reader) beginWatch(begin *item) {
	if len(begin.numbers) != 2 {
		return
	}
	r.watch = &watch{begin: begin}
	if r.turn != nil && r.turn.begin == nil && r.round.scores == nil {
		r.turn.watch = r.watch
	} else {
		r.waiting = append(r.waiting, r.watch)
	}
}

// watchFor returns what the harness has seen so far of a turn that is now printed.
func (r *reader) watchFor(index int) *watch {
	// What is left of the last round were no turns: the hands were emptied.
	for index == 0 && len(r.waiting) > 0 && !r.waiting[0].opensRound() {
		r.waiting = r.waiting[1:]
	}
	if len(r.waiting) > 0 {
		w := r.waiting[0]
		r.waiting = r.waiting[1:]
		return w
	}
	w := &watch{}
	if r.watch == nil || r.watch.begin == nil {
		r.watch = w
	}
	return w
}

// addUnprinted adds the turns of this round that were played without a line that opens them.
func (r *reader) addUnprinted() {
	for len(r.waiting) > 0 && r.waiting[0].state != nil && !r.waiting[0].opensRound() && r.turn != nil {
		r.openTurn(r.waiting[0].begin)
	}
}

// finish adds the turn in which the game was broken off, if none of it is printed, and notes what each round saw.
func (r *reader) finish() {
	if len(r.waiting) > 0 && !r.waiting[0].opensRound() && r.turn != nil && r.round.scores == nil {
		r.openTurn(r.waiting[0].begin)
	}
	for _, round := range r.rounds {
		for _, t := range round.turns {
			if t.state == nil && t.tide == nil && t.prompts == nil {
				t.plays = [mostPlayers][]ref.Card{} // nothing came of these cards
			}
			round.observed = round.observed || t.anyPlay()
			for seat, hand := range t.holds {
				round.holds[seat] = cmp.Or(round.holds[seat], hand)
			}
		}
	}
}
