package grade

import (
	"bytes"
	"context"
	"errors"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/grade/memo"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
)

const (
	needsTyping = "The answers are right when the input is typed line by line, but not when it comes all at once, " +
		"from a file or a pipe. The usual cause is more than one Scanner or reader on the input: make one, and keep it."
	endsWithKey = "The answer is right, but after it the program asks for one more key, which the task does not. " +
		"When its input comes from a file or a pipe, nobody is there to press it."
	needsMore = "it asked for more input than there is"
)

// retype judges the failed rules again as a person at the keyboard would see them, if
// that makes a difference to any failure. What is right then passes with a note.
func (t *trial) retype(ctx context.Context, piped lang.Runners, rules []*planned) error {
	typed := piped
	if piped.Typed != nil {
		typed = *piped.Typed
	}
	failed := lists.Where(rules, func(p *planned) bool { return p.outcome.Failure != nil && !p.outcome.Failure.Note })
	program, hangTried := memo.Subject(typed.Fresh), false
	later := program
	if !t.Fresh && !t.disagreed && typed.Serial { // where a fresh process costs as much as hundreds of cases
		later = memo.Subject(typed.Quickest())
	}
	for _, p := range failed {
		f := p.outcome.Failure
		_, prompts := closingPrompt(f.Outcome)
		spins := f.Outcome.Abort == conformance.Timeout
		// A hang costs a whole time limit to try, so one speaks for all.
		if spins && hangTried || piped.Typed == nil && f.Outcome.Abort == "" && !prompts {
			continue
		}
		hangTried = hangTried || spins
		got, err := keyboard{Subject: program, spins: spins}.Run(ctx, f.Input)
		if program = later; err != nil {
			p.outcome = unrun(err)
		} else if typingHelps(ctx, p, got) {
			untried := lists.Where(rules, func(p *planned) bool { return errors.Is(p.outcome.Err, errAlwaysHangs) })
			k := keyboard{Subject: typed.Quickest(), spins: spins}
			k.prompt = t.ownPrompt(ctx, k, rules, got)
			return t.judgeTyped(ctx, typed.Wrap(k.before), append(failed, untried...), whyTyped(f.Outcome, got))
		}
	}
	return ctx.Err()
}

// typingHelps reports whether a failure is gone, or has given way to another, in a typed run.
func typingHelps(ctx context.Context, p *planned, typed conformance.Outcome) bool {
	f := p.outcome.Failure
	if f.Outcome.Abort != "" {
		return typed.Abort != f.Outcome.Abort || typed.Abort == conformance.Crash && typed.Detail != f.Outcome.Detail
	}
	if _, prompts := closingPrompt(typed); typed.Abort != "" || p.rule.Random && !prompts {
		return false
	}
	m, err := withoutClosingPrompt(p.check.Judge)(ctx, f.Input, typed)
	return err == nil && (m == nil || m.Note || !bytes.Equal(typed.Stdout, f.Outcome.Stdout) && !p.rule.Random)
}

// ownPrompt returns the unended line with which a run waits for Enter, if that is a prompt
// and no part of an answer: it is the same in the first cases of every rule, and none wants it.
func (t *trial) ownPrompt(ctx context.Context, k keyboard, rules []*planned, waiting conformance.Outcome) []byte {
	const sampled = 20
	start := bytes.LastIndexByte(waiting.Stdout, '\n') + 1
	prompt := waiting.Stdout[start:]
	if _, known := closingPrompt(waiting); known || waiting.Detail != awaitsEnter || start == 0 || len(prompt) == 0 {
		return nil
	}
	for _, p := range rules {
		inputs, _ := cases.Valid(ctx, p.check, t.Seed, sampled) // the rule itself will meet an error
		for _, input := range inputs {
			got, err := k.Run(ctx, input)
			if err != nil || got.Abort != "" {
				break
			}
			answer, prompts := bytes.CutSuffix(got.Stdout, prompt)
			if !prompts || got.Detail != awaitsEnter ||
				cases.Accepts(ctx, p.check, input, got.Stdout) && !cases.Accepts(ctx, p.check, input, answer) {
				return nil
			}
		}
	}
	return prompt
}

// before puts the keyboard before another way to run the program.
func (k keyboard) before(s conformance.Subject) conformance.Subject {
	k.Subject = s
	return k
}

// whyTyped says what made the difference between a piped run and a typed one.
func whyTyped(piped, typed conformance.Outcome) string {
	_, prompts := closingPrompt(typed)
	sameAnswer := piped.Abort == conformance.Timeout || bytes.Equal(piped.Stdout, typed.Stdout)
	if sameAnswer && (prompts || typed.Detail == awaitsEnter) {
		return endsWithKey
	}
	return needsTyping
}

func (t *trial) judgeTyped(ctx context.Context, typed lang.Runners, rules []*planned, why string) error {
	t.Progress = nil
	var piped []*conformance.Failure
	for _, p := range rules {
		piped = append(piped, p.outcome.Failure)
		p.check.Judge = withoutClosingPrompt(p.check.Judge)
	}
	if err := t.runOn(ctx, typed, rules); err != nil {
		return err
	}
	var note *conformance.Failure // one for all rules, so that it is told once
	for i, p := range rules {
		if p.outcome.Status != conformance.Pass || p.rule.Note || piped[i] == nil {
			continue
		}
		if note == nil {
			note = &conformance.Failure{Input: piped[i].Input, Outcome: piped[i].Outcome}
			note.Kind, note.Note, note.Explanation = piped[i].Kind, true, why
		}
		p.outcome.Status, p.outcome.Failure, p.onlyTyped = conformance.Note, note, true
	}
	return nil
}

// tellOfMissingInput explains the crashes of a program that read on at the end of its input.
func (t *trial) tellOfMissingInput(ctx context.Context, rules []*planned) {
	for _, p := range rules {
		f := p.outcome.Failure
		if p.outcome.Status != conformance.Fail || f.Kind != conformance.Crash ||
			!inputRanOut().MatchString(f.Outcome.Detail) {
			continue
		}
		// Java throws the same at the end of a file or a string, but then more input changes nothing.
		if !strings.Contains(f.Outcome.Detail, "EOF when reading a line") {
			more, err := t.trusted(p).Run(ctx, withLine(f.Input, "1"))
			if err != nil || more.Detail == f.Outcome.Detail || p.rule.Random {
				continue
			}
		}
		f.Explanation += "; " + needsMore
	}
}
