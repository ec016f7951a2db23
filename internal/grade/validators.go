package grade

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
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

// newValidator builds as if there were no assignment, whose commands and provided files are for other programs.
func (g *Grader) newValidator(name string, tree *source.Tree) validatorProgram {
	data := lists.Where(tree.Files, func(f source.File) bool { return source.Of(f.Path) == nil })
	program := &ownProgram{
		tools:   &lang.Set{Level: g.Tools.Level, Toolchains: g.Tools.Toolchains},
		place:   filepath.Join(g.Assignment.Dir, assignment.ValidatorsFolder, name),
		request: lang.Request{Tree: tree, Provided: data, Limits: validatorLimits},
	}
	return validatorProgram{program, memo.Subject(program.at(lang.Entry{Kind: lang.Runs}))}
}

func (g *Grader) validator(name string) conformance.Subject { return g.validators[name].subject }

// BuildValidator builds one of the assignment's validators. Its errors are those of a lang.Builder.
func (g *Grader) BuildValidator(ctx context.Context, name string) error {
	_, err := g.validators[name].build(ctx)
	return err
}

// Invalid says which of a rule's input validators refuses an input and why, or "" if none does.
func (g *Grader) Invalid(ctx context.Context, rule assignment.Rule, input []byte) (string, error) {
	for _, v := range rule.InputValidators {
		if why, err := v.Refusal(ctx, g.validator, input); err != nil {
			return "", err
		} else if why != "" {
			return fmt.Sprintf("the input validator %s refuses it (%s)", v.Name, why), nil
		}
	}
	return "", nil
}

// tryValidators builds those that grading needs. Whether the samples are valid is left to the audit.
func (p *preflight) tryValidators(ctx context.Context) error {
	for _, rule := range p.Assignment.Rules {
		needed := rule.OutputValidators
		if rule.Generate != nil {
			needed = slices.Concat(needed, rule.InputValidators)
		}
		for _, v := range needed {
			if v.IsDefault() {
				continue
			}
			err := p.BuildValidator(ctx, v.Name)
			if lang.Unbuilt(err) != nil {
				return fmt.Errorf("the validator %s does not build\n%w", v.Name, err)
			}
			p.partial = p.partial || err != nil // the rule will not be judged, and will say why
		}
	}
	return nil
}
