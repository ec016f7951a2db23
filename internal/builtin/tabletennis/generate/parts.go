// Package generate generates table tennis tournaments, each generator aimed at
// one thing that programs get wrong and plain in every other respect.
package generate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/ref/tabletennis"
)

const (
	// MaxRating is the highest rating that is graded. The lowest is 1.
	MaxRating = 3000
	// MidLow and MidHigh bound the ratings that stay clear of any floor or cap.
	MidLow, MidHigh = 800, 2300
	// WideGap is a difference well inside the last band, and the widest in a plain match.
	WideGap = 600

	plainRating = 1500
	lastEdge    = 237
	mostMatches = 72 // on one line
)

// edgeGaps lists both sides of every band edge, and the ends of the outer bands.
func edgeGaps() []int {
	gaps := []int{0, 1}
	for edge := 12; edge <= lastEdge; edge += 25 {
		gaps = append(gaps, edge, edge+1)
	}
	return append(gaps, WideGap)
}

func midRating(s gen.Source) int {
	const span = MidHigh - MidLow + 1
	return MidLow + (plainRating-MidLow+s.Int(0, span-1))%span
}

// mostly is nearly always n, yet shrinks through every number down to 1.
func mostly(s gen.Source, n int) int { return min(s.Int(1, 100*n), n) }

func oneIn(s gen.Source, n int) bool { return s.Int(1, n) == n }

// A match is a result that does not yet depend on the player's rating.
type match struct {
	lead int // the player's rating less the opponent's
	lost bool
}

// orientations counts the ways to play at one gap: as favourite or underdog, won or lost.
const orientations = 4

func oriented(gap, orientation int) match {
	if orientation >= orientations/2 {
		gap = -gap
	}
	return match{lead: gap, lost: orientation%2 == 1}
}

func edgeMatch(s gen.Source) match {
	return oriented(gen.Pick(s, edgeGaps()...), s.Int(0, orientations-1))
}

func anyMatch(s gen.Source) match {
	gap := s.Int(0, lastEdge+50)
	if gen.Bool(s) {
		gap = gen.Pick(s, edgeGaps()...)
	}
	return oriented(gap, s.Int(0, orientations-1))
}

func (m match) result(rating int) int {
	opponent := min(max(rating-m.lead, 1), MaxRating)
	if m.lost {
		return -opponent
	}
	return opponent
}

func results(s gen.Source, rating, least, most int) []int {
	var all []int
	s.List(least, most, func(s gen.Source) { all = append(all, anyMatch(s).result(rating)) })
	return all
}

// Change is what one result does to the rating of the player whose line it is on.
func Change(rating, result int) int {
	if result > 0 {
		return tabletennis.Points(rating, result)
	}
	return -tabletennis.Points(-result, rating)
}

// affordable leaves out the losses that would take a rating below 1.
func affordable(rating int, results []int) []int {
	var kept []int
	total := rating
	for _, result := range results {
		if next := total + Change(rating, result); next >= 1 {
			kept, total = append(kept, result), next
		}
	}
	return kept
}

// plainName is the i-th of 2,510 names. None is part of another, and they are not in order.
func plainName(i int) string {
	short := [...]string{"ANN", "TOM", "BOB", "LIN", "AMY", "MAX", "JOY", "CAL", "LEO", "NED"}
	if i < len(short) {
		return short[i]
	}
	i -= len(short)
	const consonants, vowels = "RDKJZGVPWS", "AEIOU"
	return string([]byte{consonants[i%10], vowels[i/10%5], consonants[i/50%10], vowels[i/500%5]})
}

// oddName never equals another name but for case, and none is a word of the report.
func oddName(s gen.Source) string {
	return gen.Pick(s, "ANNA", "JOANN", "TOMMY", "Mia", "McKay", "ruiz", "O'NEIL", "LI-NA",
		"FINISHED", "FINISH", "FIN", "SHED!", "UNFINISHED", "FINISHER", "VANDENBERGHE", "VANDENBERGHS")
}

func nearMiss(s gen.Source, name string) string {
	// Two letters, such as IN or TO, could be a word of a report in capitals.
	const shortest = 4
	last := len(name) - 1
	misses := []string{name + "S", "O" + name, name[:last] + "Q", "Q" + name[1:]}
	if len(name) >= shortest {
		misses = append(misses, name[:last], name[1:])
	}
	return gen.Pick(s, misses...)
}

// A builder keeps names apart, also from those that differ in case alone.
type builder struct {
	players []tabletennis.Player
	lines   []placedLine
	taken   map[string]bool
	plain   int
}

type placedLine struct {
	tabletennis.Line
	place int
}

// name returns wish, or the next plain name if wish is empty or taken.
func (b *builder) name(wish string) string {
	if b.taken == nil {
		b.taken = map[string]bool{"": true}
	}
	for b.taken[strings.ToUpper(wish)] {
		wish = plainName(b.plain)
		b.plain++
	}
	b.taken[strings.ToUpper(wish)] = true
	return wish
}

func (b *builder) player(wish string, rating int) string {
	name := b.name(wish)
	b.players = append(b.players, tabletennis.Player{Name: name, Rating: rating})
	return name
}

// line adds a line of results. Lines end up sorted by place.
func (b *builder) line(place int, name string, results ...int) {
	b.lines = append(b.lines, placedLine{tabletennis.Line{Name: name, Results: results}, place})
}

func anyPlace(s gen.Source) int { return s.Int(0, 9) }

// entrant adds a plain player with a line of 1 to most results.
func (b *builder) entrant(s gen.Source, most int) {
	rating := midRating(s)
	b.line(anyPlace(s), b.player("", rating), results(s, rating, 1, most)...)
}

// stranger adds a line for a name that is not in the list, most often a near miss.
// All players must have been added.
func (b *builder) stranger(s gen.Source, place int) {
	kind, wish := s.Int(0, 3), ""
	switch {
	case kind == 1:
		wish = oddName(s)
	case kind > 1 && len(b.players) > 0:
		wish = nearMiss(s, gen.Pick(s, b.players...).Name)
	}
	var all []int
	anyResult := func(s gen.Source) int { return s.Int(1, 2*MaxRating) * gen.Pick(s, 1, -1) }
	s.List(0, 3, func(s gen.Source) { all = append(all, anyResult(s)) })
	// Skipping must cope with as long a line as playing does.
	if more := mostly(s, mostMatches); oneIn(s, 6) {
		all = append(all, slices.Repeat([]int{anyResult(s)}, more)...)
	}
	b.line(place, b.name(wish), all...)
}

func (b *builder) done() tabletennis.Tournament {
	slices.SortStableFunc(b.lines, func(x, y placedLine) int { return cmp.Compare(x.place, y.place) })
	lines := lists.Map(b.lines, func(l placedLine) tabletennis.Line { return l.Line })
	return tabletennis.Tournament{Players: b.players, Lines: lines}
}
