package structure

import (
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
)

// libraryUse returns the forbidden thing that a name may stand for, and whether it can be nothing that is allowed.
func (b Forbid) libraryUse(n place) (what string, sure bool) {
	banned := lists.Where(n.Library, func(name string) bool { return b.bans(n, name) })
	switch sure = len(banned) == len(n.Library); {
	case len(banned) == 0:
		return "", false
	case n.Symbol == syntax.Method && sure:
		return "the method " + simple(banned[0]), true
	}
	if header, name, ok := strings.Cut(banned[0], ".h."); ok {
		return name + " of " + header + ".h", true
	}
	return strings.TrimPrefix(banned[0], n.file.Prelude), sure
}

// bans lets a module cover its members, but a type does not cover the methods of its objects: to
// forbid str is not to forbid strings.
func (b Forbid) bans(n place, name string) bool {
	plain, method := strings.TrimPrefix(name, n.file.Prelude), n.Symbol == syntax.Method
	// To forbid max is not to forbid sys.float_info.max.
	constant := n.file.Language == source.Python && strings.Count(plain, ".") > 1 && !isCalled(n.node)
	covers := func(pattern string) bool {
		if at := strings.LastIndex(pattern, "::"); at >= 0 {
			return pattern[at+2:] == simple(name) && !method
		}
		module, wild := strings.CutSuffix(pattern, "*")
		if !wild {
			module += "."
		}
		return pattern == name || pattern == plain || pattern == simple(name) && !constant ||
			(wild || !method) && (strings.HasPrefix(name, module) || strings.HasPrefix(plain, module)) ||
			wild && name+"." == module
	}
	return slices.ContainsFunc(b.Names, covers) && !slices.ContainsFunc(b.Except, covers)
}

// standsIn reports whether an import is all that a library has for a function that the rule is about.
func (p *pass) standsIn(clause syntax.Clause) bool {
	if clause.Node == nil || !p.called[clause.Node.Name] {
		return false
	}
	found := p.functions(clause.Node.Name)
	return len(found) == 1 && found[0].node == clause.Node &&
		(len(p.rule.Classes) == 0 || slices.Contains(p.rule.Classes, clause.Node.Name))
}

// usesOf returns the names that stand for what an import brings in.
func (p *program) usesOf(clause syntax.Clause) []*node {
	from, wild := strings.CutSuffix(clause.Name, "*")
	return lists.Flat(p.files, func(f *file) []*node {
		return lists.Where(slices.Collect(f.Root.All()), func(n *node) bool {
			return slices.Contains(n.Refers, clause.Node.Declares) || wild && isUnder(n, from)
		})
	})
}

func isUnder(n *node, module string) bool {
	return n.Symbol != syntax.Method && len(n.Library) > 0 && strings.HasPrefix(n.Library[0]+".", module)
}

// importedForTrials reports whether nothing but the student's own trials has an import, or uses it.
func (p *program) importedForTrials(clause syntax.Clause) bool {
	if clause.Node == nil || p.used == nil {
		return false
	}
	uses := p.usesOf(clause)
	if isStarted(clause.Node) || isDefinition(enclosing(clause.Node, isPart)) || clause.Node.Word != "alias" {
		uses = append(uses, clause.Node)
	}
	return len(uses) > 0 && len(lists.Without(uses, p.isTrial)) == 0
}
