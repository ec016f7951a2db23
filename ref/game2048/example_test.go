package game2048_test

import (
	"fmt"

	"github.com/umpire/umpire/ref/game2048"
)

// Merging cascades, and starts from the wall.
func ExampleGrid_Move() {
	grid := game2048.Grid{
		{1, 1, 1, 1},
		{1, 1, 0, 1},
		{2, 2, 4, 0},
		{2, 0, 1, 0},
	}
	fmt.Print(grid.Move(game2048.Right))
	// Output:
	// 0 0 0 4
	// 0 0 1 2
	// 0 0 0 8
	// 0 0 2 1
}
