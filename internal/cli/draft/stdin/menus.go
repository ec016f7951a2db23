package stdin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
)

// menus returns the ways to take the rest of the samples for commands. One starts with each line, or wherever the
// solution reads as it did at first, or with each word that the solution names.
func (s *search) menus(at *state) (menus []*node) {
	first := s.samples[0][at.positions[0]]
	if !first.startsLine() || !s.isCommand(first.text) {
		return nil
	}
	var known []string
	for _, starts := range []func(token) bool{
		token.startsLine,
		func(t token) bool { return t.startsLine() && t.label() == first.label() && t.prompt == first.prompt },
		func(t token) bool { return t.startsLine() && t.label() == first.label() },
		func(t token) bool { return t.startsLine() && s.clues.Names(t.text) },
		func(token) bool { return false },
	} {
		var commands [][]token
		for i, tokens := range s.samples {
			commands = append(commands, split(tokens[at.positions[i]:len(tokens)-1], starts)...)
		}
		if menu := s.menu(commands); menu != nil && !slices.Contains(known, signature(menu)) {
			menus, known = append(menus, menu), append(known, signature(menu))
		}
	}
	return menus
}

func (s *search) isCommand(word string) bool {
	n, err := strconv.Atoi(word)
	return s.clues.Names(word) || err == nil && slices.Contains(s.clues.Numbers, float64(n))
}

// menu returns nil unless the solution knows most of the commands, and each has one shape.
func (s *search) menu(commands [][]token) *node {
	words := lists.Add([]string{}, lists.Map(commands, func(c []token) string { return c[0].text })...)
	if 3*len(lists.Where(words, s.isCommand)) < 2*len(words) {
		return nil
	}
	menu := &node{Kind: sketch.Menu}
	for _, word := range words {
		uses := lists.Map(lists.Where(commands, func(c []token) bool { return c[0].text == word }),
			func(c []token) [][]token { return split(c, token.startsLine) })
		if slices.ContainsFunc(uses, func(lines [][]token) bool {
			return len(lines) != len(uses[0]) || len(lines) > 6
		}) {
			return nil
		}
		command := &node{Kind: sketch.Record, Name: word, Parts: []*node{oneOf(word)}}
		for i := range uses[0] {
			command.Parts = append(command.Parts, arguments(lists.Map(uses, func(lines [][]token) []token {
				return lines[i][lists.Either(i == 0, 1, 0):]
			}))...)
		}
		menu.Parts = append(menu.Parts, command)
	}
	return menu
}

// arguments returns the fields of one line of a command, given that line from each use.
func arguments(lines [][]token) []*node {
	lengths := lists.Set(lists.Map(lines, func(line []token) int { return len(line) }))
	isWord := func(t token) bool { return !sketch.IsNumeral(t.text) }
	switch all := slices.Concat(lines...); {
	// Several words that the solution reads as one are a text, even if each use has as many.
	case len(lengths) == 1 && (lengths[0] < 2 || !all[0].startsLine() || len(lists.Without(all, isWord)) > 0 ||
		all[0].label() != all[1].label()):
		return fields(lengths[0])
	case !slices.ContainsFunc(all, isWord):
		return until(sketch.EndOfLine)(field())
	}
	leading := 0
	for leading < lengths[0]-1 && !slices.ContainsFunc(lines, func(line []token) bool {
		return isWord(line[leading])
	}) {
		leading++
	}
	return append(fields(leading), restOfLine())
}

// Commands returns the ways to add a command that no sample has: without arguments, or with another command's.
func Commands(menu *node, word string) (ways []*node) {
	known := []string{""}
	ways = []*node{sketch.Group(sketch.Record, word, oneOf(word))}
	number := &node{Kind: sketch.Number, Lo: 1, Hi: 9, Why: "No sample shows it."}
	for _, other := range menu.Parts {
		arguments := other.Parts[1:]
		number.Before = append(slices.Clip(arguments), &node{Layout: sketch.Layout{Before: number.Before}})[0].Before
		for n := 1; n <= len(arguments) && other.IsFlat(); n++ {
			kinds := strings.Join(lists.Map(arguments[:n], func(a *node) string {
				return strconv.Itoa(int(a.Kind))
			}), "")
			if !slices.Contains(known, kinds) {
				known = append(known, kinds)
				ways = append(ways, sketch.Group(sketch.Record, word,
					append(piece{oneOf(word)}, borrowed(arguments[:n])...)...))
			}
		}
	}
	if number.Before == "" {
		number.Before = " "
	}
	for n := 1; n <= 3; n++ {
		like := append(lists.Where(slices.Collect(menu.All()), func(n *node) bool {
			return n.Kind == sketch.Number
		}), number)
		ways = append(ways, sketch.Group(sketch.Record, word,
			append(piece{oneOf(word)}, borrowed(slices.Repeat(like[:1], n))...)...))
	}
	for _, way := range ways {
		way.Parts[0].Before, way.Why = "\n", "No sample has this command, but the solution knows it."
	}
	return ways
}

func borrowed(arguments []*node) []*node {
	return lists.Map(arguments, func(a *node) *node {
		own := *a
		own.Stamp, own.Why = nil, "It is like that of another command."
		return &own
	})
}

// Unused returns the words that the solution knows, and that could be further commands of a menu.
func Unused(menu *node, c *clues.Clues) []string {
	words := c.AllWords()
	if sketch.IsNumeral(menu.Parts[0].Name) {
		digits := lists.Where(c.Numbers, func(x float64) bool { return x == float64(int(x)) && 0 <= x && x < 20 })
		words = lists.Where(append(words, lists.Map(digits, sketch.Figure)...), sketch.IsNumeral)
	}
	return lists.Without(lists.Add([]string{}, words...), func(word string) bool {
		return menu.Parent.Stop != nil && slices.Contains(menu.Parent.Stop.Pool, word) ||
			slices.ContainsFunc(menu.Parts, func(command *node) bool { return strings.EqualFold(command.Name, word) })
	})
}
