package choice

import (
	"slices"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lists"
)

// Vary runs generate on recorded choices of which s has changed a few, so that the input is like the old one and
// still valid. Numbers are worth trying as answers. It leaves the record as it is.
func Vary(r *Record, s gen.Source, numbers []int64, generate func(gen.Source) []byte) ([]byte, *Record) {
	r = r.clone()
	scopes := r.flatten(nil)
	s.List(1, gen.Pick(s, 1, 2, 4), func(s gen.Source) {
		if scope := gen.Pick(s, scopes...); len(scope.ints) > 0 && s.Int(0, 2) < 2 {
			scope.varyInt(s, gen.Pick(s, scopes...), numbers)
		} else if listing := lists.Where(scopes, func(r *Record) bool { return len(r.lists) > 0 }); listing != nil {
			all := gen.Pick(s, listing...).lists
			all[s.Int(0, len(all)-1)].vary(s)
		}
	})
	replay := &replayed{from: r, record: &Record{}, missing: s}
	return generate(replay), replay.record
}

func (r *Record) clone() *Record {
	cloned := func(l list) list { return lists.Map(l, (*Record).clone) }
	return &Record{slices.Clone(r.ints), lists.Map(r.lists, cloned)}
}

func (r *Record) varyInt(s gen.Source, other *Record, numbers []int64) {
	n := &r.ints[s.Int(0, len(r.ints)-1)]
	switch way := s.Int(0, 4); {
	case way == 0 && len(numbers) > 0:
		n.value = int(gen.Pick(s, numbers...))
	case way == 1 && len(other.ints) > 0:
		n.value = gen.Pick(s, other.ints...).value
	case way == 2:
		n.value += gen.Pick(s, 1, -1)
	default:
		n.forgotten = true
	}
}

func (l *list) vary(s gen.Source) {
	at := s.Int(0, len(*l))
	switch way := s.Int(0, 2); {
	case way == 0 && at < len(*l):
		*l = slices.Delete(*l, at, at+1)
	case way == 1 && at < len(*l):
		*l = slices.Insert(*l, s.Int(0, len(*l)), slices.Repeat(list{(*l)[at]}, gen.Pick(s, 1, 1, 8, 100))...)
	default:
		*l = slices.Insert(*l, at, slices.Repeat(list{{}}, gen.Pick(s, 1, 1, 8, 100))...)
	}
}
