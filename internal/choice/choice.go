// Package choice records a generator's choices, replays them and shrinks them.
package choice

import (
	"fmt"
	"runtime"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice/dice"
)

// A Record holds the choices of one scope: the generator's top level, or one list
// element. Keeping scopes apart means that a change in one cannot shift the
// meaning of the choices in another.
type Record struct {
	ints  []number
	lists []list
}

type number struct {
	lo, value int
	// forgotten says that a replay is to take it for missing.
	forgotten bool
}

type list []*Record

// Draw runs generate on the choices that seed, rule and index stand for.
func Draw(seed uint64, rule string, index int, generate func(gen.Source) []byte) ([]byte, *Record) {
	s := &drawing{seeded{dice: dice.New(seed, rule, index), record: &Record{}}, draw{seed, rule, index}}
	input := generate(s)
	return input, s.record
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

type seeded struct {
	dice   dice.Dice
	record *Record
}

func (s *seeded) Int(lo, hi int) int {
	dice.CheckBounds("Int", lo, hi)
	value := s.dice.Draw(lo, hi)
	s.record.ints = append(s.record.ints, number{lo: lo, value: value})
	return value
}

func (s *seeded) List(least, most int, each func(gen.Source)) {
	dice.CheckBounds("List", least, most)
	s.record.addList(s.dice.Draw(least, most), func(_ int, element *Record) {
		each(&seeded{dice: s.dice, record: element})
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

type replayed struct {
	from, record *Record
	// missing, if set, answers what the record does not.
	missing gen.Source
}

func (s *replayed) Int(lo, hi int) int {
	dice.CheckBounds("Int", lo, hi)
	value := lo
	if i := len(s.record.ints); i < len(s.from.ints) && !s.from.ints[i].forgotten {
		value = min(max(s.from.ints[i].value, lo), hi)
	} else if s.missing != nil {
		value = s.missing.Int(lo, hi)
	}
	s.record.ints = append(s.record.ints, number{lo: lo, value: value})
	return value
}

func (s *replayed) List(least, most int, each func(gen.Source)) {
	dice.CheckBounds("List", least, most)
	var old []*Record
	var length int
	if i := len(s.record.lists); i < len(s.from.lists) {
		old, length = s.from.lists[i], len(s.from.lists[i])
	} else if s.missing != nil {
		length = s.missing.Int(least, most)
	}
	s.record.addList(min(max(length, least), most), func(i int, element *Record) {
		from := &Record{}
		if i < len(old) {
			from = old[i]
		}
		each(&replayed{from: from, record: element, missing: s.missing})
	})
}
