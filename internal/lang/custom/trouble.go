package custom

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// What the user's commands print may be a student's text, so it only says what to look into.

var (
	// commandStart matches the name of each program that a shell command starts.
	commandStart = text.Pattern("(?:^|[;|(`\n]|&&)\\s*" +
		"(?:(?:\\w+=\\S*|exec|env|time|if|then|else|do|[{!])\\s+)*['\"]?([\\w+./-]+)")
	commonTool = text.Pattern(`(?:^|[^\w.+-])((?:gcc|g\+\+|clang|clang\+\+|cc|c\+\+|make|cmake|nasm|` +
		`flex|bison|javac|java|kotlinc|scalac|rustc|cargo|ghc|ocamlopt|gfortran|dotnet|` +
		`node|npm|tsc|ruby|perl|php|lua|python3?|bash)(?:-\d+)?)(?:\s|$)`)
	recipeName = text.Pattern(`(?i)(^|/)(gnu)?makefile$|\.(mk|sh)$`)
)

// programsOf lists what a command starts, and the common tools that makefiles and scripts name.
func programsOf(command string, files map[string][]byte) []string {
	matches := commandStart().FindAllStringSubmatch(command, -1)
	for name, data := range files {
		if !recipeName().MatchString(name) {
			data, _, _ = bytes.Cut(data, []byte("\n"))
			if !bytes.HasPrefix(data, []byte("#!")) {
				continue
			}
		}
		matches = append(matches, commonTool().FindAllStringSubmatch(string(data), -1)...)
	}
	return lists.Set(lists.Map(matches, func(match []string) string { return match[1] }))
}

// Programs is programsOf without the shell's own words, and the programs that a submission brings.
func Programs(command string, files []source.File) []string {
	all := programsOf(command, workFiles(lang.Request{Tree: &source.Tree{Files: files}}))
	return lists.Without(all, func(name string) bool {
		return strings.Contains(name, "/") && !path.IsAbs(name) || shellsOwn().MatchString(name)
	})
}

var shellsOwn = text.Pattern(`^(cd|exit|export|set|umask|ulimit|for|while|case|esac|fi|done|read|trap|\.|\d+)$`)

// findableAfterCD drops the paths that a command may well find in another folder.
func findableAfterCD(names []string, files map[string][]byte) []string {
	if !slices.Contains(names, "cd") {
		return names
	}
	for file := range files {
		names = slices.DeleteFunc(names, func(name string) bool {
			return strings.Contains(name, "/") && path.Base(name) == path.Base(file)
		})
	}
	return names
}

// A runFunc runs a program in a box that holds the submission.
type runFunc func(context.Context, proc.Spec) (proc.Result, error)

// absent returns an error if a complaint names one of the programs, and a box truly lacks it.
func (sh *shell) absent(ctx context.Context, run runFunc, prelude, step string, names []string, said []byte) error {
	for _, name := range names {
		if !regexp.MustCompile(`(^|[ /'‘])` + regexp.QuoteMeta(name) + `['’]?: `).Match(said) {
			continue
		}
		argv := []string{sh.program, "-c", prelude + `command -v "$1"`, shellName, name}
		result, err := run(ctx, proc.Spec{Argv: argv, Dir: workFolder})
		if err != nil {
			return err
		}
		why := "which cannot be started; install it, or correct the command"
		switch {
		case result.Exit == 0:
			continue
		case step != "run" || path.IsAbs(name):
		case strings.Contains(name, "/"):
			why = "which was neither handed in nor built; see whether it has another name, or correct the command"
		default:
			why += " (if it is in the submission's folder, write ./" + name + ")"
		}
		return fmt.Errorf("the %s command needs %s, %s", step, name, why)
	}
	return nil
}

// blame returns what a failed build means. Trouble is the machine's if it stays when the
// student's files are emptied.
func (c *custom) blame(
	ctx context.Context, sh *shell, bench *build.Workbench, r lang.Request, failed proc.Result, err error,
) error {
	isPath := func(name string) bool { return strings.Contains(name, "/") } // which the submission may have to bring
	names := slices.DeleteFunc(programsOf(c.build, workFiles(r)), isPath)
	if err := sh.absent(ctx, bench.Run, "", "build", names, failed.Stderr); err != nil {
		return err
	}
	trouble := build.Trouble(failed)
	if trouble == "" {
		return err
	}
	inName := false
	for _, f := range r.Tree.Files {
		inName = inName || strings.Contains(f.Path, trouble)
		if err := bench.Put(path.Join(workFolder, f.Path), nil); err != nil {
			return err
		}
	}
	control, controlErr := bench.Compile(ctx, c.buildSpec(sh))
	if controlErr != nil && lang.Unbuilt(controlErr) == nil && control.Exit == 0 {
		return controlErr
	}
	if build.Trouble(control) == trouble && !inName {
		return fmt.Errorf("the build command failed on this machine: %s", lang.Words(controlErr.Error()))
	}
	if lang.Unbuilt(err) == nil {
		return &lang.UnbuiltError{Words: err.Error()}
	}
	return err
}
