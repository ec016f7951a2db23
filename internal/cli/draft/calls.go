package draft

import (
	"slices"

	"github.com/umpire/umpire/internal/cli/draft/signature"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/calls"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

var (
	word     = text.Pattern(`[\pL_][\pL\pN_]*`)
	callee   = text.Pattern(`([\pL_][\pL\pN_]*)\s*[({]|^\s*(\pL\w*) \w+\b`)
	constant = text.Pattern(`(?m)^([\pL_]\w*) *(?::[^=\n]+)?=[^=]`)
)

// RouteOf tells whether a solution is a program or a set of functions. It is the latter if every sample calls
// something of its, or if there is no sample and it reads no input.
func RouteOf(solution *source.Tree, samples [][]byte) form.Route {
	f, _, err := calls.For(solution.Files, nil)
	if err != nil {
		return stdio.Route
	}
	offers := signature.Offers(solution.Files, f.Dialect)
	isCall := func(sample []byte) bool {
		return f.Admit(sample) == nil && slices.ContainsFunc(callee().FindAllSubmatch(sample, -1),
			func(match [][]byte) bool {
				return slices.Contains(offers, string(match[1])+string(match[2]))
			})
	}
	reads := slices.ContainsFunc(solution.Files, source.ReadsInput)
	if len(offers) == 0 || len(lists.Without(samples, isCall)) > 0 || len(samples) == 0 && reads {
		return stdio.Route
	}
	return form.Route{Form: f}
}

// needs are those of a solution at a route, where any of its functions may be called.
func needs(solution *source.Tree, route form.Route) lang.Needs {
	if route.Dialect == nil {
		return lang.Needs{}
	}
	n := lang.Needs{Library: true, Language: route.Dialect.Language, Solution: solution.Files}
	n.Words = map[string]bool{}
	for _, f := range solution.Files {
		for _, w := range word().FindAllString(string(f.Data), -1) {
			n.Words[w] = w != "main"
		}
	}
	if n.Language == source.Java {
		n.Classes = source.ClassNames(solution.Files)
	}
	return n
}

// withConstants begins a sample in Python with the solution's variables that it uses, so that their values show.
func withConstants(input []byte, solution []source.File) []byte {
	used := word().FindAllString(string(input), -1)
	for _, f := range lists.Where(solution, func(f source.File) bool { return source.Python.IsCode(f.Path) }) {
		for _, match := range constant().FindAllSubmatch(f.Data, -1) {
			if slices.Contains(used, string(match[1])) {
				input = slices.Concat(match[1], []byte("\n"), input)
			}
		}
	}
	return input
}
