// Package landunter holds the generators and judges of the Land Unter assignment.
//
// An output is cut leniently into items (scan.go) and these are put into rounds and turns
// (transcript.go), with the harness's reports (reports.go). A review then collects findings, each
// under one topic, and a rule answers for a few topics (rules.go). What a faulty method explains is
// only noted (excuse.go). Where the harness has told what was played, each turn is checked directly
// (observed.go) and told in words (story.go). Otherwise the game is replayed with every state that
// could explain it (replay.go), and the hidden hands are searched (hidden.go).
package landunter

import (
	"fmt"
	"maps"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	ref "github.com/umpire/umpire/ref/landunter"
)

// New makes the kit. The one setting, "starter", is for the folder's structure rules.
func New(settings map[string]string) (*assignment.Kit, error) {
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if key != "starter" {
			return nil, fmt.Errorf("unknown setting %q: the only one is \"starter\"", key)
		}
	}
	return &assignment.Kit{
		Reference: ref.Play, Generators: generators(), Judges: judges(),
		About: map[string]string{"ScriptedGame": aboutScript},
	}, nil
}

const aboutScript = "This script is not typed to your program: a test program plays the game with your classes, " +
	"gives each player the card that the script names or else their lowest, and adds the lines that begin with @. " +
	"To try it by hand, make playRandomCard choose those cards, and play your own."
