package assignment

import (
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lists"
)

func (r *ruleLoader) readJudge() error {
	if r.Compiles {
		return nil
	}
	stated, err := r.statedJudging()
	if err != nil {
		return err
	}
	j := r.rule.Route.Judge(stated)
	bySolution := !r.a.HasReference(r.rule.Route)
	j.Compares = j.Compares && (r.rule.Generate != nil || r.rule.Route.Prompted || r.rule.RunsTests())
	j.Refusable = j.Refusable && bySolution && stated.Solved
	if j.Compares && bySolution && !stated.Solved && !r.options.Unjudged {
		return r.complain("id", "rule %s compares with the solution, and there is none; "+
			"put its source code in solution/", r.ID)
	}
	r.rule.Judging, r.rule.Viewed = j, stated.View != nil && stated.Judge == nil && stated.Solved
	r.rule.Keyed = stated.Compares && (r.Observe != nil && r.rule.Generate == nil || r.rule.Route.Prompted)
	return r.readValidators(stated)
}

// statedJudging finds the view and the judge that the rule names. A script's judge hides a built-in one.
func (r *ruleLoader) statedJudging() (stated form.Rule, err error) {
	stated = form.Rule{Comparison: r.rule.Comparison, Compares: true, Solved: r.a.Solution != nil}
	stated.Samples, stated.Observe = r.rule.Samples, r.Observe
	stated.Survey = func() [][]byte { return r.a.survey(r.rule.Route) }
	view, judge := r.script.Function(r.View), r.script.Function(r.Judge)
	if builtIn, ok := r.kit.Judges[r.Judge]; ok && judge == nil {
		stated.BuiltIn = &builtIn
	}
	switch {
	case view != nil:
		stated.View, err = view.View(r.rule.Route.Script)
	case r.View != "" && stated.BuiltIn == nil:
		err = r.unknownFunction(r.at+"view", "view", r.View, nil)
	}
	switch {
	case err != nil:
	case judge != nil:
		stated.Compares = judge.Compares()
		stated.Judge, err = judge.Judge(r.rule.Route.Script)
	case r.Judge != "" && stated.BuiltIn == nil:
		err = r.unknownFunction(r.at+"judge", "judge", r.Judge, names(r.kit.Judges))
	}
	return stated, err
}

// survey leaves out what a generator breaks on, which its own rule reports.
func (a *Assignment) survey(route form.Route) (inputs [][]byte) {
	const total, least = 40, 5
	rules := lists.Where(a.Rules, func(r Rule) bool { return !r.Compiles && r.Route.Cases() == route.Cases() })
	for _, r := range rules {
		inputs = append(inputs, r.Inputs[:min(len(r.Inputs), least)]...)
		for i := 0; r.Generate != nil && i < max(total/len(rules), least); i++ {
			func() {
				defer choice.Catch(new(error))
				input, _ := choice.Draw(0, r.ID, i, r.Generate)
				inputs = append(inputs, input)
			}()
		}
	}
	return inputs
}
