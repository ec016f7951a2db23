package choice

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"slices"

	"github.com/umpire/umpire/gen"
)

// Shrink looks for the simplest choices whose input still fails, starting from a
// record that does. It asks fails at most maxRuns times, and never twice about
// one input. It returns the best input, which is the last that failed, and how
// often it asked.
func Shrink(record *Record, generate func(gen.Source) []byte, maxRuns int, fails func(
	input []byte,
) bool) ([]byte, int) {
	s := &shrinker{generate: generate, fails: fails, maxRuns: maxRuns, tried: map[[sha256.Size]byte]bool{}}
	s.adopt(Replay(record, generate))
	s.tried[sha256.Sum256(s.input)] = true
	for before := (*Record)(nil); before != s.best && !s.spent(); {
		before = s.best
		s.edit(s.best, Record{})
		s.dropElements()
		s.lowerEach()
		s.lowerEqualTogether()
	}
	return s.input, s.runs
}

// replaysPerRun bounds the work on candidates that are turned down without a run.
const replaysPerRun = 20

type shrinker struct {
	generate func(gen.Source) []byte
	fails    func([]byte) bool
	tried    map[[sha256.Size]byte]bool

	maxRuns, runs, replays int

	best   *Record
	input  []byte
	scopes []*Record // of best, outermost first
	rank   []uint64  // distances(scopes), kept because candidates are made by editing best in place
}

func (s *shrinker) spent() bool {
	return s.runs >= s.maxRuns || s.replays/replaysPerRun >= s.maxRuns
}

func (s *shrinker) adopt(input []byte, r *Record) {
	s.input, s.best, s.scopes = input, r, r.flatten(nil)
	s.rank = distances(s.scopes)
}

func (r *Record) flatten(into []*Record) []*Record {
	into = append(into, r)
	for _, l := range r.lists {
		for _, element := range l {
			into = element.flatten(into)
		}
	}
	return into
}

// distances lists how far each choice is from its lowest, with a 0 for each scope.
func distances(scopes []*Record) []uint64 {
	var all []uint64
	for _, scope := range scopes {
		all = append(all, 0)
		for _, n := range scope.ints {
			all = append(all, uint64(n.value)-uint64(n.lo))
		}
	}
	return all
}

// simpler is the one order that shrinking descends: never more lines, then fewer
// choices, then lower ones.
func (s *shrinker) simpler(input []byte, r *Record) bool {
	newline := []byte{'\n'}
	if more := bytes.Count(input, newline) - bytes.Count(s.input, newline); more != 0 {
		return more < 0
	}
	a, b := distances(r.flatten(nil)), s.rank
	return cmp.Or(cmp.Compare(len(a), len(b)), slices.Compare(a, b)) < 0
}

// try replays best as the caller has just changed it, and keeps the outcome if
// that is simpler and still fails.
func (s *shrinker) try() bool {
	if s.spent() {
		return false
	}
	s.replays++
	input, r, err := TryReplay(s.best, s.generate)
	if err != nil || !s.simpler(input, r) || (!bytes.Equal(input, s.input) && !s.failsAnew(input)) {
		return false
	}
	s.adopt(input, r)
	return true
}

func (s *shrinker) failsAnew(input []byte) bool {
	key := sha256.Sum256(input)
	if s.tried[key] {
		return false
	}
	s.tried[key] = true
	s.runs++
	return s.fails(input)
}
