package game2048

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
	ref "github.com/umpire/umpire/ref/game2048"
)

// A dialogue is one run of the text interface.
type dialogue struct {
	// moves are the commands before the first that is no direction. What follows is free.
	moves []ref.Direction
	// quit says that this command is x, and unread counts the lines after it.
	quit   bool
	unread int

	// grids[i] is the grid after i moves. If noOpening, the program left out the first.
	grids     []shown
	noOpening bool
	outcome   conformance.Outcome
	// unknown, if not 0, is a key that gets no grid, as if it were no command. It is left out of moves.
	unknown ref.Direction
}

// A step is one move with the grids around it.
type step struct {
	number        int // from 1
	key           ref.Direction
	before, after shown
}

func readDialogue(input []byte, got conformance.Outcome) dialogue {
	d := dialogue{outcome: got, grids: readGrids(string(got.Stdout))}
	commands := text.Lines(text.NormalizeNewlines(string(input)))
	for i, command := range commands {
		if len(command) != 1 || !slices.Contains(directions(), ref.Direction(command[0])) {
			d.quit, d.unread = command+"\n" == quitLine, len(commands)-i-1
			break
		}
		d.moves = append(d.moves, ref.Direction(command[0]))
	}
	// More grids than an opening and a farewell explain: the program shows each one twice,
	// or else only the first.
	if len(d.grids) > len(d.moves)+2 {
		d.grids = withoutRepeats(d.grids)
	} else if len(d.grids) == len(d.moves)+2 && d.grids[0].Grid == d.grids[1].Grid && len(d.moves) > 0 {
		d.grids = d.grids[1:]
	}
	if n := len(d.grids); n > 0 && n == len(d.moves) && sum(d.grids[0].Grid) == sum(ref.New())+1 && got.Abort == "" {
		d.grids, d.noOpening = slices.Insert(d.grids, 0, shown{Grid: ref.New(), prompted: true}), true
	}
	return d.withoutUnknownKey()
}

// withoutUnknownKey looks for one key whose absence makes a right game of the grids.
func (d dialogue) withoutUnknownKey() dialogue {
	if d.cutShort() == nil || d.outcome.Abort != "" {
		return d
	}
	for _, key := range directions() {
		rest := d
		rest.unknown = key
		rest.moves = lists.Without(d.moves, func(move ref.Direction) bool { return move == key })
		wrong := func(s step) bool { return !s.right() }
		if len(d.grids) == len(rest.moves)+1 && !slices.ContainsFunc(rest.steps(), wrong) {
			return rest
		}
	}
	return d
}

// withoutRepeats keeps one of each run of equal grids, except that a full grid may truly stay as it is.
func withoutRepeats(grids []shown) (kept []shown) {
	for _, g := range grids {
		if last := len(kept) - 1; last >= 0 && kept[last].Grid == g.Grid && emptyCells(g.Grid) > 0 {
			kept[last].prompted = kept[last].prompted || g.prompted
		} else {
			kept = append(kept, g)
		}
	}
	return kept
}

// steps ends where no move is left, since a program may then stop, go on or show the grid again.
func (d dialogue) steps() (steps []step) {
	for i, key := range d.moves {
		if i+1 >= len(d.grids) || !d.grids[i].Running() {
			break
		}
		steps = append(steps, step{i + 1, key, d.grids[i], d.grids[i+1]})
	}
	return steps
}

// lenient is strict, but for a crash inside a method that has a rule of its own.
func lenient(rule func(dialogue) *conformance.Mismatch) form.BuiltIn {
	j := strict(rule)
	judge := j.Judge
	j.Judge = func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		if crashedInMethod(got) {
			return nil, nil
		}
		return judge(ctx, input, got)
	}
	return j
}

// strict puts before a rule what all rules need: a grid for each move, and not always the same.
func strict(rule func(dialogue) *conformance.Mismatch) form.BuiltIn {
	return form.BuiltIn{
		Judge: func(_ context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
			d := readDialogue(input, got)
			if m := cmp.Or(d.cutShort(), d.frozen()); m != nil {
				return m, nil
			}
			return rule(d), nil
		},
		View: func(_, output []byte) string {
			return strings.Join(lists.Map(readGrids(string(output)), shown.String), "")
		},
	}
}

// crashedInMethod reports whether a Java stack trace passes through a move or peliKaynnissa.
func crashedInMethod(got conformance.Outcome) bool {
	return got.Abort == conformance.Crash &&
		slices.ContainsFunc(append(moveMethods(), "peliKaynnissa"), func(method string) bool {
			return strings.Contains(string(got.Stderr), "Peliruudukko."+method+"(")
		})
}

// cutShort demands a grid for each move. A program may end the game on a full grid, even
// without showing it: whether a move was left is for the rule on peliKaynnissa.
func (d dialogue) cutShort() *conformance.Mismatch {
	n := len(d.grids)
	switch {
	case n > len(d.moves), n > 1 && emptyCells(d.grids[n-1].Grid) <= 1 && d.outcome.Abort == "":
		return nil
	case n == 0:
		return &conformance.Mismatch{
			Explanation: "the output has no grid; print it as four lines of four numbers, with spaces between them",
		}
	}
	why := fmt.Sprintf("no grid was printed after move %d (%c)", n, d.moves[n-1])
	if emptyCells(d.grids[n-1].Grid) == 0 {
		why += "; the grid was full, so there was no empty cell to choose"
	}
	return &conformance.Mismatch{Explanation: why}
}

// frozen objects to a grid that no key changes, since that is no game.
func (d dialogue) frozen() *conformance.Mismatch {
	untried := func(key ref.Direction) bool { return !slices.Contains(d.moves, key) }
	changed := func(g shown) bool { return g.Grid != d.grids[0].Grid }
	if len(d.grids) == 0 || slices.ContainsFunc(directions(), untried) || slices.ContainsFunc(d.grids, changed) {
		return nil
	}
	return &conformance.Mismatch{Explanation: "the same grid is printed whatever is typed"}
}

// A placing explains a step: the grid that the move left, and the cell that got the new tile.
type placing struct {
	moved ref.Grid
	cell  int // -1 on a full grid
}

// explain looks for one of the grids that becomes after by a new tile.
func explain(after ref.Grid, moved ...ref.Grid) (placing, bool) {
	for _, g := range moved {
		switch changed := changedCells(g, after); {
		case len(changed) == 0 && emptyCells(g) == 0:
			return placing{g, -1}, true
		case len(changed) == 1 && at(g, changed[0]) == 0 && at(after, changed[0]) == 1:
			return placing{g, changed[0]}, true
		}
	}
	return placing{}, false
}

// explainedBy tries the step as a move toward d.
func (s step) explainedBy(d ref.Direction) (placing, bool) {
	return explain(s.after.Grid, acceptedGrids(s.before.Grid, d)...)
}

func (s step) right() bool {
	_, ok := s.explainedBy(s.key)
	return ok
}

// due says that the key has a tile to move.
func (s step) due() bool {
	return !slices.Contains(acceptedGrids(s.before.Grid, s.key), s.before.Grid)
}

// idle says that nothing moved, and a tile was added.
func (s step) idle() bool {
	_, ok := explain(s.after.Grid, s.before.Grid)
	return ok
}

func (s step) mismatch(y int, why string) *conformance.Mismatch {
	return &conformance.Mismatch{Line: s.after.lines[y], Explanation: fmt.Sprintf(
		"move %d (%c) turned %s into %s: %s", s.number, s.key, inline(s.before.Grid), inline(s.after.Grid), why)}
}

func at(g ref.Grid, cell int) int { return g[cell/size][cell%size] }

func cellName(cell int) string { return fmt.Sprintf("[%d][%d]", cell/size, cell%size) }

func changedCells(a, b ref.Grid) (changed []int) {
	for cell := range cells {
		if at(a, cell) != at(b, cell) {
			changed = append(changed, cell)
		}
	}
	return changed
}
