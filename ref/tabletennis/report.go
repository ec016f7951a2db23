package tabletennis

import (
	"bufio"
	"fmt"
	"io"
)

// Separator is what the handout puts between a player's number and name.
const Separator = "---"

// Report writes the output of a correct program, with separator between each
// player's number and name. Its only errors are those of w.
func (t Tournament) Report(w io.Writer, separator string) error {
	out := bufio.NewWriter(w) // keeps the first error for Flush
	places := t.places()

	printList(out, "Current List", t.Players)
	fmt.Fprintln(out, "Processing Player's Matches for a Tournament")
	for i, line := range t.Lines {
		fmt.Fprintf(out, "Player Number %d %s %s", i+1, separator, line.Name)
		place, listed := places[line.Name]
		if !listed {
			fmt.Fprintln(out, " is not in list! No results processed.")
			continue
		}
		fmt.Fprintln(out)
		for _, result := range line.Results {
			printMatch(out, t.Players[place], result)
		}
	}
	printList(out, "Updated List", t.final(places))
	fmt.Fprintln(out, "Normal Termination of Program 1")
	return out.Flush()
}

func printList(out *bufio.Writer, heading string, players []Player) {
	fmt.Fprintln(out, heading)
	fmt.Fprintln(out, "The Table Tennis Players with their ratings are:")
	for _, player := range players {
		fmt.Fprintf(out, "%s: %d\n", player.Name, player.Rating)
	}
}

func printMatch(out *bufio.Writer, player Player, result int) {
	switch change := adjustment(player.Rating, result); {
	case change > 0:
		fmt.Fprintf(out, "Adjusting ratings upward by %d for %s; he/she has beaten a player of rating %d.\n",
			change, player.Name, result)
	case change < 0:
		fmt.Fprintf(out, "Adjusting ratings downward by %d for %s; he/she has lost to a player of rating %d.\n",
			-change, player.Name, -result)
	default:
		fmt.Fprintf(out, "No adjustment necessary for %s as ratings differential is too large.\n", player.Name)
	}
}
