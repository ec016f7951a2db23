package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/fuzzer"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

func indented(lines string) (all string) {
	for line := range strings.Lines(lines) {
		all += "  " + line
	}
	return all
}

// reportFindings saves and prints the findings. It prints them even if they cannot be saved.
func (a *app) reportFindings(r fuzzer.Report, p *parser, shelf *fuzzer.Shelf, speed string, whole bool) error {
	var b strings.Builder
	var saveErr error
	for _, f := range r.Findings {
		details := f.Frequency() + "\n" + f.Evidence()
		repeat := func(path string) string { return p.repeatLine(f.Kind, path) }
		if path, err := f.Save(p.flags.out, repeat); err != nil {
			saveErr = cmp.Or(saveErr, fmt.Errorf("cannot save a finding: %w; choose another folder with --out", err))
		} else {
			details += "Repeat: " + repeat(path) + "\n"
		}
		b.WriteString(f.Title() + "\n" + indented(details) + "\n")
	}
	say := func(applies bool, format string, args ...any) {
		if applies {
			fmt.Fprintf(&b, format+"\n", args...)
		}
	}
	timed := p.flags.time > 0
	say(true, "%s", r.Summary())
	say(timed, "That is %s runs a second.", speed)
	say(r.CutShort, "The search ended early, as so many cases ran into a limit. "+
		"Fix those first, or search on with --time.")
	say(!whole && len(r.Findings) > 0, "The run was cut off before all findings were shrunk and tried again.")
	say(p.tracer == nil && p.flags.corpus != nil, "No coverage guided the search. That takes C, C++ or Python source "+
		"without --run, or a command built with afl-cc.")
	say(r.Edges > 0, "Coverage: %s. The corpus is in %s.",
		text.Count(r.Edges, "edge"), text.Safe(shelf.Dir))
	say(timed && r.LastEdge > r.Cases()*3/4, "New code was still being reached. The same command goes on from here.")
	say(!timed && !r.CutShort && r.Examples > 0 && r.Cases() == defaultCases, "That was a short search. Try --time 1m.")
	say(r.Examples > 0 && !r.Accepted, "The program ended with status 0 on none of the examples. "+
		"If it wants a file, put {} %s.", lists.Either(p.argv == nil, "in --args", "in the command"))
	say(len(r.Findings) > 0 && saveErr == nil, "Replay the findings with: %s", p.replayLine(p.flags.out))
	_, err := io.WriteString(a.stdout, b.String())
	return errors.Join(saveErr, err)
}

// replay runs saved findings again. For a single one it shows all that the program said.
func (a *app) replay(ctx context.Context, t *target, f *fuzzFlags) error {
	files, err := fuzzer.Saved(f.replay)
	if err != nil {
		return fmt.Errorf("--replay: %w", err)
	} else if len(files) == 0 {
		_, err := fmt.Fprintf(a.stdout, "%s holds no finding to replay.\n", text.Visible(f.replay))
		return err
	}
	p, err := a.openParser(ctx, t, f, fuzzer.Examples(files))
	if err != nil {
		return err
	}
	defer p.close()
	failed := 0
	for _, file := range files {
		// A program that only prints its usage would pass.
		if command := file.Repeat(); p.argv == nil && f.args == "" && strings.Contains(command, " --args ") {
			return fmt.Errorf("%s was found with --args, so give that again, as in: %s", file.Path, command)
		}
		found, err := fuzzer.Replay(ctx, p.fresh, p.tracer, p.reference, file)
		if err != nil {
			return err
		}
		told := "ok\n"
		if found != nil {
			failed, told = failed+1, found.Title()+"\n"
		}
		if found != nil && len(files) == 1 {
			told += indented(found.Evidence())
		}
		if found != nil && len(files) == 1 && found.Kind == conformance.Crash {
			told += text.EndLine(text.Safe(text.Valid(found.Outcome.Stderr)))
		}
		if _, err := fmt.Fprintf(a.stdout, "%s: %s", text.Visible(file.Path), told); err != nil {
			return err
		}
	}
	if failed > 0 {
		a.status = statusDoesNotConform
	}
	_, err = fmt.Fprintf(a.stdout, "The program fails on %d of %s.\n", failed, text.Count(len(files), "input"))
	return err
}
