package game2048

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
	ref "github.com/umpire/umpire/ref/game2048"
)

// winningTile ends the game in the handout's opening, but not in its definition of peliKaynnissa.
const winningTile = 2048

// moveMethods are in the order of directions.
func moveMethods() []string {
	return []string{"siirraOikealle", "siirraVasemmalle", "siirraYlos", "siirraAlas"}
}

// A board is what is known of one Peliruudukko.
type board struct {
	seen  ref.Grid        // as it was last set or read
	moves []ref.Direction // since then
	own   ownRight
}

// judgeMethods follows a transcript of calls on objects of Peliruudukko.
func judgeMethods(_ context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
	steps, results, err := snippet.Java.Read(input, got.Stdout)
	if err != nil {
		return nil, err
	}
	own := learnRight(steps, results)
	var note *conformance.Mismatch
	boards, arrays := map[string]*board{}, map[string]*snippet.Expr{}
	for i, result := range results {
		var m *conformance.Mismatch
		switch step := steps[i]; step.Expr.Op {
		case snippet.New:
			boards[step.Variable] = &board{seen: ref.New(), own: own}
		case snippet.Array:
			arrays[step.Variable] = step.Expr
		case snippet.Call:
			if step.Ignore {
				continue
			}
			if m, err = boards[step.Expr.Args[0].Name].call(step.Expr, arrays, result.Value); err != nil {
				return nil, fmt.Errorf("line %d: %w", i+1, err)
			}
		}
		if m != nil {
			m.Line = i + 1
			if !m.Note {
				return m, nil
			}
			note = cmp.Or(note, m)
		}
	}
	return note, nil
}

func (b *board) call(
	e *snippet.Expr, arrays map[string]*snippet.Expr, returned snippet.Value,
) (*conformance.Mismatch, error) {
	move := slices.Index(moveMethods(), e.Name)
	switch {
	case b == nil:
		return nil, fmt.Errorf("call %s on a variable that holds a new Peliruudukko", e.Name)
	case move >= 0:
		b.moves = append(b.moves, directions()[move])
	case e.Name == "setTaulukko" && len(e.Args) == 2:
		grid, ok := gridOf(valueOf(cmp.Or(arrays[e.Args[1].Name], e.Args[1])))
		if !ok {
			return nil, fmt.Errorf("give %s four rows of four numbers", e.Name)
		}
		b.seen, b.moves = grid, nil
	case e.Name == "getTaulukko":
		return b.read(returned), nil
	case e.Name == "peliKaynnissa":
		return b.running(returned), nil
	}
	return nil, nil
}

// possible are the grids that the moves may have led to. The first is the reference's.
func (b *board) possible() []ref.Grid {
	grids := []ref.Grid{b.seen}
	for _, d := range b.moves {
		next := lists.Flat(grids, func(before ref.Grid) []ref.Grid { return acceptedGrids(before, d) })
		grids = lists.Add([]ref.Grid(nil), next...)
	}
	return grids
}

func (b *board) read(returned snippet.Value) *conformance.Mismatch {
	before, possible := *b, b.possible()
	got, ok := gridOf(returned)
	b.seen, b.moves = got, nil
	switch {
	case !ok:
		return &conformance.Mismatch{
			Explanation: "getTaulukko() returned " + text.Clip(snippet.Format(returned), 200) +
				", want four rows of four numbers",
		}
	case len(before.moves) == 1:
		return b.own.excuse(before.seen, got, before.moves[0])
	case slices.Contains(possible, got):
		return nil
	}
	return &conformance.Mismatch{
		Want:        inline(possible[0]),
		Got:         inline(got),
		Explanation: "getTaulukko() returned other rows than the grid should have",
	}
}

func (b *board) running(returned snippet.Value) *conformance.Mismatch {
	possible := b.possible()
	for _, g := range possible {
		won := slices.ContainsFunc(allTiles(g), func(tile int) bool { return tile >= winningTile })
		if returned == g.Running() || won && returned == false {
			return nil
		}
	}
	got := text.Clip(snippet.Format(returned), 200)
	return &conformance.Mismatch{Want: fmt.Sprint(possible[0].Running()), Got: got,
		Explanation: fmt.Sprintf("peliKaynnissa() returned %s, but %s", got, whyRunning(possible[0]))}
}

func whyRunning(g ref.Grid) string {
	for i := range cells {
		switch y, x := i/size, i%size; {
		case g[y][x] == 0:
			return fmt.Sprintf("the cell [%d][%d] is empty", y, x)
		case x > 0 && g[y][x] == g[y][x-1]:
			return fmt.Sprintf("the neighbours [%d][%d] and [%d][%d] are equal", y, x-1, y, x)
		case y > 0 && g[y][x] == g[y-1][x]:
			return fmt.Sprintf("the neighbours [%d][%d] and [%d][%d] are equal", y-1, x, y, x)
		}
	}
	return "no cell is empty and no two neighbours are equal"
}

func valueOf(e *snippet.Expr) snippet.Value {
	if e.Op != snippet.Array {
		return e.Value
	}
	return snippet.List(lists.Map(e.Args, valueOf))
}

func gridOf(v snippet.Value) (g ref.Grid, ok bool) {
	rows, _ := v.(snippet.List)
	if len(rows) != size {
		return g, false
	}
	for y := range rows {
		row, _ := rows[y].(snippet.List)
		if len(row) != size {
			return g, false
		}
		for x := range row {
			tile, isInt := row[x].(int64)
			if !isInt {
				return g, false
			}
			g[y][x] = int(tile)
		}
	}
	return g, true
}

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
