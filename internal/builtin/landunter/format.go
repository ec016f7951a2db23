package landunter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/landunter"
)

// A proofreader goes through what was printed beside what the demo would print in the program's
// own game. Where that game breaks a rule, whatever depends on the rule is let pass.
type proofreader struct {
	*review
	rest []*item
	r    *round
	t    *turn
	done bool
	// blind says that a faulty Player decides whose hand is shown, or who is asked, so that neither is looked at.
	blind bool
}

func (v *review) checkFormat() {
	if v.players < fewestPlayers {
		return
	}
	p := &proofreader{review: v, rest: v.printed}
	p.blind = v.isFaulty(faultyPrint, nil) || v.isFaulty(faultyIsHuman, nil)
	if p.blind {
		unseen := []kind{stray, handCards, cardPrompt}
		p.rest = lists.Where(p.rest, func(it *item) bool { return !slices.Contains(unseen, it.kind) })
	}
	if !v.scripted {
		p.expect(greeting, greetingLine)
		for range v.asks {
			p.expect(countPrompt, countPromptLine)
		}
	}
	for _, r := range v.rounds {
		p.readRound(r)
	}
	p.r, p.t = nil, nil
	if !p.done && len(p.rest) > 0 && !v.found(ofRun) && !v.crashed && !v.stopped && !v.ranDry {
		f := p.find(ofFormat, "after the end", nil, nil, "nothing is printed after the last round's totals")
		f.Line, f.Got = p.rest[0].line, unbroken(p.rest[0].text)
	}
}

func (p *proofreader) readRound(r *round) {
	p.r, p.t = r, nil
	p.expect(roundHeader, fmt.Sprintf("Round %d starts.", r.index+1))
	p.expect(underline, strings.Repeat("-", 33))
	played := r.played
	if r.unfinished {
		played = len(r.turns)
	}
	for _, t := range r.turns[:played] {
		p.t = t
		p.expect(turnHeader, fmt.Sprintf("Turn %d starts.", t.index+1))
		if r.unfinished && t.index == played-1 {
			break
		}
		p.readTurn(t)
	}
	p.t = nil
	if r.unfinished {
		p.done = true
		return
	}
	if r.ends == nil || p.found(ofEarlyEnd) || r.played == 0 {
		p.skip(turnHeader, tideCards, status, notice, tooFew)
	} else if r.played < ref.Turns {
		p.expect(turnHeader, fmt.Sprintf("Turn %d starts.", r.played+1))
		p.expect(tooFew, tooFewLine)
	}
	for seat, it := range r.scores[:min(len(r.scores), p.players)] {
		p.expect(score, scoreLine(seat, it.numbers[0]))
	}
}

func (p *proofreader) readTurn(t *turn) {
	if t.before == nil || ref.Over(t.before) {
		p.skip(tooFew)
	}
	if tide := p.tideOf(p.r, t); t.tide != nil {
		p.expect(tideCards, tideLine(ref.Tide{Higher: t.tide.numbers[0], Lower: t.tide.numbers[1]}))
	} else if t.before != nil {
		p.expect(tideCards, tideLine(tide))
	}
	seats := t.before
	if seats == nil {
		seats = t.shown(p.players)
	}
	for seat, s := range seats {
		p.expect(status, statusLine(seat, s))
	}
	if t.before == nil || ref.Over(t.before) || (countOut(seats) > 0 && p.found(ofOutOfPlay)) ||
		(!p.r.observed && p.turnsInDoubt()) {
		p.skip(status, handCards, cardPrompt, notice)
		return
	}
	for seat, s := range seats {
		if s.Out && seat > 0 && t.plays[seat] != nil && (len(p.rest) == 0 || p.rest[0].kind != notice) {
			continue // it plays on, which is charged in the games where its card takes a tide
		} else if s.Out {
			p.expect(notice, fmt.Sprintf("Player %d is eliminated.", seat))
		} else if seat == 0 && !p.blind {
			p.readChoice(t, s)
		}
	}
}

func (p *proofreader) readChoice(t *turn, human ref.Seat) {
	switch {
	case t.hand == nil:
		p.expect(handCards, "(the human's hand)")
	case p.scripted: // how a hand is written is the business of Player and Weather, which have rules of their own
		p.expect(handCards, t.hand.text)
	default:
		p.expect(handCards, handLine(asCards(t.hand.numbers)))
	}
	asks := t.asks
	if p.scripted || p.found(ofAsking, ofHand) {
		asks = len(t.prompts)
	}
	for range max(asks, 1) {
		p.expect(cardPrompt, fmt.Sprintf("Player %s, you have %d  life preservers, please select a card to play:",
			seatName(0), human.Preservers))
	}
}

func (p *proofreader) skip(these ...kind) {
	for len(p.rest) > 0 && slices.Contains(these, p.rest[0].kind) {
		p.rest = p.rest[1:]
	}
}

func (p *proofreader) expect(k kind, want string) {
	if p.done {
		return
	}
	if len(p.rest) == 0 {
		p.done = true
		if !p.crashed && !p.stopped && !p.ranDry {
			p.find(ofFormat, fmt.Sprint("missing ", k), p.r, p.t, "the output ends where this line is due").at(nil,
				want)
		}
		return
	}
	got := p.rest[0]
	if got.text == want || p.unnamed(got.text) == p.unnamed(want) {
		p.rest = p.rest[1:]
		return
	}
	p.done = true
	soon := slices.IndexFunc(p.rest[:min(len(p.rest), 2*mostPlayers)], func(it *item) bool {
		return squeeze(it.text) == squeeze(want)
	})
	switch {
	case got.kind == k || (got.kind == stray && soon < 0):
		p.find(ofFormat, fmt.Sprint("differs ", k), p.r, p.t, "this line is not the demo's").at(got, want)
	case got.kind == stray || (soon > 0 && k != notice):
		p.find(ofFormat, fmt.Sprint("surplus ", got.kind), p.r, p.t, "the demo does not print this line here").at(got,
			want)
	default:
		p.find(ofFormat, fmt.Sprint("missing ", k), p.r, p.t, "the demo prints another line first").at(got, want)
	}
}

// unnamed is a line without white space, and without the name if Player itself gets names wrong.
// A prompt that should not be there may also run into the name.
func (p *proofreader) unnamed(line string) string {
	line = squeeze(line)
	if !p.blind && !p.isFaulty(faultyName, nil) {
		return line
	}
	return line[max(0, strings.LastIndex(line, "has"), strings.LastIndex(line, ",youhave")):]
}
