package tournament_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/tournament"
	"github.com/umpire/umpire/ref/tabletennis"
)

func eachValid(visit func(tabletennis.Tournament)) {
	for seed := range uint64(1000) {
		visit(tournament.Valid(gen.Seeded(seed)))
	}
}

func TestValidStaysWithinWhatIsGraded(t *testing.T) {
	ungraded := func(rating int) bool { return rating == 0 || max(rating, -rating) > 3000 }
	eachValid(func(v tabletennis.Tournament) {
		input := v.Format()
		if _, err := tabletennis.Parse(bytes.NewReader(input)); err != nil {
			t.Fatalf("%v in\n%s", err, input)
		}
		listed := map[string]string{}
		for i, after := range v.Final() {
			p := v.Players[i]
			if p.Rating < 1 || ungraded(p.Rating) || after.Rating < 1 || listed[strings.ToUpper(p.Name)] != "" {
				t.Fatalf("%v, ending at %d, is not graded in\n%s", p, after.Rating, input)
			}
			listed[strings.ToUpper(p.Name)] = p.Name
		}
		for _, l := range v.Lines {
			if name := listed[strings.ToUpper(l.Name)]; name != "" &&
				(name != l.Name || slices.ContainsFunc(l.Results, ungraded)) {
				t.Fatalf("%v is not graded in\n%s", l, input)
			}
		}
	})
}

func TestValidReachesWhatBreaksPrograms(t *testing.T) {
	seen := map[string]bool{}
	note := func(what string, holds bool) { seen[what] = seen[what] || holds }
	matches := map[[2]int]bool{} // the lead, and 1 for a win or -1 for a loss
	eachValid(func(v tabletennis.Tournament) {
		note("no players", len(v.Players) == 0)
		note("no lines", len(v.Lines) == 0)
		note("more lines than players", len(v.Lines) > len(v.Players))
		note("hundreds of players", len(v.Players) >= 200)
		ratings := map[string]int{}
		for _, p := range v.Players {
			ratings[p.Name] = p.Rating
			note("rating 1", p.Rating == 1)
			note("rating 3000", p.Rating == 3000)
		}
		for _, l := range v.Lines {
			rating, listed := ratings[l.Name]
			note("no results", listed && len(l.Results) == 0)
			note("dozens of matches", listed && len(l.Results) >= 24)
			note("dozens of results to skip", !listed && len(l.Results) >= 24)
			note("a near miss", !listed && ratings[l.Name[:len(l.Name)-1]] > 0)
			note("a name like the end marker", strings.HasPrefix(l.Name, "FINISH"))
			for _, result := range l.Results {
				if opponent := max(result, -result); listed {
					matches[[2]int{rating - opponent, result / opponent}] = true
				}
			}
		}
	})
	for edge := 12; edge <= 237; edge += 25 {
		for _, lead := range []int{edge, edge + 1, -edge, -edge - 1} {
			note(fmt.Sprint("a win and a loss at a lead of ", lead),
				matches[[2]int{lead, 1}] && matches[[2]int{lead, -1}])
		}
	}
	for what, reached := range seen {
		if !reached {
			t.Errorf("never generated: %s", what)
		}
	}
}
