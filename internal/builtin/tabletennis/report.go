package tabletennis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/tabletennis"
)

// A report is what a program says about a tournament. In its facts, "at" is a line
// of the output, from 1, or 0 for a fact that is only implied.
type report struct {
	ref.Tournament
	input                []byte
	want, got, separator string
	exact, crashed       bool
	overlookEnds         bool

	// The rest is filled in by read.
	output           []string
	playerAt, lineAt map[string]int // positions in the input, by name
	before, after    []entry
	turns            []*turn
	turnOf           map[string]*turn
	misnamed         int // a line that announces a match of one player in the turn of another
}

// An entry is one line of a list of players.
type entry struct {
	at     int
	name   string
	rating int
}

// A turn is the answer to one line of results.
type turn struct {
	at, number int
	name       string
	unknown    bool
	matches    []announcement
}

// An announcement is the answer to one result.
type announcement struct {
	at       int
	change   int
	opponent int // 0 if not given
}

const (
	currentHeading = "Current List"
	listHeading    = "The Table Tennis Players with their ratings are:"
	matchesHeading = "Processing Player's Matches for a Tournament"
	updatedHeading = "Updated List"
	closingLine    = "Normal Termination of Program 1"
	notInList      = " is not in list! No results processed."
)

func (e entry) String() string { return fmt.Sprintf("%s: %d", e.name, e.rating) }

func (r *report) turnLine(number int, name string, unknown bool) string {
	line := fmt.Sprintf("Player Number %d %s %s", number, r.separator, name)
	if unknown {
		return line + notInList
	}
	return line
}

func matchLine(name string, change, opponent int) string {
	switch {
	case change > 0:
		return fmt.Sprintf("Adjusting ratings upward by %d for %s; he/she has beaten a player of rating %d.",
			change, name, opponent)
	case change < 0:
		return fmt.Sprintf("Adjusting ratings downward by %d for %s; he/she has lost to a player of rating %d.",
			-change, name, opponent)
	}
	return fmt.Sprintf("No adjustment necessary for %s as ratings differential is too large.", name)
}

// reworded gives the program's own facts, right or wrong, in the handout's words.
func (r *report) reworded() string {
	lines := []string{currentHeading, listHeading}
	lines = append(lines, lists.Map(r.before, entry.String)...)
	lines = append(lines, matchesHeading)
	for _, t := range r.turns {
		lines = append(lines, r.turnLine(t.number, t.name, t.unknown))
		for i, m := range t.matches {
			if result, ok := r.resultOf(t, i); ok && m.opponent == 0 {
				m.opponent = abs(result)
			}
			lines = append(lines, matchLine(t.name, m.change, m.opponent))
		}
	}
	lines = append(lines, updatedHeading, listHeading)
	lines = append(lines, lists.Map(r.after, entry.String)...)
	return strings.Join(append(lines, closingLine, ""), "\n")
}

// resultOf is the result in the input that a turn's i-th announcement answers.
func (r *report) resultOf(t *turn, i int) (int, bool) {
	if at, ok := r.lineAt[t.name]; ok && i < len(r.Lines[at].Results) {
		return r.Lines[at].Results[i], true
	}
	return 0, false
}

func (r *report) rating(name string) (int, bool) {
	if at, ok := r.playerAt[name]; ok {
		return r.Players[at].Rating, true
	}
	return 0, false
}

// announced adds up the changes that the program itself gave for a player.
func (r *report) announced(name string) int {
	if t := r.turnOf[name]; t != nil {
		return lists.Sum(t.matches, func(m announcement) int { return m.change })
	}
	return 0
}

// aboutInput reports whether the output has any fact about a name in the input.
func (r *report) aboutInput() bool {
	return slices.ContainsFunc(r.before, func(e entry) bool { return r.inInput(e.name) }) ||
		slices.ContainsFunc(r.turns, func(t *turn) bool { return r.inInput(t.name) })
}

func (r *report) inInput(name string) bool {
	_, listed := r.playerAt[name]
	_, played := r.lineAt[name]
	return listed || played
}

// overlooked reports whether the rule at hand lets the program miss this player.
func (r *report) overlooked(name string) bool {
	return r.overlookEnds && len(r.Players) > 0 &&
		(name == r.Players[0].Name || name == r.Players[len(r.Players)-1].Name)
}

func abs(n int) int { return max(n, -n) }
