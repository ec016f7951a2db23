package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// DescribeOnSolution tells the instructor why the solution does not pass a rule.
func (g *Grader) DescribeOnSolution(judged result.Rule) string {
	rule, _ := g.Assignment.Rule(judged.ID) // a structure rule has only a Problem
	f := judged.Failure
	switch {
	case f == nil:
		why := strings.TrimSpace(judged.Problem + "\n" + g.refusals.of(judged.ID))
		return fmt.Sprintf("rule %s cannot judge the solution: %s", judged.ID, why)
	case f.Kind == string(kindUnbuilt) && rule.Route.Name != "":
		return fmt.Sprintf("the harness %s of rule %s does not compile against the solution: %s",
			rule.Route.Name, rule.ID, f.Stderr)
	case f.Kind == string(kindUnbuilt):
		return fmt.Sprintf("the part of the solution that rule %s needs does not build\n%s", rule.ID, f.Stderr)
	}
	verb := "fails"
	if judged.Status == result.Note {
		verb = "gets a note from"
	}
	lines := []string{
		fmt.Sprintf("the solution %s rule %s (%s)", verb, rule.ID, f.Kind),
		"input: " + Quote([]byte(f.Input)),
	}
	if f.Want != "" || f.Got != "" {
		lines = append(lines, "want:  "+text.Visible(text.Clip(f.Want, 200)))
		lines = append(lines, "got:   "+text.Visible(text.Clip(f.Got, 200)))
	}
	lines = append(lines, f.Explanation, g.cureOnSolution(rule, f))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (g *Grader) cureOnSolution(rule assignment.Rule, f *result.Failure) string {
	samples := g.Assignment.Samples
	i := slices.IndexFunc(samples, func(s form.Sample) bool { return string(s.Input) == f.Input })
	if i >= 0 && len(rule.Inputs) > 0 {
		cure := fmt.Sprintf("Mend the solution or samples/%s.out.", samples[i].Name)
		if samples[i].Ended {
			cure += " A newline was added to the input; if that matters, write final_newline = false."
		}
		return cure
	}
	if rule.Compares && f.Want != "" && f.Got != "" && g.Assignment.Reference == nil {
		return "If both lines are the solution's own, its output depends on a hash seed, an address, " +
			`unset memory or chance. For an order that is free, set compare = "any-order", or sort in a view.`
	}
	return ""
}
