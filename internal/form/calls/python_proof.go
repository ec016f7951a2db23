package calls

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
)

// expose drops the last step's variable, so that Python's prompt shows the value, or else shows an argument.
func (s pythonScope) expose(steps snippet.Snippet, argument int) snippet.Snippet {
	last, steps := steps[len(steps)-1], slices.Clone(steps[:len(steps)-1])
	if last.Code = last.Brief; argument == 0 {
		return inlined(append(steps, last))
	}
	arguments := slices.Clone(last.Arguments)
	keyword, value, named := strings.Cut(arguments[argument-1], "=")
	if keyword += "="; !named || !source.IsName(strings.TrimSpace(keyword[:len(keyword)-1])) {
		keyword, value = "", arguments[argument-1]
	}
	if !source.IsName(value) {
		taken := map[string]int{}
		for _, step := range steps {
			taken[step.Variable] = 1
		}
		name := s.unused("items", taken)
		steps, value = append(steps, snippet.Step{Code: name + " = " + value}), name
	}
	arguments[argument-1] = keyword + value
	last.Code = last.Callee + "(" + strings.Join(arguments, ", ") + ")"
	return inlined(append(steps, last, snippet.Step{Code: value}))
}

// printsForReturning reports whether a step in Python has printed something where the solution returns it.
// At the prompt, the two look the same.
func (c Case) printsForReturning(i int) bool {
	return c.Dialect == snippet.Python && i < len(c.Got) && c.Got[i].Value == nil && c.Got[i].Thrown == nil &&
		strings.TrimSpace(c.Got[i].Printed) != "" && c.Want[i].Value != nil && c.Want[i].Printed == ""
}

// revealing offers other ways to write the last step, where Python's prompt would not show what is wrong with its
// result. The prompt asks no iterator for its items.
func (c Case) revealing() []snippet.Snippet {
	last := len(c.Snippet) - 1
	want, _ := c.Want[last].Value.(snippet.Typed)
	if c.printsForReturning(last) {
		kept := c.Snippet[last]
		kept.Variable, kept.Code = "returned", "returned = "+kept.Brief
		return []snippet.Snippet{append(slices.Clone(c.Snippet[:last]), kept, snippet.Step{Brief: "print(returned)"})}
	} else if want.Type != snippet.Iterator {
		return nil
	}
	goesOn := func(v snippet.Value) bool { return slices.Contains(kinds(snippet.Items(v)), "more") }
	first := func(n int) string { return fmt.Sprintf("[item for _, item in zip(range(%d), %%s)]", n) }
	forms := []string{"list(%s)"}
	if all := len(snippet.Items(want)); goesOn(want) {
		forms = lists.Map([]int{3, 10, all}, first)
	} else if last < len(c.Got) && goesOn(c.Got[last].Value) {
		forms = []string{first(all + 1)}
	}
	return lists.Map(forms, func(form string) snippet.Snippet {
		steps := slices.Clone(c.Snippet)
		steps[last].Brief = fmt.Sprintf(form, steps[last].Brief)
		return steps
	})
}

// inlined writes data that only one step uses into that step. In a long proof it does the same with an object
// made of data, and with any result that only the next step uses.
func inlined(steps snippet.Snippet) snippet.Snippet {
	for i := len(steps) - 2; i >= 0; i-- {
		s := steps[i]
		uses := func(other snippet.Step) []source.Token {
			tokens := slices.Collect(source.Python.Lex(other.Code))
			return lists.Where(tokens, func(t source.Token) bool { return t.Text == s.Variable })
		}
		if s.Variable == "" || len(lists.Flat(steps[i+1:], uses)) != 1 {
			continue
		}
		isData := func(e *snippet.Expr) bool { return e.Op == snippet.Literal }
		ofData := s.Expr.Op == snippet.New && len(lists.Without(s.Expr.Args, isData)) == 0
		user := i + 1 + slices.IndexFunc(steps[i+1:], func(other snippet.Step) bool { return len(uses(other)) > 0 })
		if isData(s.Expr) || (ofData || user == i+1) && len(steps) > shortProof {
			code, at := steps[user].Code, uses(steps[user])[0]
			if s.Callee == "" && !isData(s.Expr) {
				s.Brief = "(" + s.Brief + ")"
			}
			steps[user].Code = code[:at.Start] + s.Brief + code[at.End():]
			steps = slices.Delete(steps, i, i+1)
		}
	}
	return steps
}
