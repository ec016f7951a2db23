package tournament_test

import (
	"fmt"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/tournament"
)

// single gives the lowest answer to every question, and one element to every list.
// In a conformance.Check, the engine supplies the Source.
type single struct{}

func (single) Int(lo, _ int) int                      { return lo }
func (s single) List(_, _ int, each func(gen.Source)) { each(s) }

func ExampleValid() {
	fmt.Printf("%s", tournament.Valid(single{}).Format())
	// Output:
	// 1
	// 1500 ANN
	// ANN 1500 1 0
	// TOM 1 0
	// FINISHED!
}
