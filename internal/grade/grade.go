// Package grade turns one submission into one result.
//
// It builds the submission, makes a check of each rule (plan.go), has the engine run them
// (trial.go), gives a failed rule a second chance at a keyboard (typed.go), and adds hints
// (evidence.go), explanations (explanations.go) and deductions (structure.go).
package grade

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/grade/diagnose"
	"github.com/umpire/umpire/internal/grade/explain"
	"github.com/umpire/umpire/internal/grade/memo"
	"github.com/umpire/umpire/internal/grade/witness"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/version"
)

// A Grader judges any number of submissions to one assignment, also at the same time.
//
// The error of its methods is that of a cancelled ctx: whatever else cannot be
// judged is told in the result.
type Grader struct {
	Assignment *assignment.Assignment
	Tools      *lang.Set

	solution  solution
	faults    diagnose.Bank
	explainer explain.Explainer
	refusals  refusals
	passes    memo.Passes
	views     memo.Views
	draws     choice.Draws
	// validators are by name.
	validators map[string]validatorProgram
}

// New returns a Grader, which the caller must close before the tools.
func New(a *assignment.Assignment, tools *lang.Set) *Grader {
	g := &Grader{Assignment: a, Tools: tools, validators: map[string]validatorProgram{}}
	g.solution.program, g.solution.varied = g.solutionProgram(0), g.solutionProgram(1)
	g.solution.witnesses = map[form.Route]*witness.Witness{}
	for name, tree := range a.Validators {
		g.validators[name] = g.newValidator(name, tree)
	}
	g.faults = diagnose.Bank{Assignment: a, Build: g.buildFault, Values: g.cached}
	g.explainer.Assignment, g.explainer.Level = a, tools.Level
	for id, n := range share(usualCases, a.Rules) {
		rule, _ := a.Rule(id) // the id is a rule's
		g.explainer.UsualCases += min(n, cmp.Or(rule.MaxCases, n))
	}
	g.passes.Open = g.cached
	return g
}

// Close ends whatever the Grader has started.
func (g *Grader) Close() error {
	g.passes.Save()
	err := errors.Join(g.solution.program.close(), g.solution.varied.close())
	for _, v := range g.validators {
		err = errors.Join(err, v.close())
	}
	return err
}

// Options say what to run.
type Options struct {
	// Cases is the total over all of the assignment's rules.
	Cases int
	Seed  uint64
	Jobs  int
	// Fresh turns the fast paths off.
	Fresh bool
	// Apart runs each rule's unit tests by themselves, as is done for a program that fails some.
	Apart bool
	// Undiagnosed skips the hints and the explanations.
	Undiagnosed bool
	// Edits keeps in the result what mends a program, which only the instructor may see.
	Edits bool
	// Rules, if any, are the only ones to judge. Each gets the cases that it has in a full run.
	Rules []string
	// Input, if not nil, is the only case to run.
	Input []byte
	// Known are the rules that are expected to fail.
	Known    []string
	Progress func(cases int)
	Rerun    Rerun
}

// A Rerun returns the shell command that repeats one failure, or "" if there is none. It may be nil.
type Rerun func(rule string, input []byte) string

func (r Rerun) of(rule string, input []byte) string {
	if r == nil {
		return ""
	}
	return r(rule, input)
}

// Request says how the assignment wants a tree built.
func (g *Grader) Request(tree *source.Tree, fresh bool) lang.Request {
	a := g.Assignment
	return lang.Request{
		Tree: tree, Provided: a.Provided, Fixed: a.Fixed, Main: a.Main,
		InPlace: g.Tools.Custom != nil || g.Tools.Stored != nil,
		Limits:  a.Limits, Paced: a.Paced, Fresh: fresh, Needs: a.Needs, Recipe: a.Recipe,
	}
}

// OwnRequest is the Request for the solution, or for a version of it.
func (g *Grader) OwnRequest(tree *source.Tree) lang.Request {
	request := g.Request(tree, false)
	request.Own = true
	return request
}

// Prepared is the Request for a submission. Its tree has the files and lines that a result speaks of.
func (g *Grader) Prepared(tree *source.Tree, fresh bool) lang.Request {
	// The build makes the same changes, and reports any error. Here they are made for their repairs.
	request, _ := g.Request(tree.ReadLike(g.Assignment.Texts()...), fresh).WithPythonFiles()
	return request.WithFixed()
}

// Submission builds source code and judges it.
func (g *Grader) Submission(ctx context.Context, name string, tree *source.Tree, o Options) (*result.Result, error) {
	var r *result.Result
	request := g.Prepared(tree, o.Fresh)
	program, err := g.Tools.Submission(ctx, request)
	if err == nil {
		defer func() { _ = program.Close() }()
		r, err = g.judge(ctx, name, program, scope{built: new(program.Info()), request: request}, o)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		r = g.Refused(name, err, o)
	}
	g.addTraps(request, r)
	r.Repairs = slices.Concat(request.Tree.Repairs, r.Repairs)
	r.Sandbox, r.SubmissionHash = g.Tools.Level.String(), tree.Hash()
	return r, nil
}

// Refused is the result of a submission that could not be read or built.
func (g *Grader) Refused(name string, why error, o Options) *result.Result {
	r := g.blank(name, o)
	r.Problem = keep([]byte(why.Error()), keptOutput)
	r.Unclear = errors.Is(why, lang.ErrUnclear)
	status := result.NotJudged
	if unbuilt := lang.Unbuilt(why); unbuilt != nil {
		r.Verdict, r.Toolchain, status = result.Unbuilt, unbuilt.Toolchain, result.Fail
	}
	for _, p := range g.plan(scope{}, o) {
		rule := result.Rule{
			ID: p.rule.ID, Text: p.rule.Text, Status: status, MaxPoints: p.rule.Points, Hidden: p.rule.Hidden,
		}
		if p.rule.Note {
			rule.Status = result.NotJudged
		}
		r.Rules = append(r.Rules, rule)
	}
	r.Total()
	return r
}

// Built judges source code that has been built.
func (g *Grader) Built(ctx context.Context, name string, program lang.Program, o Options) (*result.Result, error) {
	return g.judge(ctx, name, program, scope{built: new(program.Info())}, o)
}

// Command judges a program whose source code is unknown.
func (g *Grader) Command(ctx context.Context, name string, program lang.Program, o Options) (*result.Result, error) {
	return g.judge(ctx, name, program, scope{built: new(program.Info()), command: true}, o)
}

func (g *Grader) judge(
	ctx context.Context, name string, program lang.Program, s scope, o Options,
) (*result.Result, error) {
	t := &trial{Options: o, program: program, rules: g.plan(s, o), piped: g.Assignment.Piped}
	if err := t.run(ctx); err != nil {
		return nil, err
	} else if err := g.crossExamine(ctx, t); err != nil {
		return nil, err
	}
	g.prune(ctx, t)
	// The assignment's own programs, which the audit judges, are nobody's to mend.
	explained := !o.Undiagnosed && (s.command || s.request.Tree != nil)
	if explained {
		t.recoverOutput(ctx)
	}
	r := g.blank(name, o)
	r.Toolchain, r.Repairs, r.Fresh = s.built.Toolchain, s.built.Repairs, o.Fresh || t.disagreed
	for _, p := range t.rules {
		rule := ruleResult(p, o)
		rule.Known, rule.Hidden = slices.Contains(o.Known, rule.ID), g.Assignment.Hides(p.rule, rule.Failure)
		r.Rules = append(r.Rules, rule)
	}
	if !o.Undiagnosed {
		g.addHints(ctx, t, r)
		g.addExpected(ctx, t, r)
	}
	if explained {
		g.addExplanations(ctx, t, s.request, r)
	}
	if explained && len(o.Rules) == 0 && o.Input == nil {
		r.Samples = g.onSamples(ctx, t)
	}
	if len(o.Rules) == 0 && o.Input == nil && !s.command {
		g.checkStructure(program, r)
	}
	r.Total()
	return r, ctx.Err()
}

func (g *Grader) blank(name string, o Options) *result.Result {
	a := g.Assignment
	return &result.Result{
		Format: result.Format, Assignment: a.Name, Submission: name, Seed: o.Seed,
		Deductions: []result.Deduction{}, Settings: a.Settings, Version: version.String(), AssignmentHash: a.Hash,
	}
}
