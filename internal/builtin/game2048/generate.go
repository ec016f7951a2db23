package game2048

import (
	"bytes"

	"github.com/umpire/umpire/gen"
	ref "github.com/umpire/umpire/ref/game2048"
)

const (
	// fewMoves cannot fill the grid even if nothing ever merges, which leaves a full
	// grid to its own rule.
	fewMoves = 14
	// manyMoves build long lines, and tell a habit from even a lopsided random choice.
	manyMoves = 40
	// fillingMoves in one direction end on a full grid wherever the tiles land: each
	// line counts in binary, and stops at 1 2 4 8. The last of them finds no empty cell.
	fillingMoves = 60
	// movesAfterQuit are more than the grids that a farewell would show.
	movesAfterQuit = 4

	quitLine = "x\n"
)

func generators() map[string]func(gen.Source) []byte {
	return map[string]func(gen.Source) []byte{
		"any": func(s gen.Source) []byte { return append(someMoves(s, 1, manyMoves), quitLine...) },
		"short-game": func(s gen.Source) []byte {
			return append(someMoves(s, 1, fewMoves), quitLine...)
		},
		"only-right": func(gen.Source) []byte { return append(repeated(ref.Right, manyMoves), quitLine...) },
		"filling": func(s gen.Source) []byte {
			return append(repeated(gen.Pick(s, directions()...), fillingMoves), quitLine...)
		},
		"past-quit": func(s gen.Source) []byte {
			return append(append(someMoves(s, 1, 3), quitLine...), repeated(ref.Right, movesAfterQuit)...)
		},
	}
}

func someMoves(s gen.Source, least, most int) (input []byte) {
	s.List(least, most, func(s gen.Source) { input = append(input, repeated(gen.Pick(s, directions()...), 1)...) })
	return input
}

func repeated(d ref.Direction, times int) []byte { return bytes.Repeat([]byte{byte(d), '\n'}, times) }
