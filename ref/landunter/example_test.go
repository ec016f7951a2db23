package landunter_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/umpire/umpire/ref/landunter"
)

func Example() {
	setup := landunter.Standard(3)
	seats := make([]landunter.Seat, 3)
	for i := range seats {
		seats[i].Preservers = landunter.Preservers(setup.Hand(0, i))
	}
	tide := setup.Tides(0)[0]
	landunter.Turn(seats, []landunter.Card{31, 60, 29}, tide)
	fmt.Printf("%+v\n%+v\n", tide, seats)
	fmt.Println(landunter.Scores(seats))
	// Output:
	// {Higher:12 Lower:3}
	// [{Level:12 Preservers:5 Out:false} {Level:3 Preservers:4 Out:false} {Level:0 Preservers:5 Out:false}]
	// [5 4 6]
}

func ExamplePlay() {
	fmt.Println(landunter.Play(strings.NewReader("many\n"), os.Stdout, 1))
	// Output:
	// Welcome to the Turn the Tile game!
	// Please enter the number of players you want to play:
	// Please enter the number of players you want to play:
	//
	// the input ended before the game did: give the number of players, then a position from 0 for each turn
}
