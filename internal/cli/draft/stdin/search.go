package stdin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/sketch"
	"github.com/umpire/umpire/internal/lists"
)

// The bounds of the search, which looks at the shortest few samples. All the others must fit what it finds.
const (
	searchedSamples, searchedTokens = 5, 600
	mostParts, mostShapes           = 24, 8
	mostSteps, stepsAtOnePlace      = 150, 4
)

// Shapes returns the sketches that fit all samples, the likeliest first. They have yet to Learn.
func Shapes(samples []Sample, c *clues.Clues) []*sketch.Sketch {
	samples = slices.Clone(samples)
	slices.SortStableFunc(samples, func(a, b Sample) int { return len(a.Input) - len(b.Input) })
	var shapes []*sketch.Sketch
	for _, st := range styles(samples, c) {
		s := &search{clues: c, readsOn: samples[0].readsOn()}
		for _, sample := range samples[:min(len(samples), searchedSamples)] {
			if tokens := st.labelled(sample); len(tokens) <= searchedTokens {
				s.samples = append(s.samples, tokens)
			}
		}
		// The first sample leads the search, and should show the most.
		slices.Reverse(s.samples)
		for _, found := range s.run() {
			if fitting := st.sketch(found.parts, samples); fitting != nil {
				shapes = append(shapes, fitting)
			}
		}
	}
	return shapes
}

// styles has the plain one last, since it takes a whole date or a line of values for one word.
func styles(samples []Sample, c *clues.Clues) []style {
	rich := style{glued: true}
	for _, delimiter := range c.Delimiters {
		glues := strings.Contains(":/-", delimiter)
		if rich.delimiter == "" && slices.ContainsFunc(samples, func(s Sample) bool {
			return slices.ContainsFunc(strings.Fields(string(s.Input)), func(word string) bool {
				return strings.Contains(word, delimiter) && !sketch.IsNumeral(word) &&
					(!glues || !gluedWord().MatchString(word))
			})
		}) {
			rich.delimiter = delimiter
		}
	}
	if slices.ContainsFunc(samples, func(s Sample) bool {
		return !slices.Equal(rich.cut(s.Input), style{}.cut(s.Input))
	}) {
		return []style{rich, {}}
	}
	return []style{{}}
}

// sketch gives a shape nodes of its own, and returns nil unless all samples fit it.
func (st style) sketch(parts []*node, samples []Sample) *sketch.Sketch {
	s := &sketch.Sketch{Root: clone(&node{Kind: sketch.Record, Parts: parts}, map[*node]*node{})}
	s.Read = st.reader(s.Root)
	origins := map[*sketch.Value]token{}
	for _, sample := range samples {
		c, top := &cursor{tokens: st.labelled(sample), origins: origins}, &sketch.Value{}
		if !c.read(s.Root, top) || !c.done() {
			return nil
		}
		s.Samples = append(s.Samples, top.Parts[0])
	}
	for n := range s.Root.All() {
		// Words with any number of signs in them are better left whole.
		if n.Kind == sketch.List && slices.ContainsFunc(sketch.Of(n.Parts[0], s.Samples...),
			func(v *sketch.Value) bool {
				return v.Before == "" && !sketch.IsNumeral(v.Text) && n.Parts[0].IsField()
			}) {
			return nil
		} else if n.Kind == sketch.Menu { // without the command that ends it
			n.Parts = lists.Where(n.Parts, func(command *node) bool {
				return len(sketch.Of(command, s.Samples...)) > 0
			})
		} else if seen := sketch.Of(n, s.Samples...); n.IsField() && len(seen) > 0 {
			t := origins[seen[0]]
			n.Name, n.Type, n.Prompt = nameOf(t), t.Type, t.prompt
		}
	}
	return s
}

// nameOf prefers the solution's variable, unless that says less than the last word of the prompt.
func nameOf(t token) string {
	words := strings.FieldsFunc(strings.Split(t.prompt, "(")[0], func(r rune) bool { return r < 'A' || r > 'z' })
	if !slices.Contains([]string{"", "line", "parts", "tokens", "data", "buf", "buffer", "input", "tmp", "value"},
		t.Name) {
		return t.Name
	}
	return append([]string{""}, words...)[len(words)]
}

func clone(n *node, copies map[*node]*node) *node {
	if n == nil || copies[n] != nil {
		return copies[n]
	}
	own := *n
	copies[n], own.Parts, own.Pool = &own, nil, slices.Clone(n.Pool)
	for _, part := range n.Parts {
		own.Adopt(clone(part, copies))
	}
	own.Refers, own.Stop = clone(n.Refers, copies), clone(n.Stop, copies)
	return &own
}

func signature(n *node) string {
	return fmt.Sprint(n.Kind, n.Ends, n.Leaves, n.Pool, lists.Map(n.Parts, signature))
}

type search struct {
	clues   *clues.Clues
	samples [][]token
	readsOn bool
}

// A state is the start of a shape, with how far that gets in each sample and what it has read.
type state struct {
	parts     []*node
	positions []int
	values    []*sketch.Value
	cost      float64
}

// run takes the cheapest start, and tries every piece after it, until it has enough whole shapes.
func (s *search) run() (found []*state) {
	if len(s.samples) == 0 {
		return nil
	}
	open := []*state{{positions: make([]int, len(s.samples))}}
	open[0].values = lists.Map(s.samples, func([]token) *sketch.Value { return &sketch.Value{} })
	visits := map[string]int{}
	for steps := 0; len(open) > 0 && len(found) < mostShapes && steps < mostSteps; {
		at := open[0]
		open = open[1:]
		place := fmt.Sprint(at.positions)
		if s.isWhole(at) {
			found = append(found, at)
		} else if visits[place]++; visits[place] <= stepsAtOnePlace && len(at.parts) < mostParts {
			steps++
			for _, p := range s.pieces(at) {
				if next := s.after(at, p); next != nil {
					open = append(open, next)
				}
			}
			slices.SortStableFunc(open, func(a, b *state) int { return cmp.Compare(a.cost, b.cost) })
		}
	}
	return found
}

func (s *search) isWhole(at *state) bool {
	for i, tokens := range s.samples {
		if at.positions[i] < len(tokens)-1 {
			return false
		}
	}
	return true
}

// after returns nil if some sample does not go on with a piece, or if no sample has any of it.
func (s *search) after(at *state, p piece) *state {
	next := &state{}
	var added []*sketch.Value
	origins := map[*sketch.Value]token{}
	for i, tokens := range s.samples {
		c, read := &cursor{tokens, at.positions[i], origins}, &sketch.Value{Parts: slices.Clip(at.values[i].Parts)}
		if slices.ContainsFunc(p, func(n *node) bool { return !c.read(n, read) }) {
			return nil
		}
		next.positions, next.values = append(next.positions, c.at), append(next.values, read)
		added = append(added, read.Parts[len(at.values[i].Parts):]...)
	}
	if slices.Equal(next.positions, at.positions) {
		return nil
	}
	next.parts = slices.Concat(at.parts, p)
	next.cost = at.cost + pricing{s, added, origins}.of(p[0], nil)
	// What one statement reads again and again is a list, even if it always has as many items.
	if tokens, from := s.samples[0], at.positions[0]; p[0].Kind == sketch.Token && from > 0 &&
		tokens[from].Name != "" &&
		tokens[from].Name == tokens[from-1].Name && tokens[from].prompt == tokens[from-1].prompt {
		next.cost += 0.5
	}
	return next
}
