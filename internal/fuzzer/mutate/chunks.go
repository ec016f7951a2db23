package mutate

import (
	"cmp"
	"slices"
)

// An encoding is a way to write a number in bytes.
type encoding struct {
	width int
	big   bool
}

var encodings = []encoding{{1, false}, {2, false}, {2, true}, {4, false}, {4, true}, {8, false}, {8, true}}

// usual leaves out the widest, which no length has.
var usual = encodings[:5]

// read returns -1 if the number does not lie within the data.
func (e encoding) read(data []byte, at int) (n int64) {
	if at < 0 || at+e.width > len(data) {
		return -1
	}
	for i := range e.width {
		if e.big {
			n = n<<8 | int64(data[at+i])
		} else {
			n |= int64(data[at+i]) << (8 * i)
		}
	}
	return n
}

func (e encoding) bytes(n int64) string {
	data := make([]byte, e.width)
	for i := range data {
		data[i] = byte(n >> (8 * i))
	}
	if e.big {
		slices.Reverse(data)
	}
	return string(data)
}

// fits allows for a number with or without a sign.
func (e encoding) fits(n int64) bool {
	return e.width == 8 || n>>(8*e.width) == 0 || n>>(8*e.width-1) == -1
}

// longestHeader bounds where the guesses look.
const longestHeader = 64

// A chunking says that a header is followed by chunks, each of which tells its length. A nil one finds no chunks.
type chunking struct {
	// start is the size of the header. Before is that of what precedes a length, and extra is how much
	// longer a chunk is than it says.
	start, before, extra int
	encoding
}

// walk returns the chunks that follow each other from the start of a span, and where they end.
func (c *chunking) walk(data []byte, s Span) (chunks []record, end int) {
	for end = s.From; ; {
		length := c.read(data[:s.To], end+c.before)
		size := length + int64(c.extra)
		if length < 0 || size < int64(c.before+c.width) || size > int64(s.To-end) {
			return chunks, end
		}
		chunks = append(chunks, record{Span: Span{end, end + int(size)}})
		end += int(size)
	}
}

// records are the chunks, and those that exactly fill another, each before those inside it.
func (c *chunking) records(data []byte) []record {
	if c == nil || len(data) < c.start {
		return nil
	}
	const deepest = 8
	var all []record
	var add func(chunks []record, depth int)
	add = func(chunks []record, depth int) {
		for _, chunk := range chunks {
			all = append(all, chunk)
			body := Span{chunk.From + max(c.extra, c.before+c.width), chunk.To}
			if inner, end := c.walk(data, body); end == body.To && depth < deepest {
				add(inner, depth+1)
			}
		}
	}
	top, _ := c.walk(data, Span{c.start, len(data)})
	add(top, 0)
	return all
}

// guessChunkings tries every small header and every usual length. The chunks must end with the data, or with a short
// trailer. Many chunks with wide lengths are the least likely to do so by chance.
func guessChunkings(examples [][]byte) []*chunking {
	const mostBefore, mostExtra, kept = 8, 16, 3
	scores := map[chunking]int{}
	for _, data := range examples {
		for start := range min(longestHeader, len(data)) {
			for _, e := range usual {
				for before := range mostBefore + 1 {
					for extra := 0; extra <= mostExtra; extra = max(extra+1, before+e.width) {
						c := chunking{start, before, extra, e}
						if score := c.score(data); score > 0 {
							scores[c] += score
						}
					}
				}
			}
		}
	}
	var all []*chunking
	for c := range scores {
		all = append(all, &c)
	}
	rank := func(c *chunking) []int {
		return []int{-scores[*c], c.start, c.extra, c.before, c.width, int(c.bytes(1)[0])}
	}
	slices.SortFunc(all, func(a, b *chunking) int { return slices.Compare(rank(a), rank(b)) })
	return all[:min(len(all), kept)]
}

func (c *chunking) score(data []byte) (score int) {
	const trailer, exact = 4, 2
	if c.read(data, c.start+c.before) <= 0 {
		return 0
	}
	chunks, end := c.walk(data, Span{c.start, len(data)})
	if len(chunks) < 2 || end != len(data) && end != len(data)-trailer {
		return 0
	}
	for i, chunk := range chunks {
		// A type is seldom 0, and a stretch of zeros is chunks by any reckoning.
		if typed := c.before == 0 || data[chunk.From] != 0 || data[chunk.From+c.before-1] != 0; !typed {
			score--
		} else if chunk.To-chunk.From > c.extra || i == len(chunks)-1 {
			score += min(c.width, 3)
		}
	}
	if end == len(data) {
		return exact * score
	}
	return score
}

// mendLengths adjusts in the changed data each length that takes in a span of the old.
func (c *chunking) mendLengths(old, changed []byte, s Span) {
	growth := int64(len(changed) - len(old))
	if c == nil || growth == 0 {
		return
	}
	for _, chunk := range c.records(old) {
		if at := chunk.From + c.before; at+c.width <= s.From && s.From < chunk.To && s.To <= chunk.To {
			copy(changed[at:], c.bytes(c.read(old, at)+growth))
		}
	}
	c.mendHeader(old, changed, min(c.start, s.From), growth, func(n int64, end int) bool {
		return slices.Contains([]int{0, end, c.start}, len(old)-int(n))
	})
}

// mendCount adjusts in the changed data the number of chunks, if the old had that in its header.
func (c *chunking) mendCount(old, changed []byte) {
	if c == nil || min(len(old), len(changed)) < c.start {
		return
	}
	was, _ := c.walk(old, Span{c.start, len(old)})
	is, _ := c.walk(changed, Span{c.start, len(changed)})
	added := int64(len(is) - len(was))
	c.mendHeader(old, changed, c.start, added, func(n int64, _ int) bool { return int(n) == len(was) })
}

// mendHeader adds to the last number before an offset that fits, given its value and its end.
func (c *chunking) mendHeader(old, changed []byte, before int, add int64, fits func(n int64, end int) bool) {
	// Of two readings, that in the chunks' own order is likelier.
	readings := slices.Clone(usual)
	slices.SortStableFunc(readings, func(a, b encoding) int {
		return cmp.Compare(b.width+b.agreement(c.encoding), a.width+a.agreement(c.encoding))
	})
	for _, e := range readings {
		for at := before - e.width; at >= 0; at-- {
			if n := e.read(old, at); n > 0 && fits(n, at+e.width) {
				copy(changed[at:], e.bytes(n+add))
				return
			}
		}
	}
}

func (e encoding) agreement(other encoding) int {
	if e.big == other.big && e.width > 1 {
		return 4
	}
	return 0
}
