package game2048

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lists"
	ref "github.com/umpire/umpire/ref/game2048"
)

// The rules of the text interface. Only wholeGame demands that the moves are right:
// the others have points, and a wrong move is already paid for under its method.

func (d dialogue) display() *conformance.Mismatch {
	if d.noOpening {
		return &conformance.Mismatch{Explanation: "the grid is not shown before the first move"}
	}
	return nil
}

// telling is how many moves must point to another direction. A faulty method can look
// like one once or twice, when the new tile lands in just the right cell.
const telling = 3

func (d dialogue) keys() *conformance.Mismatch {
	if d.unknown != 0 {
		return d.unknownKey()
	}
	steps := d.steps()
	for _, key := range directions() {
		own := lists.Where(steps, func(s step) bool { return s.key == key })
		odd := lists.Without(own, func(s step) bool { return s.right() || s.idle() })
		for _, other := range directions() {
			unlike := func(s step) bool { _, ok := s.explainedBy(other); return !ok }
			if len(odd) >= telling && !slices.ContainsFunc(own, unlike) {
				return odd[0].mismatch(0,
					fmt.Sprintf("each %c moves the tiles %s, want %s", key, word(other), word(key)))
			}
		}
	}
	return d.noKeyMoves()
}

// noKeyMoves lets one key move nothing, as its method may be empty. If none does, nothing shows that the keys work.
func (d dialogue) noKeyMoves() *conformance.Mismatch {
	dead := map[ref.Direction]bool{}
	for _, s := range d.steps() {
		if !s.idle() && s.before.Grid != s.after.Grid {
			return nil
		}
		if s.due() && !s.right() {
			dead[s.key] = true
		}
	}
	if len(dead) == len(directions()) {
		return &conformance.Mismatch{Explanation: "none of o, v, y and a moves any tile"}
	}
	return nil
}

func (d dialogue) unknownKey() *conformance.Mismatch {
	return &conformance.Mismatch{Explanation: fmt.Sprintf(
		"%c must move the tiles %s, but no grid is printed after it", d.unknown, word(d.unknown))}
}

// workingKeys begins the output of KeysHarness.java, before the program can print anything.
const workingKeys = "Keys whose methods work:"

// everyKey objects to a key that moves nothing although its method would.
func (d dialogue) everyKey() *conformance.Mismatch {
	first, _, _ := strings.Cut(string(d.outcome.Stdout), "\n")
	working, _ := strings.CutPrefix(first, workingKeys)
	steps := d.steps()
	for i, key := range directions() {
		due := lists.Without(steps, func(s step) bool { return s.key != key || !s.due() })
		moves := slices.ContainsFunc(due, func(s step) bool { return !s.idle() })
		if len(due) >= telling && !moves && strings.Contains(working, " "+string(rune(key))) {
			return due[0].mismatch(0, fmt.Sprintf("%c never moves a tile, although %s does", key, moveMethods()[i]))
		}
	}
	return d.noKeyMoves()
}

func (d dialogue) newTile() *conformance.Mismatch {
	return cmp.Or(lists.Map(d.steps(), step.wrongTile)...)
}

// wrongTile objects only where the grid is a right move but for what was added to it.
func (s step) wrongTile() *conformance.Mismatch {
	if s.right() || s.idle() {
		return nil
	}
	after := s.after.Grid
	for _, moved := range acceptedGrids(s.before.Grid, s.key) {
		changed := changedCells(moved, after)
		notNew := func(cell int) bool { return at(moved, cell) != 0 || at(after, cell) != 1 }
		switch {
		case len(changed) == 0 && moved == s.before.Grid:
			return s.mismatch(0, "no new 1 appeared; one is due even when no tile moves")
		case len(changed) == 0:
			return s.mismatch(0, "no new 1 appeared in an empty cell")
		case len(changed) > 1 && !slices.ContainsFunc(changed, notNew):
			return s.mismatch(changed[1]/size, fmt.Sprintf("%d new tiles appeared, want one", len(changed)))
		case emptyCells(moved) == 0 && moved == s.before.Grid:
			return s.mismatch(changed[0]/size,
				"nothing can move that way and no cell is empty, so the grid must stay as it is")
		case len(changed) > 1 || at(after, changed[0]) == 0:
			continue
		case at(moved, changed[0]) == 0:
			return s.mismatch(changed[0]/size,
				fmt.Sprintf("the new tile at %s is %d, want 1", cellName(changed[0]), at(after, changed[0])))
		default:
			return s.mismatch(changed[0]/size, fmt.Sprintf("the move leaves %d at %s, so the new tile cannot go there",
				at(moved, changed[0]), cellName(changed[0])))
		}
	}
	if after == s.before.Grid && emptyCells(after) > 0 {
		return s.mismatch(0, "nothing moved and no new 1 appeared")
	}
	return nil
}

// fewestPlacings must be seen before a program is said to choose its cells by rote.
const fewestPlacings = 14

func (d dialogue) randomCell() *conformance.Mismatch {
	steps := d.steps()
	if len(steps) < fewestPlacings {
		return nil // too short to tell luck from habit
	}
	if !slices.ContainsFunc(steps, func(s step) bool { return sum(s.after.Grid) > sum(s.before.Grid) }) {
		return &conformance.Mismatch{Explanation: "no new tile ever appears"}
	}
	var placings []placing
	for _, s := range steps {
		if p, ok := s.explainedBy(s.key); ok && p.cell >= 0 {
			placings = append(placings, p)
		}
	}
	if len(placings) < fewestPlacings || !followsOneOrder(placings) {
		return nil
	}
	return &conformance.Mismatch{Explanation: fmt.Sprintf(
		"the new tile is not placed at random: %d times running it took the first empty cell in one fixed order, "+
			"beginning with %s",
		len(placings), cellName(placings[0].cell))}
}

// followsOneOrder reports whether the cells can be ranked so that each tile took the best
// empty one. That covers a fixed cell, any scan of the grid, and a generator reseeded for each tile.
func followsOneOrder(placings []placing) bool {
	for left := slices.Clone(placings); len(left) > 0; {
		// The best cell left is one that no tile passed over.
		best := slices.IndexFunc(left, func(p placing) bool {
			return !slices.ContainsFunc(left, func(other placing) bool {
				return other.cell != p.cell && at(other.moved, p.cell) == 0
			})
		})
		if best < 0 {
			return false
		}
		left = slices.Delete(left, best, best+1)
	}
	return true
}

// fullGrid adds to surviving it that the last empty cells get their tiles, and that none is
// overwritten after that. A game that goes wrong sooner is another rule's matter.
func (d dialogue) fullGrid() *conformance.Mismatch {
	steps := d.steps()
	first := slices.IndexFunc(steps, func(s step) bool { return !s.right() })
	if first < 0 || emptyCells(steps[first].before.Move(steps[first].key)) > size {
		return nil
	}
	return steps[first].wrongTile()
}

// quits is the only rule that minds a crash after the last grid.
func (d dialogue) quits() *conformance.Mismatch {
	switch {
	case !d.quit:
		return nil
	case d.unread >= movesAfterQuit && len(d.grids) > len(d.moves)+movesAfterQuit:
		return &conformance.Mismatch{Line: d.grids[len(d.moves)+1].lines[0], Explanation: "the game goes on after x"}
	case d.outcome.Abort != "":
		return &conformance.Mismatch{Explanation: "x does not end the program in good order"}
	}
	return nil
}

func (d dialogue) wholeGame() *conformance.Mismatch {
	if d.unknown != 0 {
		return d.unknownKey()
	}
	if first := d.grids[0]; first.Grid != ref.New() {
		return &conformance.Mismatch{
			Line:        first.lines[0],
			Explanation: fmt.Sprintf("the game starts from %s, want %s", inline(first.Grid), inline(ref.New())),
		}
	}
	for _, s := range d.steps() {
		if m := s.wrongTile(); m != nil {
			return m
		} else if !s.right() {
			return s.mismatch(0, fmt.Sprintf("want %s, and a new 1 in an empty cell", inline(s.before.Move(s.key))))
		}
	}
	return nil
}

func (d dialogue) prompts() *conformance.Mismatch {
	for _, g := range d.grids[:min(len(d.grids), len(d.moves)+1)] {
		switch {
		case g.framed:
			return &conformance.Mismatch{
				Line:        g.lines[0],
				Explanation: "the handout has only spaces between and around the numbers",
			}
		case !g.prompted && g.Running():
			return &conformance.Mismatch{
				Line:        g.lines[size-1],
				Explanation: `the prompt "> " does not follow this grid`,
			}
		}
	}
	return nil
}
