//go:build recorded

package landunter

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/umpire/umpire/conformance"
)

// TestRecordedGames is run by `make land-unter-games`, on games of the course's demo program, which are
// not ours to ship.
func TestRecordedGames(t *testing.T) {
	inputs, _ := filepath.Glob(filepath.Join(os.Getenv("GAMES"), "*.in")) // a bad pattern matches nothing
	if len(inputs) == 0 {
		t.Fatal("GAMES must name a folder with NN.in and NN.out for each game")
	}
	for _, path := range inputs {
		t.Run(filepath.Base(path), func(t *testing.T) {
			input, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			output, err := os.ReadFile(strings.TrimSuffix(path, ".in") + ".out")
			if err != nil {
				t.Fatal(err)
			}
			got := conformance.Outcome{Stdout: output}
			failures, notes := objections(t, input, got)
			if len(failures) > 0 {
				t.Fatalf("rejected: %q", failures)
			}
			if req, _ := readRequest(input); req.players < fewestPlayers {
				t.Log("accepted, since it is not graded")
				return
			}
			t.Logf("accepted; notes: %d; falsified lines: %d", len(notes), falsify(t, input, got, 1))
		})
	}
}
