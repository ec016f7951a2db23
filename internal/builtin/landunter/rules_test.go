package landunter

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/test/testenv"
)

// The rules that carry points, and then those that a command gets besides, with the folder's max_cases.
var rules = []struct {
	id    string
	cases int
}{
	{"run", 9}, {"asking-again", 10}, {"deal", 10}, {"tides", 8}, {"other-cards", 4}, {"taking", 10}, {"drowning", 12},
	{"elimination", 14}, {"out-of-play", 16}, {"early-end", 20}, {"scores", 16}, {"bonus", 24}, {"format", 16},
	{"replay-cards", 6}, {"replay-turns", 24}, {"replay-scores", 16}, {"replay-format", 9},
}

func seeds() uint64 {
	if testenv.Sweep() {
		return 20
	}
	return 1
}

// check runs the named rules in full. Outside the sweep, the others get only a few cases.
func check(t *testing.T, s conformance.Subject, seed uint64, inFull ...string) []conformance.Result {
	t.Helper()
	var checks []conformance.Check
	for _, r := range rules {
		if !testenv.Sweep() && !slices.Contains(inFull, r.id) {
			r.cases = 1 + r.cases/8
		}
		generate, scripted := generators()["script-"+r.id]
		if r.id == "asking-again" {
			generate = badPositions
		} else if !scripted {
			generate = typedGame
		}
		checks = append(checks, conformance.Check{
			Rule: r.id, Generate: generate, Cases: r.cases, Judge: judges()[r.id].Judge, Random: !scripted,
		})
	}
	results, err := conformance.Run(t.Context(), s, checks, conformance.Options{Seed: seed, Jobs: 1})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// costs returns the failed rules with points, and the failed replays.
func costs(t *testing.T, s conformance.Subject, seed uint64, inFull ...string) (charged, replays []string) {
	t.Helper()
	for _, r := range check(t, s, seed, inFull...) {
		if r.Status != conformance.Fail {
			continue
		} else if strings.HasPrefix(r.Rule, "replay-") {
			replays = append(replays, r.Rule)
		} else {
			charged = append(charged, r.Rule)
		}
		t.Logf("seed %d, %s: %s\nwant %s\ngot  %s\n%.300s", seed, r.Rule, r.Failure.Explanation, r.Failure.Want,
			r.Failure.Got,
			bytes.ReplaceAll(r.Failure.Input, []byte("\n"), []byte("|")))
	}
	return charged, replays
}

func TestEachMistakeCostsItsOwnRule(t *testing.T) {
	for _, c := range []struct{ mistakes, charged, replay string }{
		{"", "", ""},
		{"demo bonus, sorted hand", "", ""},
		{"no rotation", "deal", "replay-cards"},
		{"hand not cleared", "deal", "replay-turns"},
		{"same tides", "tides", "replay-cards"},
		{"hard-coded decks", "other-cards", ""},
		{"hard-coded tides", "other-cards", ""},
		{"swapped", "taking", "replay-turns"},
		{"one of a tie", "drowning", "replay-turns"},
		{"out at 0", "elimination", "replay-turns"},
		{"never out", "elimination", "replay-turns"},
		{"out plays", "out-of-play", "replay-turns"},
		{"out level counts", "out-of-play", "replay-turns"},
		{"crash on null", "out-of-play", "replay-turns"},
		{"shortened copy", "out-of-play", "replay-turns"},
		{"stops with human", "early-end", ""},
		{"counted again", "early-end", "replay-turns"},
		{"plays on", "early-end", "replay-turns"},
		{"no minus one", "scores", "replay-scores"},
		{"no totals", "scores", "replay-scores"},
		{"no bonus", "bonus", "replay-scores"},
		{"one bonus", "bonus", ""},
		{"out is lowest", "bonus", ""},
		{"no bonus at 0", "bonus", ""},
		{"no less-than", "format", ""},
		{"no notice", "format", ""},
		{"debug", "format", "replay-format"},
		{"negative position", "asking-again", ""},
		{"empty slot", "asking-again", ""},
		{"one round", "run deal tides other-cards", ""},
		{
			"swapped, one of a tie, no bonus, crash on null, no less-than", "taking drowning out-of-play bonus format",
			"replay-turns",
		},
		{
			"out at 0, out level counts, no minus one, same tides, debug",
			"tides elimination out-of-play scores format", "replay-turns",
		},
		{
			"swapped, out plays, counted again, no totals, no rotation", "deal taking out-of-play early-end scores",
			"replay-cards",
		},
		{
			"crash at once", "run asking-again deal tides other-cards taking drowning elimination out-of-play " +
				"early-end scores bonus format", "replay-turns",
		},
	} {
		t.Run(c.mistakes, func(t *testing.T) {
			for seed := range seeds() {
				charged, replays := costs(t, pupil(strings.Split(c.mistakes, ", ")), seed+1,
					strings.Fields(c.charged+" "+c.replay)...)
				if diff := cmp.Diff(c.charged, strings.Join(charged, " ")); diff != "" {
					t.Errorf("seed %d: rules lost (-want +got):\n%s", seed+1, diff)
				}
				if (c.replay != "" && !slices.Contains(replays, c.replay)) || (c.charged == "" && replays != nil) {
					t.Errorf("seed %d: a command fails %q, want %q", seed+1, replays, c.replay)
				}
			}
		})
	}
}

// A reworded program prints what a correct one does, with some replacements.
type reworded []string

func (r reworded) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := pupil{}.Run(ctx, input)
	got.Stdout = []byte(strings.NewReplacer(r...).Replace(string(got.Stdout)))
	return got, err
}

func TestWordingCostsOnlyFormat(t *testing.T) {
	for name, c := range map[string]struct {
		with    reworded
		charged string
	}{
		"white space": {
			reworded{
				"\n\n\n", "\n", "  life", " life", "play:", "play: \r\n", "starts.\n", "starts.\r\n\r\n", ") \n", ")\n",
				") ", ")\t", "level ", "level  ",
			}, "",
		},
		"broken lines": {reworded{", please", ",\nplease", ") ", ")\n", " and the lower", "\nand the lower"}, ""},
		"other words": {reworded{
			"Turn ", "=== TURN ", " starts.", " ===", "The higher tide is", "High tide:", "and the lower tide is",
			"| Low tide:",
			" has tide level", ": level", "life preservers\n", "preservers left\n", "please select a card to play:",
			"Pick a card> ", " points.", " point(s)",
		}, "format"},
		"no headers": {reworded{"Round ", "", "Turn ", "", "starts.", "begins"}, "format"},
		"names":      {reworded{"AI ", ""}, "format"},
	} {
		t.Run(name, func(t *testing.T) {
			charged, replays := costs(t, c.with, 1)
			if got := strings.Join(charged, " "); got != c.charged ||
				strings.TrimPrefix(strings.Join(replays, " "), "replay-") != c.charged {
				t.Errorf("lost %q and %q, want %q", charged, replays, c.charged)
			}
		})
	}
}

// AI 3 is out before turn 10, and its card takes no tide until turn 11.
func TestPlayingOnIsNotAlsoAMissingNotice(t *testing.T) {
	const script = "players 4\nstop after round 1 turn 10\n"
	for mistake, charged := range map[string]bool{"out plays": false, "no notice": true} {
		got, err := pupil{mistake}.Run(t.Context(), []byte(script))
		if err != nil {
			t.Fatal(err)
		}
		if m, err := judges()["format"].Judge(t.Context(), []byte(script), got); (m != nil) != charged || err != nil {
			t.Errorf("%s: %v, %v", mistake, m, err)
		}
	}
}

func TestSilenceEarnsNothing(t *testing.T) {
	for _, r := range rules {
		input := "3\n0\n"
		if generators()["script-"+r.id] != nil {
			input = "players 3\n"
		}
		if m, err := judges()[r.id].Judge(t.Context(), []byte(input), conformance.Outcome{}); m == nil || m.Note ||
			err != nil {
			t.Errorf("%s: %v, %v", r.id, m, err)
		}
	}
}

func TestDemoBonusIsANote(t *testing.T) {
	for _, r := range check(t, pupil{"demo bonus"}, 1, "bonus", "replay-scores") {
		if (r.Status == conformance.Note) != (r.Rule == "bonus" || r.Rule == "replay-scores") {
			t.Errorf("%s: %s", r.Rule, r.Status)
		}
	}
}

func TestSwappedTidesShrinkToOneTurn(t *testing.T) {
	f := lists.Where(check(t, pupil{"swapped"}, 1),
		func(r conformance.Result) bool { return r.Rule == "taking" })[0].Failure
	// The lowest cards are 3, 9 and 1, and the first tides 12 and 3.
	want := conformance.Failure{Input: []byte("players 3\nstop after round 1 turn 1\n"), Mismatch: conformance.Mismatch{
		Want: "Anya Forger has tide level 12, 5 life preservers",
		Got:  "Anya Forger has tide level 3, 6 life preservers",
	}}
	if !bytes.Equal(f.Input, want.Input) || f.Want != want.Want || f.Got != want.Got ||
		!strings.HasPrefix(f.Explanation, "round 1, turn 1: ") {
		t.Errorf("got %+v on\n%s", f.Mismatch, f.Input)
	}
}

func TestAFailingTurnIsToldInWords(t *testing.T) {
	const script = "players 3\nstop after round 1 turn 1\n"
	for name, c := range map[string]struct {
		program conformance.Subject
		want    string
	}{
		"swapped": {pupil{"swapped"}, `round 1, turn 1: Anya Forger should end the turn at tide level 12, but is at 3
The weather cards: Anya Forger plays 3, AI 1 plays 9, AI 2 plays 1.
AI 1 has the highest card and should take the lower tide card, 3.
Anya Forger has the second highest and should take the higher one, 12.
In your program, Anya Forger goes from tide level 0 to 3.
AI 1 goes from tide level 0 to 12, and goes from 4 life preservers to 3.`},
		"no card": {reworded{"@ seat 2 plays 1\n", ""},
			`round 1, turn 1: everyone in play must play one card, but AI 2 plays no card
The weather cards: Anya Forger plays 3, AI 1 plays 9, AI 2 plays no card.
The highest card should take the lower tide card, 3.
The second highest should take the higher one, 12.
In your program, Anya Forger goes from tide level 0 to 12, and goes from 6 life preservers to 5.
AI 1 goes from tide level 0 to 3.`},
	} {
		got, err := c.program.Run(t.Context(), []byte(script))
		if err != nil {
			t.Fatal(err)
		}
		m, err := judges()["taking"].Judge(t.Context(), []byte(script), got)
		if m == nil || err != nil {
			t.Fatalf("%s: %v, %v", name, m, err)
		}
		if diff := cmp.Diff(c.want, m.Explanation); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestSettings(t *testing.T) {
	if _, err := New(map[string]string{"starter": "files"}); err != nil {
		t.Error(err)
	}
	if _, err := New(map[string]string{"start": ""}); err == nil {
		t.Error("an unknown setting is accepted")
	}
}
