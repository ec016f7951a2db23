package generate

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/ref/tabletennis"
)

// Mixed combines everything that is graded.
func Mixed(s gen.Source) tabletennis.Tournament {
	if oneIn(s, 60) {
		return Large(s)
	}
	var b builder
	s.List(0, 10, func(s gen.Source) {
		rating, wish := midRating(s), ""
		if extreme := endRating(s); oneIn(s, 4) {
			rating = extreme
		}
		if odd := oddName(s); oneIn(s, 3) {
			wish = odd
		}
		name := b.player(wish, rating)
		if oneIn(s, 5) {
			return
		}
		all := results(s, rating, 0, 5)
		s.List(0, 1, func(s gen.Source) { all = append(all, s.Int(1, MaxRating)*gen.Pick(s, 1, -1)) })
		b.line(anyPlace(s), name, affordable(rating, all)...)
	})
	s.List(0, 3, func(s gen.Source) { b.stranger(s, anyPlace(s)) })
	return b.done()
}

// Everyday is like the handout's sample: it calls for every message and holds no surprise.
func Everyday(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 6, func(s gen.Source) { b.entrant(s, 4) })
	s.List(0, 1, func(s gen.Source) {
		b.line(anyPlace(s), b.name(gen.Pick(s, "", "Ruiz")), results(s, plainRating, 0, 2)...)
	})
	s.List(0, 1, func(s gen.Source) {
		b.line(anyPlace(s), b.player("McKay", plainRating), results(s, plainRating, 1, 2)...)
	})
	return b.done()
}

// Bands gives each player one match. Every other tournament sweeps all the edges
// of the table, so that a few cases are sure to find any wrong cell or edge.
func Bands(s gen.Source) tabletennis.Tournament {
	var b builder
	var sweep []match
	for _, gap := range edgeGaps() {
		for orientation := range orientations {
			sweep = append(sweep, oriented(gap, orientation))
		}
	}
	// The sweep shrinks from its end until the fault is last, and then from its start.
	sweep = sweep[:mostly(s, len(sweep))]
	keep := mostly(s, len(sweep))
	if !gen.Bool(s) {
		keep = 1
	}
	rating := midRating(s)
	s.List(0, 6, func(s gen.Source) { b.entrant(s, 1) })
	if len(b.players) == 0 || keep > 1 {
		for _, m := range sweep[len(sweep)-keep:] {
			b.line(0, b.player("", rating), m.result(rating))
		}
	}
	return b.done()
}

// Rematches ends each line with the result that it began with, at a band edge.
// A program that prices from a running total gives the two different prices.
func Rematches(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 8, func(s gen.Source) {
		rating := midRating(s)
		repeated := edgeMatch(s).result(rating)
		all := append([]int{repeated}, results(s, rating, 0, 4)...)
		b.line(0, b.player("", rating), append(all, repeated)...)
	})
	return b.done()
}

// Totals has lines in any order, runs of upsets, and players who stay at home.
func Totals(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 7, func(s gen.Source) { b.entrant(s, 5) })
	s.List(0, 1, func(s gen.Source) {
		upset := gen.Pick(s, match{lead: -WideGap}, match{lead: WideGap, lost: true}).result(plainRating)
		b.line(anyPlace(s), b.player("", plainRating), slices.Repeat([]int{upset}, s.Int(1, 8))...)
	})
	s.List(0, 2, func(s gen.Source) { b.player("", midRating(s)) })
	return b.done()
}

// Names has odd names, unknown ones and near misses, often more lines than players.
func Names(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(0, 9, func(s gen.Source) {
		rating, wish := midRating(s), ""
		if odd := oddName(s); s.Int(0, 2) > 0 {
			wish = odd
		}
		name := b.player(wish, rating)
		if !oneIn(s, 5) {
			b.line(anyPlace(s), name, anyMatch(s).result(rating))
		}
	})
	s.List(1, 6, func(s gen.Source) { b.stranger(s, anyPlace(s)) })
	// Plain names are too short to have a shorter near miss, so a listed name's start needs a case of its own.
	s.List(0, 1, func(s gen.Source) {
		name := b.player("HOLLOWAY", plainRating)
		b.line(anyPlace(s), b.name(gen.Pick(s, name[:len(name)-1], name[1:])))
	})
	return b.done()
}

// FullField gives every player, and so the first and the last, one match.
func FullField(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 8, func(s gen.Source) { b.entrant(s, 1) })
	return b.done()
}

// Numbering puts an unknown name between known ones.
func Numbering(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 12, func(s gen.Source) {
		rating := midRating(s)
		if oneIn(s, 3) && len(b.lines) > 0 {
			b.line(0, b.name(""))
		}
		b.line(0, b.player("", rating), results(s, rating, 1, 2)...)
	})
	return b.done()
}

// Empty has no players, or no lines, or lines without results. Lines without any
// players are unknown names, and so are left to Names.
func Empty(s gen.Source) tabletennis.Tournament {
	var b builder
	noPlayers, noLines := s.Int(0, 2) == 0, !gen.Bool(s)
	if noPlayers {
		return b.done()
	}
	s.List(2, 6, func(s gen.Source) { b.player("", midRating(s)) })
	if !noLines {
		for _, p := range b.players {
			b.line(0, p.Name)
		}
		b.player("", plainRating) // has no line, and so shows whether ratings survive at all
	}
	return b.done()
}

// Large has hundreds of players and lines, and dozens of matches on its first line.
// It is made from a few numbers, so that it shrinks by bisection.
func Large(s gen.Source) tabletennis.Tournament {
	const mostPlayers, span = 600, MidHigh - MidLow + 1
	players, lines, matches := mostly(s, mostPlayers), mostly(s, mostPlayers), mostly(s, mostMatches)
	start, gaps := midRating(s)-MidLow, edgeGaps()
	var b builder
	for i := range players {
		b.player("", MidLow+(start+37*i)%span)
	}
	for i := range min(lines, players) {
		// Lines begin in the middle of the list and go round.
		p := b.players[(players/2+i)%players]
		all := make([]int, matches)
		for j := range all {
			all[j] = oriented(gaps[(i+j)%len(gaps)], (i+j)%orientations).result(p.Rating)
		}
		b.line(0, p.Name, affordable(p.Rating, all)...)
		matches = 1
	}
	return b.done()
}

func endRating(s gen.Source) int {
	inward := gen.Pick(s, 0, 0, 1, 5, 8, 50, 99)
	return gen.Pick(s, MaxRating-inward, 1+inward)
}

// RangeEnds has players rated near 1 and 3000. Each has a twin in the middle of
// the range with the same match, who shows what the program makes of it there.
func RangeEnds(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 10, func(s gen.Source) {
		rating := endRating(s)
		result := gen.Pick(s, rating, endRating(s), anyMatch(s).result(rating)) * gen.Pick(s, 1, -1)
		if rating+Change(rating, result) < 1 {
			result = -result
		}
		b.twins(rating, result)
	})
	return b.done()
}

func (b *builder) twins(rating, result int) {
	twin := match{lead: Lead(rating, result), lost: result < 0}
	b.line(0, b.player("", rating), result)
	b.line(0, b.player("", plainRating), twin.result(plainRating))
}

// Lead is a player's rating less the opponent's, counted up to WideGap.
func Lead(rating, result int) int {
	return min(max(rating-max(result, -result), -WideGap), WideGap)
}

// The generators below go where the handout is silent, so they may only lead to notes.

// HugeGap has differences above MaxRating.
func HugeGap(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 3, func(s gen.Source) {
		b.twins(plainRating, (plainRating+MaxRating+s.Int(1, MaxRating))*gen.Pick(s, 1, -1))
	})
	return b.done()
}

// BelowOne has players whose loss takes them below 1.
func BelowOne(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 3, func(s gen.Source) {
		rating := s.Int(1, 7)
		b.twins(rating, -rating)
	})
	return b.done()
}

// OtherCase has lines whose names differ from listed ones in case alone.
func OtherCase(s gen.Source) tabletennis.Tournament {
	t := FullField(s)
	for i := range t.Lines {
		t.Lines[i].Name = strings.ToLower(t.Lines[i].Name)
	}
	return t
}

// NonASCII has names in other alphabets.
func NonASCII(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 4, func(s gen.Source) {
		rating := midRating(s)
		b.line(0, b.player(gen.Pick(s, "MÜLLER", "ÅSA", "ŁUKASZ", "马龙"), rating), anyMatch(s).result(rating))
	})
	return b.done()
}
