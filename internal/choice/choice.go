// Package choice records a generator's choices, replays them and shrinks them.
package choice

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/umpire/umpire/gen"
)

// A Record holds the choices of one scope: the generator's top level, or one list
// element. Keeping scopes apart means that a change in one cannot shift the
// meaning of the choices in another.
type Record struct {
	ints  []number
	lists []list
}

type number struct{ lo, value int }

type list []*Record

// Draw runs generate on the choices that seed, rule and index stand for.
func Draw(seed uint64, rule string, index int, generate func(gen.Source) []byte) ([]byte, *Record) {
	key := sha256.Sum256(fmt.Appendf(nil, "%d\x00%s\x00%d", seed, rule, index))
	s := &seeded{rng: rand.NewChaCha8(key), record: &Record{}}
	return generate(s), s.record
}

// Replay runs generate on recorded choices. Choices that no longer fit are
// clamped, and missing ones are the lowest; the returned record is what was used.
func Replay(r *Record, generate func(gen.Source) []byte) ([]byte, *Record) {
	s := &replayed{from: r, record: &Record{}}
	return generate(s), s.record
}

// TryReplay is Replay for choices on which the generator may break.
func TryReplay(r *Record, generate func(gen.Source) []byte) (input []byte, used *Record, err error) {
	defer Catch(&err)
	input, used = Replay(r, generate)
	return input, used, nil
}

// Catch, when deferred, turns a panic into "could not judge". A generator, having no
// other way, may panic with an error on purpose; that error is passed on as it is.
func Catch(err *error) {
	switch p := recover().(type) {
	case nil:
	case runtime.Error:
		*err = fmt.Errorf("the check panicked: %w", p)
	case error:
		*err = p
	default:
		*err = fmt.Errorf("the check panicked: %v", p)
	}
}

func checkBounds(what string, lo, hi int) {
	if lo > hi {
		panic(fmt.Sprintf("gen: %s(%d, %d): the lower bound is above the upper", what, lo, hi))
	}
}

type seeded struct {
	rng    *rand.ChaCha8
	record *Record
}

// uniform uses the raw generator alone, whose stream Go promises never to change.
func (s *seeded) uniform(lo, hi int) int {
	span := uint64(hi) - uint64(lo) + 1
	if span == 0 {
		return int(s.rng.Uint64())
	}
	return lo + int(s.rng.Uint64()%span)
}

// draw favours the ends of a wide range, where bugs live. A narrow range stays
// even, so that generators can use it for weights.
func (s *seeded) draw(lo, hi int) int {
	const narrow, endOdds = 100, 32
	if uint64(hi)-uint64(lo) > narrow {
		switch s.uniform(1, endOdds) {
		case 1:
			return lo
		case 2:
			return hi
		}
	}
	return s.uniform(lo, hi)
}

func (s *seeded) Int(lo, hi int) int {
	checkBounds("Int", lo, hi)
	value := s.draw(lo, hi)
	s.record.ints = append(s.record.ints, number{lo, value})
	return value
}

func (s *seeded) List(least, most int, each func(gen.Source)) {
	checkBounds("List", least, most)
	s.record.addList(s.draw(least, most), func(_ int, element *Record) {
		each(&seeded{rng: s.rng, record: element})
	})
}

func (r *Record) addList(length int, fill func(i int, element *Record)) {
	elements := make([]*Record, max(length, 0))
	r.lists = append(r.lists, elements)
	for i := range elements {
		elements[i] = &Record{}
		fill(i, elements[i])
	}
}

type replayed struct{ from, record *Record }

func (s *replayed) Int(lo, hi int) int {
	checkBounds("Int", lo, hi)
	value := lo
	if i := len(s.record.ints); i < len(s.from.ints) {
		value = min(max(s.from.ints[i].value, lo), hi)
	}
	s.record.ints = append(s.record.ints, number{lo, value})
	return value
}

func (s *replayed) List(least, most int, each func(gen.Source)) {
	checkBounds("List", least, most)
	var old []*Record
	if i := len(s.record.lists); i < len(s.from.lists) {
		old = s.from.lists[i]
	}
	s.record.addList(min(max(len(old), least), most), func(i int, element *Record) {
		from := &Record{}
		if i < len(old) {
			from = old[i]
		}
		each(&replayed{from: from, record: element})
	})
}
