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

const inputKey, outputKey = "input_validators", "output_validators"

// JudgeWith is Judge for any rule. Only whoever has the toolchains can run validators, and gives their programs.
func (r Rule) JudgeWith(solution conformance.Subject, programs validator.Programs) conformance.Judge {
	if r.validated == nil {
		return r.Judge(solution)
	}
	judge := r.validated(programs).Judge(solution)
	// A validator is promised the output of a run that ended well, and may break on any other.
	return func(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
		switch {
		case got.Abort != "":
			return &conformance.Mismatch{}, nil
		case got.Exit != 0:
			why := fmt.Sprintf("the exit status is %d, and should be 0", got.Exit)
			return &conformance.Mismatch{Explanation: why}, nil
		}
		return judge(ctx, input, got)
	}
}

func (r *ruleLoader) readValidators(stated form.Rule) (err error) {
	switch {
	case r.rule.Route.Console && !r.rule.Route.Prompted:
	case r.InputValidators != nil || r.OutputValidators != nil:
		return r.complain("id", "validators work on plain standard input and output, which rule %s does not have; "+
			"give it a judge in their place", r.ID)
	}
	if r.rule.InputValidators, err = r.readCommands(inputKey, r.InputValidators); err != nil {
		return err
	}
	outputs, err := r.readCommands(outputKey, r.OutputValidators)
	if err != nil || len(outputs) == 0 {
		return err
	}
	if r.Judge != "" || r.Compare != "" || r.Tolerance != nil {
		return r.complain(outputKey, "the validators decide alone; remove judge, compare and tolerance from this rule")
	}
	route := r.rule.Route
	r.rule.OutputValidators, r.rule.Keyed = outputs, true
	r.rule.validated = func(programs validator.Programs) form.Judging {
		bound := stated
		bound.Judge = func(ctx context.Context, in, out []byte, want script.Expected) (*conformance.Mismatch, error) {
			for _, v := range outputs {
				if m, err := v.Judge(ctx, programs, in, out, want); m != nil || err != nil {
					return m, err
				}
			}
			return nil, nil
		}
		return route.Judge(bound)
	}
	return nil
}

// readCommands reads names that are followed by arguments.
func (r *ruleLoader) readCommands(key string, commands []string) (all []validator.Validator, err error) {
	for _, command := range commands {
		var v validator.Validator
		switch words := strings.Fields(command); {
		case len(words) == 0 || !validID().MatchString(words[0]):
			err = fmt.Errorf("%q does not start with the name of a folder in %s/", command, ValidatorsFolder)
		case words[0] == validator.DefaultName && key == outputKey:
			v, err = validator.Default(words[1:])
		default:
			v.Name, v.Args = words[0], words[1:]
			err = r.readValidator(v.Name)
		}
		if err != nil {
			return nil, r.complain(key, "%w", err)
		}
		all = append(all, v)
	}
	return all, nil
}

func (l *loader) readValidator(name string) error {
	if l.a.Validators[name] != nil {
		return nil
	}
	folder := path.Join(ValidatorsFolder, name)
	files, err := readFolder(l.files, folder)
	if err != nil {
		return fmt.Errorf("%w; %s must be a folder of source code", err, folder)
	} else if files == nil {
		return fmt.Errorf("there is no validator %s; put its source code in %s/", name, folder)
	}
	l.a.Validators[name] = &source.Tree{Files: files}
	return nil
}
