package tournament_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/tournament"
	"github.com/umpire/umpire/ref/tabletennis"
)

// This checks an external program against the reference, on generated tournaments.
// The program forgets every loss, so the failure shrinks to one player who loses once.
func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "ratings.exe")
	if err := exec.Command("go", "build", "-buildvcs=false", "-o", program, "./testdata/forgetful").Run(); err != nil {
		log.Fatal(err)
	}

	reference := conformance.Func(func(stdin io.Reader, stdout io.Writer) error {
		t, err := tabletennis.Parse(stdin)
		if err != nil {
			return err
		}
		return t.Report(stdout, " ")
	})
	results, err := conformance.Run(context.Background(), conformance.Command(program), []conformance.Check{{
		Rule:     "ratings",
		Generate: func(s gen.Source) []byte { return tournament.Valid(s).Format() },
		Cases:    20,
		Judge:    conformance.Diff(reference),
	}}, conformance.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\n%s", results[0].Status, results[0].Failure.Input)
	// Output:
	// fail
	// 1
	// 1500 ANN
	// ANN -1500 0
	// FINISHED!
}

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
