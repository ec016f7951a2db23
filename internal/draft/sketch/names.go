package sketch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// reserved are the words that Starlark or a script has a use for.
const reserved = "and break continue def elif else for if in lambda load not or pass return while as assert async " +
	"await class del except finally from global import is nonlocal raise try with yield None True False " +
	"g len min max sorted format str tuple set dict list int float range line options tested generated " +
	"numbers between words word phrases phrase days_in exercise"

var (
	notInName = text.Pattern(`[^A-Za-z0-9_]+`)
	hump      = text.Pattern(`([a-z0-9])([A-Z])`)
)

// Snake writes a name as Starlark's are written. It is "" if nothing is left of it.
func Snake(name string) string {
	name = strings.ToLower(notInName().ReplaceAllString(hump().ReplaceAllString(name, "${1}_$2"), "_"))
	if name = strings.Trim(name, "_"); name != "" && name[0] <= '9' {
		return "choice_" + name
	}
	return name
}

// names gives out each name once.
type names map[string]bool

func (taken names) take(wanted string) string {
	if slices.Contains(strings.Fields(reserved), wanted) {
		wanted = "the_" + wanted
	}
	name := wanted
	for i := 2; taken[name]; i++ {
		name = strings.TrimRight(wanted, "0123456789") + strconv.Itoa(i)
	}
	taken[name] = true
	return name
}

// wanted is what a person would call a node.
func (n *Node) wanted() string {
	own := Snake(n.Name)
	switch {
	case n.Kind == List && own == "":
		item := n.Parts[0]
		if own = Snake(item.Name); item.IsField() && (len(own) == 1 || strings.HasSuffix(own, "s")) {
			return own
		} else if item.Kind == List && item.Parts[0].IsField() {
			return "rows"
		}
		return strings.TrimSuffix(item.wanted(), "s") + "s"
	case n.Parent != nil && n.Parent.Kind == List && (n.IsField() || n.Kind == List):
		if own = cmp.Or(own, Snake(n.Parent.Name)); n.Kind == List {
			return "row"
		} else if len(own) > 2 && (own != Snake(n.Parent.Name) || strings.HasSuffix(own, "s")) {
			return strings.TrimSuffix(own, "s")
		} else if own != "" {
			return own + "_item"
		}
	case n.Kind == Record && n.Parent != nil && n.Parent.Kind == List && len(n.Parent.Name) > 2 &&
		strings.HasSuffix(n.Parent.Name, "s"):
		return strings.TrimSuffix(Snake(n.Parent.Name), "s")
	case own == "" && len(n.Counts()) > 0:
		return "count"
	}
	if n.Kind == Record && !n.IsFlat() {
		return cmp.Or(own, "case")
	}
	return cmp.Or(own, map[Kind]string{
		Number: "value", Word: "name", Text: "text", Choice: "choice", Record: "row", Menu: "command",
	}[n.Kind], "argument")
}
