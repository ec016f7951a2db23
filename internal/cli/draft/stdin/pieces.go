package stdin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
)

// This file lists the pieces that may come next in a shape. Their nodes are shared until a shape is chosen,
// and have no Parent.

type node = sketch.Node

// A piece is a field, or a list with the fields that end it.
type piece []*node

func field() *node { return &node{} }

func restOfLine() *node { return &node{Layout: sketch.Layout{Ends: sketch.EndOfLine}} }

func oneOf(words ...string) *node { return &node{Kind: sketch.Choice, Pool: words} }

func fields(n int) []*node {
	all := make([]*node, n)
	for i := range all {
		all[i] = field()
	}
	return all
}

// row is its one part, or else a record.
func row(parts ...[]*node) *node {
	all := slices.Concat(parts...)
	if len(all) == 1 {
		return all[0]
	}
	return &node{Kind: sketch.Record, Parts: all}
}

// An ending makes a piece of a list's item.
type ending func(item *node) piece

func listOf(item *node) *node { return &node{Kind: sketch.List, Parts: []*node{item}} }

func counted(count *node, extra int) ending {
	return func(item *node) piece {
		list := listOf(item)
		list.Refers, list.Extra = count, extra
		return piece{list}
	}
}

func until(end sketch.Ending) ending {
	return func(item *node) piece {
		list := listOf(item)
		list.Ends = end
		return piece{list}
	}
}

func times(n int) ending {
	return func(item *node) piece {
		list := listOf(item)
		list.Lo, list.Hi, list.Known, list.Why = float64(n), float64(n), true, "Every sample has as many."
		return piece{list}
	}
}

func stopped(stop ...*node) ending {
	return func(item *node) piece {
		list := listOf(item)
		list.Stop = stop[0]
		return append(piece{list}, stop...)
	}
}

const widestRow, mostCounts, mostTimes = 8, 4, 30

func (s *search) pieces(at *state) []piece {
	all := []piece{{field()}, {restOfLine()}}
	counts := at.counts()
	menus := s.menus(at)
	items := append(s.items(at, counts), menus...)
	for _, end := range s.endings(at, counts) {
		all = append(all, lists.Map(items, end)...)
	}
	for n := 3; n <= min(len(s.samples[0])-at.positions[0], mostTimes); n++ {
		for width := 1; width <= 4; width++ {
			all = append(all, times(n)(row(fields(width))))
		}
		all = append(all, times(n)(restOfLine()), times(n)(times(n)(field())[0]))
	}
	// A program may ask again until it gets what it wants. What it turns down is known only from the samples.
	for leaves := 1; leaves <= 4 && !s.readsOn; leaves++ {
		if !s.asksAgain(at, leaves) {
			continue
		}
		refused := until(sketch.EndOfInput)(oneOf())
		refused[0].Name, refused[0].Leaves = "refused", leaves
		all = append(all, refused)
	}
	return append(all, lists.Map(menus, func(menu *node) piece { return piece{menu} })...)
}

// asksAgain reports whether all that comes before the last few fields is read just as the first of those is.
func (s *search) asksAgain(at *state, leaves int) bool {
	for i, tokens := range s.samples {
		asked := tokens[at.positions[i]:max(len(tokens)-leaves, at.positions[i])]
		if len(asked) == 0 || slices.ContainsFunc(asked, func(t token) bool {
			return t.label() == "" || t.label() != asked[0].label() || !t.startsLine()
		}) {
			return false
		}
	}
	return true
}

// counts are the last few fields that hold a whole number in every sample.
func (at *state) counts() []*node {
	all := lists.Where(at.parts, func(n *node) bool {
		return n.Kind == sketch.Token && !slices.ContainsFunc(at.values, func(sample *sketch.Value) bool {
			count, err := strconv.Atoi(sample.Near(n).Text)
			return err != nil || count < 0
		})
	})
	return all[max(len(all)-mostCounts, 0):]
}

func (s *search) items(at *state, counts []*node) (items []*node) {
	for width := 1; width <= widestRow; width++ {
		items = append(items, row(fields(width)))
	}
	for width := range 4 {
		items = append(items, row(fields(width), piece{restOfLine()}))
		items = append(items, row(piece{restOfLine()}, fields(width+1)))
	}
	items = append(items, row(piece{restOfLine(), restOfLine()}))
	if !s.samples[0][at.positions[0]].startsLine() {
		return items
	}
	// An item may have a list of its own, as a row of a matrix or one of several test cases does.
	for width := range 4 {
		head := fields(width)
		ends := append(lists.Map(slices.Concat(head, counts), func(count *node) ending { return counted(count, 0) }),
			until(sketch.EndOfLine), stopped(oneOf("0")), stopped(oneOf("-1")))
		for _, end := range ends {
			for _, inner := range []*node{field(), row(fields(2)), row(fields(3))} {
				items = append(items, row(head, end(inner)), row(head, end(inner), fields(1)))
			}
		}
		if width > 0 {
			items = append(items, row(head, counted(head[0], 0)(counted(head[width-1], 0)(field())[0])),
				row(head, counted(head[0], 0)(field()), counted(head[width-1], 0)(field())))
		}
	}
	return items
}

func (s *search) endings(at *state, counts []*node) []ending {
	ends := []ending{until(sketch.EndOfLine), until(sketch.EndOfInput), stopped(oneOf(""))}
	for _, count := range counts {
		ends = append(ends, counted(count, 0), counted(count, 1), counted(count, -1))
	}
	for _, stop := range s.sentinels(at) {
		ends = append(ends, stopped(stop...))
	}
	if last := len(at.parts) - 1; last >= 0 && at.parts[last].Kind == sketch.Token {
		ends = append(ends, stopped(&node{Kind: sketch.Choice, Refers: at.parts[last]}))
	}
	return ends
}

// sentinels returns what could end a list in all samples: a last line, a word, or any negative number.
func (s *search) sentinels(at *state) (all []piece) {
	rests := make([][]token, len(s.samples))
	var lastLines, lasts []string
	for i, tokens := range s.samples {
		if rests[i] = tokens[at.positions[i] : len(tokens)-1]; len(rests[i]) == 0 {
			return nil
		}
		lines := split(rests[i], token.startsLine)
		lastLines = lists.Add(lastLines, strings.Join(texts(lines[len(lines)-1]), " "))
		lasts = lists.Add(lasts, rests[i][len(rests[i])-1].text)
	}
	if words := strings.Fields(lastLines[0]); len(lastLines) == 1 && len(words) > 1 && len(words) < 5 {
		all = append(all, lists.Map(words, func(word string) *node { return oneOf(word) }))
	}
	if len(lasts) > 1 && len(lists.Without(lasts, func(word string) bool {
		return word[0] == '-' || word == "0" || s.clues.Names(word)
	})) == 0 {
		all = append(all, piece{oneOf(lasts...)})
	}
	for _, word := range lists.Add([]string{}, texts(rests[0])...) {
		marks := word == "0" || word[0] == '-' || strings.HasPrefix(word, "99") || s.clues.Names(word) ||
			len(lasts) == 1 && word == lasts[0] && len(rests) > 1
		if marks && !slices.ContainsFunc(rests, func(rest []token) bool {
			return !slices.Contains(texts(rest), word)
		}) {
			all = append(all, piece{oneOf(word)})
		}
	}
	return all[:min(len(all), 5)]
}

func texts(tokens []token) []string { return lists.Map(tokens, func(t token) string { return t.text }) }

// split cuts tokens before each that starts something.
func split(tokens []token, starts func(token) bool) (runs [][]token) {
	for i, t := range tokens {
		if i == 0 || starts(t) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], t)
	}
	return runs
}
