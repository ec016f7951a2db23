package sketch

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

type learner struct {
	*Sketch
	*clues.Clues
	ofCalls bool
	// kin has the nodes of other sketches that stand for the same thing, with their samples.
	kin func(*Node) []*Value
}

// Learn gives each node its kind and its range, and finds the invariants. Kin, if set, returns values from
// elsewhere that a node could have had too.
func (s *Sketch) Learn(c *clues.Clues, kin func(*Node) []*Value) {
	l := learner{s, c, s.Root.Kind == List, kin}
	for n := range s.Root.All() {
		if l.layout(n); n.Kind == Token {
			n.Kind = l.kind(n)
		}
	}
	for n := range s.Root.All() {
		if n.Kind == Word || n.Kind == Text || n.Kind == Choice {
			l.words(n)
		}
	}
	for n := range s.Root.All() {
		switch {
		case n.Kind == Record:
			l.stamps(n)
		case n.Kind == Number:
			l.number(n)
			n.Aim(c)
		case n.Kind == List && n.Refers == nil && n != s.Root:
			l.length(n, n)
		}
	}
	l.invariants()
}

func (l learner) values(n *Node) []*Value {
	if l.kin == nil {
		return Of(n, l.Samples...)
	}
	return append(Of(n, l.Samples...), l.kin(n)...)
}

func (l learner) texts(n *Node) []string {
	return lists.Map(l.values(n), func(v *Value) string { return v.Text })
}

func (l learner) measures(n *Node) []float64 {
	return lists.Map(l.values(n), func(v *Value) float64 { return v.measureAs(n.Kind) })
}

// Measure is what Lo and Hi bound: a number itself, and the length of anything else.
func (v *Value) Measure() float64 { return v.measureAs(v.Node.Kind) }

func (v *Value) measureAs(kind Kind) float64 {
	switch kind {
	case Number:
		x, _ := strconv.ParseFloat(v.Text, 64)
		return x
	case Text:
		return float64(len(strings.Fields(v.Text)))
	case List:
		return float64(len(v.Parts))
	default:
		return float64(utf8.RuneCountInString(v.Text))
	}
}

// layout takes the commonest spacing, and the first sample's among equals.
func (l learner) layout(n *Node) {
	var befores, betweens []string
	for _, v := range Of(n, l.Samples...) {
		if n.Kind != List || len(v.Parts) > 0 {
			befores = append(befores, v.Before)
		}
		for _, item := range v.Parts[min(len(v.Parts), 1):] {
			betweens = append(betweens, item.Before)
		}
	}
	commonest := func(all []string, otherwise string) string {
		return append(lists.Highest(all, func(s string) int {
			return len(lists.Where(all, func(other string) bool { return other == s }))
		}), otherwise)[0]
	}
	n.Before = commonest(befores, cmp.Or(n.Before, "\n"))
	n.Between = commonest(betweens, lists.Either(n.Ends == EndOfLine, " ", "\n"))
}

var (
	numeral      = text.Pattern(`^[-+]?(\d{1,15}(\.\d*)?|\.\d+)$`)
	digits       = text.Pattern(`^\d+$`)
	plainNumeral = text.Pattern(`^[1-9]\d*$`)
	binary       = text.Pattern(`^[01]+$`)
)

// IsNumeral reports whether a word is a number that a range can hold.
func IsNumeral(word string) bool { return numeral().MatchString(word) }

func (l learner) kind(n *Node) Kind {
	texts := l.texts(n)
	all := func(test func(string) bool) bool { return len(lists.Without(texts, test)) == 0 }
	longest := slices.Max(append(lists.Map(texts, func(s string) int { return len(s) }), 0))
	converted := n.Type == clues.Whole || n.Type == clues.Real
	switch {
	case slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(s, " ") }):
		return Text
	case l.ofCalls && len(texts) > 0 && longest < 3 && all(plainNumeral().MatchString):
		n.As = AsText
		return Number
	case l.ofCalls || !all(IsNumeral):
	case all(binary().MatchString) && longest > 2 && len(strings.Join(texts, "")) > 6 && !all(isRound):
	case all(digits().MatchString) && !converted && (n.Type == clues.Letters && longest > 1 || longest > 9):
	default:
		return Number
	}
	return Word
}

func isRound(s string) bool { return strings.Trim(s[1:], "0") == "" }

// length learns how many items a list has. That is the range of n, which is the list or its count.
func (l learner) length(n, list *Node) {
	if n.Known {
		return
	}
	seen := l.measures(n)
	n.Lo, n.Hi, n.Why = 1, 8, have(seen, lists.Either(n == list, "item", ""))
	switch item := list.Parts[0]; {
	case list.Leaves > 0:
		n.Lo, n.Hi = 0, 3
	case item.Kind == Menu:
		n.Hi = 12
	case !item.IsFlat() || list.list() != nil:
		n.Hi = 5
	case l.ofCalls && n == list && !n.Known && list.Parent.Call != nil && list.Parent.Call.Role != Constructor:
		n.Lo = 0
	}
	if len(seen) > 0 {
		const longest = 50 // a sample may be a test of speed
		n.Lo, n.Hi = min(n.Lo, slices.Min(seen)), max(n.Hi, min(slices.Max(seen), longest))
	}
	n.Lo = max(n.Lo, float64(-list.Extra))
	// Handouts and arrays differ by one too often to make that the limit.
	if room := l.Rooms[list.Parts[0].Name]; room > n.Hi {
		n.Why += fmt.Sprintf(" The solution has room for %s.", Figure(room))
	}
}

// have says what the samples have of something.
func have(seen []float64, unit string) string {
	seen = lists.Set(seen)
	if len(seen) == 0 {
		return "No sample shows it."
	}
	last := Figure(seen[len(seen)-1])
	if unit != "" {
		last = text.Count(int(seen[len(seen)-1]), unit)
	}
	if len(seen) == 1 {
		return fmt.Sprintf("The samples have %s.", last)
	}
	return fmt.Sprintf("The samples have %s %s %s.", Figure(seen[0]), lists.Either(len(seen) == 2, "and", "to"),
		last)
}
