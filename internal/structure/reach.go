package structure

import (
	"maps"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

// A part of a program is in use or not as a whole. It is a statement at the top level, or a class or
// a function that lies in no function. What it holds of other parts does not belong to it.
func isPart(n *node) bool {
	return n.Parent == nil || n.Parent.Parent == nil || isDefinition(n) && enclosing(n.Parent, isFunction) == nil
}

func isFunction(n *node) bool   { return n.Kind == syntax.Function }
func isDefinition(n *node) bool { return isClass(n) || isFunction(n) }

// enclosing returns the nearest of n and the nodes around it that passes a test, or nil.
func enclosing(n *node, test func(*node) bool) *node {
	for n != nil && !test(n) {
		n = n.Parent
	}
	return n
}

// inside lists a node and what it holds, without the nodes that stand apart and what they hold.
func inside(n *node, apart func(*node) bool) (all []*node) {
	var visit func(*node)
	visit = func(n *node) {
		all = append(all, n)
		for _, child := range n.Children {
			if !apart(child) {
				visit(child)
			}
		}
	}
	visit(n)
	return all
}

// targets returns the student's declarations that a name may stand for, and the places that give it a value.
func (p *program) targets(n *node) []*node {
	return lists.Flat(n.Refers, func(key string) []*node { return p.declared[key] })
}

// isImplicit reports whether the language may call a method without the program naming it.
func isImplicit(n *node) bool {
	return n.Trait == syntax.Constructs || n.Trait == syntax.Overrides ||
		isFunction(n) && slices.Contains([]string{"toString", "equals", "hashCode", "compareTo"}, n.Name)
}

// isAlias reports whether a statement only gives a name to a function.
func isAlias(n *node) bool {
	return len(n.Children) == 0 || n.Kind == syntax.Variable ||
		n.Kind == syntax.Assignment && (n.Children[1].Kind == syntax.Lambda || refers(n.Children[1]))
}

// helpers returns the first parts, and the definitions that they use by way of those that pass a test.
func (p *program) helpers(first []*node, follow func(*node) bool) map[*node]bool {
	found := map[*node]bool{}
	// A method that is known only by its name waits until its class is used.
	queue, waiting := slices.Clone(first), map[*node][]*node{}
	for i := 0; i < len(queue); i++ {
		part := queue[i]
		if found[part] || i >= len(first) && !follow(part) {
			continue
		}
		found[part] = true
		if isClass(part) {
			queue = slices.Concat(queue, waiting[part], lists.Where(contents(part), func(n *node) bool {
				return isImplicit(n) || isFunction(n) && offers(n, p.called)
			}))
		}
		for _, n := range inside(part, isPart) {
			for _, site := range p.targets(n) {
				switch to := enclosing(site, isPart); {
				case found[to] || p.onlySure && p.isAmbiguous(n):
				case n.Unsure && isClass(holder(to)) && !found[holder(to)]:
					waiting[holder(to)] = append(waiting[holder(to)], to)
				// Setting a variable does not make a function a helper of those that read it.
				case to == site || isAlias(to) && !isStarted(site):
					queue = append(queue, to)
				}
			}
		}
	}
	return found
}

// libraryMethods are so common in the library that a student's method of the same name need not be the one meant.
var libraryMethods = strings.Fields("size length empty at front back push_back pop_back push pop top insert erase " +
	"clear find count begin end substr append extend remove index copy get add")

// isAmbiguous reports whether only the types, which we do not know, can tell what a name stands for.
func (p *program) isAmbiguous(n *node) bool {
	return n.Unsure && slices.Contains(libraryMethods, n.Name) ||
		p.language == source.CPP && len(lists.Where(p.targets(n), isFunction)) > 1
}

func isStarted(n *node) bool {
	return enclosing(n, func(outer *node) bool { return outer.Trait == syntax.Started }) != nil
}

// needed adds to the helpers those statements at the top level that build what they read.
func (p *program) needed(first []*node, follow func(*node) bool) map[*node]bool {
	for {
		found, read := p.helpers(first, follow), map[string]bool{}
		for part := range found {
			for _, n := range inside(part, isPart) {
				for _, key := range n.Refers {
					read[key] = true
				}
			}
		}
		builders := lists.Flat(p.files, func(f *file) []*node {
			return lists.Where(f.Root.Children, func(n *node) bool {
				return !found[n] && !isDefinition(n) && p.builds(n, found, read)
			})
		})
		if len(builders) == 0 {
			return found
		}
		first = slices.Concat(first, builders)
	}
}

// builds tells a statement that prepares a variable from one that tries out the functions which read it.
func (p *program) builds(statement *node, found map[*node]bool, read map[string]bool) bool {
	if slices.ContainsFunc(statement.Children, isStarted) {
		return false
	}
	isFound := func(n *node) bool { return isDefinition(n) && found[n] }
	var sets, fills, tries, shows bool
	for part := range p.helpers([]*node{statement}, func(n *node) bool { return !found[n] }) {
		for _, n := range inside(part, isPart) {
			writes := read[n.Declares] && !isDefinition(n)
			sets, fills = sets || writes, fills || writes && n.Trait == syntax.Fills
			shows = shows || n.Trait == syntax.Prints || n.Trait == syntax.Checks
			tries = tries || slices.ContainsFunc(p.targets(n), isFound)
		}
	}
	return sets && !tries || !shows && (fills || sets && statement.Kind == syntax.Assignment)
}

// parts lists those that pass a test.
func (p *program) parts(test func(*node) bool) []*node {
	return lists.Flat(p.files, func(f *file) []*node {
		return lists.Where(slices.Collect(f.Root.All())[1:], func(n *node) bool { return isPart(n) && test(n) })
	})
}

// offers reports whether a part defines one of the names for callers outside the program.
func offers(part *node, names map[string]bool) bool {
	if isDefinition(part) {
		return names[part.Name] && part.Trait != syntax.Replaced
	}
	return slices.ContainsFunc(part.Children, func(n *node) bool {
		return n.Declares != "" && names[n.Name] && !isDefinition(n)
	})
}

// findUsed settles which parts of a library are more than the student's own trials.
func (p *program) findUsed(s Set) {
	if !s.Library {
		return
	}
	p.called = map[string]bool{}
	maps.Copy(p.called, s.Called)
	for _, name := range lists.Flat(s.Rules, Rule.mentioned) {
		p.called[name] = true
	}
	roots := p.parts(func(n *node) bool {
		switch {
		case !isDefinition(n): // it counts only if it stands in for a definition
			return offers(n, p.called) && (isAlias(n) || len(p.functions(n.Children[0].Name)) == 0)
		case len(s.Called) == 0:
			return n.Name != "main" && n.Trait != syntax.Replaced
		case isFunction(n) && isClass(holder(n)):
			// Java's library may call any public method of an object.
			return p.language.ByClass && p.called[holder(n).Name] && has(n, "public") && !has(n, "static")
		}
		return offers(n, p.called)
	})
	p.used = p.needed(lists.Without(roots, isStarted), func(*node) bool { return true })
}

// isTrial reports whether a node is in code that a library has only for its author's own use.
func (p *program) isTrial(n *node) bool { return p.used != nil && !p.used[enclosing(n, isPart)] }

// A place is a node in its file.
type place struct {
	*node
	file *file
}

// code lists the nodes within the rule's scopes, apart from trials. With helpers, it also lists those of
// the code that the scopes hand their work to, unless the assignment asks for that code in its own right.
func (p *pass) code(withHelpers bool) (all []place) {
	scopes := p.scopes()
	var helping map[*node]bool
	if withHelpers && len(p.rule.Classes) > 0 {
		first := p.parts(func(n *node) bool {
			return !p.isTrial(n) && slices.ContainsFunc(scopes, func(c class) bool {
				return within(n, c.node) && (!p.language.ByClass || !isClass(c.node))
			})
		})
		// Nobody is charged for a function that may not be called.
		sure := *p.program
		sure.onlySure = true
		reach := sure.helpers
		// A loop that fills a table is not in the function that reads it, but a forbidden name is still used.
		if _, ofSyntax := p.rule.Check.(ForbidSyntax); p.used != nil && !ofSyntax {
			reach = sure.needed
		}
		helping = reach(first, func(n *node) bool { return !offers(n, p.set.demanded()) })
	}
	for _, f := range p.files {
		for n := range f.Root.All() {
			chosen := slices.ContainsFunc(scopes, func(c class) bool { return c.file == f && within(n, c.node) })
			if chosen && !p.isTrial(n) || helping[enclosing(n, isPart)] {
				all = append(all, place{n, f})
			}
		}
	}
	return all
}
