package landunter

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Play holds one game, reading the human's answers as it asks for them. The seed
// fixes the computer's choices. An answer that is out of range or is no number is
// asked for again, and it is an error if the input ends before the game does.
func Play(in io.Reader, out io.Writer, seed uint64) error {
	g := &game{in: bufio.NewScanner(in), out: bufio.NewWriter(out), random: rand.NewPCG(seed, 0)}
	g.in.Split(bufio.ScanWords)
	err := g.play()
	return cmp.Or(err, g.out.Flush())
}

type game struct {
	in     *bufio.Scanner
	out    *bufio.Writer
	random *rand.PCG
	seats  []Seat
	hands  [][]Card
}

func name(seat int) string {
	if seat == 0 {
		return "Anya Forger"
	}
	return "AI " + strconv.Itoa(seat)
}

func (g *game) play() error {
	fmt.Fprintln(g.out, "Welcome to the Turn the Tile game!") // Tile, as the course's demo has it
	players, err := g.ask("Please enter the number of players you want to play:\n", 2, 5)
	if err != nil {
		return err
	}
	setup, totals := Standard(players), make([]int, players)
	for round := range players {
		if err := g.playRound(setup, round); err != nil {
			return err
		}
		for seat, score := range Scores(g.seats) {
			totals[seat] += score
			fmt.Fprintf(g.out, "%s has %d points.\n", name(seat), totals[seat])
		}
	}
	return nil
}

func (g *game) playRound(setup Setup, round int) error {
	fmt.Fprintf(g.out, "\n\nRound %d starts.\n%s\n\n", round+1, strings.Repeat("-", 33))
	g.seats, g.hands = nil, nil
	for seat := range setup.Decks {
		hand := setup.Hand(round, seat)
		g.seats, g.hands = append(g.seats, Seat{Preservers: Preservers(hand)}), append(g.hands, hand)
	}
	for turn, tide := range setup.Tides(round) {
		fmt.Fprintf(g.out, "Turn %d starts.\n", turn+1)
		if Over(g.seats) {
			fmt.Fprintln(g.out, "Less than three players remain, this turn ends.")
			break
		}
		if err := g.playTurn(tide); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) playTurn(tide Tide) error {
	fmt.Fprintf(g.out, "The higher tide is %d and the lower tide is %d\n", tide.Higher, tide.Lower)
	for seat, s := range g.seats {
		fmt.Fprintf(g.out, "%s has tide level %d, %d life preservers\n", name(seat), s.Level, s.Preservers)
	}
	cards := make([]Card, len(g.seats))
	for seat, hand := range g.hands {
		if g.seats[seat].Out {
			fmt.Fprintf(g.out, "Player %d is eliminated.\n", seat)
			continue
		}
		position, err := g.choose(seat)
		if err != nil {
			return err
		}
		cards[seat] = hand[position]
		g.hands[seat] = slices.Delete(hand, position, position+1)
	}
	Turn(g.seats, cards, tide)
	return nil
}

func (g *game) choose(seat int) (position int, err error) {
	hand := g.hands[seat]
	if seat > 0 {
		// Not rand.IntN, whose way of reducing a number may change: a seed must give the same game for good.
		return int(g.random.Uint64() % uint64(len(hand))), nil
	}
	for _, c := range hand {
		fmt.Fprint(g.out, c, " ")
	}
	fmt.Fprintln(g.out)
	prompt := fmt.Sprintf("Player %s, you have %d  life preservers, please select a card to play:",
		name(seat), g.seats[seat].Preservers)
	return g.ask(prompt, 0, len(hand)-1)
}

func (g *game) ask(prompt string, least, most int) (int, error) {
	for {
		fmt.Fprint(g.out, prompt)
		if err := g.out.Flush(); err != nil {
			return 0, err
		}
		if !g.in.Scan() {
			fmt.Fprintln(g.out)
			return 0, cmp.Or(g.in.Err(),
				errors.New("the input ended before the game did: give the number of players, "+
					"then a position from 0 for each turn"))
		}
		if n, err := strconv.Atoi(strings.TrimPrefix(g.in.Text(), "\ufeff")); err == nil && n >= least && n <= most {
			return n, nil
		}
	}
}
