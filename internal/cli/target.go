package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/all"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// targetFlags are for the commands that run one program: ASSIGNMENT (PATH | -- COMMAND...).
type targetFlags struct {
	toolFlags
	sandbox bool
	// alone says that the assignment may be left out.
	alone bool
}

// A target is a program, and the assignment to hold it to.
type target struct {
	flags      targetFlags
	assignment *assignment.Assignment
	grader     *grade.Grader
	// name is the path, or the command as a shell would take it.
	name string
	// argv is nil for a path.
	argv []string
	line checkLine
	// tree is set once a path has been read.
	tree *source.Tree
	// close ends what the grader has started.
	close func()
}

func (f *targetFlags) register(cmd *cobra.Command) {
	f.toolFlags.register(cmd)
	cmd.Flags().BoolVar(&f.sandbox, "sandbox", false, "run a COMMAND in the sandbox too")
}

// open returns a target that the caller must close.
func (f *targetFlags) open(cmd *cobra.Command, args []string) (*target, error) {
	dash, named := cmd.ArgsLenAtDash(), 1
	if f.alone && (dash == 0 || len(args) == 1) {
		named = 0
	}
	isCommand := dash == named && len(args) > named
	switch {
	case !isCommand && (dash >= 0 || len(args) != named+1):
		return nil, usageError(cmd, "%s either one path, or -- and the command to run",
			lists.Either(f.alone, "name", "name an assignment, and then"))
	case named == 0 && f.settings != nil:
		return nil, usageError(cmd, "--set needs an assignment")
	case f.sandbox && f.noSandbox:
		return nil, usageError(cmd, "give --sandbox or --no-sandbox, not both")
	case isCommand && f.run != "":
		return nil, usageError(cmd, "--run is for a PATH; a COMMAND runs as it is")
	}
	a, err := f.toolFlags.open(cmd, args[:named]...)
	if err != nil {
		return nil, err
	}
	t := &target{flags: *f, assignment: a, name: args[named]}
	t.line = checkLine{head: append(args[:named:named], f.repeated()...), target: args[named:]}
	if isCommand {
		err = t.takeCommand(args[named:])
	} else if _, statErr := os.Stat(t.name); errors.Is(statErr, fs.ErrNotExist) {
		err = fmt.Errorf("there is no file or folder %s; to check a command, put -- before it", t.name)
	}
	if err != nil {
		return nil, err
	}
	t.grader, t.close, err = t.flags.grader(a, t.surroundings()...)
	return t, err
}

func (t *target) takeCommand(argv []string) error {
	if _, err := exec.LookPath(argv[0]); err != nil {
		return fmt.Errorf("cannot run the command: %w; give a program on PATH, or a path such as ./program", err)
	}
	t.name, t.argv, t.line.target = text.ShellQuote(argv...), argv, append([]string{"--"}, argv...)
	if t.flags.sandbox {
		t.line.head = append(t.line.head, "--sandbox")
	}
	// With a command, the only source code to build is the assignment's own.
	t.flags.noSandbox = !t.flags.sandbox
	return nil
}

// surroundings is the submission, and the folder in which its siblings would lie unless
// the whole machine uses that folder.
func (t *target) surroundings() []string {
	path, err := filepath.Abs(t.name)
	if err != nil || t.argv != nil {
		return nil
	}
	var places []string
	for _, place := range []string{path, filepath.Dir(path)} {
		info, err := os.Stat(place)
		above := filepath.Dir(place)
		atTop := filepath.Dir(above) == above
		if err == nil && info.Mode()&fs.ModeSticky == 0 && !atTop && (info.IsDir() || info.Mode().IsRegular()) {
			places = append(places, place)
		}
	}
	return places
}

// locate returns the path of one of the submission's files from the working folder, or "" if it has none,
// as in a zip.
func (t *target) locate(file string) string {
	if t.tree == nil || t.tree.Origin(file) == "" {
		return ""
	}
	origin := filepath.FromSlash(t.tree.Origin(file))
	path := filepath.Join(t.name, origin)
	if info, err := os.Stat(t.name); err == nil && !info.IsDir() && filepath.Base(t.name) == origin {
		path = filepath.Clean(t.name)
	}
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	here, _ := os.Getwd() // without it, the path stays as it was given
	if below, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(below) {
		path = below
	}
	return filepath.ToSlash(path)
}

// program returns a program that the caller must close.
func (t *target) program(ctx context.Context) (lang.Program, error) {
	if a := t.assignment; t.argv != nil {
		spec := proc.Spec{Argv: t.argv, Limits: a.Limits, Paced: a.Paced}
		return all.Command(ctx, t.grader.Tools.Level, spec, a.Provided)
	}
	tree, err := source.Read(t.name)
	if err != nil {
		return nil, err
	}
	t.tree = tree
	return t.grader.Tools.Submission(ctx, t.grader.Request(tree, t.flags.fresh))
}

func (t *target) judge(ctx context.Context, o grade.Options) (*result.Result, error) {
	o.Fresh, o.Rerun = t.flags.fresh, t.line.rerun(o)
	if t.argv == nil {
		tree, err := source.Read(t.name)
		if err != nil {
			return t.grader.Refused(t.name, err, o), nil
		}
		t.tree = tree
		return t.grader.Submission(ctx, t.name, tree, o)
	}
	program, err := t.program(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = program.Close() }()
	r, err := t.grader.Command(ctx, t.name, program, o)
	if err == nil {
		r.Sandbox = t.grader.Tools.Level.String()
	}
	return r, err
}
