package importer

import (
	"fmt"
	"math"
	"time"

	"github.com/umpire/umpire/internal/source"
)

type solution struct {
	place string
	tree  *source.Tree
}

// timing makes the time limit a multiple of the slowest right run, rounded up to a step of seconds.
type timing struct{ factor, step float64 }

// The time limits while the solutions are timed, and where nothing tells what it should be.
const measuringTime, guessedTime = "60s", "10s"

// Settle chooses the solution, and the time limit if the tests state none. Try judges a program on
// the Tests, and returns its slowest run, or else a few words on why it is not known to pass.
func (m *Import) Settle(try func(*source.Tree) (time.Duration, error)) {
	var slowest time.Duration
	chosen, failures := -1, map[int]error{}
	for i, s := range m.solutions {
		took, err := try(s.tree)
		if failures[i] = err; err == nil {
			slowest = max(slowest, took)
		}
		if chosen < 0 && (err == nil || m.given) {
			chosen = i
		}
	}
	chosen = max(chosen, 0)
	for i, s := range m.solutions {
		switch err := failures[i]; {
		case i == chosen && err != nil:
			m.omit(s.place, fmt.Sprintf("It is the solution, but %v. `umpire audit` tells more.", err))
		case err != nil:
			m.omit(s.place, fmt.Sprintf("It should be right, but %v. `umpire check` tells more.", err))
		case i != chosen:
			m.omit(s.place, "An assignment has one solution, which is "+m.solutions[chosen].place+".")
		}
	}
	if len(m.solutions) > 0 {
		m.solutions = m.solutions[chosen:][:1]
	} else {
		m.omit("a solution", "There is none, so no program has been tried on these tests. "+
			"Put a right one in solution/ and run `umpire audit` before you grade.")
	}
	m.settleTime(slowest)
}

func (m *Import) settleTime(slowest time.Duration) {
	const place = "the time limit"
	switch t := m.timing; {
	case t == nil:
	case slowest == 0:
		m.manifest.Limits.Time = guessedTime
		m.omit(place, "None is stated, and no right program could be timed. It is set to "+guessedTime+
			" in assignment.toml; change it if slow programs must fail.")
	default:
		m.manifest.Limits.Time = seconds(math.Ceil(slowest.Seconds()*t.factor/t.step) * t.step)
		m.omit(place, fmt.Sprintf("None is stated, so it is set to %s: %g times the slowest right run on this "+
			"machine, which took %v, rounded up.", m.manifest.Limits.Time, t.factor, slowest.Round(time.Millisecond)))
	}
}

func seconds(n float64) string {
	return time.Duration(n * float64(time.Second)).Round(time.Millisecond).String()
}
