package mutate

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/lists"
)

// level picks a sort of record, and favours the larger sorts. Data without records has one random stretch.
func (m *mutator) level(data []byte) []record {
	levels := m.levels(data)
	if len(levels) == 0 {
		from := m.s.Int(0, len(data))
		return []record{{Span: Span{from, min(from+m.s.Int(1, 32), len(data))}}}
	}
	if len(levels[0]) < 3 && len(levels) > 1 && gen.Bool(m.s) { // such as a document on one line
		levels = levels[1:]
	}
	return gen.Pick(m.s, levels[0], levels[0], gen.Pick(m.s, levels...))
}

func (m *mutator) record() record { return among(m.s, m.level(m.Data), m.Focus) }

// add puts copies of a record, with their separators, before another or after it.
func (f Format) add(data []byte, beside record, after bool, copies ...string) Input {
	at, added := beside.From, strings.Join(copies, beside.separator)+beside.separator
	if after {
		at, added = beside.To, beside.separator+strings.Join(copies, beside.separator)
	}
	changed := f.put(data, Span{at, at}, added)
	if f.binary { // a chunk's neighbour is inside whatever the chunk is in
		changed = f.put(data, beside.Span, lists.Either(after, beside.of(data)+added, added+beside.of(data)))
	}
	changed.Focus = Span{at, at + len(added)}
	if len(copies) == 1 && after {
		changed.Focus.From += len(beside.separator)
	}
	return changed
}

// counted mends the count of a level's records. For text that is only a guess, and so is done some of the time.
func (m *mutator) counted(r record, changed Input, added int) Input {
	if m.binary && m.s.Int(0, 7) < 7 || r.separator == "\n" && gen.Bool(m.s) {
		return m.recount(m.Data, r.From, changed, added)
	}
	return changed
}

func (m *mutator) deleteRecord() Input {
	r := m.record()
	return m.counted(r, m.put(r.whole(m.Data), ""), -1)
}

// names are the words that are neither numbers nor the program's own, and so may refer to each other.
func (m *mutator) names(data []byte) []Span {
	const searched = 2048
	return lists.Without(wordsOf(data[:min(len(data), searched)]), func(s Span) bool {
		return !inWord(data[s.From]) || isDigit(data[s.From]) || slices.Contains(m.Words.Texts, s.of(data))
	})
}

// rename makes a record speak of something else that the input has.
func (m *mutator) rename() Input {
	all := m.names(m.Data)
	return m.put(m.one(all), gen.Pick(m.s, among(m.s, all, Span{}), m.one(all)).of(m.Data))
}

// mirror adds a record with two of its names swapped, which may close a cycle.
func (m *mutator) mirror() Input {
	r := m.record()
	text := []byte(r.of(m.Data))
	all := m.names(text)
	if len(all) < 2 {
		return m.rename()
	}
	a, b := all[m.s.Int(0, len(all)-2)], all[len(all)-1]
	swapped := string(text[:a.From]) + b.of(text) + string(text[a.To:b.From]) + a.of(text) + string(text[b.To:])
	return m.counted(r, m.add(m.Data, r, true, swapped), 1)
}

// insert often gives a record the input's own names, without which it would be refused.
func (m *mutator) insert(level []record, text string) Input {
	if !m.binary && m.s.Int(0, 2) > 0 {
		own := m.names(m.Data)
		for _, s := range slices.Backward(m.names([]byte(text))) {
			if len(own) > 0 && m.s.Int(0, 3) > 0 {
				text = text[:s.From] + m.one(own).of(m.Data) + text[s.To:]
			}
		}
	}
	beside := among(m.s, level, m.Focus)
	return m.counted(beside, m.add(m.Data, beside, m.s.Int(0, 2) < 2, text), 1)
}

func (m *mutator) copyRecord() Input {
	level := m.level(m.Data)
	return m.insert(level, among(m.s, level, m.Focus).of(m.Data))
}

func (m *mutator) moveRecord() Input {
	level := m.level(m.Data)
	a, b := among(m.s, level, m.Focus), among(m.s, level, Span{})
	if a.From > b.From {
		a, b = b, a
	}
	if a.To > b.From {
		return m.deleteRecord()
	}
	swapped := m.put(Span{a.From, b.To}, b.of(m.Data)+string(m.Data[a.To:b.From])+a.of(m.Data))
	return Input{swapped.Data, Span{b.To - (a.To - a.From), b.To}}
}

// takeRecord brings in one of the donor's, most often what made the donor worth keeping.
func (m *mutator) takeRecord() Input {
	level := m.level(m.Data)
	theirs := lists.Prefer(lists.Flat(m.levels(m.Donor.Data), func(l []record) []record { return l }),
		func(r record) bool { return r.separator == level[0].separator })
	if len(theirs) == 0 {
		theirs = m.level(m.Donor.Data)
	}
	return m.insert(level, among(m.s, theirs, m.Donor.Focus).of(m.Donor.Data))
}

func (m *mutator) repeatRecord() Input {
	level, times := m.level(m.Data), gen.Pick(m.s, 1, m.amount(), m.amount(), m.amount())
	r, taken := among(m.s, level, m.Focus), 1
	// Some records belong with the next.
	for _, next := range level[max(slices.Index(level, r), 0):] {
		if next.From == r.whole(m.Data).To && next.From > r.From && m.s.Int(0, taken+1) == 0 {
			r.To, taken = next.To, taken+1
		} else if next.From > r.To {
			break
		}
	}
	keys := m.keys(r.of(m.Data))
	copies := m.copies(r.of(m.Data), gen.Pick(m.s, Span{}, among(m.s, keys, Span{}), among(m.s, keys, Span{})), times)
	return m.counted(r, m.add(m.Data, r, true, copies...), taken*len(copies))
}

// keys are the parts of a record that may have to differ from one to the next.
func (f Format) keys(text string) (keys []Span) {
	if !f.binary {
		return wordsOf([]byte(text))
	}
	from := 0
	if f.chunks != nil {
		from = f.chunks.before + f.chunks.width
	}
	for at := from; at < min(len(text), from+8); at++ {
		keys = append(keys, Span{at, at + 1})
	}
	return keys
}

// copies of a record differ in their key, unless that is empty.
func (f Format) copies(text string, key Span, times int) []string {
	const mostCopies = 5000
	all := make([]string, min(times, mostCopies, 1+maxGrowth/(len(text)+1)))
	old := text[key.From:key.To]
	number, err := strconv.Atoi(old)
	for i := range all {
		var next string
		switch {
		case old == "":
		case f.binary:
			next = string([]byte{old[0] + byte(i+1)})
		case err == nil:
			next = strconv.Itoa(number + 100 + i)
		default: // letters of its own case, which any name may have
			next = old[:1] + strings.Map(func(digit rune) rune {
				return digit - '0' + lists.Either(old[0] < 'a', 'A', 'a')
			}, strconv.Itoa(i))
		}
		all[i] = text[:key.From] + next + text[key.To:]
	}
	return all
}

// nest repeats what opens and closes around an inner part: brackets, two lines, or the header of a chunk.
func (m *mutator) nest() Input {
	times := m.amount()
	if m.chunks != nil {
		return m.wrapped(m.Data, m.record(), times)
	} else if all := groups(m.Data); !m.binary && len(all) > 0 && m.s.Int(0, 3) < 3 {
		outer := m.one(all)
		inner := lists.Where(append(all, wordsOf(m.Data)...), func(s Span) bool { return outer.holds(s) && s != outer })
		return m.nested(m.Data, outer, gen.Pick(m.s, append(inner, Span{outer.From + 1, outer.To - 1})...), times)
	}
	level := m.level(m.Data)
	first := m.s.Int(0, len(level)-1)
	opens, closes := level[first].whole(m.Data), level[m.s.Int(first, len(level)-1)].whole(m.Data)
	if opens.To > closes.From {
		closes = Span{opens.To, opens.To}
	}
	return m.nested(m.Data, Span{opens.From, closes.To}, Span{opens.To, closes.From}, times)
}

func (f Format) nested(data []byte, outer, inner Span, times int) Input {
	opens, closes := string(data[outer.From:inner.From]), string(data[inner.To:outer.To])
	times = 1 + min(times, maxGrowth/(len(opens)+len(closes)+1))
	return f.put(data, outer, strings.Repeat(opens, times)+inner.of(data)+strings.Repeat(closes, times))
}

// wrapped puts a chunk inside more that begin as it does.
func (f Format) wrapped(data []byte, r record, times int) Input {
	c := f.chunks
	head := []byte(Span{r.From, min(r.From+max(c.extra, c.before+c.width), r.To)}.of(data))
	if len(head) < c.before+c.width {
		return Whole(data)
	}
	var heads []byte
	for depth := min(times, maxGrowth/len(head)); depth > 0; depth-- {
		if length := int64(depth*len(head) + r.To - r.From - c.extra); c.fits(length) {
			copy(head[c.before:], c.bytes(length))
			heads = append(heads, head...)
		}
	}
	return f.put(data, r.Span, string(heads)+r.of(data))
}

// A sized part begins with its length, or may do so.
type sized struct {
	Span
	encoding
}

// sized returns the chunks, and what else looks like a length and so many bytes of text.
func (f Format) sized(data []byte) (all []sized) {
	for _, r := range f.chunks.records(data) {
		all = append(all, sized{Span{r.From + f.chunks.before, r.To}, f.chunks.encoding})
	}
	const searched = 4096
	for at := range min(len(data), searched) {
		for _, e := range usual {
			length := e.read(data, at)
			end := at + e.width + int(min(length, MaxInput))
			if length > 1 && end <= len(data) && inWord(data[at+e.width]) && inWord(data[end-1]) {
				all = append(all, sized{Span{at, end}, e})
			}
		}
	}
	return all
}

// resized adds filler to the end of a part, or takes bytes off it.
func (f Format) resized(data []byte, s sized, by int, filler string) Input {
	length, body := s.read(data, s.From), string(data[s.From+s.width:s.To])
	var trailer string
	if f.seal != nil && f.seal.chunks != nil && len(body) >= f.seal.width+int(length) {
		body, trailer = body[:len(body)-f.seal.width], body[len(body)-f.seal.width:]
	}
	by = int(max(min(int64(by), 1<<(8*s.width)-1-length, maxGrowth), -length, -int64(len(body))))
	body = (body + strings.Repeat(filler, max(by, 0)))[:len(body)+by]
	return f.put(data, s.Span, s.bytes(length+int64(by))+body+trailer)
}
