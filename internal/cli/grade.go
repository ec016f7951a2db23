package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/text"
)

const maxShards = 10_000

type gradeFlags struct {
	toolFlags
	cases      caseFlags
	gradebook  gradebookFlags
	out, shard string
}

func (a *app) gradeCommand() *cobra.Command {
	var f gradeFlags
	cmd := &cobra.Command{
		Use:   "grade ASSIGNMENT (DIR | ZIP) --out DIR",
		Short: "Grade a class, from a folder or an LMS download",
		Long: `Judge every submission in a folder, or in a download from Canvas, Moodle,
Blackboard, Brightspace, GitHub Classroom or Gradescope. Write the marks, a page
on the class and one for each student. A rerun judges only what has changed.

Exit status: 0 everyone was judged, 2 wrong usage or someone was not.`,
		Example: `  umpire grade table-tennis submissions.zip --out graded
  umpire grade table-tennis moodle.zip --out graded --moodle-worksheet Grades.csv
  umpire grade table-tennis canvas.zip --out graded --max-mark 100
  umpire grade table-tennis submissions.zip --out graded --roster students.csv
  umpire grade table-tennis submissions.zip --out graded --shard 2/8`,
		Args: arguments(2, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			o, err := f.options(cmd, args[0])
			if err != nil {
				return err
			}
			as, err := f.open(cmd, args[0])
			if err != nil {
				return err
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			return a.grade(ctx, as, args[1], &f, o)
		},
	}
	f.register(cmd)
	f.cases.register(cmd)
	f.gradebook.register(cmd)
	cmd.Flags().StringVar(&f.out, "out", "", "write results, marks and pages to `DIR`")
	cmd.Flags().StringVar(&f.shard, "shard", "1/1", "judge only part `I/N` of the class, counting from 1")
	return cmd
}

func (f *gradeFlags) options(cmd *cobra.Command, assignmentName string) (class.Options, error) {
	o := class.Options{Commands: []string{f.build, f.run}, CanvasMax: f.gradebook.maxMark, Options: grade.Options{
		Cases: f.cases.cases, Seed: f.cases.seed, Jobs: f.cases.jobs, Fresh: f.fresh,
	}}
	o.RerunAt = rerunInClass(o.Options, assignmentName, f.repeated())
	part, whole, _ := strings.Cut(f.shard, "/")
	o.Shard, _ = strconv.Atoi(part) // 0 if it is no number
	o.Shards, _ = strconv.Atoi(whole)
	switch {
	case f.out == "":
		return o, usageError(cmd, "say where the results go, with --out DIR")
	case o.Shard < 1 || o.Shard > o.Shards || o.Shards > maxShards:
		return o, usageError(cmd, "--shard must be I/N, with I from 1 to N and N at most %d, like 2/8", maxShards)
	}
	return o, cmp.Or(f.cases.validate(cmd), f.gradebook.validate(cmd))
}

func (a *app) grade(
	ctx context.Context, as *assignment.Assignment, source string, f *gradeFlags, o class.Options,
) error {
	if samePlace(source, f.out) {
		return fmt.Errorf("the results would land among the submissions; give --out a folder other than %s", source)
	}
	download, err := intake.Open(source, append(as.Places(), f.out)...)
	if err != nil {
		return err
	}
	defer download.Close()
	dir := folder.Dir(f.out)
	// Only a folder that exists can be hidden.
	if _, err := os.Stat(f.out); err != nil {
		if err := os.MkdirAll(f.out, 0o777); err != nil {
			return fmt.Errorf("%w; give --out a folder that you can write to", err)
		}
		defer os.Remove(f.out) // which leaves a folder that has results
	}
	grader, done, err := f.grader(as, source, f.out)
	if err != nil {
		return err
	}
	defer done()
	o.Source, o.Check = source, checkWith(as, f.repeated())
	run, err := class.Prepare(ctx, grader, download, dir, o)
	if err != nil {
		return err
	}
	warnings, err := grader.Preflight(ctx, o.Options)
	if err != nil {
		return err
	}
	run.Class.Warnings = append(run.Class.Warnings, warnings...)
	if err := f.gradebook.keepFiles(dir); err != nil {
		return err
	}
	if err := a.judgeClass(ctx, run); err != nil {
		return err
	}
	return a.publish(dir, o.Shard)
}

func (a *app) judgeClass(ctx context.Context, run *class.Run) error {
	_, _ = fmt.Fprintf(a.stderr, "%s (%s): judging %d, %d unchanged\n",
		text.Count(len(run.Class.Students), "submission"), run.Class.Layout, len(run.Due), len(run.Kept))
	// These are told before the wait, while it is cheap to stop.
	for _, warning := range append([]string{run.Guess}, run.Class.Warnings...) {
		if warning != "" {
			_, _ = fmt.Fprintf(a.stderr, "\nWARNING: %s\n\n", report.Line(warning))
		}
	}
	advance, erase := a.progress("grading", len(run.Due))
	defer erase()
	return run.Judge(ctx, func() { advance(1) })
}
