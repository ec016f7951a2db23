package game2048

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/umpire/umpire/internal/text"
	ref "github.com/umpire/umpire/ref/game2048"
)

// A shown grid is one that the program printed.
type shown struct {
	ref.Grid
	lines    [size]int // of the output, from 1
	framed   bool      // with brackets, commas or bars
	prompted bool      // a > follows it, before the next grid
}

type row struct {
	tiles line
	line  int
	// labelled says that text precedes the numbers, such as a prompt of the student's own.
	labelled bool
}

// readGrids finds the grids among menus, prompts and blank lines. Framed rows count only
// if there are no plain ones, since beside those they are debug printing.
func readGrids(output string) []shown {
	output = escapes().ReplaceAllString(text.NormalizeNewlines(output), "")
	if grids := plainGrids(output); len(grids) > 0 {
		return grids
	}
	grids := plainGrids(strings.Map(func(r rune) rune {
		if strings.ContainsRune("[](){},;|│║", r) {
			return ' '
		}
		return r
	}, output))
	for i := range grids {
		grids[i].framed = true
	}
	return grids
}

func plainGrids(output string) (grids []shown) {
	var run []row
	endRun := func() {
		// What is left over stands before the grid: a heading, or debug printing.
		for run = run[len(run)%size:]; len(run) > 0; run = run[size:] {
			var s shown
			for y, r := range run[:size] {
				s.Grid[y], s.lines[y] = r.tiles, r.line
			}
			grids = append(grids, s)
		}
	}
	for above, printed := range text.Lines(output) {
		for i, piece := range strings.Split(printed, ">") {
			r, isRow := readRow(piece)
			if i > 0 || isRow && r.labelled {
				endRun()
			}
			if i > 0 && len(grids) > 0 {
				grids[len(grids)-1].prompted = true
			}
			r.line = above + 1
			if isRow {
				run = append(run, r)
			}
		}
	}
	endRun()
	return grids
}

// readRow takes text that ends in exactly four integers.
func readRow(s string) (r row, ok bool) {
	for x := size - 1; x >= 0; x-- {
		s = strings.TrimRightFunc(s, unicode.IsSpace)
		rest := strings.TrimSuffix(strings.TrimRight(s, "0123456789"), "-")
		tile, err := strconv.ParseInt(s[len(rest):], 10, 32)
		if err != nil {
			return r, false
		}
		r.tiles[x], s = int(tile), rest
	}
	s = strings.TrimSpace(s)
	r.labelled = s != ""
	return r, strings.TrimRight(s, "0123456789") == s
}

// escapes are the sequences that colour or clear a terminal.
var escapes = text.Pattern(`\x1b\[[0-9;?]*[@-~]?`)
