// Table tennis ratings, with the band found by arithmetic.
package main

import (
	"bufio"
	"fmt"
	"os"
)

// gains runs from the biggest upset to the most expected win.
var gains = [...]int{50, 45, 40, 35, 30, 25, 20, 16, 13, 10, 8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 0}

// gain is what a winner gets who is rated lead points above the loser.
// Bands are 25 wide, and the middle one is centred on 0.
func gain(lead int) int {
	return gains[(min(max(lead, -250), 250)+262)/25]
}

func main() {
	in, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	word := func() (s string) { fmt.Fscan(in, &s); return s }
	number := func() (n int) { fmt.Fscan(in, &n); return n }

	names, ratings := make([]string, number()), map[string]int{}
	for i := range names {
		rating := number()
		names[i] = word()
		ratings[names[i]] = rating
	}
	list := func(title string) {
		fmt.Fprintf(out, "%s List\nThe Table Tennis Players with their ratings are:\n", title)
		for _, name := range names {
			fmt.Fprintf(out, "%s: %d\n", name, ratings[name])
		}
	}

	list("Current")
	fmt.Fprintln(out, "Processing Player's Matches for a Tournament")
	for n, name := 1, word(); name != "FINISHED!" && name != ""; n, name = n+1, word() {
		before, known := ratings[name]
		fmt.Fprintf(out, "Player Number %d --- %s", n, name)
		if !known {
			fmt.Fprint(out, " is not in list! No results processed.")
		}
		fmt.Fprintln(out)
		for result := number(); result != 0; result = number() {
			if known {
				ratings[name] += match(out, name, before, result)
			}
		}
	}
	list("Updated")
	fmt.Fprintln(out, "Normal Termination of Program 1")
}

func match(out *bufio.Writer, name string, own, result int) int {
	if won := gain(own - result); result > 0 && won > 0 {
		fmt.Fprintf(out, "Adjusting ratings upward by %d for %s; he/she has beaten a player of rating %d.\n", won, name, result)
		return won
	}
	if lost := gain(-result - own); result < 0 && lost > 0 {
		fmt.Fprintf(out, "Adjusting ratings downward by %d for %s; he/she has lost to a player of rating %d.\n", lost, name, -result)
		return -lost
	}
	fmt.Fprintf(out, "No adjustment necessary for %s as ratings differential is too large.\n", name)
	return 0
}
