package grade

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/assignment/validator"
	"github.com/umpire/umpire/internal/grade/memo"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
)

// validatorLimits are those that problem packages promise, whatever the students' are.
var validatorLimits = proc.Limits{Time: time.Minute, Memory: 2 << 30, Output: 8 << 20}

type validatorProgram struct {
	*ownProgram
	// subject remembers its verdicts, since most of a class prints the same.
	subject conformance.Subject
}

// newValidator builds as if there were no assignment, whose main and provided files are for other programs.
func (g *Grader) newValidator(v validator.Validator) validatorProgram {
	data := lists.Where(v.Tree.Files, func(f source.File) bool { return source.Of(f.Path) == nil })
	program := &ownProgram{
		tools:   g.Tools,
		place:   filepath.Join(g.Assignment.Dir, assignment.ValidatorsFolder, v.Name),
		request: lang.Request{Tree: v.Tree, Provided: data, Limits: validatorLimits},
	}
	return validatorProgram{program, memo.Subject(program.at(lang.Entry{Kind: lang.Runs}))}
}

// Validator performs the cases of one of the assignment's validators.
func (g *Grader) Validator(v validator.Validator) conformance.Subject {
	return g.validators[v.Name].subject
}

// invalid says which input validator refuses an input and why, or "" if none does.
func (g *Grader) invalid(ctx context.Context, input []byte) (string, error) {
	for _, v := range g.Assignment.Validators.Input {
		if why, err := v.Refusal(ctx, g.Validator, input); err != nil {
			return "", err
		} else if why != "" {
			return fmt.Sprintf("the input validator %s refuses it (%s)", v.Name, why), nil
		}
	}
	return "", nil
}

// TryValidators says what is wrong if a validator does not build, or refuses a sample that a rule
// runs. Its error means that this machine cannot tell.
func (g *Grader) TryValidators(ctx context.Context) (problem string, _ error) {
	a := g.Assignment
	for _, v := range a.Validators.Programs {
		if _, err := g.validators[v.Name].build(ctx); lang.Unbuilt(err) != nil {
			return fmt.Sprintf("the validator %s does not build\n%v", v.Name, err), nil
		} else if err != nil {
			return "", err
		}
	}
	for _, s := range a.Samples {
		runs := func(r assignment.Rule) bool { return r.Route.Console && r.IsSample(s.Input) }
		if len(a.Validators.Input) == 0 || !slices.ContainsFunc(a.Rules, runs) {
			continue
		}
		why, err := g.invalid(ctx, s.Input)
		if err != nil {
			return "", err
		} else if why != "" {
			return fmt.Sprintf("samples/%s.in is not valid\n%s; mend or remove the one that is wrong", s.Name, why), nil
		}
	}
	return "", nil
}

func (p *preflight) tryValidators(ctx context.Context) error {
	problem, err := p.TryValidators(ctx)
	if problem != "" {
		return errors.New(problem)
	}
	p.partial = p.partial || err != nil // a rule that needs the validator will not be judged, and will say why
	return nil
}
