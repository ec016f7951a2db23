package c

import (
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/syntax"
)

const macroWord = "#define"

// A nameTable tells the program's own names from those of the library.
type nameTable struct {
	plus     bool
	headers  map[string]string
	declared map[string][]declared
	uses     []use
	// defaults has the functions whose prototype lets arguments be left out, and used the keys that are referred to.
	defaults, used map[string]bool
	// inherits says that some class has a base.
	inherits bool
}

// A declared name is one outside any function. An arity of -1 fits any call.
type declared struct {
	node  *syntax.Node
	class string
	arity int
}

// A use is a name that is no local variable. Class is the one whose code it is in.
type use struct {
	node                   *syntax.Node
	path, class, qualifier string
	// computed says that it is used as only a variable can be.
	member, computed bool
	arity            int
}

func newNameTable(plus bool, headers map[string]string) *nameTable {
	return &nameTable{
		plus: plus, headers: headers, declared: map[string][]declared{}, defaults: map[string]bool{},
		used: map[string]bool{},
	}
}

func (t *nameTable) note(d declared) { t.declared[d.node.Name] = append(t.declared[d.node.Name], d) }

func (t *nameTable) resolve() {
	// A class needs its constructors and operators, wherever they are defined.
	for _, d := range lists.Flat(slices.Sorted(maps.Keys(t.declared)), func(name string) []declared {
		return t.declared[name]
	}) {
		for _, class := range t.declared[d.class] {
			if class.node.Kind == syntax.Class && d.node.Trait != 0 {
				class.node.Refers = append(class.node.Refers, d.node.Declares)
			}
		}
	}
	// Should a declaration have been missed, a function's name that is computed with is still no use of it.
	variables := map[string]bool{}
	for _, u := range t.uses {
		if name := u.node.Name; u.computed && (t.headers[name] != "" || slices.Contains(overloaded, name)) {
			variables[name] = true
		}
	}
	for _, u := range t.uses {
		n := u.node
		own := lists.Where(t.declared[n.Name], func(d declared) bool { return t.sees(u, d) })
		// A member hides what is outside the class.
		own = lists.Prefer(own, func(d declared) bool { return u.class != "" && d.class == u.class && !u.member })
		// So does a file's own function, which may be static, hide that of another file.
		own = lists.Prefer(own, func(d declared) bool {
			return d.class != "" || strings.HasPrefix(d.node.Declares, u.path+":")
		})
		n.Refers = lists.Map(own, func(d declared) string { return d.node.Declares })
		// The library may have an overload of the same name.
		n.Unsure = u.member || t.plus && len(own) > 0 && slices.Contains(overloaded, n.Name)
		for _, key := range n.Refers {
			t.used[key] = true
		}
		name := strings.TrimPrefix(n.Name, "__builtin_")
		called := n.Parent.Kind == syntax.Call && n.Parent.Children[0] == n
		switch {
		case len(own) > 0 || variables[name] && !called && u.qualifier == "":
		case u.member && t.plus && called:
			n.Library, n.Symbol, n.Unsure = []string{"?." + name}, syntax.Method, false
		case u.member:
		case t.headers[name] != "" && (!t.plus || name != "remove"): // which is also an algorithm
			n.Library = []string{t.headers[name] + "." + name}
		default:
			n.Library = []string{name}
		}
	}
}

var overloaded = strings.Fields("abs max min pow sqrt swap to_string sort reverse find count")

// sees reports whether a use may mean something that the program declares.
func (t *nameTable) sees(u use, d declared) bool {
	fits := !t.plus || u.arity < 0 || d.arity < 0 || u.arity == d.arity || t.defaults[u.node.Name]
	switch {
	case d.node.Word == macroWord:
		top := u.node
		for top.Parent.Parent != nil {
			top = top.Parent
		}
		return top != d.node // a macro is not expanded within itself
	case u.qualifier == "std" || u.qualifier == "ranges" || !fits:
		return false
	case u.member:
		return d.class != ""
	}
	return d.class == "" || d.class == u.class || d.class == u.qualifier || u.class != "" && t.inherits
}

func (t *nameTable) isUnusedMacro(n *syntax.Node) bool {
	return n.Word == macroWord && !t.used[n.Declares]
}
