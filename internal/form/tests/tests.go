// Package tests is the form of a case that names some of the instructor's unit tests. Those that pass on
// the solution must pass on the program.
package tests

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/suite"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

// For returns the form for the files and classes of one assignment.
func For(files []string) *form.Form {
	return &form.Form{
		Key:      "tests",
		Starts:   lang.Tests,
		Narrated: true,
		About: "This names unit tests of the assignment, which call your code. " +
			"If you were given them, run them beside your files.",
		Admit: func(input []byte) error {
			picks := suite.ReadPicks(input)
			if len(picks) == 0 {
				return errors.New("it names no test")
			}
			for _, pick := range picks {
				if file := suite.Parts(pick)[0]; !slices.Contains(files, file) {
					return fmt.Errorf("there is no %q in %s/; %s", file, suite.Folder, text.OneOf(file, files))
				}
			}
			return nil
		},
		Judge: judging,
	}
}

func judging(r form.Rule) form.Judging {
	return form.Judging{
		Judge: func(solution conformance.Subject) conformance.Judge {
			if !r.Solved {
				solution = nil
			}
			return judge{bytes.Join(r.Survey(), nil), solution}.judge
		},
		View:     view,
		Show:     func(_, _ []byte) []byte { return nil }, // the explanation has it all
		Prune:    prune,
		Compares: r.Solved,
	}
}

type judge struct {
	// whole is all that the assignment's rules pick.
	whole []byte
	// solution is nil if there is none.
	solution conformance.Subject
}

func (j judge) judge(ctx context.Context, input []byte, got conformance.Outcome) (*conformance.Mismatch, error) {
	results := suite.Read(got.Stdout)
	demanded, err := j.demanded(ctx, input, results)
	if err != nil {
		return nil, err
	}
	byID := map[string]suite.Result{}
	var failures []suite.Result
	for _, r := range results {
		byID[r.ID] = r
		if r.Status != suite.Passed && slices.ContainsFunc(demanded, func(id string) bool {
			return id == r.ID || r.Status == suite.Failed && suite.Holds(r.ID, id)
		}) {
			failures = append(failures, r)
		}
	}
	unrun := lists.Where(demanded, func(id string) bool { return byID[id].Status == "" })
	if len(failures)+len(unrun) == 0 {
		return nil, nil
	}
	passed := lists.Where(demanded, func(id string) bool { return byID[id].Status == suite.Passed })
	told := fmt.Sprintf("%d of %s passed", len(passed), text.Count(len(demanded), "test"))
	for _, r := range failures {
		if r.Status == suite.Skipped {
			r.Message = strings.TrimSuffix("it was skipped: "+strings.TrimSpace(r.Message), ": ")
		}
		told += "\n" + failed + r.ID + "\n" + strings.TrimSuffix(r.Indented(), "\n")
	}
	for _, id := range unrun {
		told += "\n" + notRun + id
	}
	return &conformance.Mismatch{Kind: result.FailedTest, Explanation: told}, nil
}

// How the lines of an explanation start that name a test.
const failed, notRun = "failed: ", "not run: "

// demanded returns the tests that must pass. Without a solution, those are all that do not skip themselves.
func (j judge) demanded(ctx context.Context, input []byte, got []suite.Result) ([]string, error) {
	picks := suite.ReadPicks(input)
	if j.solution == nil {
		run := lists.Where(got, func(r suite.Result) bool {
			return r.Status == suite.Failed || r.Status == suite.Passed && picks.Take(r.ID)
		})
		if len(run) == 0 {
			return nil, errNoTest(picks[0])
		}
		return ids(run), nil
	}
	// The solution's one run of the whole serves for every part of it.
	asked := j.whole
	if slices.ContainsFunc(picks, func(pick string) bool { return !suite.ReadPicks(j.whole).Take(pick) }) {
		asked = input
	}
	want, err := form.Answer(ctx, j.solution, asked)
	if err != nil {
		return nil, err
	}
	results := lists.Where(suite.Read(want.Stdout), func(r suite.Result) bool {
		return picks.Take(r.ID) || slices.ContainsFunc(picks, suite.Picks{r.ID}.Take)
	})
	if bad := lists.Where(results, func(r suite.Result) bool { return r.Status == suite.Failed }); len(bad) > 0 {
		return nil, fmt.Errorf("the solution itself fails the tests; mend the one or the other\n%s",
			strings.TrimSpace(string(suite.Write(bad))))
	}
	passed := ids(lists.Where(results, func(r suite.Result) bool { return r.Status == suite.Passed }))
	for _, pick := range picks {
		if !slices.ContainsFunc(passed, suite.Picks{pick}.Take) {
			return nil, errNoTest(pick)
		}
	}
	return lists.Where(passed, picks.Take), nil
}

func errNoTest(pick string) error {
	return fmt.Errorf("%s names no test, or only skipped ones; check its spelling against %s/", pick, suite.Folder)
}

func ids(results []suite.Result) []string {
	return lists.Map(results, func(r suite.Result) string { return r.ID })
}

// view has what the picked tests said, so that a hint needs the same messages as well as the same failures.
func view(input, output []byte) (string, error) {
	picks := suite.ReadPicks(input)
	results := lists.Where(suite.Read(output), func(r suite.Result) bool { return picks.Take(r.ID) })
	for i, r := range results {
		results[i].Message = r.WithoutPlace()
	}
	return string(suite.Write(results)), nil
}

// prune makes the first failing test the proof, if it also fails alone. It changes only the failure's
// input, since the student is still to hear of the other tests.
func prune(_ context.Context, _ conformance.Subject, f *conformance.Failure, try form.Try) *conformance.Failure {
	picks := suite.ReadPicks(f.Input)
	for _, line := range text.Lines(f.Explanation) {
		id := strings.TrimPrefix(strings.TrimPrefix(line, failed), notRun)
		if id == line || !picks.Take(id) {
			continue
		}
		if alone := (suite.Picks{id}).Bytes(); !slices.Equal(alone, f.Input) && try(alone) != nil {
			f.Input = alone
		}
		break
	}
	return f
}
