package custom

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// Command runs the user's own command in the sandbox. It can read its program with the
// installation, and the files and folders that its arguments name. If any of those is
// relative it starts in our working folder, and otherwise in scratch. Cases with files of their
// own always start in scratch, which has the data among the provided files.
func Command(ctx context.Context, level sandbox.Level, spec proc.Spec, provided []source.File) (lang.Plain, error) {
	fresh, err := pooled(ctx, level, spec, provided)
	if err != nil {
		return lang.Plain{}, err
	}
	return fresh.Program(lang.Info{}), nil
}

func pooled(ctx context.Context, level sandbox.Level, spec proc.Spec, provided []source.File) (*build.Pooled, error) {
	argv := spec.Argv
	if len(argv) == 0 {
		return nil, errors.New("no command to run: name a program")
	}
	work, err := os.Getwd()
	if err == nil {
		work, err = filepath.EvalSymlinks(work)
	}
	if err != nil {
		return nil, err
	}
	tools := &build.Tools{Level: level}
	spec.Argv = slices.Clone(argv)
	if spec.Argv[0], err = addCommand(ctx, tools, argv[0], work); err != nil {
		return nil, err
	}
	if level == sandbox.None || !filepath.IsAbs(argv[0]) && filepath.Base(argv[0]) != argv[0] &&
		build.Within(spec.Argv[0], work) {
		spec.Dir = work
	}
	for _, name := range mentioned(argv[1:]) {
		path := absolute(name, work)
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() && !info.IsDir() || filepath.Dir(path) == path {
			continue
		}
		if !tools.Add(ctx, path) {
			return nil, unreachable(name)
		}
		if !filepath.IsAbs(name) {
			spec.Dir = work
		}
	}
	if len(argv) > 2 && strings.HasSuffix(argv[0], "sh") && argv[1] == "-c" {
		addScript(ctx, tools, argv[2])
	}
	overlaps := func(path string) bool { return build.Within(path, work) || build.Within(work, path) }
	if spec.Dir != "" && level == sandbox.Namespaces && !slices.ContainsFunc(tools.Read, overlaps) {
		// Our folder does not exist in the box, so paths cannot lead out of it.
		spec.Dir = ""
		for i, word := range argv[1:] {
			if strings.HasPrefix(word, "..") && slices.Contains(tools.Read, absolute(word, work)) {
				spec.Argv[1+i] = absolute(word, work)
			}
		}
	}
	data := lists.Where(provided, func(f source.File) bool { return source.Of(f.Path) == nil })
	return &build.Pooled{
		Pool: sandbox.NewPool(build.Conditions(tools.Config(), 0), lang.Workspace(data, "")), Provided: data,
		Spec: spec, Anywhere: anywhere(spec, work), ByHand: lang.ByHand{Start: text.ShellQuote(argv...)},
	}, nil
}

// anywhere makes a command start from any folder as it does from work.
func anywhere(spec proc.Spec, work string) *proc.Spec {
	spec.Dir, spec.Argv = "", slices.Clone(spec.Argv)
	for i, word := range spec.Argv[1:] {
		option, value := "", word
		if before, after, found := strings.Cut(word, "="); found {
			option, value = before+"=", after
		}
		names := filepath.SplitList(value)
		for j, name := range names {
			info, err := os.Stat(absolute(strings.TrimSuffix(name, "*"), work))
			// A bare word is more likely a subcommand than the folder of that name.
			isPath := strings.ContainsAny(name, `./\`) || strings.HasPrefix(spec.Argv[i], "-")
			if name != "" && name != "*" && err == nil && (isPath || i == 0 && info.Mode().IsRegular()) {
				names[j] = absolute(name, work)
			}
		}
		spec.Argv[1+i] = option + strings.Join(names, string(filepath.ListSeparator))
	}
	// Java and Python look for classes and modules in the folder where they start.
	for _, variable := range []string{"CLASSPATH", "PYTHONPATH"} {
		old := slices.IndexFunc(spec.Env, func(v string) bool { return strings.HasPrefix(v, variable+"=") })
		if old < 0 {
			spec.Env = append(slices.Clip(spec.Env), variable+"="+work)
		}
	}
	return &spec
}

func addCommand(ctx context.Context, tools *build.Tools, name, work string) (string, error) {
	if filepath.Base(name) == name {
		if program := tools.Find(ctx, name); program != "" {
			return program, nil
		}
		if len(build.Executables(name)) > 0 {
			return "", unreachable(name)
		}
		if _, err := os.Stat(name); err == nil {
			return "", fmt.Errorf("cannot run %q: %w; for the file in this folder, write ./%s",
				name, exec.ErrNotFound, name)
		}
		return "", fmt.Errorf("cannot run %q: %w; check the spelling, or install it", name, exec.ErrNotFound)
	}
	program, err := exec.LookPath(absolute(name, work))
	if err != nil {
		return "", fmt.Errorf("cannot run %q: %w; check the path, and that it is an executable file",
			name, errors.Unwrap(err))
	}
	program = build.Unshim(ctx, program)
	if !tools.Add(ctx, program) {
		return "", unreachable(name)
	}
	return program, nil
}

// addScript adds every installed program that a shell command names.
func addScript(ctx context.Context, tools *build.Tools, command string) {
	for _, word := range lists.Set(shellWords(command)) {
		if filepath.Base(word) == word {
			tools.Find(ctx, word)
		} else if _, err := exec.LookPath(word); err == nil && filepath.IsAbs(word) {
			tools.Add(ctx, word)
		}
	}
}

func shellWords(command string) []string {
	return strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n;&|()<>\"'`=", r) })
}

// mentioned returns what in the arguments may be a path: each as a whole, the value of
// an option, the members of a class path, and the words of a shell command.
func mentioned(arguments []string) (names []string) {
	for i, argument := range arguments {
		_, value, _ := strings.Cut(argument, "=")
		names = slices.Concat(names, []string{argument, value}, filepath.SplitList(argument))
		if i > 0 && arguments[i-1] == "-c" {
			// In code, dots are more likely punctuation than a whole folder.
			names = append(names,
				slices.DeleteFunc(shellWords(argument), func(w string) bool { return strings.Trim(w, "./") == "" })...)
		}
	}
	for i, name := range names {
		if dir, wild := strings.CutSuffix(name, "/*"); wild {
			names[i] = dir
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func absolute(name, work string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(work, name)
}

func unreachable(name string) error {
	return fmt.Errorf("the sandbox cannot read %s, which is closed to other users; "+
		"move it to a folder that all may read, or leave out --sandbox", name)
}
