package game2048_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/rapidgen"
	"github.com/umpire/umpire/internal/test/rapidtest"
	. "github.com/umpire/umpire/ref/game2048"
)

// clockwise lists the directions so that a quarter turn takes each to the next.
var clockwise = []Direction{Right, Down, Left, Up}

func grid(s gen.Source) (g Grid) {
	for i := range 16 {
		g[i/4][i%4] = gen.Pick(s, 0, 1, 2, 4, 8, 2048)
	}
	return g
}

func forAllMoves(t *testing.T, property func(*rapid.T, Grid, Direction)) {
	rapidtest.Check(t, func(t *rapid.T) {
		g := rapidgen.Of(grid).Draw(t, "grid")
		for _, d := range clockwise {
			property(t, g, d)
		}
	})
}

func turned(g Grid) (r Grid) {
	for i := range 16 {
		r[i%4][3-i/4] = g[i/4][i%4]
	}
	return r
}

func sum(g Grid) (n int) {
	for i := range 16 {
		n += g[i/4][i%4]
	}
	return n
}

func TestMoveKeepsTheSum(t *testing.T) {
	forAllMoves(t, func(t *rapid.T, g Grid, d Direction) {
		if sum(g.Move(d)) != sum(g) {
			t.Fatalf("%c takes\n%vto\n%v", d, g, g.Move(d))
		}
	})
}

func TestMoveLeavesNoEqualNeighboursAndNoGaps(t *testing.T) {
	forAllMoves(t, func(t *rapid.T, g Grid, d Direction) {
		moved := g.Move(d)
		for range 4 - slices.Index(clockwise, d) {
			moved = turned(moved) // until the wall is on the right
		}
		for _, row := range moved {
			for x := range 3 {
				if row[x] != 0 && (row[x+1] == row[x] || row[x+1] == 0) {
					t.Fatalf("%c takes\n%vto\n%v", d, g, g.Move(d))
				}
			}
		}
	})
}

func TestMoveIsIdempotent(t *testing.T) {
	forAllMoves(t, func(t *rapid.T, g Grid, d Direction) {
		if once := g.Move(d); once.Move(d) != once {
			t.Fatalf("a second %c changes\n%v", d, once)
		}
	})
}

func TestDirectionsAreRotationsOfOneAnother(t *testing.T) {
	forAllMoves(t, func(t *rapid.T, g Grid, d Direction) {
		next := clockwise[(slices.Index(clockwise, d)+1)%4]
		if turned(g.Move(d)) != turned(g).Move(next) {
			t.Fatalf("%c and %c disagree on\n%v", d, next, g)
		}
	})
}

func TestPairNearestTheWallMergesFirst(t *testing.T) {
	g := Grid{{2, 2, 1, 1}, {2, 1, 1, 2}, {4, 2, 1, 1}, {1, 1, 1, 0}}
	if got, want := g.Move(Right), (Grid{{0, 0, 2, 4}, {0, 0, 2, 4}, {0, 0, 0, 8}, {0, 0, 1, 2}}); got != want {
		t.Errorf("got\n%vwant\n%v", got, want)
	}
	if got := g.Move('x'); got != g {
		t.Errorf("x is no direction, but gave\n%v", got)
	}
}

func TestOneEmptyCellOrOnePairKeepsTheGameRunning(t *testing.T) {
	dead := Grid{{1, 2, 1, 2}, {2, 1, 2, 1}, {1, 2, 1, 2}, {2, 1, 2, 1}}
	if dead.Running() {
		t.Errorf("running on\n%v", dead)
	}
	for i := range 16 {
		y, x := i/4, i%4
		gap, pair := dead, dead
		gap[y][x] = 0
		pair[y][min(x, 2)], pair[y][min(x, 2)+1] = 2048, 2048
		for _, g := range []Grid{gap, pair, turned(pair)} {
			if !g.Running() {
				t.Errorf("not running on\n%v", g)
			}
		}
	}
}
