// Package repair looks for one small edit after which a program passes a rule.
//
// All edits are woven into one build, and each is first tried on the proof, which few survive. A survivor must
// then pass the other cases at hand. The best one is built as it stands, and must pass every case of the rule,
// and more if those are few. The budget is counted in runs, so the result does not depend on the machine.
package repair

import (
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/repair/edit"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/shape"
)

// The budget of one search.
const (
	// MostRuns are those of the woven program. A run under a sanitizer, or of a long input or Python file,
	// counts as several.
	MostRuns = 1200
	// mostMisses bounds the edits that are built and then fail, and mostStops the runs that end at a limit.
	mostMisses, mostStops = 3, 3
	// mostAlone bounds the edits that need a build of their own.
	mostAlone = 2
	// lookOn is how many more edits are tried for one that mends more rules than the first that is found.
	lookOn = 100
	// leastCases confirm an edit, so a rule that has fewer gets some from another seed. sideCases are those of
	// each other rule.
	leastCases, sideCases = 140, 8
)

// A Rule is one that the program has failed or passed.
type Rule struct {
	Entry lang.Entry
	// Check has the cases by which the program was judged.
	Check conformance.Check
	// Proof is nil if the rule has passed. Runs are further cases.
	Proof *conformance.Failure
	Runs  []cases.Run
	// Like is an earlier rule that seems to fail for the same reason, or nil.
	Like *Rule
	// Unsafe says that the sanitizers stop the proof.
	Unsafe bool
	// Reaches reports whether the proof can run a function, or else the fields, of a file.
	Reaches func(*shape.File, *shape.Function) bool
}

// A Finding is what the search has learnt of one rule.
type Finding struct {
	// Edit counts the Search's edits from 1, and is 0 if none was found.
	Edit int
	// File counts the Search's files from 0. Loop is the token that starts a loop which a program that hangs
	// keeps turning in, or 0.
	File, Loop int
}

// A Search is for one program, whose rules all go through one workshop.
type Search struct {
	Workshop *lang.Workshop
	Level    sandbox.Level
	Seed     uint64
	// Runs bounds those of the woven program, below MostRuns.
	Runs  int
	Files []*shape.File
	Edits []*edit.Edit
	Rules []*Rule

	found  []Finding
	misses int
}

// Run returns a finding for each rule. Any trouble only leaves some empty.
func (s *Search) Run(ctx context.Context) []Finding {
	s.found = make([]Finding, len(s.Rules))
	l, err := s.weave(ctx)
	if l == nil || err != nil {
		return s.found
	}
	defer l.close()
	for i, rule := range s.Rules {
		if slices.Contains(s.distinct(), rule) && l.calibrate(ctx, rule, &s.found[i]) {
			s.mend(ctx, l, rule)
		}
	}
	alone := lists.Where(s.Edits, func(e *edit.Edit) bool { return e.Alone })
	for _, e := range alone[:min(len(alone), mostAlone)] {
		if rules := lists.Where(s.open(), func(r *Rule) bool { return r.Reaches(e.File, e.Function) }); len(rules) > 0 {
			s.confirm(ctx, e, rules[0], rules)
		}
	}
	return s.found
}

// open returns the failed rules for which no edit is known yet.
func (s *Search) open() (rules []*Rule) {
	for i, rule := range s.Rules {
		if rule.Proof != nil && s.found[i].Edit == 0 {
			rules = append(rules, rule)
		}
	}
	return rules
}

// distinct returns the open rules that are like no other open one.
func (s *Search) distinct() []*Rule {
	open := s.open()
	return lists.Without(open, func(r *Rule) bool { return slices.Contains(open, r.Like) })
}

// mend goes through the edits for one rule.
func (s *Search) mend(ctx context.Context, l *loom, rule *Rule) {
	edits := lists.Where(s.Edits, func(e *edit.Edit) bool { return l.has(e) && rule.Reaches(e.File, e.Function) })
	// Each later rule is left a share of the runs.
	distinct := s.distinct()
	keep := l.runs * min(len(distinct)-1-slices.Index(distinct, rule), 2) / 4
	for len(edits) > 0 && s.misses < mostMisses {
		var best *edit.Edit
		var mended []*Rule
		stop, next := len(edits), len(edits)
		for i := 0; i < stop && l.runs > keep && len(mended) < len(s.open()); i++ {
			if !s.survives(ctx, l, rule, edits[i]) {
				continue
			}
			also := lists.Where(s.open(), func(other *Rule) bool {
				return other == rule || l.passes(ctx, other, edits[i], other.Proof.Input, manyTimes)
			})
			if best == nil {
				stop, next = min(stop, i+lookOn), i
			}
			if len(also) > len(mended) {
				best, mended = edits[i], also
			}
		}
		if best == nil || s.confirm(ctx, best, rule, mended) {
			return
		}
		s.misses++
		edits = lists.Without(edits[next:], func(e *edit.Edit) bool { return e == best })
	}
}

// survives tries an edit on the cases at hand, those that are likeliest to fail first.
func (s *Search) survives(ctx context.Context, l *loom, rule *Rule, e *edit.Edit) bool {
	if !l.passes(ctx, rule, e, rule.Proof.Input, 1) {
		return false
	}
	const mostOfEach = 12
	failed, passed := lists.Split(rule.Runs, cases.Run.Failed)
	for i, run := range slices.Concat(failed[:min(len(failed), mostOfEach)], passed[:min(len(passed), mostOfEach)]) {
		if !l.passes(ctx, rule, e, run.Input, manyTimes) {
			if i > 0 { // a case that has caught one edit will catch others
				rule.catches(run.Input)
			}
			return false
		}
	}
	return !s.harms(ctx, rule, func(other *Rule, input []byte) bool {
		if l.tooLong[other] || l.passes(ctx, other, e, input, manyTimes) {
			return true
		}
		// Large cases may take more turns than a run gets, whatever the edit.
		l.tooLong[other] = len(input) > bytesOfRun && !l.passes(ctx, other, nil, input, manyTimes) && l.runs > 0
		return l.tooLong[other]
	})
}

// harms reports whether an edit for one rule fails a case of another that the program passes as it stands.
// A narrow rule can be passed in many ways that mend nothing.
func (s *Search) harms(ctx context.Context, rule *Rule, passes func(*Rule, []byte) bool) bool {
	for _, other := range s.Rules {
		if other == rule || other.Entry.MemorySafe {
			continue
		}
		inputs := lists.Map(lists.Without(other.Runs, cases.Run.Failed), func(r cases.Run) []byte { return r.Input })
		if other.Proof == nil {
			inputs, _ = cases.Valid(ctx, other.Check, s.Seed, sideCases) // the rule has been judged on them
		}
		// Short inputs show little.
		slices.SortStableFunc(inputs, func(a, b []byte) int { return len(b) - len(a) })
		fails := func(input []byte) bool { return !passes(other, input) }
		if slices.ContainsFunc(inputs[:min(len(inputs), sideCases)], fails) {
			return true
		}
	}
	return false
}

// catches makes an input the first that edits meet after the proof.
func (r *Rule) catches(input []byte) {
	others := lists.Without(r.Runs, func(run cases.Run) bool { return string(run.Input) == string(input) })
	r.Runs = append([]cases.Run{{Input: input, Failure: r.Proof}}, others...)
}

// confirm builds an edit, and notes it for those of some rules that then pass. It reports whether the first does.
func (s *Search) confirm(ctx context.Context, e *edit.Edit, first *Rule, rules []*Rule) bool {
	edited := source.File{Path: e.File.Path, Data: []byte(e.Text())}
	program, _, err := s.Workshop.Rebuild(ctx, lang.Revision{Files: []source.File{edited}})
	if program == nil || err != nil {
		return false
	}
	defer func() { _ = program.Close() }() // the finding does not depend on it
	passes := func(rule *Rule, input []byte) bool {
		runners, err := program.Open(ctx, rule.Entry)
		if err != nil {
			return false
		}
		run, err := cases.Try(ctx, rule.Check, runners.Quickest(), input)
		if run.Failed() && rule.Proof != nil {
			rule.catches(input)
		}
		return err == nil && !run.Failed()
	}
	if first.staysUnsafe(ctx, program) || !s.passesAll(ctx, first, leastCases, passes) ||
		e.Alone && s.harms(ctx, first, passes) {
		return false
	}
	for _, rule := range rules {
		if rule == first || !rule.staysUnsafe(ctx, program) && s.passesAll(ctx, rule, 0, passes) {
			s.found[slices.Index(s.Rules, rule)].Edit = 1 + slices.Index(s.Edits, e)
		}
	}
	return true
}

// staysUnsafe reports whether the sanitizers still stop the proof. An edit that passes then only moves the damage.
func (r *Rule) staysUnsafe(ctx context.Context, edited lang.Program) bool {
	if !r.Unsafe || r.Entry.MemorySafe {
		return false
	}
	entry := r.Entry
	entry.MemorySafe = true
	runners, err := edited.Open(ctx, entry)
	if err != nil {
		return false
	}
	got, err := runners.Fresh.Run(ctx, r.Proof.Input)
	return err == nil && got.Abort == memcheck.Kind && memcheck.Gist(got.Detail) != "leak"
}

// passesAll tries a rule's proof, its cases, and as many from another seed as make up the least number.
func (s *Search) passesAll(ctx context.Context, rule *Rule, least int, passes func(*Rule, []byte) bool) bool {
	if !passes(rule, rule.Proof.Input) {
		return false
	}
	other := rule.Check
	other.Inputs, other.Cases = nil, max(least-other.Cases, 0)*min(other.Cases, 1)
	for seed, check := range []conformance.Check{rule.Check, other} {
		for i := range cases.Count(check) {
			input, err := cases.Input(check, s.Seed+uint64(seed), i)
			if err != nil || !cases.Refuses(ctx, check, input) && !passes(rule, input) {
				return false
			}
		}
	}
	return true
}
