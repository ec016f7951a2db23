package gen

import "github.com/umpire/umpire/internal/choice/dice"

// Seeded returns a Source of random answers, which the seed alone decides. Use it to
// run a generator outside the engine. It is for one goroutine at a time.
func Seeded(seed uint64) Source { return seeded{dice.New(seed, "", 0)} }

type seeded struct{ dice dice.Dice }

func (s seeded) Int(lo, hi int) int {
	dice.CheckBounds("Int", lo, hi)
	return s.dice.Draw(lo, hi)
}

func (s seeded) List(least, most int, each func(Source)) {
	dice.CheckBounds("List", least, most)
	for range s.dice.Draw(least, most) {
		each(s)
	}
}

// FromBytes returns a Source that reads its answers from data, so that a native fuzz
// target can drive a generator. Any bytes will do. A small change to them is mostly a
// small change to the answers, and once they run out every answer is the lowest.
// It is for one goroutine at a time.
func FromBytes(data []byte) Source { return &reader{data} }

type reader struct{ rest []byte }

func (r *reader) Int(lo, hi int) int {
	dice.CheckBounds("Int", lo, hi)
	var offset uint64
	span := uint64(hi) - uint64(lo)
	for shift := 0; span>>shift > 0 && len(r.rest) > 0; shift += 8 {
		offset, r.rest = offset|uint64(r.rest[0])<<shift, r.rest[1:]
	}
	if offset > span {
		offset %= span + 1
	}
	return lo + int(offset)
}

// List asks before each element whether there is one more, so that cutting bytes out drops elements.
func (r *reader) List(least, most int, each func(Source)) {
	const stopOdds = 8
	dice.CheckBounds("List", least, most)
	for n := 0; n < least || n < most && r.Int(0, stopOdds-1) > 0; n++ {
		each(r)
	}
}
