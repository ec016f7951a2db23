package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/classroom"
	"github.com/umpire/umpire/internal/demo"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/intake"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/store"
	"github.com/umpire/umpire/internal/text"
)

const demoCases = 100

func (a *app) demoCommand() *cobra.Command {
	var out, play string
	var standIns bool
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Grade a bundled class, to see what umpire does",
		Long: `Grade a dozen model-written programs for the table tennis assignment, in Java,
Python and C. Those that this machine cannot build are left out.`,
		Example: "  umpire demo\n  umpire demo --out /tmp/demo",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			switch {
			case cmd.Flags().Changed("play"):
				return demo.Play(play, a.stdin, a.stdout)
			case out == "":
				return usageError(cmd, "--out needs a folder")
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			return a.demo(ctx, store.Dir(out), standIns)
		},
	}
	cmd.Flags().StringVar(&out, "out", "umpire-demo", "write the submissions, marks and pages to `DIR`")
	cmd.Flags().BoolVar(&standIns, "stand-ins", false, "grade the programs inside umpire, as if there were no compiler")
	cmd.Flags().StringVar(&play, "play", "", "be the stand-in of this `NAME`")
	cmd.Flags().Lookup("stand-ins").Hidden, cmd.Flags().Lookup("play").Hidden = true, true
	return cmd
}

func (a *app) demo(ctx context.Context, dir store.Dir, standIns bool) error {
	as, err := assignment.Open(demo.Assignment, nil)
	if err != nil {
		return err
	}
	grader, done := trustingGrader(as)
	defer done()
	class, absent := demo.Buildable(ctx, grader.Tools.Languages)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	head := []string{demo.Assignment}
	if standIns = standIns || len(class) == 0; standIns {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		player := demo.Player{self, "demo", "--play"}
		class, head = demo.StandIns(), append(head, player.Flags()...)
		grader.Tools.Languages, grader.Tools.Level = append(grader.Tools.Languages, player), sandbox.None
	}
	if grader.Tools.Level == sandbox.None {
		head = append(head, "--no-sandbox")
	}
	if err := demo.Write(dir, class); err != nil {
		return err
	}
	if err := a.judgeDemo(ctx, grader, dir, head); err != nil {
		return err
	}
	summary, err := classroom.Publish(dir, classroom.EveryShard)
	if err != nil {
		return err
	}
	if len(summary.Marks) == 0 {
		a.status = statusCouldNotJudge
	}
	return a.tellDemo(summary, dir, head, absent, standIns)
}

func (a *app) judgeDemo(ctx context.Context, grader *grade.Grader, dir store.Dir, head []string) error {
	download, err := intake.Open(dir.Path(demo.Submissions))
	if err != nil {
		return err
	}
	defer download.Close()
	o := classroom.Options{Shard: 1, Shards: 1, Source: dir.Path(demo.Submissions), Options: grade.Options{
		Cases: demoCases, Seed: defaultSeed, Jobs: runtime.GOMAXPROCS(0), Invocation: grade.Invocation{Head: head},
	}}
	run, err := classroom.Prepare(ctx, grader, download, dir, o)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(a.stderr, "%s, %d cases each: judging %d, %d unchanged\n",
		text.Count(len(run.Class.Students), "model-written submission"), demoCases, len(run.Due), len(run.Kept))
	advance, erase := a.progress("grading", len(run.Due))
	defer erase()
	return run.Judge(ctx, func() { advance(1) })
}

// tellDemo prints one failure, then the class, then what to do next.
func (a *app) tellDemo(summary *classroom.Summary, dir store.Dir, head []string, absent []demo.Absence, standIns bool) error {
	var b, next strings.Builder
	for _, student := range summary.Class.Students {
		r, err := dir.Result(summary.Class, student)
		if err != nil || r.Verdict != result.Fail {
			continue
		}
		path := dir.Path(demo.Submissions + "/" + student.ID)
		b.WriteString("One submission\n\n")
		if err := report.Write(&b, "text", r, report.Options{Color: a.color()}); err != nil {
			return err
		}
		b.WriteString("\nThe whole class\n\n")
		fmt.Fprintf(&next, "Try next:    %s\n", text.Safe(text.ShellQuote(slices.Concat([]string{calledAs(), "check"}, head, []string{path})...)))
		break
	}
	b.WriteString(describeClass(summary, dir) + next.String())
	if standIns {
		b.WriteString("\nNo compiler was used: these programs are inside umpire, and were run and judged like any other.\n")
	} else if len(absent) > 0 {
		b.WriteString("\n")
	}
	for _, lack := range absent {
		fmt.Fprintf(&b, "Left out %s: %s\n", text.Count(lack.Programs, lack.Language+" program"), text.Safe(lack.Why.Error()))
	}
	_, err := fmt.Fprint(a.stdout, b.String())
	return err
}

// calledAs is how to start umpire again, which after `make demo` is not on PATH.
func calledAs() string {
	if filepath.IsAbs(os.Args[0]) {
		return "umpire"
	}
	return os.Args[0]
}
