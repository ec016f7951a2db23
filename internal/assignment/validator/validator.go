// Package validator judges inputs and outputs by the conventions of Kattis problem packages: with
// programs that answer by their exit status, or with that format's default comparison.
package validator

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/text"
)

// The exit statuses are unusual, so that a validator that breaks gives no verdict by accident.
const accepts, rejects = 42, 43

// What an output validator finds in its folder.
const (
	inputFile, answerFile = "case.in", "case.ans"
	feedbackFolder        = "feedback/"
	messageFile           = feedbackFolder + "judgemessage.txt"
)

// A Validator is a program of the assignment with its arguments, or the default comparison.
type Validator struct {
	Name string
	Args []string

	comparison *comparison
}

// IsDefault reports whether it needs no program.
func (v Validator) IsDefault() bool { return v.comparison != nil }

// Programs returns what performs the cases of package shell with a validator's program.
type Programs func(name string) conformance.Subject

func (v Validator) run(ctx context.Context, p Programs, c shell.Case) (conformance.Outcome, shell.Transcript, error) {
	got, err := p(v.Name).Run(ctx, []byte(c.Lines(shell.Program)))
	if err != nil {
		return got, shell.Transcript{}, err
	}
	t, err := shell.Read(c, got.Stdout)
	if proc.Stopped(got.Abort) {
		err = fmt.Errorf("the validator %s ends in a %s (%s); mend it", v.Name, got.Abort, got.Detail)
	}
	return got, t, err
}

// Refusal says why an input validator refuses an input, or "" if the input is valid. A crash
// is a refusal, since such programs are commonly written as a row of assertions.
func (v Validator) Refusal(ctx context.Context, p Programs, input []byte) (string, error) {
	var c shell.Case
	if err := c.Run(v.Args, append([]byte{}, input...)); err != nil {
		return "", fmt.Errorf("the validator %s cannot be given the input: %w", v.Name, err)
	}
	got, t, err := v.run(ctx, p, c)
	if err != nil || got.Abort == "" && t.Runs[0].Exit == accepts {
		return "", err
	}
	return ending(got, t.Runs[0]), nil
}

// ending tells how a run ended, with its last words.
func ending(got conformance.Outcome, run shell.Run) string {
	said := bytes.TrimSpace(slices.Concat(run.Stdout, run.Stderr))
	last := text.Clip(text.Valid(said[bytes.LastIndexByte(said, '\n')+1:]), 200)
	if got.Abort != "" && strings.Contains(got.Detail, last) {
		return got.Detail
	}
	return strings.TrimSuffix(cmp.Or(got.Detail, fmt.Sprint("exit status ", run.Exit))+": "+last, ": ")
}

// Judge asks an output validator.
func (v Validator) Judge(
	ctx context.Context, p Programs, input, output []byte, expected script.Expected,
) (*conformance.Mismatch, error) {
	answer, err := expected()
	if err != nil {
		return nil, err
	} else if v.IsDefault() {
		return v.comparison.judge(answer, output), nil
	}
	var c shell.Case
	args := append([]string{inputFile, answerFile, feedbackFolder}, v.Args...)
	if err := cmp.Or(c.Write(inputFile, input), c.Write(answerFile, answer), c.Write(feedbackFolder, nil),
		c.Run(args, append([]byte{}, output...))); err != nil {
		return nil, fmt.Errorf("the validator %s cannot be given the case: %w", v.Name, err)
	}
	got, t, err := v.run(ctx, p, c)
	switch {
	case err != nil:
		return nil, err
	case got.Abort == "" && t.Runs[0].Exit == accepts:
		return nil, nil
	case got.Abort == "" && t.Runs[0].Exit == rejects:
		return &conformance.Mismatch{Explanation: message(t)}, nil
	}
	return nil, fmt.Errorf("the validator %s gave no verdict (%s); "+
		"it must exit with 42 to accept an output, or 43 to reject it", v.Name, ending(got, t.Runs[0]))
}

func message(t shell.Transcript) string {
	const rejected = "the assignment's validator rejects the output"
	for _, c := range t.Changes {
		if said := text.Squeeze(text.Valid(c.Data)); c.Name == messageFile && said != "" {
			return rejected + ": " + said
		}
	}
	return rejected
}
