// Package runs is the form of a case that writes a few files and runs the program in their folder.
//
// A script's generator makes the shell lines (script.go). The program's toolchain performs them, and
// what the rule observes of the transcript is compared with the solution's (observe.go).
package runs

import (
	"bytes"
	"cmp"
	"context"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/compare"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/script"
	"github.com/umpire/umpire/internal/source"
)

// Form is selected by a rule's runs.
var Form = &form.Form{
	Key:        "runs",
	Starts:     lang.Runs,
	Observable: []string{stdout, files, success, exit, stderr},
	Admit: func(input []byte) error {
		_, err := shell.Parse(input)
		return err
	},
	AdmitAnswer: admitAnswer,
	Fits:        fits,
	Outputs:     outputs,
	Paste:       paste,
	Generator:   generator,
	Script:      script.Values{Input: inputOf, Output: outputOf},
	Judge:       judge,
	About: "These are shell commands. To try them, run them in an empty folder, " +
		"with the command that starts your program in place of " + shell.Program + ".",
}

type mismatch = conformance.Mismatch

func read(input, output []byte) (shell.Case, shell.Transcript, error) {
	c, err := shell.Parse(input)
	if err != nil {
		return nil, shell.Transcript{}, err
	}
	t, err := shell.Read(c, output)
	return c, t, err
}

func fits(input, sample, output []byte) bool {
	_, t, err := read(input, output)
	return err == nil && compare.Options{}.Compare(string(sample), string(printed(t))) == nil
}

func printed(t shell.Transcript) (all []byte) {
	for _, run := range t.Runs {
		all = append(all, run.Stdout...)
	}
	return all
}

func outputs(input, output []byte, rewrite func(run int, stdin, stdout []byte) []byte) []byte {
	c, t, err := read(input, output)
	if err != nil {
		return output
	}
	for i, step := range c.Runs()[:len(t.Runs)] {
		t.Runs[i].Stdout = rewrite(i, step.Data, t.Runs[i].Stdout)
	}
	return t.Bytes(c)
}

// mostCleared bounds the files that a proof removes.
const mostCleared = 5

// paste first removes the files that the program makes, since an earlier try may have left them.
func paste(input, output []byte, by lang.ByHand) string {
	c, t, _ := read(input, output) // the transcript of a run that was stopped may be cut short
	var first, made []string
	for _, change := range t.Changes {
		if change.Kind == shell.File && !change.Changed && source.Of(change.Name) == nil {
			made = append(made, shell.Quote("./"+change.Name))
		}
	}
	if len(made) > 0 && len(made) <= mostCleared {
		first = append(first, "rm -f "+strings.Join(made, " "))
	}
	return form.Before(append(first, by.Build)...) + c.Lines(by.Start)
}

var ofView = strings.NewReplacer(
	"the output lacks something that this rule looks for", "something that this rule looks for is missing",
	"the program printed nothing", "what this rule looks at is empty",
	"the output", "what this rule looks at",
)

func judge(r form.Rule) form.Judging {
	scripted := r.Judge
	if scripted == nil && r.View != nil {
		scripted = func(ctx context.Context, input, output []byte, want script.Expected) (*mismatch, error) {
			m, err := r.Compare(ctx, input, output, want)
			if m != nil { // a view may as well be of a file
				m.Explanation = ofView.Replace(m.Explanation)
			}
			return m, err
		}
	}
	o := observer{Options: r.Comparison, observed: r.Observe}
	if r.Observe == nil && scripted == nil {
		o.observed = []string{stdout, files, success}
	}
	j := form.Judging{View: r.View, Comparison: r.Comparison, Compares: r.Compares || o.observed != nil}
	j.SeesStatus = func(a, b int) bool {
		return scripted != nil || o.sees(exit) || o.sees(success) && (a == 0) != (b == 0)
	}
	if scripted == nil {
		j.Show = o.show
	}
	if r.View == nil {
		j.View = func(input, output []byte) (string, error) { return string(o.show(input, output)), nil }
	}
	against := r.Against(func(ctx context.Context, input, output []byte, want script.Expected) (*mismatch, error) {
		want = unthrown(input, want)
		thrown, err := exceptions(input, output, want, r.Solved)
		if err != nil || thrown != nil && !thrown.Note {
			return thrown, err
		}
		m, err := o.judge(input, output, want)
		if m == nil && err == nil && scripted != nil {
			m, err = screened(ctx, scripted, input, output, want)
		}
		return cmp.Or(m, thrown), err
	})
	j.Judge = func(solution conformance.Subject) conformance.Judge {
		return func(ctx context.Context, input []byte, got conformance.Outcome) (*mismatch, error) {
			if got.Abort != "" { // the later runs and the files are then unknown
				return &mismatch{}, nil
			}
			return against(solution)(ctx, input, got)
		}
	}
	return j
}

// screened keeps a missing file from stopping a script, which would leave a wrong program unjudged.
func screened(ctx context.Context, judge script.Judge, input, output []byte, want script.Expected) (*mismatch, error) {
	m, err := judge(ctx, input, output, want)
	if err == nil {
		if m != nil {
			m.Line = 0 // it would be taken for a line of the transcript
		}
		return m, nil
	}
	right, wantErr := want()
	if wantErr != nil || bytes.Equal(right, output) {
		return nil, err
	}
	if _, onSolution := judge(ctx, input, right, want); onSolution == nil {
		if m, _ := (observer{observed: []string{files}}).judge(input, output, want); m != nil && m.Want == "" {
			return m, nil
		}
	}
	return nil, err
}
