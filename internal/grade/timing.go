package grade

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// Time judges a program that should be right, one fresh process at a time, and returns its slowest
// run. Its error says in one line why the program is not known to pass.
func (g *Grader) Time(ctx context.Context, tree *source.Tree) (slowest time.Duration, _ error) {
	unjudged := func(why string) error {
		first, _, _ := strings.Cut(why, "\n")
		return errors.New("it cannot be judged here: " + strings.TrimRight(first, ".:"))
	}
	program, err := g.Tools.Build(ctx, g.Request(tree, true))
	if lang.Unbuilt(err) != nil {
		return 0, errors.New("it does not build")
	} else if err != nil {
		return 0, unjudged(err.Error())
	}
	defer func() { _ = program.Close() }()
	r, err := g.Built(ctx, "solution", timedProgram{program, &slowest}, Options{Jobs: 1, Undiagnosed: true})
	if err != nil {
		return 0, unjudged(err.Error())
	}
	var failed []string
	for _, rule := range r.Rules {
		switch rule.Status {
		case result.NotJudged:
			return 0, unjudged(rule.Problem)
		case result.Fail:
			failed = append(failed, rule.ID)
		}
	}
	if len(failed) > 0 {
		return 0, fmt.Errorf("it fails %s", text.Some(failed, 5, strings.Clone))
	}
	return slowest, nil
}

type timedProgram struct {
	lang.Program
	slowest *time.Duration
}

func (p timedProgram) Open(ctx context.Context, e lang.Entry) (lang.Runners, error) {
	runners, err := p.Program.Open(ctx, e)
	return runners.Wrap(func(s conformance.Subject) conformance.Subject { return timedSubject{s, p.slowest} }), err
}

type timedSubject struct {
	conformance.Subject
	slowest *time.Duration
}

func (s timedSubject) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	defer func(start time.Time) { *s.slowest = max(*s.slowest, time.Since(start)) }(time.Now())
	return s.Subject.Run(ctx, input)
}
