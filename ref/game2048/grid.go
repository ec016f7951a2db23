// Package game2048 is the reference for the 2048 exercise.
//
// It differs from the well-known game: the new tile is always a 1, it appears even
// if nothing moved, and merging cascades, so that 1 1 2 4 becomes 8 in one move.
package game2048

import (
	"fmt"
	"slices"
	"strings"
)

const size = 4

// A Grid holds the tiles as [y][x], with y growing downward. 0 is an empty cell.
type Grid [size][size]int

// A Direction is the key that asks for a move.
type Direction byte

// The keys are the initials of the Finnish words.
const (
	Right Direction = 'o'
	Left  Direction = 'v'
	Up    Direction = 'y'
	Down  Direction = 'a'
)

// New returns the grid that a game starts from.
func New() Grid { return Grid{{1}} }

// Move slides every tile toward d, and merges the equal neighbours nearest to that
// wall until none are left. It adds no tile. Any other d than the four moves nothing.
func (g Grid) Move(d Direction) Grid {
	if !d.valid() {
		return g
	}
	var moved Grid
	for line := range size {
		var tiles []int
		for depth := range size {
			if tile := *g.cell(d, line, depth); tile != 0 {
				tiles = append(tiles, tile)
			}
		}
		for depth, tile := range merge(tiles) {
			*moved.cell(d, line, depth) = tile
		}
	}
	return moved
}

func (d Direction) valid() bool { return d == Right || d == Left || d == Up || d == Down }

// cell finds a cell by its row or column, and by its distance from the wall at d.
func (g *Grid) cell(d Direction, line, depth int) *int {
	if d == Right || d == Down {
		depth = size - 1 - depth
	}
	if d == Up || d == Down {
		return &g[depth][line]
	}
	return &g[line][depth]
}

// merge takes the tiles of one line, starting from the wall.
func merge(tiles []int) []int {
	for i := 1; i < len(tiles); i++ {
		if tiles[i-1] == tiles[i] {
			return merge(slices.Replace(tiles, i-1, i+1, 2*tiles[i]))
		}
	}
	return tiles
}

// Running reports whether a cell is empty, or two neighbours in a row or a column
// are equal. A tile of 2048 does not end the game.
func (g Grid) Running() bool {
	for y, row := range g {
		for x, tile := range row {
			if tile == 0 || x > 0 && tile == row[x-1] || y > 0 && tile == g[y-1][x] {
				return true
			}
		}
	}
	return false
}

// String is four lines of four numbers, each line with its newline.
func (g Grid) String() string {
	var b strings.Builder
	for _, row := range g {
		fmt.Fprintln(&b, row[0], row[1], row[2], row[3])
	}
	return b.String()
}
