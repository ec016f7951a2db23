// Command forgetful is a wrong ratings program: it forgets every loss.
package main

import (
	"log"
	"os"
	"slices"

	"github.com/umpire/umpire/ref/tabletennis"
)

func main() {
	t, err := tabletennis.Parse(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	for i, line := range t.Lines {
		t.Lines[i].Results = slices.DeleteFunc(line.Results, func(result int) bool { return result < 0 })
	}
	if err := t.Report(os.Stdout, " "); err != nil {
		log.Fatal(err)
	}
}
