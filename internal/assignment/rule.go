package assignment

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/submission"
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
	// Entry is what the rule runs: "" for the program itself, CallsEntry, or a harness class.
	Entry string
	// Compares says that the rule needs the solution's output for its generated cases.
	Compares bool
	// Refusable says that an input is invalid if the solution refuses it. Rules in Go know better.
	Refusable bool

	Inputs   [][]byte
	Generate func(gen.Source) []byte
	// Weight is the rule's share of the generated cases; 0 if it has no generator.
	Weight int
	// MaxCases, if not 0, caps that share.
	MaxCases int

	// Judge makes the judge, given the solution at the rule's Entry.
	Judge func(solution conformance.Subject) conformance.Judge
	// View reduces an output to what the rule looks at, which Comparison then compares.
	View       script.View
	Comparison compare.Options
}

var validID = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)

const maxPoints, maxWeight = 1_000_000, 1_000

func (l *loader) readRules() error {
	if len(l.Rules) == 0 {
		return l.errorf("", "there is no rule; add a [[rule]] table")
	}
	for i, table := range l.Rules {
		r := ruleLoader{loader: l, ruleTable: table, at: fmt.Sprintf("rule.%d.", i)}
		for _, step := range []func() error{r.validate, r.readSamples, r.readGenerator, r.readJudge} {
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
	// samples are those that the rule runs.
	samples []Sample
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
	case !validID.MatchString(r.ID):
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
		return r.complain("compare", "unknown comparison %q; %s", r.Compare, oneOf(r.Compare, compare.Modes()))
	case !(tolerance >= 0) || math.IsInf(tolerance, 0):
		return r.complain("tolerance", "tolerance must be 0 or more, like 0.01")
	case r.Calls != "" && (r.Generate != "" || r.Harness != ""):
		return r.complain("calls", "a rule with calls has no generate and no harness; make it two rules")
	case r.Random && r.Judge == "":
		return r.complain("random", "a random program cannot be compared with the solution; give the rule a judge")
	case r.Compiles && (r.Generate != "" || r.Calls != "" || r.Samples != nil || r.Note):
		return r.complain("compiles", "a rule with compiles runs nothing; keep only its id, points and text")
	}
	r.rule = Rule{
		ID: r.ID, Text: r.Text, Points: r.Points, Note: r.Note, Compiles: r.Compiles, Random: r.Random, Entry: r.Harness,
		MaxCases:   *cmp.Or(r.MaxCases, new(0)),
		Comparison: compare.Options{Mode: compare.Mode(r.Compare), Tolerance: tolerance, ByValue: r.Tolerance != nil},
	}
	if known := classNames(r.a.Java.Harness); r.Harness != "" && !slices.Contains(known, r.Harness) {
		return r.complain("harness", "there is no harness/%s.java; %s", r.Harness, oneOf(r.Harness, known))
	}
	return nil
}

func classNames(files []submission.File) []string {
	var classes []string
	for _, f := range files {
		if class, ok := strings.CutSuffix(path.Base(f.Path), ".java"); ok {
			classes = append(classes, class)
		}
	}
	return classes
}

func (r *ruleLoader) readSamples() error {
	pattern, isPattern := r.Samples.(string)
	switch {
	case r.Samples == nil || r.Samples == false:
		return nil
	case r.Samples == true:
		pattern = "*"
	case !isPattern:
		return r.complain("samples", `samples must be true, or a pattern for their names, like "part1-*"`)
	}
	for _, s := range r.a.Samples {
		if matches, _ := path.Match(pattern, s.Name); matches { // a bad pattern matches nothing
			r.samples, r.rule.Inputs = append(r.samples, s), append(r.rule.Inputs, s.Input)
		}
	}
	if len(r.samples) == 0 {
		return r.complain("samples", "there are no samples named %s; add samples/NAME.in and samples/NAME.out", pattern)
	}
	return nil
}

func (r *ruleLoader) readGenerator() (err error) {
	switch {
	case r.Calls != "":
		r.rule.Entry = CallsEntry
		r.rule.Generate, err = r.generator("calls", r.Calls, callsGenerator)
	case r.Generate != "":
		r.rule.Generate, err = r.generator("generate", r.Generate, (*script.Function).Generator)
	case len(r.samples) == 0 && !r.Compiles:
		return r.complain("generate", "rule %s would test nothing; set generate or calls, or samples = true", r.ID)
	default:
		return nil
	}
	r.rule.Weight = *cmp.Or(r.Weight, new(1))
	return err
}

type generator = func(gen.Source) []byte

func (r *ruleLoader) generator(key, name string, adapt func(*script.Function) (generator, error)) (generator, error) {
	if f := r.script.Function(name); f != nil {
		return adapt(f)
	}
	if g := r.kit.Generators[name]; g != nil {
		return g, nil
	}
	return nil, r.unknownFunction(r.at+key, "generator", name, names(r.kit.Generators))
}

func (l *loader) unknownFunction(key, kind, name string, builtIn []string) error {
	cure := suggest(name, append(l.script.Names(), builtIn...), fmt.Sprintf("write def %s(...) in %s", name, scriptName))
	return l.errorf(key, "unknown %s %q; %s", kind, name, cure)
}
