package mutate

import (
	"slices"

	"github.com/umpire/umpire/internal/lists"
)

// A headerField is a number at a fixed place. One without a width stands for that place itself.
type headerField struct {
	at int
	encoding
}

func (h headerField) of(data []byte) int64 {
	return lists.Either(h.width == 0, int64(h.at), h.read(data, h.at))
}

func (h headerField) before(next headerField) bool { return h.at+h.width == next.at }

// likelihood favours the widest reading that is aligned, as the lowest byte alone fits wherever the whole does.
func (h headerField) likelihood() int {
	return 2*h.width + lists.Either(h.width > 1 && h.at%h.width == 0, 1, 0)
}

// A section is a part whose start and size the header tells. If its unit is more than a byte, it is a table of records.
type section struct {
	start, count headerField
	unit         int
}

// span is empty unless the section lies in the data, after its fields.
func (s section) span(data []byte) Span {
	start, count := s.start.of(data), s.count.of(data)
	end := start + count*int64(s.unit)
	if count < 0 || end > int64(len(data)) || start < int64(max(s.start.at+s.start.width, s.count.at+s.count.width)) {
		return Span{}
	}
	return Span{int(start), int(end)}
}

// regular reports whether the section is a table whose records resemble each other, which tells it from an accident.
func (s section) regular(examples [][]byte) bool {
	const fewest = 8
	var same, all int
	for _, data := range examples {
		for span, at := s.span(data), s.unit; span.From+at < span.To; at++ {
			same, all = same+lists.Either(data[span.From+at] == data[span.From+at-s.unit], 1, 0), all+1
		}
	}
	return s.unit > 1 && all >= fewest && 5*same >= 2*all
}

type sections []section

func (all sections) records(data []byte) (records []record) {
	for _, s := range all {
		for rest := s.span(data); s.unit > 1 && rest.From < rest.To; rest.From += s.unit {
			records = append(records, record{Span: Span{rest.From, rest.From + s.unit}})
		}
	}
	return records
}

// mend adjusts in the changed data the size of the section that held a span of the old, and the start of those after.
func (all sections) mend(old, changed []byte, replaced Span) {
	growth := len(changed) - len(old)
	add := func(h headerField, n int) {
		if n != 0 && h.at+h.width <= replaced.From {
			copy(changed[h.at:], h.bytes(h.of(old)+int64(n)))
		}
	}
	for _, s := range all {
		if span := s.span(old); replaced.From < span.From && replaced.To <= span.From {
			add(s.start, growth)
		} else if span.holds(replaced) && replaced.From < span.To && growth%s.unit == 0 {
			add(s.count, growth/s.unit)
		}
	}
}

// guessSections works back from the end of the examples, or from a short trailer, for as long as some section ends
// where the next one starts. It returns none unless there is a table among them.
func guessSections(examples [][]byte) sections {
	const most = 8
	for _, trailer := range []int{0, 4} {
		var found sections
		ends := lists.Map(examples, func(data []byte) int { return len(data) - trailer })
		for len(found) < most && len(examples) > 0 {
			s := sectionBefore(examples, ends)
			if s.unit == 0 {
				break
			}
			found, ends = append(found, s), lists.Map(examples, func(data []byte) int { return s.span(data).From })
		}
		if slices.ContainsFunc(found, func(s section) bool { return s.unit > 1 }) {
			return found
		}
	}
	return nil
}

// sectionBefore returns the likeliest section that has the given end in each example. Its unit is 0 if there is none.
func sectionBefore(examples [][]byte, ends []int) (best section) {
	var fields []headerField
	for at := range longestHeader {
		for _, e := range append([]encoding{{}}, usual...) {
			fields = append(fields, headerField{at, e})
		}
	}
	fits := func(s section) bool {
		for i, data := range examples {
			if span := s.span(data); span.From == 0 || span.To != ends[i] {
				return false
			}
		}
		return s.regular(examples) || s.unit == 1 && s.start.width > 0 && s.start.before(s.count)
	}
	score := func(s section) int {
		beside := s.start.width > 0 && (s.start.before(s.count) || s.count.before(s.start))
		return s.start.likelihood() + s.count.likelihood() + min(s.unit, 2) + lists.Either(beside, 1, 0)
	}
	for _, count := range fields {
		i := slices.IndexFunc(examples, func(data []byte) bool { return count.of(data) > 0 })
		if count.width == 0 || i < 0 {
			continue
		}
		for _, start := range fields {
			s := section{start, count, int((int64(ends[i]) - start.of(examples[i])) / count.of(examples[i]))}
			if s.unit > 0 && score(s) > score(best) && fits(s) {
				best = s
			}
		}
	}
	return best
}
