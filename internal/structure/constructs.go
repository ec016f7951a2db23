package structure

import (
	"maps"
	"slices"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

// ForbidSyntax lists words of SyntaxWords.
type ForbidSyntax struct{ Words, Except []string }

const recursion syntax.Construct = "recursion"

var (
	described = []*source.Language{source.Java, source.Python, source.C, source.CPP}
	python    = []*source.Language{source.Python}
	cFamily   = []*source.Language{source.C, source.CPP}
)

var constructs = map[syntax.Construct]struct {
	told      string
	languages []*source.Language
	// under is the word that forbids this one too.
	under syntax.Construct
}{
	syntax.For:           {"a for loop", described, ""},
	syntax.While:         {"a while loop", described, ""},
	syntax.Comprehension: {"a comprehension or a generator expression", python, syntax.For},
	syntax.If:            {"an if statement", described, ""},
	syntax.Conditional:   {"a condition within an expression", described, syntax.If},
	syntax.Switch:        {"a switch or a match", described, ""},
	syntax.Try:           {"a try statement", []*source.Language{source.Java, source.Python, source.CPP}, ""},
	syntax.Break:         {"break", described, ""},
	syntax.Continue:      {"continue", described, ""},
	syntax.Goto:          {"goto", cFamily, ""},
	syntax.Closure:       {"a lambda", []*source.Language{source.Java, source.Python, source.CPP}, ""},
	syntax.Global:        {"a global statement", python, ""},
	syntax.Slice:         {"a slice", python, ""},
	recursion:            {"recursion", described, ""},
}

// SyntaxWords returns what ForbidSyntax can forbid.
func SyntaxWords() []string {
	return lists.Map(slices.Sorted(maps.Keys(constructs)), func(c syntax.Construct) string { return string(c) })
}

func (b ForbidSyntax) run(p *pass) {
	forbids := func(c syntax.Construct) bool {
		return (slices.Contains(b.Words, string(c)) || slices.Contains(b.Words, string(constructs[c].under))) &&
			!slices.Contains(b.Except, string(c))
	}
	for _, n := range p.code(true) {
		construct := n.Construct
		if isFunction(n.node) && forbids(recursion) && slices.Contains(lists.Flat(lists.Reach(n.node, p.surelyCalls),
			p.surelyCalls), n.node) {
			construct = recursion
		}
		// A main guard is no decision of the program's, and a switch cannot do without its breaks.
		guards := construct == syntax.If && slices.ContainsFunc(n.Children, isStarted) && !isStarted(n.node)
		if forbids(construct) && !guards && (construct != syntax.Break || leavesLoop(n.node)) {
			p.report(n.file, n.file.lineOf(n.node), "%s uses %s, which is not allowed.", subject(n.node),
				constructs[construct].told)
		}
	}
}

func isLoop(n *node) bool {
	return n.Construct == syntax.For || n.Construct == syntax.While || n.Construct == syntax.Comprehension
}

func leavesLoop(n *node) bool {
	left := enclosing(n, func(outer *node) bool {
		return isLoop(outer) || outer.Construct == syntax.Switch && outer.Word != "match"
	})
	return left != nil && isLoop(left)
}

// subject names the code that a node is in, to start a sentence.
func subject(n *node) string {
	if part := enclosing(n, isPart); isDefinition(part) && nameOf(part) != "" {
		return nameOf(part)
	}
	return "This line"
}

func isCalled(n *node) bool { return n.Parent.Kind == syntax.Call && n.Parent.Children[0] == n }

// surelyCalls returns the functions that a function is certain to name in its calls.
func (p *program) surelyCalls(function *node) (called []*node) {
	for _, n := range inside(function, isDefinition) {
		if to := p.targets(n); len(to) == 1 && isFunction(to[0]) && !n.Unsure && isCalled(n) {
			called = append(called, to[0])
		}
	}
	return called
}

// Recursive lists the functions that must recurse, or use a function that does.
type Recursive []string

func (names Recursive) run(p *pass) {
	scopes, remembered := p.scopes(), map[*node][]*node{}
	calls := func(n *node) []*node {
		if _, known := remembered[n]; !known {
			remembered[n] = p.mayCall(n)
		}
		return remembered[n]
	}
	recurses := func(n *node) bool {
		doubtful := slices.ContainsFunc(inside(n, isFunction), func(use *node) bool {
			return isCalled(use) && (use.Unsure && len(use.Refers) == 0 || p.isPointer(use)) || appliesItself(use)
		})
		return doubtful || isCallOperator(n) && !hasLoop(n) ||
			slices.Contains(lists.Flat(lists.Reach(n, calls), calls), n)
	}
	for _, name := range names {
		found := lists.Where(p.functions(name), func(f class) bool {
			return slices.ContainsFunc(scopes, func(c class) bool { return within(f.node, c.node) })
		})
		found = lists.Prefer(found, func(f class) bool { return !p.isTrial(f.node) },
			func(f class) bool { return !has(f.node, "private") })
		// Of several overloads, or methods of several classes, one will do.
		passes := func(f class) bool {
			reached := lists.Reach(f.node, calls)
			// An operator may call its method unseen, so only a loop shows that it does not recurse.
			unseen := isImplicit(f.node) && !hasLoop(f.node)
			return f.file.Broken || unseen || slices.ContainsFunc(reached, recurses)
		}
		// Where no rule calls the function, nothing else would notice that it is missing.
		sound := len(p.files) > 0 && !slices.ContainsFunc(p.files, func(f *file) bool { return f.Broken })
		if len(p.functions(name)) == 0 && !p.set.Library && !p.set.Called[name] && sound &&
			!slices.Contains(p.others, name) {
			p.report(p.files[0], 1, "There is no function %s, which is to be recursive.", name)
		} else if len(found) > 0 && !slices.ContainsFunc(found, passes) {
			p.report(found[0].file, found[0].file.lineOf(found[0].node),
				"%s is not recursive: it does not call itself, nor does any function that it uses.", name)
		}
	}
}

func hasLoop(n *node) bool { return slices.ContainsFunc(slices.Collect(n.All()), isLoop) }

// isCallOperator reports whether a method may be the one that lets its object be called.
func isCallOperator(n *node) bool { return n.Name == "__call__" || n.Name == "operator" }

// isPointer reports whether a name in C is that of a global variable, which may lead to any function.
func (p *program) isPointer(n *node) bool {
	return slices.Contains(cFamily, p.language) && slices.ContainsFunc(p.targets(n), func(to *node) bool {
		return to.Kind == syntax.Variable && enclosing(to, isFunction) == nil
	})
}

// appliesItself reports whether a call is like f(f, n), by which a function without a name recurses.
func appliesItself(n *node) bool {
	return n.Kind == syntax.Call && n.Children[0].Kind == syntax.Name &&
		slices.ContainsFunc(n.Children[1:], func(argument *node) bool {
			return argument.Kind == syntax.Name && argument.Name == n.Children[0].Name
		})
}

// mayCall returns the functions and lambdas that a function calls or passes on, also by way of variables.
func (p *program) mayCall(function *node) (called []*node) {
	// The methods of an anonymous class in Java are taken for a part of the function that makes it.
	isCallable := func(n *node) bool { return isFunction(n) && n.Owner == "" || n.Kind == syntax.Lambda }
	seen := map[*node]bool{}
	var visit func(n *node, withCalls bool)
	visit = func(code *node, withCalls bool) {
		for _, n := range inside(code, isCallable) {
			called = append(called, lists.Where(n.Children, func(c *node) bool { return c.Kind == syntax.Lambda })...)
			for _, to := range p.targets(n) {
				switch value := valueOf(to); {
				case isFunction(to):
					// Neither f.calls nor the result of an earlier call is a call.
					if n.Parent.Kind != syntax.Member && (withCalls || !isCalled(n)) {
						called = append(called, to)
					}
				case isClass(to):
					called = append(called, lists.Where(contents(to), isCallOperator)...)
					if isCalled(n) && withCalls {
						called = append(called, class{node: to}.members("constructor")...)
					}
				case value != nil && !seen[value]:
					seen[value] = true
					visit(value, isCalled(n))
				}
			}
		}
	}
	visit(function, true)
	return called
}

// valueOf returns the code that gives a value to a variable at a site, or nil.
func valueOf(site *node) *node {
	switch {
	case isDefinition(site):
		return nil
	case site.Parent.Kind == syntax.Assignment:
		return site.Parent
	}
	return site
}
