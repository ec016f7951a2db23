package landunter

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/landunter"
)

const (
	fewestPlayers, mostPlayers = 3, 5
	highestCard                = 60
)

// A plan says which card each seat plays in each turn of a round. 0 leaves it to the default, the lowest.
type plan [ref.Turns][mostPlayers]ref.Card

// A script is the input of the harness ScriptedGame. Rounds and turns count from 1.
type script struct {
	players int
	other   *ref.Setup
	plans   []plan // one for each round
	// stopTurn is 0 if stopRound is played to its end.
	stopRound, stopTurn int
}

func (s script) format() []byte {
	var b bytes.Buffer
	fmt.Fprintln(&b, "players", s.players)
	if s.other != nil {
		for i, deck := range s.other.Decks {
			fmt.Fprintln(&b, "deck", i, values(deck))
		}
		fmt.Fprintln(&b, "shuffle", values(s.other.Shuffle))
	}
	for r, p := range s.plans {
		for t, cards := range p {
			late := r >= s.stopRound || (r+1 == s.stopRound && s.stopTurn > 0 && t >= s.stopTurn)
			if !late && cards != [mostPlayers]ref.Card{} {
				fmt.Fprintf(&b, "round %d turn %d plays %s\n", r+1, t+1, plays(cards[:s.players]))
			}
		}
	}
	fmt.Fprint(&b, "stop after round ", s.stopRound)
	if s.stopTurn > 0 {
		fmt.Fprint(&b, " turn ", s.stopTurn)
	}
	return append(b.Bytes(), '\n')
}

func plays(cards []ref.Card) string {
	words := strings.Fields(values(cards))
	for i, c := range cards {
		if c == 0 {
			words[i] = "-"
		}
	}
	return strings.Join(words, " ")
}

func values[T ~int](list []T) string {
	return strings.Join(lists.Map(list, func(v T) string { return strconv.Itoa(int(v)) }), " ")
}

// A request is what the judges need of an input, typed or scripted.
type request struct {
	// players is 0 if the input never says.
	players  int
	scripted bool
	// lastAsked is the last round that is to be begun.
	lastAsked int
	// other holds a script's own cards, where it has any.
	other ref.Setup
	// asks counts the answers up to the number of players, and answers are the rest, up to the first that is no number.
	asks    int
	answers []int
}

func readRequest(input []byte) (request, error) {
	typed := strings.TrimPrefix(string(input), "\ufeff")
	if strings.HasPrefix(strings.TrimSpace(typed), "players") {
		return readScript(typed)
	}
	var r request
	for word := range strings.FieldsSeq(typed) {
		n, err := strconv.ParseInt(word, 10, 32)
		if err != nil {
			break
		}
		if r.players > 0 {
			r.answers = append(r.answers, int(n))
			continue
		}
		r.asks++
		if n >= 2 && n <= mostPlayers {
			r.players, r.lastAsked = int(n), int(n)
		}
	}
	return r, nil
}

// readScript passes over the plays: the harness tells which cards were really played.
func readScript(typed string) (request, error) {
	r := request{scripted: true}
	for i, line := range strings.Split(typed, "\n") {
		words, n := strings.Fields(line), numbers(line)
		switch {
		case len(words) == 0 || words[0] == "round":
		case words[0] == "players" && r.players == 0 && len(n) == 1 && n[0] >= fewestPlayers && n[0] <= mostPlayers:
			r.players, r.lastAsked = n[0], n[0]
		case words[0] == "deck" && len(n) == 1+ref.Turns && n[0] == len(r.other.Decks) &&
			distinctWithin(n[1:], 1, highestCard):
			r.other.Decks = append(r.other.Decks, asCards(n[1:]))
		case words[0] == "shuffle" && len(n) == 2*ref.Turns && distinctWithin(n, 0, 2*ref.Turns-1):
			r.other.Shuffle = n
		case words[0] == "stop" && len(n) > 0 && n[0] > 0:
			r.lastAsked = min(r.lastAsked, n[0])
		default:
			return r, fmt.Errorf("line %d of the script is not understood: see the assignment's README for its form",
				i+1)
		}
	}
	if r.other.Decks != nil && len(r.other.Decks) != r.players {
		return r, fmt.Errorf("the script has %d decks: give none, or one for each of the %d players",
			len(r.other.Decks), r.players)
	}
	return r, nil
}

func distinctWithin(list []int, least, most int) bool {
	sorted := lists.Set(list)
	return len(sorted) == len(list) && sorted[0] >= least && sorted[len(sorted)-1] <= most
}

func asCards(list []int) []ref.Card {
	return lists.Map(list, func(v int) ref.Card { return ref.Card(v) })
}
