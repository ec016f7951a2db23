package landunter

import (
	"bytes"
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	ref "github.com/umpire/umpire/ref/landunter"
)

// A pupil is a second writing of the game, with the named mistakes. Given a script, it also prints the
// reports of the first release's harness, which stored copies of the assignment still have.
type pupil []string

func (p pupil) has(mistake string) bool { return slices.Contains(p, mistake) }

type pupilGame struct {
	pupil
	request
	lines  []string
	out    bytes.Buffer
	random *rand.Rand
	seats  []ref.Seat
	hands  [][]ref.Card
	abort  conformance.Kind
}

func (p pupil) Run(_ context.Context, input []byte) (conformance.Outcome, error) {
	req, err := readRequest(input)
	if err != nil {
		return conformance.Outcome{}, err
	}
	hash := fnv.New64()
	hash.Write(input)
	g := &pupilGame{
		pupil:   p,
		request: req,
		lines:   strings.Split(string(input), "\n"),
		random:  rand.New(rand.NewPCG(hash.Sum64(), 0)),
	}
	g.play()
	return conformance.Outcome{Stdout: g.out.Bytes(), Abort: g.abort}, nil
}

func (g *pupilGame) say(format string, args ...any) { fmt.Fprintf(&g.out, format+"\n", args...) }

func (g *pupilGame) tell(format string, args ...any) {
	if g.scripted {
		g.say("@ "+format, args...)
	}
}

func (g *pupilGame) crash() bool {
	g.tell("crash java.lang.NullPointerException")
	if !g.scripted {
		g.abort = conformance.Crash
	}
	return false
}

func (g *pupilGame) line(start string) []string {
	for _, line := range g.lines {
		if rest, ok := strings.CutPrefix(line, start); ok {
			return strings.Fields(rest)
		}
	}
	return nil
}

func (g *pupilGame) play() {
	setup := ref.Standard(g.players)
	if !g.scripted {
		g.say("%s\n%s", greetingLine, countPromptLine)
	} else if g.other.Decks != nil {
		g.say("@ decks\n@ shuffle")
		if !g.has("hard-coded decks") {
			setup.Decks = g.other.Decks
		}
		if !g.has("hard-coded tides") {
			setup.Shuffle = g.other.Shuffle
		}
	}
	totals := make([]int, g.players)
	for round := range g.players {
		if (round == 1 && g.has("one round")) || !g.playRound(setup, round) {
			return
		}
		for seat, score := range g.scores() {
			totals[seat] += score
			if g.has("no totals") {
				totals[seat] = score
			}
			g.say("%s", scoreLine(seat, totals[seat]))
		}
	}
}

func (g *pupilGame) scores() []int {
	scores := ref.Scores(g.seats)
	if g.has("demo bonus") {
		scores = demoScores(g.seats)
	}
	for seat, s := range g.seats {
		lower := func(o ref.Seat) bool { return o.Level < s.Level }
		level := func(o ref.Seat) bool { return !o.Out && o.Level == s.Level }
		switch {
		case s.Out && g.has("no minus one"):
			scores[seat] = 0
		case !s.Out && g.has("no bonus"),
			!s.Out && g.has("one bonus") && slices.ContainsFunc(g.seats[:seat], level),
			!s.Out && g.has("out is lowest") && slices.ContainsFunc(g.seats, lower),
			!s.Out && g.has("no bonus at 0") && s.Level == 0:
			scores[seat] = s.Preservers
		}
	}
	return scores
}

func (g *pupilGame) playRound(setup ref.Setup, round int) bool {
	g.say("\n\nRound %d starts.\n%s\n", round+1, strings.Repeat("-", 33))
	if g.has("hand not cleared") && slices.ContainsFunc(g.hands, func(hand []ref.Card) bool { return len(hand) > 0 }) {
		return g.crash()
	}
	g.seats, g.hands = nil, nil
	for seat := range g.players {
		hand := setup.Hand(round, seat)
		if g.has("no rotation") {
			hand = setup.Hand(0, seat)
		}
		if g.has("sorted hand") {
			slices.Sort(hand)
		}
		g.seats, g.hands = append(g.seats, ref.Seat{Preservers: ref.Preservers(hand)}), append(g.hands, hand)
	}
	tides := setup.Tides(round)
	if g.has("same tides") {
		tides = setup.Tides(0)
	}
	counted := 0
	for turn, tide := range tides {
		counted += countOut(g.seats)
		if !g.has("counted again") {
			counted = countOut(g.seats)
		}
		over := (g.players-counted < 3 && !g.has("plays on")) || g.players-countOut(g.seats) < 2 ||
			(g.has("stops with human") && g.seats[0].Out)
		if over && g.has("no less-than") {
			break
		}
		g.say("Turn %d starts.", turn+1)
		if over {
			g.say(tooFewLine)
			break
		}
		if !g.playTurn(round+1, turn+1, tide) {
			return false
		}
	}
	return true
}

func (g *pupilGame) playTurn(round, turn int, tide ref.Tide) bool {
	g.say("%s", tideLine(tide))
	for seat, s := range g.seats {
		g.say("%s", statusLine(seat, s))
	}
	var order []int
	cards := make([]ref.Card, g.players)
	for seat, s := range g.seats {
		if s.Out && !g.has("out plays") {
			if !g.has("no notice") {
				g.say("Player %d is eliminated.", seat)
			}
			continue
		}
		position := g.choose(round, turn, seat)
		if position < 0 {
			return false
		}
		if turn == 1 {
			g.tell("seat %d holds %s worth %d", seat, values(g.hands[seat]), s.Preservers)
		}
		cards[seat], order = g.hands[seat][position], append(order, seat)
		g.hands[seat] = slices.Delete(g.hands[seat], position, position+1)
		g.tell("seat %d plays %d", seat, int(cards[seat]))
		if g.has("debug") {
			g.say("%s played %v in turn %d and has level %d", seatName(seat), cards[seat], turn, s.Level)
		}
	}
	if g.has("crash at once") || (g.has("crash on null") && len(order) < g.players) {
		return g.crash()
	}
	ranked := slices.SortedFunc(slices.Values(order), func(a, b int) int { return int(cards[b] - cards[a]) })
	first, second := ranked[0], ranked[1]
	if g.has("shortened copy") {
		first, second = slices.Index(order, first), slices.Index(order, second)
	}
	if g.has("swapped") {
		first, second = second, first
	}
	g.seats[first].Level, g.seats[second].Level = tide.Lower, tide.Higher
	g.drown()
	var state string
	for _, s := range g.seats {
		state += fmt.Sprintf(" %d/%d", s.Level, s.Preservers)
		if s.Out {
			state += "/out"
		}
	}
	g.tell("state%s", state)
	return true
}

// choose returns -1 if the game is to end.
func (g *pupilGame) choose(round, turn, seat int) int {
	hand := g.hands[seat]
	if seat == 0 {
		g.say("%s ", handLine(hand))
	}
	for seat == 0 {
		fmt.Fprintf(&g.out, "Player Anya Forger, you have %d  life preservers, please select a card to play:",
			g.seats[0].Preservers)
		if g.scripted {
			g.say("")
			break
		}
		answer := g.answers[0]
		g.answers = g.answers[1:]
		if answer >= 0 && answer < len(hand) {
			return answer
		} else if (answer < 0 && g.has("negative position")) ||
			(answer >= 0 && answer < ref.Turns && g.has("empty slot")) {
			g.crash()
			return -1
		}
	}
	if !g.scripted {
		return g.random.IntN(len(hand))
	}
	if stop := append(numbers(strings.Join(g.line("stop"), " ")), ref.Turns); round > stop[0] ||
		(round == stop[0] && turn > stop[1]) {
		g.tell("stop")
		return -1
	}
	if plays := g.line(fmt.Sprintf("round %d turn %d plays", round, turn)); plays != nil {
		if value, _ := number(plays[seat]); slices.Contains(hand, ref.Card(value)) {
			return slices.Index(hand, ref.Card(value))
		}
	}
	return slices.Index(hand, slices.Min(hand))
}

func (g *pupilGame) drown() {
	highest := 0
	for _, s := range g.seats {
		if !s.Out || g.has("out level counts") {
			highest = max(highest, s.Level)
		}
	}
	for seat := range g.seats {
		s := &g.seats[seat]
		if s.Out || s.Level != highest {
			continue
		}
		s.Out = (s.Preservers == 0 || (s.Preservers == 1 && g.has("out at 0"))) && !g.has("never out")
		s.Preservers = max(0, s.Preservers-1)
		if g.has("one of a tie") {
			return
		}
	}
}
