package game2048

import (
	"bytes"
	"slices"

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
		"every-key":  func(s gen.Source) []byte { return append(everyKey(s), quitLine...) },
		"only-right": func(gen.Source) []byte { return append(mostly(ref.Right, manyMoves), quitLine...) },
		"filling": func(s gen.Source) []byte {
			return append(mostly(gen.Pick(s, directions()...), fillingMoves), quitLine...)
		},
		"past-quit": func(s gen.Source) []byte {
			return slices.Concat(everyKey(s), []byte(quitLine), repeated(ref.Right, movesAfterQuit))
		},
	}
}

// everyKey has each key three times, in an order in which there are tiles for it to move.
func everyKey(s gen.Source) []byte {
	round := gen.Pick(s, "o\nv\na\ny\n", "a\ny\no\nv\n", "v\no\ny\na\n", "o\na\nv\ny\n")
	return bytes.Repeat([]byte(round), 3)
}

// mostly begins with the other keys, which show that there is a game even if this key does nothing.
func mostly(key ref.Direction, times int) (input []byte) {
	for _, other := range directions() {
		if other != key {
			input = append(input, repeated(other, 1)...)
		}
	}
	return append(input, repeated(key, times)...)
}

func someMoves(s gen.Source, least, most int) (input []byte) {
	s.List(least, most, func(s gen.Source) { input = append(input, repeated(gen.Pick(s, directions()...), 1)...) })
	return input
}

func repeated(d ref.Direction, times int) []byte { return bytes.Repeat([]byte{byte(d), '\n'}, times) }
