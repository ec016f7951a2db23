package compare

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

var number = text.Pattern(`-?(?:\d+\.\d+|\d+|\.\d+)(?:[eE][-+]?\d+)?`)

// Equal compares two lines or tokens, and the numbers in them within the tolerance.
func (o Options) Equal(want, got string) bool {
	return want == got || o.numeric() && o.near(o.split(want), o.split(got))
}

func (o Options) numeric() bool { return o.ByValue || o.Tolerance > 0 }

// A reading is a text with its numbers taken out.
type reading struct {
	words   string
	numbers []float64
	written []string
}

func (o Options) split(text string) reading {
	if !o.numeric() {
		return reading{words: text}
	}
	var r reading
	r.words = number().ReplaceAllStringFunc(text, func(written string) string {
		value, err := strconv.ParseFloat(written, 64)
		if err != nil {
			return written
		}
		r.numbers, r.written = append(r.numbers, value), append(r.written, written)
		return "\n" // which no line or token holds
	})
	return r
}

func (o Options) near(a, b reading) bool {
	if a.words != b.words || len(a.numbers) != len(b.numbers) {
		return false
	}
	for i, want := range a.written {
		if !o.Near(a.numbers[i], b.numbers[i]) {
			return false
		}
		// Near allows for the rounding of a float, which a whole number has not been through.
		exact := o.Tolerance == 0 || !strings.ContainsAny(want, ".eE")
		if exact && !o.NearExactly(want, b.written[i]) {
			return false
		}
	}
	return true
}

// onlyFractionsDiffer reports whether rounding could be what is wrong, and not a word or a whole number.
func (o Options) onlyFractionsDiffer(want, got string) bool {
	a, b := o.split(want), o.split(got)
	if a.words != b.words || len(a.numbers) != len(b.numbers) {
		return false
	}
	for i, x := range a.numbers {
		if o.Tolerance < 1 && !strings.ContainsAny(a.written[i]+b.written[i], ".eE") && x != b.numbers[i] {
			return false
		}
	}
	return true
}

// NearExactly reports whether two numbers, written in decimal, are within the tolerance, to the last digit.
func (o Options) NearExactly(want, got string) bool {
	if want == got {
		return true
	}
	a, b, tolerance := exactly(want), exactly(got), exactly(strconv.FormatFloat(o.Tolerance, 'e', -1, 64))
	return a.Sub(a, b).Abs(a).Cmp(tolerance) <= 0
}

// exactly takes what is too long or too small for a float as the nearest one, which bounds the work.
func exactly(written string) *big.Rat {
	const longest = 1000
	rough, _ := strconv.ParseFloat(written, 64)
	if rough != 0 && len(written) <= longest {
		if value, ok := new(big.Rat).SetString(written); ok {
			return value
		}
	}
	return new(big.Rat).SetFloat64(rough)
}

// Near reports whether two numbers are within the tolerance. It allows for 0.01 not
// being exact in binary.
func (o Options) Near(want, got float64) bool {
	return want == got || (!math.IsInf(want, 0) && math.Abs(want-got) <= o.Tolerance+1e-15*max(1, math.Abs(want)))
}

// pair returns for each piece of got its partner in want, and for each of want its owner in got, or -1.
// Being near is not transitive, so a piece may have to give up its partner for another: see a matching.
func (o Options) pair(want, got []piece) (partners, owners []int) {
	m := matching{Options: o, byWords: map[string][]int{}, owner: slices.Repeat([]int{-1}, len(want))}
	for i, p := range want {
		m.want = append(m.want, o.split(p.text))
		m.byWords[m.want[i].words] = append(m.byWords[m.want[i].words], i)
	}
	for _, same := range m.byWords {
		slices.SortStableFunc(same, func(a, b int) int { return slices.Compare(m.want[a].numbers, m.want[b].numbers) })
	}
	m.got = lists.Map(got, func(p piece) reading { return o.split(p.text) })
	for g := range got {
		m.place(g, map[int]bool{})
	}
	partners = slices.Repeat([]int{-1}, len(got))
	for w, g := range m.owner {
		if g >= 0 {
			partners[g] = w
		}
	}
	return partners, m.owner
}

// A matching pairs as many pieces as can be paired, by augmenting paths.
type matching struct {
	Options
	want, got []reading
	byWords   map[string][]int // pieces of want, in the order of their numbers
	owner     []int            // for each piece of want, its partner in got
}

func (m *matching) place(g int, visited map[int]bool) bool {
	r := m.got[g]
	same := m.byWords[r.words]
	if len(r.numbers) == 0 { // equal texts: any free one will do
		if len(same) > 0 {
			m.owner[same[0]], m.byWords[r.words] = g, same[1:]
		}
		return len(same) > 0
	}
	from := func(bound float64) int {
		i, _ := slices.BinarySearchFunc(same, bound, func(w int, bound float64) int {
			return cmp.Or(slices.Compare(m.want[w].numbers, []float64{bound}), 1)
		})
		return i
	}
	reach := 2*m.Tolerance + 1e-14*max(1, math.Abs(r.numbers[0]))
	same = same[from(r.numbers[0]-reach):from(r.numbers[0]+reach)]
	for _, displace := range []bool{false, true} {
		for _, w := range same {
			if displace != (m.owner[w] >= 0) || visited[w] || !m.near(m.want[w], r) {
				continue
			}
			visited[w] = true
			if !displace || m.place(m.owner[w], visited) {
				m.owner[w] = g
				return true
			}
		}
	}
	return false
}
