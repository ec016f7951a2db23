package assignment

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/assignment/validator"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/form/harness"
	"github.com/umpire/umpire/internal/form/prompts"
	"github.com/umpire/umpire/internal/form/runs"
	"github.com/umpire/umpire/internal/form/stdio"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Rule is one thing that the assignment demands, and the means to test it.
type Rule struct {
	ID, Text string
	Points   float64
	// Note rules cover what the handout leaves open: they tell, and never fail.
	Note bool
	// Compiles rules run nothing: source code that builds earns their points.
	Compiles bool
	// Random says that a right program may answer one input in many ways.
	Random bool
	// Hidden rules keep their inputs and answers from students.
	Hidden bool
	// Witnessed says that a generated input is passed over if the solution was evidently not written for it.
	Witnessed bool
	// Route says what the rule's cases are, and what of the program takes them.
	Route form.Route
	// About is the form's, unless the kit knows better.
	About string

	// Samples are those that the rule runs, and Inputs are their inputs.
	Samples  []form.Sample
	Inputs   [][]byte
	Generate func(gen.Source) []byte
	// Weight is the rule's share of the generated cases; 0 if it has no generator.
	Weight int
	// MaxCases, if not 0, caps that share.
	MaxCases int

	form.Judging
	// Viewed says that the rule compares the views that a script makes.
	Viewed bool
	// Keyed says that a sample's output is only a key for the judge, and need not be what a program prints.
	Keyed bool

	InputValidators, OutputValidators []validator.Validator
	// validated takes the place of Judging if there are OutputValidators.
	validated func(validator.Programs) form.Judging
}

// anyInput is Generate, or one of the Inputs of a rule that has no generator.
func (r Rule) anyInput(s gen.Source) []byte {
	if r.Generate != nil {
		return r.Generate(s)
	}
	return gen.Pick(s, r.Inputs...)
}

// route is the one place that knows every form. It also returns the name of the rule's generator.
func (r *ruleLoader) route() (route form.Route, generator string) {
	switch {
	case r.Tests != nil:
		return form.Route{Form: r.tests}, ""
	case r.Calls != "" || r.samplesAreCalls():
		return form.Route{Form: r.calls}, r.Calls
	case r.Harness != "":
		return form.Route{Form: harness.Form, Name: r.Harness}, r.Generate
	case r.Runs != "" || r.Generate == "" && r.Samples != nil && (r.Observe != nil || r.samplesAreRuns()):
		route, generator = form.Route{Form: runs.Form}, r.Runs
	default:
		route, generator = stdio.Route, r.Generate
	}
	if r.Prompts == freePrompts {
		route.Form = prompts.Free[route.Form]
	}
	return route, generator
}

// samplesAreRuns reports whether a rule that has only samples finds shell lines in them. They could
// be the input of a shell, so some other rule must have runs.
func (r *ruleLoader) samplesAreRuns() bool {
	samples := r.matchingSamples()
	return slices.ContainsFunc(r.Rules, func(t ruleTable) bool { return t.Runs != "" || t.Observe != nil }) &&
		slices.ContainsFunc(samples, func(s form.Sample) bool { return looksLikeRuns(s.Input) })
}

func looksLikeRuns(input []byte) bool { return bytes.Contains(input, []byte(shell.Program)) }

var validID = text.Pattern(`^[\pL\pN][\pL\pN_.-]*$`)

const maxPoints, maxWeight = 1_000_000, 1_000

func (l *loader) readRules() error {
	if len(l.Rules) == 0 {
		return l.errorf("", "there is no rule; add a [[rule]] table")
	}
	for i, table := range l.Rules {
		r := ruleLoader{loader: l, ruleTable: table, at: fmt.Sprintf("rule.%d.", i)}
		for _, step := range []func() error{
			r.validate, r.readPicks, r.readSamples, r.readGenerator, r.admitSamples, r.readJudge,
		} {
			if err := step(); err != nil {
				return err
			}
		}
		l.a.Rules = append(l.a.Rules, r.rule)
	}
	return nil
}

type ruleLoader struct {
	*loader
	ruleTable
	at   string
	rule Rule
	// generator is the name of the function that makes its cases, if any.
	generator string
}

func (r *ruleLoader) complain(key, format string, args ...any) error {
	return r.errorf(r.at+key, format, args...)
}

func (r *ruleLoader) validate() error {
	_, unknown := r.a.Rule(r.ID)
	tolerance := *cmp.Or(r.Tolerance, new(0.0))
	switch {
	case unknown == nil:
		return r.complain("id", "there is already a rule %q; give this one another id", r.ID)
	case !validID().MatchString(r.ID):
		return r.complain("id", `a rule needs an id of letters, digits and hyphens, like id = "empty-list"`)
	case r.Text == "":
		return r.complain("text", `rule %s needs text = "a sentence that tells the student what it demands"`, r.ID)
	case !(r.Points >= 0 && r.Points <= maxPoints):
		return r.complain("points", "points must be from 0 to %d", maxPoints)
	case r.Note && r.Points > 0:
		return r.complain("points", "a note costs nothing; remove either points or note")
	case r.Weight != nil && (*r.Weight < 1 || *r.Weight > maxWeight):
		return r.complain("weight", "weight must be from 1 to %d", maxWeight)
	case r.MaxCases != nil && *r.MaxCases < 1:
		return r.complain("max_cases", "max_cases must be 1 or more")
	case r.Compare != "" && !slices.Contains(compare.Modes(), r.Compare):
		return r.complain("compare", "unknown comparison %q; %s", r.Compare, text.OneOf(r.Compare, compare.Modes()))
	case !(tolerance >= 0) || math.IsInf(tolerance, 0):
		return r.complain("tolerance", "tolerance must be 0 or more, like 0.01")
	case r.Calls != "" && (r.Generate != "" || r.Harness != ""):
		return r.complain("calls", "a rule with calls has no generate and no harness; make it two rules")
	case r.Runs != "" && (r.Generate != "" || r.Harness != "" || r.Calls != ""):
		return r.complain("runs", "a rule with runs has no generate, calls or harness; "+
			"give the program its input with g.run(stdin = ...)")
	case r.Calls != "" && r.a.Solution == nil && !r.Compiles:
		return r.complain("calls", "rule %s calls the methods of the solution, and there is none; "+
			"put its source code in solution/", r.ID)
	case r.Witness && (r.a.Solution == nil || r.Builtin != "" || r.Generate+r.Calls == "" || r.Harness != "" ||
		r.Random):
		return r.complain("witness", "only your own solution can be a witness, on the cases of generate or calls, "+
			"and not with harness or random; remove witness")
	case r.Random && r.Judge == "":
		return r.complain("random", "a random program cannot be compared with the solution; give the rule a judge")
	case r.Compiles && (r.Generate != "" || r.Calls != "" || r.Runs != "" || r.Samples != nil || r.Note):
		return r.complain("compiles", "a rule with compiles runs nothing; keep only its id, points and text")
	}
	r.rule = Rule{
		ID: r.ID, Text: r.Text, Points: r.Points, Note: r.Note, Compiles: r.Compiles, Random: r.Random,
		Witnessed: r.Witness, Hidden: r.Hidden, MaxCases: *cmp.Or(r.MaxCases, new(0)),
	}
	r.rule.Comparison = compare.Options{
		Mode:      compare.Mode(r.Compare),
		Tolerance: tolerance,
		ByValue:   r.Tolerance != nil,
	}
	r.rule.Route, r.generator = r.route()
	r.rule.Route.MemorySafe = r.MemorySafe
	r.rule.About = cmp.Or(r.kit.About[r.rule.Route.Name], r.rule.Route.About)
	if known := source.ClassNames(r.a.Needs.Harness); r.Harness != "" && !slices.Contains(known, r.Harness) {
		return r.complain("harness", "there is no harness/%s.java; %s", r.Harness, text.OneOf(r.Harness, known))
	}
	return r.validateObserve()
}

func (r *ruleLoader) validateObserve() error {
	known := r.rule.Route.Observable
	switch {
	case r.Observe == nil:
	case known == nil:
		return r.complain("observe", "only a rule with runs or calls can observe more than the output; "+
			"use runs in place of %s, or remove observe", r.rule.Route.Key)
	case len(r.Observe) == 0 && r.Judge == "":
		return r.complain("observe", "observe lists nothing; use some of %s", strings.Join(known, ", "))
	}
	for _, part := range r.Observe {
		if !slices.Contains(known, part) {
			return r.complain("observe", "a rule cannot observe %q; %s", part, text.OneOf(part, known))
		}
	}
	return nil
}

// matchingSamples are those that the rule asks for. A bad pattern matches nothing.
func (r *ruleLoader) matchingSamples() []form.Sample {
	return lists.Where(r.a.Samples, func(s form.Sample) bool {
		pattern, _ := r.Samples.(string)
		matches, _ := path.Match(pattern, s.Name)
		return matches || r.Samples == true
	})
}

func (r *ruleLoader) readSamples() error {
	pattern, isPattern := r.Samples.(string)
	switch {
	case r.Samples == nil || r.Samples == false || r.options.WithoutSamples:
		return nil
	case r.Samples == true:
		pattern = "*"
	case !isPattern:
		return r.complain("samples", `samples must be true, or a pattern for their names, like "part1-*"`)
	}
	r.rule.Samples = r.matchingSamples()
	r.rule.Inputs = lists.Map(r.rule.Samples, func(s form.Sample) []byte { return s.Input })
	if len(r.rule.Samples) == 0 {
		return r.complain("samples", "there are no samples that match samples/%s.in; add NAME.in and NAME.out there",
			pattern)
	}
	return nil
}

func (r *ruleLoader) admitSamples() error {
	route := r.rule.Route
	for _, s := range r.rule.Samples {
		if route.Admit != nil && route.Admit(s.Input) != nil {
			return r.complain("samples", "samples/%s.in: %v", s.Name, route.Admit(s.Input))
		}
		if route.AdmitAnswer != nil && route.AdmitAnswer(s.Input, s.Output) != nil {
			return r.complain("samples", "samples/%s.out: %v", s.Name, route.AdmitAnswer(s.Input, s.Output))
		}
	}
	return nil
}

func (r *ruleLoader) readGenerator() (err error) {
	switch f, builtIn := r.script.Function(r.generator), r.kit.Generators[r.generator]; {
	case f != nil:
		r.rule.Generate, err = r.rule.Route.Generator(f)
	case builtIn != nil:
		r.rule.Generate = builtIn
	case r.generator != "":
		return r.unknownFunction(r.at+r.rule.Route.Key, "generator", r.generator, names(r.kit.Generators))
	case len(r.rule.Inputs) == 0 && !r.Compiles && !r.options.WithoutSamples:
		return r.complain("generate", "rule %s would test nothing; set generate or calls, or samples = true", r.ID)
	default:
		return nil
	}
	r.rule.Weight = *cmp.Or(r.Weight, new(1))
	return err
}

func (l *loader) unknownFunction(key, kind, name string, builtIn []string) error {
	cure := text.Suggest(name, append(l.script.Names(), builtIn...),
		fmt.Sprintf("write def %s(...) in %s", name, scriptName))
	return l.errorf(key, "unknown %s %q; %s", kind, name, cure)
}
