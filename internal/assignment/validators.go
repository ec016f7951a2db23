package assignment

import (
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment/validator"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
)

// ValidatorsFolder has a folder for each program that judges inputs or outputs.
const ValidatorsFolder = "validators"

// Validators are the assignment's programs that judge. Only whoever has the toolchains can run them.
type Validators struct {
	// Programs has each program once, without arguments.
	Programs []validator.Validator
	// Input must all accept an input to the program's console.
	Input []validator.Validator

	// byRule has the judging of each rule with output validators.
	byRule map[string]func(validator.Programs) form.Judging
}

// Judges reports whether a rule has output validators.
func (v Validators) Judges(rule Rule) bool { return v.byRule[rule.ID] != nil }

// Judge returns a rule's judge, whether or not that needs a validator.
func (v Validators) Judge(rule Rule, solution conformance.Subject, programs validator.Programs) conformance.Judge {
	if !v.Judges(rule) {
		return rule.Judge(solution)
	}
	judge := v.byRule[rule.ID](programs).Judge(solution)
	// A validator is promised the output of a run that ended well, and may break on any other.
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		if got.Abort != "" {
			return &conformance.Mismatch{}, nil
		} else if got.Exit != 0 {
			return &conformance.Mismatch{Explanation: fmt.Sprintf("the exit status is %d, and should be 0", got.Exit)}, nil
		}
		return judge(ctx, input, got)
	}
}

func (l *loader) readInputValidators() error {
	for _, command := range l.InputValidators {
		v, err := l.readValidator("input_validators", command)
		if err != nil {
			return err
		}
		l.a.Validators.Input = append(l.a.Validators.Input, v)
	}
	return nil
}

// readValidator reads a name that is followed by arguments.
func (l *loader) readValidator(key, command string) (v validator.Validator, err error) {
	words := strings.Fields(command)
	if len(words) == 0 || !validID().MatchString(words[0]) {
		return v, l.errorf(key, "%q does not start with the name of a folder in %s/", command, ValidatorsFolder)
	}
	for _, v := range l.a.Validators.Programs {
		if v.Name == words[0] {
			v.Args = words[1:]
			return v, nil
		}
	}
	folder := path.Join(ValidatorsFolder, words[0])
	files, err := readFolder(l.files, folder)
	if err != nil {
		return v, l.errorf(key, "%w; %s must be a folder of source code", err, folder)
	} else if files == nil {
		return v, l.errorf(key, "there is no validator %s; put its source code in %s/", words[0], folder)
	}
	v = validator.Validator{Name: words[0], Tree: &source.Tree{Files: files}}
	l.a.Validators.Programs = append(l.a.Validators.Programs, v)
	v.Args = words[1:]
	return v, nil
}

func (r *ruleLoader) readOutputValidators(stated form.Rule) error {
	const key = "output_validators"
	switch {
	case len(r.OutputValidators) == 0:
		return nil
	case !r.rule.Route.Console:
		return r.complain(key, "a validator judges the standard output for a standard input; "+
			"give this rule a judge in its place")
	case r.Judge != "" || r.Compare != "" || r.Tolerance != nil:
		return r.complain(key, "the validators decide alone; remove judge, compare and tolerance from this rule")
	}
	var judges []func(validator.Programs) script.Judge
	for _, command := range r.OutputValidators {
		judge, err := r.readOutputValidator(key, command)
		if err != nil {
			return err
		}
		judges = append(judges, judge)
	}
	if r.a.Validators.byRule == nil {
		r.a.Validators.byRule = map[string]func(validator.Programs) form.Judging{}
	}
	route := r.rule.Route
	r.a.Validators.byRule[r.ID] = func(programs validator.Programs) form.Judging {
		bound := stated
		bound.Judge = func(ctx context.Context, in, out []byte, want script.Expected) (*conformance.Mismatch, error) {
			for _, judge := range judges {
				if m, err := judge(programs)(ctx, in, out, want); m != nil || err != nil {
					return m, err
				}
			}
			return nil, nil
		}
		return route.Judge(bound)
	}
	return nil
}

func (r *ruleLoader) readOutputValidator(key, command string) (func(validator.Programs) script.Judge, error) {
	words := strings.Fields(command)
	if len(words) == 0 || words[0] != validator.DefaultName {
		v, err := r.readValidator(r.at+key, command)
		return v.Judge, err
	}
	judge, err := validator.Default(words[1:])
	if err != nil {
		return nil, r.complain(key, "%w", err)
	}
	return func(validator.Programs) script.Judge { return judge }, nil
}
