package game2048

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/game2048"
)

const (
	size  = len(ref.Grid{})
	cells = size * size
)

// A line is a row from the left, or a column from the top.
type line [size]int

func (l line) String() string { return strings.Trim(fmt.Sprint([size]int(l)), "[]") }

func directions() []ref.Direction { return []ref.Direction{ref.Right, ref.Left, ref.Up, ref.Down} }

func word(d ref.Direction) string {
	return [...]string{"right", "left", "up", "down"}[slices.Index(directions(), d)]
}

func vertical(d ref.Direction) bool { return d == ref.Up || d == ref.Down }

// linesAlong turns rows into the lines that d moves, and back.
func linesAlong(g ref.Grid, d ref.Direction) ref.Grid {
	if !vertical(d) {
		return g
	}
	var flipped ref.Grid
	for i := range cells {
		flipped[i%size][i/size] = g[i/size][i%size]
	}
	return flipped
}

func lineName(d ref.Direction, index int) string {
	if vertical(d) {
		return fmt.Sprintf("the column x = %d (from the top)", index)
	}
	return fmt.Sprintf("the row y = %d", index)
}

func tilesOf(l line) []int { return slices.DeleteFunc(l[:], func(tile int) bool { return tile == 0 }) }

// acceptedLines are the results that the rulings allow. The first is the reference's.
func acceptedLines(l line, d ref.Direction) []line {
	tiles, reversed := tilesOf(l), d == ref.Right || d == ref.Down
	if reversed {
		slices.Reverse(tiles)
	}
	ends := stableEnds(tiles)
	if run := longestRun(l); run == size || run == 3 && d == ref.Right {
		ends = ends[:1]
	}
	var accepted []line
	for _, end := range ends {
		var result line
		copy(result[:], end)
		if reversed {
			slices.Reverse(result[:])
		}
		accepted = lists.Add(accepted, result)
	}
	return accepted
}

// stableEnds merges equal neighbours in every order, earlier pairs first.
func stableEnds(tiles []int) (ends [][]int) {
	for i := 1; i < len(tiles); i++ {
		if tiles[i-1] == tiles[i] {
			ends = append(ends, stableEnds(slices.Concat(tiles[:i-1], []int{2 * tiles[i]}, tiles[i+1:]))...)
		}
	}
	if ends == nil {
		return [][]int{tiles}
	}
	return ends
}

// longestRun counts the equal tiles that adjoin after sliding.
func longestRun(l line) (longest int) {
	tiles, run := tilesOf(l), 0
	for i, tile := range tiles {
		run++
		if i > 0 && tile != tiles[i-1] {
			run = 1
		}
		longest = max(longest, run)
	}
	return longest
}

// acceptedGrids are all the results of a move. The first is the reference's.
func acceptedGrids(g ref.Grid, d ref.Direction) []ref.Grid {
	grids := []ref.Grid{{}}
	for i, l := range linesAlong(g, d) {
		var longer []ref.Grid
		for _, result := range acceptedLines(l, d) {
			for _, grid := range grids {
				grid[i] = result
				longer = append(longer, grid)
			}
		}
		grids = longer
	}
	for i := range grids {
		grids[i] = linesAlong(grids[i], d)
	}
	return grids
}

// wrongLine describes a line that d may not give.
func wrongLine(d ref.Direction, index int, before, got line) *conformance.Mismatch {
	wanted := lists.Map(acceptedLines(before, d), line.String)
	return &conformance.Mismatch{Want: wanted[0], Got: got.String(), Explanation: fmt.Sprintf(
		"moving %s turned %s from %v into %v, want %s", word(d), lineName(d, index), before, got, strings.Join(wanted,
			" or "))}
}

// judgeMove returns the first wrong line, or else a note on three equal tiles of which
// the far pair merged.
func judgeMove(before, after ref.Grid, d ref.Direction) (note *conformance.Mismatch) {
	got := linesAlong(after, d)
	for i, l := range linesAlong(before, d) {
		switch accepted := acceptedLines(l, d); {
		case !slices.Contains(accepted, got[i]):
			return wrongLine(d, i, l, got[i])
		case note == nil && longestRun(l) == 3 && accepted[0] != got[i]:
			note = &conformance.Mismatch{Note: true, Want: accepted[0].String(), Got: line(got[i]).String(),
				Explanation: fmt.Sprintf(
					"moving %s turned %s from %v into %v; "+
						"that is accepted, but in a move to the right the pair nearest the wall merges first",
					word(d), lineName(d, i), line(l), line(got[i]))}
		}
	}
	return note
}

func allTiles(g ref.Grid) []int {
	return lists.Flat(g[:], func(row [size]int) []int { return tilesOf(row) })
}

func emptyCells(g ref.Grid) int { return cells - len(allTiles(g)) }

func sum(g ref.Grid) int { return lists.Sum(allTiles(g), func(tile int) int { return tile }) }

// inline writes a grid for a sentence.
func inline(g ref.Grid) string {
	return strings.ReplaceAll(strings.TrimSpace(g.String()), "\n", " / ")
}
