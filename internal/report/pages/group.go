package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
)

// openMembers is how many students of a group are listed before the rest are folded.
const openMembers = 8

// A group is an entry of the class by mistake.
type group struct {
	Mistake
	// Cause is what all share besides a hint that is the title.
	Cause string
	// Named have nothing of their own to tell. The others are Listed, and then Folded.
	Named          []*person
	Listed, Folded []member
	Example        example
}

// A member is a student of a group, with what is true of them and not of all.
type member struct {
	Of     *person
	Words  []string
	Places []result.Place
}

// newGroup takes its example from the rule, if it can.
func newGroup(slips []*slip, rule string, ungrouped bool) *group {
	g := &group{Mistake: Mistake{Ungrouped: ungrouped, Rules: slips[0].rules}}
	hint, kind, cause := slips[0].hint, slips[0].kind, sentences(slips[0].cause)
	for _, s := range slips {
		g.Rules = lists.Where(g.Rules, func(id string) bool { return slices.Contains(s.rules, id) })
		hint, kind, cause = ifEqual(hint, s.hint), ifEqual(kind, s.kind), sharedStart(cause, sentences(s.cause))
	}
	shared := strings.Join(cause, " ")
	switch {
	case slips[0].pile == unbuiltPile:
		g.Title = strings.TrimSpace(sentence(kind) + " " + shared)
	case hint != "":
		g.Title, g.Cause = hint, shared
	default:
		g.Title = cmp.Or(shared, neutralTitle(kind, ungrouped || slips[0].rules == nil))
	}
	g.addMembers(slips, hint, len(cause))
	fromRule := lists.Prefer(slips, func(s *slip) bool { return s.example.Rule == rule })
	g.Example = slices.MinFunc(fromRule, func(a, b *slip) int {
		return cmp.Or(a.example.size-b.example.size, cmp.Compare(a.Of.ID, b.Of.ID))
	}).example
	return g
}

// neutralTitle claims no more than is known. A pile has one kind, and a group has none unless all share it.
func neutralTitle(kind string, kindAlone bool) string {
	switch {
	case kindAlone:
		return sentence(kind)
	case kind == "":
		return "They fail in the same way."
	}
	return "They fail in the same way: " + kind + "."
}

func (g *group) addMembers(slips []*slip, sharedHint string, sharedSentences int) {
	var members []member
	for i, s := range slips {
		// One student's slips arrive together, so only the last can be theirs too.
		if i > 0 && slips[i-1].Of == s.Of {
			continue
		}
		g.Students++
		m := member{Of: s.Of, Places: s.places}
		m.Words = appendNew(m.Words, strings.Join(sentences(s.cause)[sharedSentences:], " "))
		if s.hint != sharedHint {
			m.Words = appendNew(m.Words, s.hint)
		}
		// In a group by behaviour, the example speaks for all.
		if (g.Ungrouped || s.rules == nil) && s.cause+s.hint == "" {
			m.Words = appendNew(m.Words, s.why)
		}
		if len(m.Words)+len(m.Places) == 0 {
			g.Named = append(g.Named, s.Of)
		} else {
			members = append(members, m)
		}
	}
	g.Listed = members
	if len(members) >= openMembers+fewestFolded {
		g.Listed, g.Folded = members[:openMembers], members[openMembers:]
	}
}

func ifEqual(a, b string) string {
	if a != b {
		return ""
	}
	return a
}

func sharedStart(a, b []string) []string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:n]
}

// sentences splits a cause after each full stop that is not inside a quotation.
func sentences(cause string) (all []string) {
	open := false
	for piece := range strings.SplitAfterSeq(cause, ". ") {
		if open {
			all[len(all)-1] += piece
		} else if piece != "" {
			all = append(all, piece)
		}
		open = open != (strings.Count(piece, `"`)%2 == 1)
	}
	return lists.Map(all, strings.TrimSpace)
}

// sentence makes one of our phrases stand alone.
func sentence(phrase string) string {
	return strings.ToUpper(phrase[:1]) + strings.TrimSuffix(phrase[1:], ".") + "."
}
