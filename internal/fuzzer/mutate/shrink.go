package mutate

import (
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

// Shrink takes from an input all that it can. It asks works about each candidate, which is always shorter than the
// last that worked, and goes on until nothing more works or until done.
func (f Format) Shrink(data []byte, works func([]byte) bool, done func() bool) {
	s := &shrinker{f, data, works, done}
	spansOf := func(split func([]byte) []record) func([]byte) []Span {
		return func(data []byte) []Span { return lists.Map(split(data), func(r record) Span { return r.whole(data) }) }
	}
	for before := -1; before != len(s.data) && !done(); {
		before = len(s.data)
		if f.binary {
			s.cut(spansOf(f.binaryRecords), true)
		} else {
			s.cut(spansOf(lines), true)
			s.unwrap()
			s.cut(spansOf(items), false)
			s.cut(spansOf(fields), false)
			s.simplify()
		}
		s.cut(eachByte, false)
	}
}

type shrinker struct {
	Format
	data  []byte
	works func([]byte) bool
	done  func() bool
}

func (s *shrinker) try(data []byte) bool {
	if data = s.seal.mend(data); s.done() || len(data) >= len(s.data) || !s.works(data) {
		return false
	}
	s.data = data
	return true
}

func eachByte(data []byte) []Span {
	all := make([]Span, len(data))
	for i := range all {
		all[i] = Span{i, i + 1}
	}
	return all
}

// cut deletes runs of pieces, long runs first. It works from the end, where deleting moves no piece that is
// still to be tried.
func (s *shrinker) cut(split func([]byte) []Span, counted bool) {
	for size := len(split(s.data)); size > 0 && !s.done(); {
		size = (size + 1) / 2
		pieces, limit := split(s.data), len(s.data)
		for i := len(pieces); i > 0 && !s.done(); i -= size {
			run := pieces[max(i-size, 0):i]
			gone := Span{run[0].From, max(run[0].To, run[len(run)-1].To)}
			if gone.To > limit { // it held what has been deleted
				continue
			}
			if s.delete(gone, lists.Either(counted, len(run), 0)) {
				limit = gone.From
			}
		}
		if size == 1 {
			return
		}
	}
}

// delete tries with the count mended if some records go, then with the lengths mended, and then with neither.
func (s *shrinker) delete(gone Span, records int) bool {
	return records > 0 && s.try(s.recount(s.data, gone.From, s.put(s.data, gone, ""), -records).Data) ||
		s.try(s.put(s.data, gone, "").Data) ||
		s.binary && s.try(slices.Concat(s.data[:gone.From], s.data[gone.To:]))
}

// unwrap puts in place of a group one that is inside it, the deeper the better.
func (s *shrinker) unwrap() {
	all := groups(s.data)
	for distance := len(all) / 2; distance > 0; distance /= 2 {
		for i := 0; i+distance < len(all) && !s.done(); {
			outer, inner := all[i], all[i+distance]
			if outer.holds(inner) && s.try(s.put(s.data, outer, inner.of(s.data)).Data) {
				all = groups(s.data)
			} else {
				i += distance
			}
		}
	}
}

// simplify tries the plainest values in place of each. A number that is too long may fail as a letter does.
func (s *shrinker) simplify() {
	all := slices.Concat(groups(s.data), wordsOf(s.data))
	slices.SortStableFunc(all, func(a, b Span) int { return b.From - a.From })
	limit := len(s.data)
	for _, value := range all {
		for _, plain := range []string{"x", "0", "1", "-1"} {
			if value.To <= limit && value.To-value.From > len(plain)+1 && !s.done() &&
				s.try(s.put(s.data, value, plain).Data) {
				limit = value.From
			}
		}
	}
}
