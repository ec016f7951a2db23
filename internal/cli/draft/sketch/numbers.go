package sketch

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// A handout's limits are mostly round numbers, so a range goes from the samples to the next round number and no
// further. It keeps their sign, and has 0 only if they do.

// RoundUp returns the least of 1, 2, 5, 10, 20 and so on that is not below x.
func RoundUp(x float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, digit := range []float64{1, 2, 5} {
			if digit*power >= x {
				return digit * power
			}
		}
	}
}

// Figure writes a number as Starlark and people read it.
func Figure(x float64) string { return strconv.FormatFloat(x+0, 'f', -1, 64) }

const mostDecimals = 4

func (l learner) number(n *Node) {
	seen := l.measures(n)
	for _, v := range lists.Flat(lists.Add(l.peers(n), n), l.values) {
		if n.Type == clues.Whole {
			break
		}
		_, fraction, _ := strings.Cut(v.Text, ".")
		n.Decimals = min(max(n.Decimals, len(fraction)), mostDecimals)
	}
	if n.Type == clues.Real {
		n.Decimals = max(n.Decimals, 1)
	}
	l.verb(n)
	n.Why = have(seen, "")
	if peers := l.peers(n); len(peers) > 1 {
		seen = lists.Flat(peers, l.measures)
	}
	switch {
	case len(n.Counts()) > 0:
		l.length(n, n.Counts()[0])
		return
	case len(seen) == 0 && n.list() != nil:
		n.Lo, n.Hi = -20, 20
	case len(seen) == 0:
		n.Lo, n.Hi = 0, 20
	default:
		n.Lo, n.Hi = l.reach(n, seen)
	}
	least := slices.Min(append(slices.Clip(seen), math.Inf(1)))
	switch decade := math.Pow(10, math.Floor(math.Log10(least))); {
	case len(seen) == 0 || least < 10 || n.Decimals > 0:
	case n.IsLabel() && least >= 100 && slices.Max(seen) < 10*decade: // they all have as many digits
		n.Lo, n.Hi = decade, 10*decade-1
	case n.Parent == l.Root && slices.ContainsFunc(slices.Collect(l.Root.All()), func(p *Node) bool {
		return p.Kind == Text && p.list() != nil
	}):
		n.Lo = 10 // it may be a width, into which the words must fit
	}
	if modulus := l.Shifts[n.Name]; modulus > n.Hi && modulus < 400 && n.list() == nil {
		n.Hi = modulus - 1
	}
	if modulus, reduces := l.Moduli[n.Name]; reduces && (modulus == 0 || modulus > 10) && modulus < 400 &&
		n.list() == nil {
		n.Hi = max(n.Hi, RoundUp(max(modulus+1, 20))) // the solution expects it to go round
	}
	l.byMeaning(n, seen)
}

func (l learner) reach(n *Node, seen []float64) (lo, hi float64) {
	least, most := slices.Min(seen), max(slices.Max(seen), -slices.Min(seen))
	different := float64(len(lists.Set(seen)))
	decade := math.Pow(10, math.Ceil(math.Log10(max(most, 2))))
	hi = max(RoundUp(most), lists.Either(n.Decimals > 0, 1.0, 5))
	switch {
	case n.Decimals == 0 && float64(len(seen)) >= 2*different+1 && slices.Max(seen)-least < different+1 && most < 10:
		return least, slices.Max(seen) // a few values, met again and again
	case l.TakesDigits && n.Decimals == 0 && most < 1e9:
		hi = max(decade-1, 99, most)
	case n.list() == nil && decade == 10 && most < 10 && n.Decimals == 0:
		hi = 9
	case n.list() == nil:
		hi = min(RoundUp(2*most), decade)
	}
	if most <= math.MaxInt32 && hi > 1e9 {
		hi = max(most, 1e9)
	} else if hi > 1e15 {
		hi = most
	}
	switch {
	case least < 0: // each side has its own limit
		return -min(hi, max(RoundUp(-2*least), 10)), min(hi, max(RoundUp(2*slices.Max(seen)), 10))
	case least == 0:
		return 0, hi
	case least < 1:
		return least, hi
	}
	return 1, hi
}

var (
	stem      = text.Pattern(`[_\d]+$|^[a-z]_|_[a-z]$`)
	alphabets = []string{"abcdef", "xyz", "pqr", "uvw"}
)

// peers are the fields of a record that seem to be of one sort, such as a, b and c, or x1 and y2.
func (l learner) peers(n *Node) []*Node {
	if n.Parent.Kind != Record || len(n.Counts()) > 0 || n.Stamp != nil {
		return nil
	}
	own := strings.ToLower(stem().ReplaceAllString(n.Name, ""))
	return lists.Where(n.Parent.Parts, func(other *Node) bool {
		name := strings.ToLower(stem().ReplaceAllString(other.Name, ""))
		lettered := len(own) == 1 && len(name) == 1 && slices.ContainsFunc(alphabets, func(letters string) bool {
			return strings.Contains(letters, own) && strings.Contains(letters, name)
		})
		return other.Kind == Number && len(other.Counts()) == 0 && other.Stamp == nil &&
			(own == name && own != "" || (lettered || own == name) && l.comparable(n, other))
	})
}

// comparable reports whether two numbers could be measured in one unit.
func (l learner) comparable(a, b *Node) bool {
	size := func(n *Node) float64 {
		return max(slices.Max(append(l.measures(n), 1)), -slices.Min(append(l.measures(n), 0)))
	}
	return size(a) <= 20*size(b) && size(b) <= 20*size(a) && l.isWhole(a) == l.isWhole(b)
}

func (l learner) isWhole(n *Node) bool {
	return n.Type != clues.Real && !slices.ContainsFunc(l.values(n), func(v *Value) bool {
		return strings.Contains(v.Text, ".")
	})
}

// verb keeps the zeros with which all samples pad a number.
func (l learner) verb(n *Node) {
	texts := l.texts(n)
	if len(texts) == 0 || l.ofCalls {
		return
	}
	width := len(texts[0])
	even := !slices.ContainsFunc(texts, func(s string) bool { return len(s) != width })
	padded := slices.ContainsFunc(texts, func(s string) bool { return len(s) > 1 && s[0] == '0' })
	switch {
	case n.Decimals > 1 && !slices.ContainsFunc(texts, func(s string) bool { return !hasDecimals(s, n.Decimals) }):
		n.Verb = fmt.Sprintf("%%.%df", n.Decimals)
	case n.Decimals == 0 && even && n.Stamp != nil && (padded || width == 2 && l.glued(n)):
		n.Verb = fmt.Sprintf("%%0%dd", width)
	}
}

func hasDecimals(s string, n int) bool { return len(s) > n && s[len(s)-n-1] == '.' }

// A meaning is a range that everyone knows. An end that is NaN stays as the samples have put it.
type meaning struct {
	names  string
	lo, hi float64
	why    string
}

var meanings = []meaning{
	{"month mm", 1, 12, "a month"},
	{"day dd", 1, 28, "a day that every month has"},
	{"year yyyy", 1900, 2100, "a year"},
	{"hour hh", 0, 23, "an hour of the day"},
	{"minute ss", 0, 59, "a part of a time"},
	{"weekday", 1, 7, "a day of the week"},
	{"die dice roll rolls", 1, 6, "a roll of a die"},
	{"digit digits", 0, 9, "a digit"},
	{"percent percentage", 0, 100, "a percentage"},
	{"base radix", 2, math.NaN(), "a base"},
	{"score scores mark marks points age ages votes", 0, math.NaN(), ""},
}

var (
	nameWord    = text.Pattern(`\p{Lu}?\p{Ll}+|\p{Lu}+`)
	statedRange = text.Pattern(`(-?\d+)\s*(?:-|–|to|and|\.\.\.?)\s*(-?\d+)`)
)

// means reports whether the last word of a node's name is one of some.
func (n *Node) means(names string) bool {
	words := nameWord().FindAllString(n.Name, -1)
	return len(words) > 0 && slices.Contains(strings.Fields(names), strings.ToLower(words[len(words)-1]))
}

// byMeaning takes a range from the prompt or from the name, if the samples lie within it.
func (l learner) byMeaning(n *Node, seen []float64) {
	try := func(lo, hi float64, why string) {
		if !n.Known && lo < hi && (len(seen) == 0 || lo <= slices.Min(seen) && slices.Max(seen) <= hi) {
			n.Lo, n.Hi, n.Known, n.Why = lo, hi, true, n.Why+" "+why
		}
	}
	if match := statedRange().FindStringSubmatch(n.Prompt); match != nil {
		lo, _ := strconv.ParseFloat(match[1], 64)
		hi, _ := strconv.ParseFloat(match[2], 64)
		try(lo, hi, "The prompt gives the range.")
	}
	if at := slices.Index(n.Stamp, n); at >= 0 {
		m := meanings[[]int{3, 4, 4}[at]]
		if n.IsDate() {
			m = []meaning{meanings[2], meanings[0], {lo: 1, hi: 31, why: "a day of that month"}}[at]
		}
		// A solution that counts from some year, and knows no rule for centuries, is not meant for all years.
		first := lists.Where(l.Numbers, func(x float64) bool { return 1900 < x && x <= slices.Min(append(seen, 2100)) })
		if m.lo == 1900 && len(first) > 0 {
			m.lo = slices.Min(first)
		}
		if m.hi == 2100 && slices.Contains(l.Divisors, 4) && !slices.Contains(l.Divisors, 100) {
			m.lo, m.hi = max(m.lo, 1901), 2099
		}
		try(m.lo, m.hi, "It seems to be "+m.why+".")
	}
	for _, m := range meanings {
		switch {
		case !n.means(m.names) && (n.Name != "" || n.list() == nil || !n.list().means(m.names)):
		case m.lo == 2 && n.Decimals == 0 && len(seen) > 0 && slices.Max(seen) <= 16:
			try(m.lo, max(slices.Max(seen), 10), "It seems to be "+m.why+".")
		case m.lo == 0 && math.IsNaN(m.hi):
			try(m.lo, n.Hi, "By its name it can be 0.")
		case n.Decimals == 0 && (n.list() == nil || m.hi != 28):
			try(m.lo, m.hi, "It seems to be "+m.why+".")
		}
	}
	if n.means("temp temps temperature temperatures celsius") {
		try(-min(n.Hi, 20), n.Hi, "It seems to be a temperature.")
	}
}

// IsLabel reports whether a number is named like one that tells things apart.
func (n *Node) IsLabel() bool { return n.means("code id pin zip roll no isbn") }

// IsDate tells a part of a date from one of a time.
func (n *Node) IsDate() bool { return len(n.Stamp) == 3 && n.Stamp[0].means("year") }

// stamps finds the dates and times among a record's numbers, by the signs between them or by their names.
func (l learner) stamps(record *Node) {
	numbers := lists.Where(record.Parts, func(n *Node) bool { return n.Kind == Number && l.isWhole(n) })
	within := func(n *Node, lo, hi float64) bool {
		return !slices.ContainsFunc(l.measures(n), func(x float64) bool { return x < lo || x > hi })
	}
	for ; len(numbers) > 1; numbers = numbers[1:] {
		var stamp []*Node
		names := []string{"hour", "minute", "second"}
		for _, order := range [][]int{{2, 1, 0}, {0, 1, 2}, {2, 0, 1}} {
			if len(numbers) < 3 || stamp != nil {
				break
			}
			year, month, day := numbers[order[0]], numbers[order[1]], numbers[order[2]]
			named := year.means("year y yy yyyy") && month.means("month m mm") && day.means("day d dd")
			signed := strings.Contains("/-.", l.signAfter(numbers[0])) && l.signAfter(numbers[0]) != "" &&
				l.signAfter(numbers[1]) == l.signAfter(numbers[0]) && !month.means("day d")
			if (named || signed) && within(year, 1000, 9999) && within(month, 1, 12) && within(day, 1, 31) {
				stamp, names = []*Node{year, month, day}, []string{"year", "month", "day"}
			}
		}
		timed := l.signAfter(numbers[0]) == ":" || numbers[0].means("hour h hh") && numbers[1].means("minute m mm min")
		if stamp == nil && timed && within(numbers[0], 0, 23) && within(numbers[1], 0, 59) {
			if stamp = numbers[:2]; len(numbers) > 2 &&
				(l.signAfter(numbers[1]) == ":" || numbers[2].means("second s ss")) {
				stamp = numbers[:3]
			}
		}
		for i, n := range stamp {
			if n.Stamp = stamp; !n.means(names[i]) {
				n.Name = names[i]
			}
		}
		numbers = numbers[max(len(stamp)-1, 0):]
	}
}

// signAfter is the character that follows a field at once, or "".
func (l learner) signAfter(n *Node) string {
	if at := slices.Index(n.Parent.Parts, n) + 1; at < len(n.Parent.Parts) {
		if next := n.Parent.Parts[at]; next.IsFixed() && next.Before == "" && !l.ofCalls {
			return next.Pool[0]
		}
	}
	return ""
}

func (l learner) glued(n *Node) bool { return n.Before == "" || l.signAfter(n) != "" }

// Aim lets a number come often at the solution's constants within its range, where its answer may turn.
func (n *Node) Aim(c *clues.Clues) {
	const most, multiples = 8, 3
	if n.Near = nil; n.Kind != Number || len(n.Counts()) > 0 {
		return
	}
	all := slices.Clone(c.Numbers)
	for _, d := range lists.Where(c.Divisors, func(d float64) bool { return d > 9 }) {
		for i := range multiples {
			all = append(all, d*(max(math.Ceil(n.Lo/d), 1)+float64(i)))
		}
	}
	for _, x := range all {
		// The smallest numbers come often anyway.
		fits := n.Lo <= x && x <= n.Hi && (math.Abs(x) > 2 || x != math.Trunc(x)) && n.Hi-n.Lo > 12
		if fits && len(n.Near) < most && (x == math.Trunc(x) || n.Decimals > 0 && x*100 == math.Trunc(x*100)) {
			n.Near = lists.Add(n.Near, x)
		}
	}
	slices.Sort(n.Near)
}
