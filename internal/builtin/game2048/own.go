package game2048

import (
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/snippet"
	ref "github.com/umpire/umpire/ref/game2048"
)

// ownRight is what the program's own siirraOikealle makes of some rows. A way of merging that
// all directions share is one mistake, and is paid for in the rule on that method.
type ownRight map[line]line

// learnRight reads the grids whose value is free. checks.star asks for one after each move to the right that it adds.
func learnRight(steps snippet.Snippet, results []snippet.Result) ownRight {
	own := ownRight{}
	var before ref.Grid
	for i, result := range results {
		if step := steps[i]; step.Expr.Op == snippet.Array {
			before, _ = gridOf(valueOf(step.Expr))
		} else if after, ok := gridOf(result.Value); ok && step.Ignore {
			for y := range before {
				own[before[y]] = after[y]
			}
		}
	}
	return own
}

// excuse judges a move, but only notes the lines that slide to the wall and merge as they do to the right.
func (own ownRight) excuse(before, after ref.Grid, d ref.Direction) *conformance.Mismatch {
	m := judgeMove(before, after, d)
	if m == nil || m.Note || d == ref.Right {
		return m
	}
	got := linesAlong(after, d)
	for i, l := range linesAlong(before, d) {
		from, to := rightwards(l, d), rightwards(got[i], d)
		shared, tried := own[from]
		if !slices.Contains(acceptedLines(l, d), got[i]) && (!tried || shared != to || !slid(from, to)) {
			return wrongLine(d, i, l, got[i])
		}
	}
	m.Note = true
	m.Explanation += "; siirraOikealle merges in the same way, so only its rule charges for that"
	return m
}

// rightwards turns a line that moves toward d into one that moves right.
func rightwards(l line, d ref.Direction) line {
	if d == ref.Left || d == ref.Up {
		slices.Reverse(l[:])
	}
	return l
}

// slid reports whether the tiles lie against the right wall, and add up as before.
func slid(from, to line) bool {
	gaps := size - len(tilesOf(to))
	return !slices.Contains(to[gaps:], 0) && sum(ref.Grid{from}) == sum(ref.Grid{to})
}
