package tabletennis_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/umpire/umpire/ref/tabletennis"
)

func Example() {
	tournament, err := tabletennis.Parse(strings.NewReader("1\n1500 ANN\nANN 1487 -1400 0\nBOB 1500 0\nFINISHED!\n"))
	if err != nil {
		log.Fatal(err)
	}
	if err := tournament.Report(os.Stdout, tabletennis.Separator); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Current List
	// The Table Tennis Players with their ratings are:
	// ANN: 1500
	// Processing Player's Matches for a Tournament
	// Player Number 1 --- ANN
	// Adjusting ratings upward by 7 for ANN; he/she has beaten a player of rating 1487.
	// Adjusting ratings downward by 20 for ANN; he/she has lost to a player of rating 1400.
	// Player Number 2 --- BOB is not in list! No results processed.
	// Updated List
	// The Table Tennis Players with their ratings are:
	// ANN: 1487
	// Normal Termination of Program 1
}

func ExampleParseError() {
	_, err := tabletennis.Parse(strings.NewReader("1\n1500 ANN\nANN 1487\nFINISHED!\n"))
	fmt.Println(err)
	// Output: line 3: the closing 0 is missing: end the results of "ANN" with 0
}
