package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// openMembers is how many students of a group are listed before the rest are folded.
const openMembers = 8

// A Group is one thing that some of the class got wrong. Its Title is true of each of them.
type Group struct {
	Title string
	// Rules are those that they all fail by it.
	Rules    []string
	Students int
	// Ungrouped says that the students share the title, but are not known to share a mistake.
	Ungrouped bool
	// Key stays the same for as long as the members and their work do.
	Key string
	// RuleOf has, by each member's id, the rule under which a comment on the mistake belongs.
	RuleOf map[string]string
	// Comments are those that members have under that rule.
	Comments []sharedComment
	// Cause is what all share besides a hint that is the title.
	Cause string
	// Named have nothing of their own to tell. The others are Listed, and then Folded.
	Named          []*person
	Listed, Folded []member
	Example        example
}

// A sharedComment is a comment, and how many of a group have it.
type sharedComment struct {
	result.Comment
	Students int
}

func (g *Group) addComments(slips []*slip, rule string) {
	g.RuleOf = map[string]string{}
	work := []string{g.Title}
	for _, s := range slips {
		if _, again := g.RuleOf[s.Of.ID]; again {
			continue
		}
		mine := s.pile
		if len(s.rules) > 0 {
			mine = lists.Either(slices.Contains(s.rules, rule), rule, s.rules[0])
		}
		g.RuleOf[s.Of.ID], work = mine, append(work, s.Of.ID, s.Of.upload, mine)
		for _, c := range lists.Where(s.Of.comments, func(c result.Comment) bool { return c.Rule == mine }) {
			i := slices.IndexFunc(g.Comments, func(old sharedComment) bool { return old.Key == c.Key })
			if i < 0 {
				i, g.Comments = len(g.Comments), append(g.Comments, sharedComment{Comment: c})
			}
			g.Comments[i].Students++
		}
	}
	g.Key = text.Digest(work)
}

// A member is a student of a group, with what is true of them and not of all.
type member struct {
	Of     *person
	Words  []string
	Places []result.Place
}

// newGroup takes its example from the rule, if it can.
func newGroup(slips []*slip, rule string, ungrouped bool) *Group {
	g := &Group{Ungrouped: ungrouped, Rules: slips[0].rules}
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
	g.addComments(slips, rule)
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

func (g *Group) addMembers(slips []*slip, sharedHint string, sharedSentences int) {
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
