package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/gradescope"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/text"
)

type gradescopeFlags struct {
	toolFlags
	cases       caseFlags
	out, binary string
	// These are for the zip's own scripts.
	warm        bool
	autograde   string
	giveUpAfter time.Duration
}

func (a *app) gradescopeCommand() *cobra.Command {
	var f gradescopeFlags
	cmd := &cobra.Command{
		Use:   "gradescope ASSIGNMENT --out ZIP",
		Short: "Write an autograder zip",
		Long: `Write a complete autograder: its two scripts, umpire and the assignment. Upload it
under "Configure Autograder". It holds the solution, so keep it from students.`,
		Example: `  umpire export gradescope table-tennis --out autograder.zip
  umpire export gradescope ./hw3 --seed 7 --binary umpire-linux --out hw3.zip`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.cases.validate(cmd); err != nil {
				return err
			}
			if f.warm {
				return a.warm(cmd, args[0], &f)
			} else if f.autograde != "" {
				return a.autograde(cmd, args[0], &f)
			}
			return a.exportGradescope(cmd, args[0], &f)
		},
	}
	f.assignmentFlags.register(cmd)
	f.cases.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "write the autograder to `ZIP`")
	flags.StringVar(&f.binary, "binary", "", "pack this `FILE`, an umpire for Linux on amd64 (default: "+
		"the running one)")
	flags.DurationVar(&f.load.Timeout, "timeout", 0,
		"time limit `D` for one case, like 500ms (default: the assignment's)")
	flags.StringVar(&f.autograde, "autograde", "", "judge the submission at `PATH`, and print results.json")
	flags.DurationVar(&f.giveUpAfter, "give-up-after", time.Hour, "leave the submission not judged after `D`")
	flags.BoolVar(&f.warm, "warm", false, "only fill the cache")
	for _, name := range []string{"warm", "autograde", "give-up-after", "jobs"} {
		flags.Lookup(name).Hidden = true
	}
	return cmd
}

func (a *app) exportGradescope(cmd *cobra.Command, name string, f *gradescopeFlags) error {
	if !strings.EqualFold(filepath.Ext(f.out), ".zip") {
		return usageError(cmd, "name the zip to write, like --out autograder.zip")
	}
	as, err := f.open(cmd, name)
	if err != nil {
		return err
	}
	if f.binary == "" {
		if f.binary, err = os.Executable(); err != nil {
			return err
		}
	}
	binary, err := gradescope.ReadBinary(f.binary)
	if err != nil {
		return err
	}
	flags := []string{"--cases", fmt.Sprint(f.cases.cases), "--seed", fmt.Sprint(f.cases.seed)}
	if f.load.Timeout > 0 {
		flags = append(flags, "--timeout", f.load.Timeout.String())
	}
	own := as.Provided
	if as.Solution != nil {
		own = slices.Concat(own, as.Solution.Files)
	}
	libraries := all.Libraries(as.Needs, as.Provided)
	packed, err := gradescope.Pack(as, binary, flags, all.Programs(as.Recipe, own), libraries...)
	if err != nil {
		return err
	}
	if err := folder.Dir(filepath.Dir(f.out)).Write(filepath.Base(f.out), packed); err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "Wrote %s: %s, %s, seed %d.\nUpload it under \"Configure Autograder\", "+
		"and set the autograder's points to %s.\nIt holds the solution: keep it from students.\n",
		text.Safe(f.out), report.Line(as.Name), text.Count(f.cases.cases, "case"), f.cases.seed,
		report.Points(as.MaxScore()))
	return err
}

// warm does while the image is built what each of its containers would otherwise do again.
func (a *app) warm(cmd *cobra.Command, name string, f *gradescopeFlags) error {
	as, err := f.open(cmd, name)
	if err != nil {
		return err
	}
	g, closeGrader, err := f.grader(as)
	if err != nil {
		return err
	}
	defer closeGrader()
	ctx, stop := interruptible(cmd)
	defer stop()
	return g.Warm(ctx, f.options())
}

func (f *gradescopeFlags) options() grade.Options {
	return grade.Options{Cases: f.cases.cases, Seed: f.cases.seed, Jobs: f.cases.jobs}
}

// autograde prints results.json, whatever goes wrong.
func (a *app) autograde(cmd *cobra.Command, name string, f *gradescopeFlags) error {
	r, err := a.judgeInTime(cmd, name, f)
	if err != nil {
		a.complain(err)
		return json.NewEncoder(a.stdout).Encode(gradescope.NotJudged(err))
	}
	// Gradescope keeps this for the instructor.
	return cmp.Or(json.NewEncoder(a.stdout).Encode(gradescope.From(r)),
		report.Write(a.stderr, "text", r, report.Options{}))
}

// judgeInTime does not wait for a step that ignores the deadline, since Gradescope scores an overrun as zero.
func (a *app) judgeInTime(cmd *cobra.Command, name string, f *gradescopeFlags) (*result.Result, error) {
	const grace = 15 * time.Second
	var r *result.Result
	done := make(chan error, 1)
	go func() {
		var err error
		r, err = a.judgeUpload(cmd, name, f)
		done <- err
	}()
	select {
	case err := <-done:
		if !errors.Is(err, context.DeadlineExceeded) {
			return r, err
		}
	case <-time.After(f.giveUpAfter + grace):
	}
	const cause = "the program is very slow, or the autograder needs fewer cases or more time"
	return nil, fmt.Errorf("judging took over %v: %s", f.giveUpAfter, cause)
}

func (a *app) judgeUpload(cmd *cobra.Command, name string, f *gradescopeFlags) (*result.Result, error) {
	t, err := (&targetFlags{toolFlags: f.toolFlags}).open(cmd, []string{name, f.autograde})
	if err != nil {
		return nil, err
	}
	defer t.close()
	ctx, stop := interruptible(cmd)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, f.giveUpAfter)
	defer cancel()
	return a.judgeIfSound(ctx, t, f.options())
}
