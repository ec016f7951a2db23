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
	"numbers between words word phrases phrase days_in exercise unended related nested placed symmetric hollow rising"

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
	own, isItem := Snake(n.Name), n.Parent != nil && n.Parent.Kind == List
	switch {
	case n.Kind == List && isItem:
		return "row"
	case n.Kind == List && own == "":
		item := n.Parts[0]
		if item.Kind == List {
			return cmp.Or(Snake(item.Parts[0].Name), "matrix")
		} else if own = Snake(item.Name); item.IsField() && (len(own) == 1 || singular(own) != own) {
			return own
		}
		return plural(item.wanted())
	case isItem && own == "" && singular(Snake(n.Parent.Name)) != Snake(n.Parent.Name):
		return singular(Snake(n.Parent.Name))
	case isItem && n.IsField() && len(own) > 1 && n.Parent.Parent.Kind != List:
		return singular(own)
	case isItem && n.IsField():
		own = ""
	case len(n.Counts()) > 0 && (own == "" || own == n.Counts()[0].wanted()):
		return "count"
	case n.Kind == Record && !n.IsFlat():
		return cmp.Or(own, "case")
	}
	return cmp.Or(own, map[Kind]string{
		Number: "value", Word: "name", Text: "text", Choice: "choice", Record: "row", Menu: "command",
	}[n.Kind], "argument")
}

func singular(name string) string {
	if len(name) < 4 || strings.HasSuffix(name, "ss") || strings.HasSuffix(name, "us") {
		return name
	} else if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(name, "s")
}

func plural(name string) string {
	if strings.HasSuffix(name, "s") || strings.HasSuffix(name, "x") {
		return name + "es"
	}
	return name + "s"
}
