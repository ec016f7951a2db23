package stdin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/cli/draft/sketch"
)

// A cursor reads tokens against nodes.
type cursor struct {
	tokens []token
	at     int
	// origins, if set, is told the first token of each field.
	origins map[*sketch.Value]token
}

func (c *cursor) next() token { return c.tokens[c.at] }
func (c *cursor) done() bool  { return c.at == len(c.tokens)-1 }

// reader returns what reads whole inputs.
func (s style) reader(root *sketch.Node) func([]byte) *sketch.Value {
	return func(input []byte) *sketch.Value {
		c, top := &cursor{tokens: s.cut(input)}, &sketch.Value{}
		if !c.read(root, top) || !c.done() {
			return nil
		}
		return top.Parts[0]
	}
}

// read adds the value of a node to a group.
func (c *cursor) read(n *sketch.Node, into *sketch.Value) bool {
	if n.Kind == sketch.Menu {
		at := slices.IndexFunc(n.Parts, func(command *sketch.Node) bool {
			return command.Parts[0].Pool[0] == c.next().text
		})
		return at >= 0 && c.read(n.Parts[at], into)
	}
	v := into.Add(&sketch.Value{Node: n, Before: c.next().before})
	switch {
	case n.Kind == sketch.Record:
		return !slices.ContainsFunc(n.Parts, func(part *sketch.Node) bool { return !c.read(part, v) })
	case n.Kind == sketch.List:
		return c.list(n, v)
	case isBlank(n):
		return true
	case c.done():
		return false
	}
	if c.origins != nil {
		c.origins[v] = c.next()
	}
	v.Text = c.next().text
	for c.at++; n.Ends == sketch.EndOfLine && !c.next().startsLine(); c.at++ {
		v.Text += c.next().before + c.next().text
	}
	return true
}

func isBlank(n *sketch.Node) bool { return n.IsFixed() && n.Pool[0] == "" }

// mostItems bounds a count, so that a wrong guess is given up at once.
const mostItems = 100_000

func (c *cursor) list(n *sketch.Node, v *sketch.Value) bool {
	count := int(n.Lo)
	if n.Refers != nil {
		given, err := strconv.Atoi(v.Near(n.Refers).Text)
		if count = given + n.Extra; err != nil || count < 0 || count > mostItems {
			return false
		}
	}
	for {
		var ends bool
		switch {
		case n.Stop != nil:
			ends = c.stops(n.Stop, v)
		case n.Ends == sketch.EndOfLine:
			ends = len(v.Parts) > 0 && c.next().startsLine()
		case n.Ends == sketch.EndOfInput:
			ends = c.at+n.Leaves >= len(c.tokens)-1
		default:
			ends = len(v.Parts) == count
		}
		if ends {
			return true
		} else if from := c.at; !c.read(n.Parts[0], v) || c.at == from {
			return false
		}
	}
}

func (c *cursor) stops(stop *sketch.Node, list *sketch.Value) bool {
	switch {
	case stop.Refers != nil:
		return c.next().text == list.Near(stop.Refers).Text
	case isBlank(stop):
		return strings.Count(c.next().before, "\n") > 1
	}
	return slices.Contains(stop.Pool, c.next().text)
}
