package sketch

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// field returns the expression that draws a single value.
func (w *writer) field(n *Node) string {
	if w.kept(n, Member) != nil {
		return "g.pick(" + w.column(n.Among) + ")"
	}
	for _, i := range w.Invariants {
		if i.Kept && i.Relation == Needs && i.keyed() && i.Of.key() == n {
			return w.fromStock(i)
		}
	}
	switch n.Kind {
	case Number:
		return w.number(n)
	case Choice:
		return "g.pick(" + w.texts("choices", n.Pool) + ")"
	case Code:
		if len(n.Pool) == 1 {
			return w.name(n)
		}
		return "g.pick([" + strings.Join(n.Pool, ", ") + "])"
	case Truth:
		return "g.bool()"
	case Object:
		return w.Names[n.Refers] + "(g)"
	default:
		return w.word(n)
	}
}

// bounds returns a node's range, as far as the invariants of others leave it free.
func (w *writer) bounds(n *Node) (lo, hi float64) {
	lo, hi = n.Lo, n.Hi
	for _, i := range lists.Where(w.Invariants, func(i *Invariant) bool { return i.Kept }) {
		switch {
		case i.Other == n && (i.Relation == AtMost || i.Relation == AsLong):
			lo = max(lo, i.Of.Lo*lists.Either[float64](i.Relation == AtMost || i.Of.Kind == Word, 1, 0))
		case i.Other == n && i.Relation == Below:
			lo = max(lo, i.Of.Lo+1)
		case i.Other == n && i.Relation == Above:
			hi = min(hi, i.Of.Hi-1)
		case i.Other == n && i.Relation == AtLeast:
			hi = min(hi, i.Of.Hi)
		case i.Relation == Member && (i.Other.list() == n || i.Other.list().Refers == n):
			lo = max(lo, 1)
		case i.Relation == Distinct && i.Of == n && n.Kind == Number && !n.Known && n.Decimals == 0:
			hi = max(hi, RoundUp(lo+most(i.Other, n)-1))
		case i.Relation == Distinct && i.Of.Kind == Number && i.Of.Known && i.Of.Decimals == 0 &&
			(i.Other == n || i.Other.Refers == n):
			hi = min(hi, i.Of.Hi-i.Of.Lo+1)
		}
	}
	// A limit must leave room for all the different values below it.
	for _, i := range w.Invariants {
		bounded := i.Kept && i.Other == n && (i.Relation == AtMost || i.Relation == Below) && len(n.Counts()) == 0
		if all := w.kept(i.Of, Distinct); bounded && all != nil && n.Kind == Number {
			lo = max(lo, i.Of.Lo+most(all.Other, i.Of))
		}
	}
	if i := w.kept(n, Even, Odd); i != nil && (math.Mod(lo, 2) == 0) != (i.Relation == Even) {
		lo++
	}
	return lo, max(lo, hi)
}

// most is how many of a node one list can hold.
func most(list, n *Node) float64 {
	total := 1.0
	for ; n != list.Parent; n = n.Parent {
		if n.Kind == List {
			total *= cmp.Or(n.Refers, n).Hi + float64(n.Extra)
		}
	}
	return total
}

func (w *writer) number(n *Node) string {
	least, most := w.bounds(n)
	lo, hi := Figure(least), Figure(most)
	var limits []string
	for _, i := range w.allKept(n, AtMost, Below) {
		if i.Relation == Below {
			limits = append(lists.Without(limits, func(s string) bool {
				return s == w.measure(i.Other)
			}), w.measure(i.Other)+" - 1")
		} else {
			limits = append(limits, w.measure(i.Other))
		}
		if i.IsOfOrder() && i.Other.Hi > most {
			limits = append(limits, hi)
		}
	}
	if n.IsDate() && n.Stamp[2] == n && n.Hi == 31 {
		w.loads["days_in"] = true
		limits = append(limits, fmt.Sprintf("days_in(%s, %s)", w.Names[n.Stamp[1]], w.Names[n.Stamp[0]]))
	}
	floors := lists.Map(w.allKept(n, AtLeast), func(i *Invariant) string { return w.Names[i.Other] })
	for _, i := range w.allKept(n, Above) {
		other := w.Names[i.Other]
		floors = append(lists.Without(floors, func(floor string) bool { return floor == other }), other+" + 1")
	}
	if i := w.kept(n, AtLeast, Above); i != nil && i.Other.Lo < least {
		floors = append(floors, lo)
	}
	lo, hi = extreme("max", floors, lo), extreme("min", limits, hi)
	if len(n.Counts()) > 0 || slices.ContainsFunc(w.Invariants, func(i *Invariant) bool {
		return i.Kept && i.Relation == AsLong && i.Other == n
	}) {
		return fmt.Sprintf("g.int(%s, %s)", lo, hi)
	}
	arguments := []string{lo, hi}
	if n.Decimals > 0 {
		arguments = append(arguments, fmt.Sprint("decimals = ", n.Decimals))
	}
	if w.kept(n, Even, Odd) != nil {
		arguments = append(arguments, "step = 2")
	}
	near := lists.Map(n.Near, Figure)
	if len(floors) > 0 { // it is the difference that the solution's constants are about
		near = lists.Map(near, func(x string) string { return floors[0] + " + " + x })
	}
	if n.Among != nil && limits == nil {
		arguments = append(arguments, "near = "+w.column(n.Among))
	} else if len(near) > 0 && (limits == nil || n.Hi > 31) {
		arguments = append(arguments, "near = ["+strings.Join(near, ", ")+"]")
	}
	return w.drawn("between", n, arguments)
}

func extreme(function string, values []string, otherwise string) string {
	if len(values) > 1 {
		return function + "(" + strings.Join(values, ", ") + ")"
	}
	return append(values, otherwise)[0]
}

// stops returns the values that a field must not have, mostly as they would end its list.
func (w *writer) stops(n *Node) (values []string) {
	if w.kept(n, Nonzero) != nil {
		values = append(values, "0")
	}
	list := n.Parent
	if list.Kind == Record && list.Parts[0] == n && list.Parent != nil {
		list = list.Parent
	}
	switch {
	case list.Stop == nil:
	case list.Stop.Refers != nil:
		values = append(values, w.Names[list.Stop.Refers])
	case n.Kind == Number:
		for _, stop := range list.Stop.Pool {
			if x, err := strconv.ParseFloat(stop, 64); err == nil && n.Lo <= x && x <= n.Hi {
				values = lists.Add(values, Figure(x))
			}
		}
	case list.Stop.Pool[0] != "":
		values = lists.Map(list.Stop.Pool, strconv.Quote)
	}
	return values
}

func (w *writer) drawn(drawer string, n *Node, arguments []string) string {
	if w.drawers[drawer] = true; w.kept(n, Distinct) != nil {
		arguments = append(arguments, "unlike = "+w.pools[n])
	} else if stops := w.stops(n); len(stops) > 0 {
		arguments = append(arguments, "unlike = ["+strings.Join(stops, ", ")+"]")
	}
	return drawer + "(" + strings.Join(arguments, ", ") + ")"
}

func (w *writer) word(n *Node) string {
	if n.Places != nil {
		return fmt.Sprintf(`g.pick(%s + ["".join([g.pick(place) for place in %s])])`,
			w.texts("known", n.Pool[:min(len(n.Pool), 3)]), w.texts("places", n.Places))
	}
	lo, hi := w.lengths(n)
	letters := strconv.Quote(n.Letters)
	if n.Letters == lower {
		letters, w.loads["LETTERS"] = "LETTERS", true
	}
	arguments := []string{lo, hi, letters}
	if n.Among != nil {
		arguments = append(arguments, "like = "+w.column(n.Among))
	} else if n.Echoes != nil {
		arguments, w.loads["related"] = append(arguments, "like = related("+w.Names[n.Echoes]+")"), true
	} else if len(n.Pool) > 0 {
		arguments = append(arguments, "like = "+w.texts("known", n.Pool))
	}
	if len(n.Cases) > 0 && !slices.Equal(n.Cases, []string{"lower"}) {
		arguments = append(arguments, "cases = ["+joinTexts(n.Cases)+"]")
	}
	if len(n.Gaps) > 0 {
		arguments = append(arguments, "gaps = ["+joinTexts(n.Gaps)+"]")
	}
	return w.drawn(map[Kind]string{Word: "word", Text: "phrase"}[n.Kind], n, arguments)
}

// column returns the values that a field has in its list.
func (w *writer) column(n *Node) string {
	if n.Parent.Kind == List {
		return w.Names[n.Parent]
	}
	return fmt.Sprintf("[%s for row in %s]", w.inRow(n), w.Names[n.list()])
}

// inRow returns a field's value in the variable row.
func (w *writer) inRow(n *Node) string {
	at := slices.Index(w.varying(n.Parent), n)
	value := fmt.Sprintf("row[%d]", at)
	if n.Parent.Keys != nil {
		value = fmt.Sprintf("row[%q]", n.Parent.Keys[at])
	}
	return lists.Either(n.As == AsText, "int("+value+")", value)
}

// texts returns a list of texts, or the name of a variable for one that would make its line too long.
func (w *writer) texts(name string, all []string) string {
	written := "[" + joinTexts(all) + "]"
	if len(written) < 40 {
		return written
	}
	name = w.locals.take(name)
	line := name + " = ["
	for i, item := range lists.Map(all, strconv.Quote) {
		if i > 0 && 4*w.depth+len(line)+len(item) > 116 {
			w.write(line, nil)
			line = "    "
		}
		line += item + lists.Either(i < len(all)-1, ", ", "]")
	}
	w.write(line, nil)
	return name
}

// Claim says what an invariant demands, by the names of a script.
func (s *Script) Claim(i *Invariant) string {
	of, other := s.Names[i.Of], s.Names[i.Other]
	size := other
	if i.Of.Stamp != nil {
		of = lists.Either(i.Of.IsDate(), "date", "time")
	}
	if i.Other != nil && i.Other.Kind != Number {
		size = "the length of " + other
	}
	return map[Relation]string{
		Rising:    fmt.Sprintf("each %s is at least the one before", of),
		Falling:   fmt.Sprintf("each %s is at most the one before", of),
		Distinct:  fmt.Sprintf("no %s comes twice", of),
		AtMost:    fmt.Sprintf("%s is at most %s", of, size),
		Below:     fmt.Sprintf("%s is below %s", of, size),
		AtLeast:   fmt.Sprintf("%s is at least %s", of, size),
		Above:     fmt.Sprintf("%s is above %s", of, size),
		Later:     "the earlier " + lists.Either(i.Of.IsDate(), "date", "time") + " comes first",
		AsLong:    fmt.Sprintf("the length of %s equals %s", of, size),
		Member:    fmt.Sprintf("%s equals some %s", of, other),
		Even:      of + " is even",
		Odd:       of + " is odd",
		Nonzero:   of + " is not 0",
		Symmetric: other + " is symmetric",
		Hollow:    "the diagonal of " + other + " is 0",
		Needs:     fmt.Sprintf("%s undoes an earlier %s", of, other),
	}[i.Relation]
}

func (w *writer) evidence(i *Invariant) string {
	if _, named := w.Names[i.Other]; i.Other != nil && !named {
		w.Names[i.Other] = i.Other.wanted()
	}
	if !i.Apparent {
		return "So " + w.Claim(i) + ": " + i.Why + "."
	} else if i.Why != "" {
		return "In the samples " + w.Claim(i) + ", " + i.Why + "."
	}
	return "In the samples " + w.Claim(i) + "."
}

// menu writes a function for each command, and returns the expression that calls one of them.
func (w *writer) menu(n *Node) string {
	commands := lists.Map(n.Parts, func(command *Node) string {
		return w.inner(command, "", func() {
			w.command(command, "return []", func() string {
				return "return " + w.layout(command)
			})
		})
	})
	return "g.pick([" + strings.Join(commands, ", ") + "])()"
}

// stock gives the commands that Need one another a list of what has been given and not yet taken back.
func (w *writer) stock(menu *Node) {
	for _, i := range w.Invariants {
		if i.Kept && i.Relation == Needs && i.Of.Parent == menu && w.pools[i.Other] == "" {
			w.pools[i.Other] = w.locals.take("given")
			w.write(w.pools[i.Other]+" = []", nil)
		}
	}
}

func (w *writer) fromStock(i *Invariant) string {
	return fmt.Sprintf("%[1]s.pop(g.int(0, len(%[1]s) - 1))", w.pools[i.Other])
}

// command writes the body of a command or a method. Skip is what it does if it has nothing to take back.
func (w *writer) command(n *Node, skip string, last func() string) {
	if i := w.kept(n, Needs); i != nil {
		w.write("if not "+w.pools[i.Other]+":", []any{i})
		w.write("    "+skip, nil)
		if !i.keyed() {
			w.write(w.pools[i.Other]+".pop()", nil)
		}
	}
	w.fields(n)
	if w.pools[n] != "" {
		w.write(fmt.Sprintf("%s.append(%s)", w.pools[n], w.Names[n.key()]), nil)
	}
	w.write(last(), []any{n})
}
