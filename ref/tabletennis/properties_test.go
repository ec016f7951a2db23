package tabletennis_test

import (
	"bytes"
	"errors"
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/rapidgen"
	"github.com/umpire/umpire/gen/tournament"
	"github.com/umpire/umpire/internal/test/rapidtest"
	"github.com/umpire/umpire/ref/tabletennis"
)

type property struct {
	name  string
	check func(*rapid.T)
}

var properties = []property{
	{"every edge on both sides", everyEdgeOnBothSides},
	{"the winner gains what the loser loses", winnerGainsWhatLoserLoses},
	{"only the difference matters", onlyTheDifferenceMatters},
	{"each column is monotone", eachColumnIsMonotone},
	{"the order of matches and lines is of no account", orderIsOfNoAccount},
	{"unknown names change nothing", unknownNamesChangeNothing},
	{"valid tournaments parse and round-trip", validTournamentsRoundTrip},
	{"invalid tournaments are refused for their label", invalidTournamentsAreRefused},
}

func TestProperties(t *testing.T) {
	for _, p := range properties {
		t.Run(p.name, func(t *testing.T) { rapidtest.Check(t, p.check) })
	}
}

func TestAnyChangeToTheTableFailsAProperty(t *testing.T) {
	withoutShrinking(t)
	numbers := tabletennis.TableNumbers()
	if want := 2*11 + 10; len(numbers) != want {
		t.Fatalf("the table has %d cells and edges, want %d", len(numbers), want)
	}
	fails := func(p property) bool { return rapidtest.Falsify(t, p.check) }
	if slices.ContainsFunc(properties, fails) {
		t.Fatal("a property fails before any change")
	}
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		for _, step := range []int{-1, +1} {
			*numbers[name] += step
			if !slices.ContainsFunc(properties, fails) {
				t.Errorf("%s %+d: every property still holds", name, step)
			}
			*numbers[name] -= step
		}
	}
}

func withoutShrinking(t *testing.T) {
	limit := flag.Lookup("rapid.shrinktime").Value
	before := limit.String()
	set := func(value string) {
		if err := limit.Set(value); err != nil {
			t.Error(err)
		}
	}
	set("0")
	t.Cleanup(func() { set(before) })
}

// change returns what one result does to a rating.
func change(rating, result int) int {
	alone := tabletennis.Tournament{
		Players: []tabletennis.Player{{Name: "ANN", Rating: rating}},
		Lines:   []tabletennis.Line{{Name: "ANN", Results: []int{result}}},
	}
	return alone.Final()[0].Rating - rating
}

var tournaments = rapidgen.Of(tournament.Valid)

// eachMatch visits the matches of the listed players of a generated tournament.
func eachMatch(t *rapid.T, visit func(rating, opponent int)) {
	valid := tournaments.Draw(t, "tournament")
	ratings := ratingsByName(valid)
	for _, line := range valid.Lines {
		if rating, listed := ratings[line.Name]; listed {
			for _, result := range line.Results {
				visit(rating, max(result, -result))
			}
		}
	}
}

func ratingsByName(t tabletennis.Tournament) map[string]int {
	ratings := map[string]int{}
	for _, player := range t.Players {
		ratings[player.Name] = player.Rating
	}
	return ratings
}

func everyEdgeOnBothSides(t *rapid.T) {
	handout := []struct{ from, to, higherWins, lowerWins int }{
		{0, 12, 8, 8}, {13, 37, 7, 10}, {38, 62, 6, 13}, {63, 87, 5, 16},
		{88, 112, 4, 20}, {113, 137, 3, 25}, {138, 162, 2, 30}, {163, 187, 2, 35},
		{188, 212, 1, 40}, {213, 237, 1, 45}, {238, 997_000, 0, 50},
	}
	for _, player := range tournaments.Draw(t, "tournament").Players {
		for _, row := range handout {
			for _, difference := range []int{row.from, row.to} {
				low, high := player.Rating, player.Rating+difference
				got := [...]int{change(high, low), change(low, -high), change(low, high), change(high, -low)}
				want := [...]int{row.higherWins, -row.higherWins, row.lowerWins, -row.lowerWins}
				if got != want {
					t.Fatalf("%d against %d: expected win and loss, upset win and loss are %v, want %v",
						high, low, got, want)
				}
			}
		}
	}
}

func winnerGainsWhatLoserLoses(t *rapid.T) {
	eachMatch(t, func(a, b int) {
		if change(a, b) != -change(b, -a) || change(b, a) != -change(a, -b) {
			t.Fatalf("a match between %d and %d changes the sum of their ratings", a, b)
		}
	})
}

func onlyTheDifferenceMatters(t *rapid.T) {
	shift := rapid.IntRange(1, 500_000).Draw(t, "shift")
	eachMatch(t, func(a, b int) {
		if change(a, b) != change(a+shift, b+shift) || change(a, -b) != change(a+shift, -b-shift) {
			t.Fatalf("%d against %d is priced otherwise when both are %d higher", a, b, shift)
		}
	})
}

func eachColumnIsMonotone(t *rapid.T) {
	step := rapid.IntRange(1, 300).Draw(t, "step")
	eachMatch(t, func(a, b int) {
		low, high := min(a, b), max(a, b)
		if tabletennis.Points(high+step, low) > tabletennis.Points(high, low) {
			t.Fatalf("beating %d pays %d more than it pays %d", low, high+step, high)
		}
		if tabletennis.Points(low, high+step) < tabletennis.Points(low, high) {
			t.Fatalf("%d gains less by beating %d than by beating %d", low, high+step, high)
		}
	})
}

func orderIsOfNoAccount(t *rapid.T) {
	valid := tournaments.Draw(t, "tournament")
	shuffled := tabletennis.Tournament{Players: valid.Players}
	for _, line := range rapid.Permutation(valid.Lines).Draw(t, "lines") {
		line.Results = rapid.Permutation(line.Results).Draw(t, "results")
		shuffled.Lines = append(shuffled.Lines, line)
	}
	wantSameFinal(t, valid, shuffled)
}

func unknownNamesChangeNothing(t *rapid.T) {
	valid := tournaments.Draw(t, "tournament")
	ratings := ratingsByName(valid)
	known := tabletennis.Tournament{Players: valid.Players}
	for _, line := range valid.Lines {
		if _, listed := ratings[line.Name]; listed {
			known.Lines = append(known.Lines, line)
		}
	}
	wantSameFinal(t, known, valid)
}

func wantSameFinal(t *rapid.T, a, b tabletennis.Tournament) {
	if !slices.Equal(a.Final(), b.Final()) {
		t.Fatalf("%s\nends with %v, but\n%s\nends with %v", a.Format(), a.Final(), b.Format(), b.Final())
	}
}

func validTournamentsRoundTrip(t *rapid.T) {
	valid := tournaments.Draw(t, "tournament")
	parsed, err := tabletennis.Parse(bytes.NewReader(valid.Format()))
	if err != nil {
		t.Fatalf("%v in\n%s", err, valid.Format())
	}
	if diff := cmp.Diff(valid, parsed, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("-generated +parsed:\n%s", diff)
	}
}

func invalidTournamentsAreRefused(t *rapid.T) {
	var label tabletennis.Cause
	input := rapidgen.Of(func(s gen.Source) (input []byte) {
		input, label = tournament.Invalid(s)
		return input
	}).Draw(t, "input")
	_, err := tabletennis.Parse(bytes.NewReader(input))
	if refusal, ok := errors.AsType[*tabletennis.ParseError](err); !ok || refusal.Cause != label {
		t.Fatalf("got %v, want %q for\n%s", err, label, input)
	}
}
