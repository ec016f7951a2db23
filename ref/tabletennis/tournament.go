// Package tabletennis is the reference for the table tennis assignment: it reads
// a list of rated players and their results, and reports the new ratings.
//
// [Parse] reads a [Tournament], [Points] prices one match, and
// [Tournament.Report] prints what a correct program prints.
package tabletennis

import (
	"fmt"
	"strconv"
)

// finished is the word that ends the input.
const finished = "FINISHED!"

// A Tournament is one input: the list of players, then the lines of results.
type Tournament struct {
	Players []Player
	Lines   []Line
}

// A Player is one entry of the list.
type Player struct {
	Name   string
	Rating int
}

// A Line holds the matches of one name, which need not be in the list.
type Line struct {
	Name string
	// Results are the opponents' ratings: positive for a win, negative for a
	// loss. The closing 0 is left out.
	Results []int
}

// Format returns the tournament as plain input. It checks nothing.
func (t Tournament) Format() []byte {
	text := fmt.Appendln(nil, len(t.Players))
	for _, player := range t.Players {
		text = strconv.AppendInt(text, int64(player.Rating), 10)
		text = append(text, " "+player.Name+"\n"...)
	}
	for _, line := range t.Lines {
		text = append(text, line.Name...)
		for _, result := range line.Results {
			text = strconv.AppendInt(append(text, ' '), int64(result), 10)
		}
		text = append(text, " 0\n"...)
	}
	return fmt.Appendln(text, finished)
}
