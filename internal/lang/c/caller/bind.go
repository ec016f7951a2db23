// Package caller takes the steps of a snippet in a program in C or C++.
//
// A Binding matches the solution's prototypes with the student's. For each thing that a step can do it has
// an item, which is a small function that is compiled after a file of the student's (glue.go), and so
// sees its static functions and its own structs. Runtime is linked in as the main program. For each case,
// plan.go tells that which items to run, and reads the answers.
package caller

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lang/snippet/ccode"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// Runtime is the source of the main program, in C.
//
//go:embed runtime/driver.c
var Runtime []byte

// A Host is a source file of the submission, with what it includes.
type Host struct {
	*ccode.Library
	// Broken, if set, says that it does not compile.
	Broken string
}

// A Binding says how each of the solution's functions is called in a submission.
type Binding struct {
	solution *ccode.Library
	words    map[string]bool
	// all are the submission's files, and wanted the functions that the assignment names.
	all    []*Host
	wanted []*ccode.Function

	// common has the items that any host could have.
	common *Host
	items  []*item
	byKey  map[key]*item
	// records have the student's version of each struct and class.
	records map[*ccode.Record]counterpart
}

type counterpart struct {
	*ccode.Record
	host *Host
}

// A key is a work and what that is done with: a function, or the Key of a type.
type key struct {
	work string
	with any
}

// An item is a function of the glue.
type item struct {
	number int
	host   *Host
	code   string
	// lack says why there is no such item, and unfit is what to say if its code is refused.
	lack, unfit string
	isCall      bool
}

// A Chooser returns the host in which to call a function, or to use a class, or nil if none has it.
// Has returns the file in which a host defines the thing, or "", and how well that suits.
type Chooser func(name string, has func(*Host) (file string, merit int)) (*Host, error)

// Bind looks for the functions that the words name. The last host must be one without code.
func Bind(solution *ccode.Library, words map[string]bool, hosts []*Host, choose Chooser) (*Binding, error) {
	b := &Binding{
		solution: solution, words: words, all: hosts, wanted: solution.Named(words),
		byKey: map[key]*item{}, records: map[*ccode.Record]counterpart{},
	}
	homes := map[*ccode.Function]*Host{}
	for _, f := range lists.Where(b.wanted, func(f *ccode.Function) bool { return f.Role == ccode.Free }) {
		host, err := choose(f.Name, func(h *Host) (string, int) { return definition(h, f) })
		if err != nil {
			return nil, err
		}
		if homes[f] = host; host != nil {
			b.noteRecords(f, host)
		}
	}
	for _, t := range b.types() {
		if r := t.Record; r != nil && b.records[r].Record == nil {
			host, err := choose(r.Name, func(h *Host) (string, int) { return recordIn(h, r.Name) })
			if err != nil {
				return nil, err
			} else if host != nil {
				b.records[r] = counterpart{host.Record(r.Name), host}
			}
		}
	}
	b.common = hosts[len(hosts)-1]
	for _, f := range b.wanted {
		if homes[f] = cmp.Or(homes[f], b.records[f.Owner].host); homes[f] != nil && homes[f].Broken == "" {
			b.common = homes[f]
		}
	}
	for _, f := range b.wanted {
		host := homes[f]
		b.add(key{"call", f}, b.callItem(f, f.Name, host))
		b.addFormerNames(f, host)
	}
	for _, t := range b.types() {
		b.addType(t, b.records[t.Record].host, homes)
	}
	return b, nil
}

func (b *Binding) add(k key, it *item) {
	if it.host != nil && it.host.Broken != "" {
		it.lack = it.host.Broken
	}
	it.number = len(b.items)
	b.items, b.byKey[k] = append(b.items, it), it
}

// types returns those that a variable or a literal can have, each once.
func (b *Binding) types() (types []*ccode.Type) {
	all := lists.Flat(b.wanted, (*ccode.Function).Types)
	for _, name := range []string{"char", "int", "long", "double"} {
		t, _ := b.solution.ParseType(name)
		all = append(all, t)
	}
	for _, t := range all {
		for ; t != nil && t.Kind != ccode.Void; t = t.Of {
			same := func(o *ccode.Type) bool { return o.Key() == t.Key() }
			if t.Kind != ccode.Array && !slices.ContainsFunc(types, same) {
				types = append(types, t)
			}
		}
	}
	return types
}

// namesakes returns a host's functions that may be meant for one of the solution's.
func (b *Binding) namesakes(h *Host, f *ccode.Function, name string) []*ccode.Function {
	return lists.Where(b.relatives(h, f), func(g *ccode.Function) bool {
		return g.Name == name || f.Role == ccode.Constructor
	})
}

// relatives returns a host's functions of the same class, or of none.
func (b *Binding) relatives(h *Host, f *ccode.Function) []*ccode.Function {
	return lists.Where(h.Functions, func(g *ccode.Function) bool {
		if f.Owner == nil || g.Owner == nil {
			return f.Owner == g.Owner && g.Name != "main"
		}
		own := b.records[f.Owner].Record
		return own != nil && g.Owner.Name == own.Name && (g.Role == ccode.Constructor) == (f.Role == ccode.Constructor)
	})
}

func definition(h *Host, f *ccode.Function) (file string, merit int) {
	for _, g := range h.Functions {
		if g.Name == f.Name && g.Owner == nil && g.File != "" && merit == 0 {
			if file = g.File; fits(f, g) {
				merit = 1
			}
		}
	}
	return file, merit
}

// recordIn counts the members that a host defines.
func recordIn(h *Host, name string) (file string, merit int) {
	r := h.Record(name)
	if r == nil {
		return "", 0
	}
	members := lists.Where(h.Functions, func(g *ccode.Function) bool { return g.Owner == r && g.File != "" })
	file = r.File
	for _, g := range lists.Where(members, func(g *ccode.Function) bool { return g.File != r.File }) {
		file = g.File
	}
	return file, len(members)
}

// noteRecords learns the student's names for structs from their places in a prototype.
func (b *Binding) noteRecords(f *ccode.Function, h *Host) {
	for _, g := range lists.Where(b.namesakes(h, f, f.Name), func(g *ccode.Function) bool { return fits(f, g) }) {
		theirs := g.Types()
		for i, want := range f.Types() {
			for got := theirs[i]; want != nil && got != nil; want, got = want.Of, got.Of {
				r := want.Record
				if r != nil && want.Kind == got.Kind && (b.records[r].Record == nil || b.records[r].File == "") {
					b.records[r] = counterpart{got.Record, h}
				}
			}
		}
	}
}

// callItem calls the student's function of a name as the solution's f is called.
func (b *Binding) callItem(f *ccode.Function, name string, h *Host) *item {
	it := &item{host: h, isCall: true, unfit: b.missing(f)}
	if f == ccode.FreeFunction {
		it.host, it.code = b.common, "__builtin_free(umpire_a[1]);"
		return it
	} else if h == nil {
		it.lack = it.unfit
		return it
	}
	found := b.namesakes(h, f, name)
	fitting := lists.Where(found, func(g *ccode.Function) bool { return fits(f, g) })
	own := b.records[f.Owner].Record
	if len(found) > 0 && f.Role != ccode.Constructor {
		it.unfit = fmt.Sprintf("%s is declared as %s, want %s", name, prototype(found[0]), prototype(f))
	}
	switch {
	case f.Role == ccode.Getter || f.Role == ccode.Setter:
		if field := fieldOf(f.Owner, own, name); field != nil {
			name = field.Name
		} else if !own.Derived {
			it.lack = it.unfit
		}
	case len(fitting) > 0:
		if name = fitting[0].Name; f.Role == ccode.Free {
			name = fitting[0].Scope + name
		}
	case f.Role == ccode.Constructor && (f.Copies() || len(f.Params) == 0): // which the compiler may supply
	case own == nil || !own.Derived:
		it.lack = it.unfit
	}
	if it.lack == "" {
		it.code = glue{b, h}.call(f, name)
	}
	return it
}

func prototype(f *ccode.Function) string { return text.Safe(text.Clip(f.Prototype, snippet.Briefly)) }

// addFormerNames lets a borrowed step call a function by a name that only the script knows.
func (b *Binding) addFormerNames(f *ccode.Function, home *Host) {
	if b.byKey[key{"call", f}].lack == "" || f.Role == ccode.Constructor || f.Role > ccode.Method {
		return
	}
	for _, h := range lists.Where(b.all, func(h *Host) bool { return f.Owner == nil || h == home }) {
		for _, g := range b.relatives(h, f) {
			if k := (key{"call " + g.Name, f}); b.isStray(g) && b.words[g.Name] && fits(f, g) && b.byKey[k] == nil &&
				(g.File != "" || f.Owner != nil) {
				b.add(k, b.callItem(f, g.Name, h))
			}
		}
	}
}

// isStray reports whether the assignment asks for no function of that name.
func (b *Binding) isStray(g *ccode.Function) bool {
	return !slices.ContainsFunc(b.wanted, func(f *ccode.Function) bool { return f.Name == g.Name })
}

// strays returns the student's functions that might have been meant for f.
func (b *Binding) strays(f *ccode.Function) []*ccode.Function {
	return lists.Where(lists.Flat(b.all, func(h *Host) []*ccode.Function { return b.relatives(h, f) }),
		func(g *ccode.Function) bool { return b.isStray(g) && (g.File != "" || g.Owner != nil) })
}

// missing says that the submission lacks a function, and what it has that comes near.
func (b *Binding) missing(f *ccode.Function) string {
	message := "there is no function " + prototype(f)
	if f.Owner != nil && b.records[f.Owner].Record == nil {
		return b.missingRecord(f.Owner)
	} else if f.Owner != nil {
		message = fmt.Sprintf("%s has no public %s %s", f.Owner.Name, f.Role, prototype(f))
	}
	if f.Role == ccode.Constructor || f.Role > ccode.Method {
		return message
	}
	strays := b.strays(f)
	names := lists.Map(strays, func(g *ccode.Function) string { return g.Name })
	if i := slices.Index(names, text.Nearest(f.Name, names)); i >= 0 {
		return message + "; the nearest is " + prototype(strays[i])
	}
	alike := lists.Where(strays, func(g *ccode.Function) bool {
		return slices.EqualFunc(f.Types(), g.Types(), func(a, b *ccode.Type) bool { return a.Key() == b.Key() })
	})
	if len(alike) == 0 {
		return message
	}
	return message + "; with these types there is " +
		text.Some(lists.Set(lists.Map(alike, func(g *ccode.Function) string { return g.Name })), 5, text.Safe)
}

func (b *Binding) missingRecord(r *ccode.Record) string {
	names := lists.Flat(b.all, func(h *Host) []string {
		return lists.Map(h.Records, func(r *ccode.Record) string { return r.Name })
	})
	message := "there is no type " + r.Name
	if near := text.Nearest(r.Name, names); near != "" && !strings.EqualFold(near, r.Name) {
		message += "; the nearest is " + text.Safe(near)
	}
	return message
}
