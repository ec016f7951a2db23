// Package assignment makes conformance checks of an assignment's rules.
package assignment

import (
	"errors"
	"fmt"

	"github.com/umpire/umpire/conformance"
	loader "github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/sandbox"
)

// Load reads a built-in assignment by its name, or a folder by its path. It returns a check for
// each rule that judges standard output for standard input, with its share of the cases as in
// `umpire check`. Notes are left out, and so are rules that need source code. A rule with runs or
// free prompts is an error, since no [conformance.Subject] can take its cases.
//
// The assignment's solution is built and run when a judge needs it, with no sandbox. Call done
// once the checks have run, to end its processes and remove its files.
func Load(nameOrPath string, cases int) (checks []conformance.Check, done func(), err error) {
	a, err := builtin.Open(nameOrPath, loader.Options{})
	if err != nil {
		return nil, nil, err
	}
	o := grade.Options{Cases: cases}
	for _, rule := range a.Rules {
		switch route := rule.Route; {
		case rule.Note || rule.Compiles || !route.Starts.IsOwn():
		case route.Entry().Hosted():
			return nil, nil, fmt.Errorf("rule %s of %s needs more of a program than an output for an input; "+
				"use `umpire check`", rule.ID, a.Name)
		default:
			o.Rules = append(o.Rules, rule.ID)
		}
	}
	if o.Rules == nil {
		return nil, nil, errors.New(a.Name + " has no rule on standard input and output; use `umpire check`")
	}
	g := grade.New(a, all.Follow(all.New(all.Options{Level: sandbox.None}), a.Recipe))
	for _, c := range g.CommandChecks(o) {
		checks = append(checks, c.Check)
	}
	return checks, func() { _, _ = g.Close(), g.Tools.Close() }, nil
}
