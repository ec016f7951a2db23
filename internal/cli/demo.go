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
	"github.com/umpire/umpire/internal/builtin"
	"github.com/umpire/umpire/internal/class"
	"github.com/umpire/umpire/internal/class/folder"
	"github.com/umpire/umpire/internal/class/intake"
	"github.com/umpire/umpire/internal/cli/demo"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/report"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/sandbox"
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
			return a.demo(ctx, folder.Dir(out), standIns)
		},
	}
	cmd.Flags().StringVar(&out, "out", "umpire-demo", "write the submissions, marks and pages to `DIR`")
	cmd.Flags().BoolVar(&standIns, "stand-ins", false, "grade the programs inside umpire, as if there were no compiler")
	cmd.Flags().StringVar(&play, "play", "", "be the stand-in of this `NAME`")
	cmd.Flags().Lookup("stand-ins").Hidden, cmd.Flags().Lookup("play").Hidden = true, true
	return cmd
}

func (a *app) demo(ctx context.Context, dir folder.Dir, standIns bool) error {
	as, err := builtin.Open(demo.Assignment, assignment.Options{})
	if err != nil {
		return err
	}
	tools := trustingTools()
	defer func() { _ = tools.Close() }()
	programs, absent := demo.Buildable(ctx, tools.Toolchains)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var flags []string
	standIns = standIns || len(programs) == 0
	if standIns {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		player := demo.Player{self, "demo", "--play"}
		programs, flags = demo.StandIns(), player.Flags()
		tools.Toolchains, tools.Level = append(tools.Toolchains, player), sandbox.None
	}
	if tools.Level == sandbox.None {
		flags = append(flags, "--no-sandbox")
	}
	if err := demo.Write(dir, programs); err != nil {
		return err
	}
	grader := grade.New(as, tools)
	defer func() { _ = grader.Close() }()
	if err := a.judgeDemo(ctx, grader, dir, flags); err != nil {
		return err
	}
	summary, err := class.Publish(dir, class.EveryShard)
	if err != nil {
		return err
	}
	if len(summary.Marks) == 0 {
		a.status = statusCouldNotJudge
	}
	return a.tellDemo(summary, dir, flags, absent, standIns)
}

func (a *app) judgeDemo(ctx context.Context, grader *grade.Grader, dir folder.Dir, flags []string) error {
	download, err := intake.Open(dir.Path(demo.Submissions))
	if err != nil {
		return err
	}
	defer download.Close()
	o := class.Options{Shard: 1, Shards: 1, Source: dir.Path(demo.Submissions), Options: grade.Options{
		Cases: demoCases, Seed: defaultSeed, Jobs: runtime.GOMAXPROCS(0),
	}}
	o.RerunAt, o.Check = rerunInClass(o.Options, demo.Assignment, flags), checkWith(grader.Assignment, flags)
	run, err := class.Prepare(ctx, grader, download, dir, o)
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
func (a *app) tellDemo(
	summary *class.Summary, dir folder.Dir, flags []string, absent []demo.Absence, standIns bool,
) error {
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
		command := slices.Concat([]string{calledAs(), "check", demo.Assignment}, flags, []string{path})
		if !standIns || runtime.GOOS != "windows" { // where there is no shell to start a stand-in
			fmt.Fprintf(&next, "Try next:    %s\n", text.Safe(text.ShellQuote(command...)))
		}
		break
	}
	b.WriteString(describeClass(summary, dir) + next.String())
	if standIns {
		b.WriteString("\nNo compiler was used: these programs are inside umpire, " +
			"and were run and judged like any other.\n")
	} else if len(absent) > 0 {
		b.WriteString("\n")
	}
	for _, lack := range absent {
		fmt.Fprintf(&b, "Left out %s: %s\n", text.Count(lack.Programs, lack.Language+" program"),
			text.Safe(lack.Why.Error()))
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
