package native

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/submission"
	"github.com/umpire/umpire/internal/text"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// workFolder holds the submission, apart from the caches that tools leave in their home.
const workFolder = "work"

// Custom returns a language that builds and runs with shell commands, in a writable copy
// of the submission. Each case starts from what the build left. buildCommand may be empty.
func Custom(level sandbox.Level, buildCommand, runCommand string) build.Language {
	return &custom{level: level, build: buildCommand, run: runCommand}
}

type custom struct {
	level      sandbox.Level
	build, run string
	found      build.Memo[shell]
}

type shell struct {
	program string
	config  sandbox.Config
}

func (*custom) Name() string       { return "custom commands" }
func (*custom) Claims(string) bool { return true }
func (*custom) Close() error       { return nil }

func (c *custom) Find(ctx context.Context) (string, error) {
	_, err := c.find(ctx)
	return strings.TrimPrefix(c.build+" && "+c.run, " && "), err
}

func (c *custom) find(ctx context.Context) (*shell, error) {
	return c.found.Get(func() (*shell, error) {
		k := &kit{level: c.level}
		k.script(ctx, c.build+"\n"+c.run)
		program := k.find(ctx, "sh")
		if program == "" || c.build != "" && k.find(ctx, "tar") == "" {
			return nil, build.Missing("sh or tar", build.Packages{
				Apt: "dash tar", Dnf: "bash tar", Pacman: "bash tar", Apk: "busybox", Mac: "xcode-select --install", Winget: "Git.Git",
			})
		}
		return &shell{program, k.config()}, ctx.Err()
	})
}

func (c *custom) Build(ctx context.Context, r build.Request) (build.Program, error) {
	sh, err := c.find(ctx)
	if err != nil {
		return nil, err
	}
	files, prelude := map[string][]byte{}, ""
	for _, f := range slices.Concat(r.Provided, r.Tree.Files) {
		files[path.Join(workFolder, f.Path)] = asScript(f)
	}
	if c.build != "" {
		if files, prelude, err = c.runBuild(ctx, sh, files); err != nil {
			return nil, err
		}
	}
	tool, _ := c.Find(ctx)
	return customProgram{&build.Pooled{
		Tool: tool, Pool: sandbox.NewPool(r.Conditions(sh.config), files),
		Spec: proc.Spec{Argv: []string{sh.program, "-c", prelude + c.run, shellName}, Dir: workFolder, Limits: r.Limits, Paced: r.Paced},
	}}, nil
}

// asScript undoes the CRLF that would keep a script from starting.
func asScript(f submission.File) []byte {
	if bytes.HasPrefix(f.Data, []byte("#!")) {
		return bytes.ReplaceAll(f.Data, []byte("\r\n"), []byte("\n"))
	}
	return f.Data
}

// shellName is how the shell that runs the user's commands signs its complaints.
const shellName = "umpire-sh"

var (
	shellComplaint = regexp.MustCompile(`(?m)^` + shellName + `: .*`)
	// missingTool matches the complaint of any shell, or of make, about a program in PATH.
	missingTool = regexp.MustCompile(`(?m)^(?:\S*sh: (?:line )?(?:\d+: )?[\w+.-]+: (?:command )?not found|make\S*: [\w+-]+: (?:No such file or directory|Command not found))$`)
)

func cannotStart(option, complaint string) error {
	return fmt.Errorf("the %s command needs a program that cannot be started (%s); install it, or correct the command", option, build.Words(complaint))
}

// runBuild returns the files that the build leaves, and shell commands that restore the
// links and empty folders among them.
func (c *custom) runBuild(ctx context.Context, sh *shell, files map[string][]byte) (map[string][]byte, string, error) {
	bench, err := build.NewWorkbench(ctx, sh.config)
	if err != nil {
		return nil, "", err
	}
	defer bench.Close()
	for name, data := range files {
		if err := bench.Put(name, data); err != nil {
			return nil, "", err
		}
	}
	const script = `sh -c "$1" ` + shellName + ` >&2 || exit; cd .. && tar cf - ` + workFolder + ` || kill -9 $$`
	result, err := bench.Compile(ctx, proc.Spec{Argv: []string{sh.program, "-c", script, shellName, c.build}, Dir: workFolder})
	if _, refused := unbuilt(err); refused && missingTool.Match(result.Stderr) {
		err = cannotStart("--build", string(missingTool.Find(result.Stderr)))
	}
	if err != nil {
		return nil, "", err
	}
	return unpack(result.Stdout, bench.Dir())
}

func unpack(archive []byte, scratch string) (map[string][]byte, string, error) {
	files, prelude := map[string][]byte{}, ""
	var folders []string
	for reader := tar.NewReader(bytes.NewReader(archive)); ; {
		h, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil || !filepath.IsLocal(h.Name) {
			return nil, "", errors.Join(errors.New("cannot read what the build left"), err)
		}
		name := path.Clean(h.Name)
		folders = slices.DeleteFunc(folders, func(dir string) bool { return dir == "../"+path.Dir(name) && h.Typeflag != tar.TypeSymlink })
		switch h.Typeflag {
		case tar.TypeDir:
			folders = append(folders, "../"+name)
		case tar.TypeLink:
			files[name] = files[path.Clean(h.Linkname)]
		case tar.TypeSymlink:
			if inside, ok := strings.CutPrefix(h.Linkname, scratch+"/"); ok {
				h.Linkname = strings.Repeat("../", strings.Count(name, "/")) + inside
			}
			prelude += text.ShellQuote("ln", "-s", "--", h.Linkname, "../"+name) + "\n"
		case tar.TypeReg:
			if files[name], err = io.ReadAll(io.LimitReader(reader, int64(len(archive)))); err != nil {
				return nil, "", fmt.Errorf("cannot read what the build left: %w", err)
			}
		}
	}
	if len(folders) > 0 {
		prelude = text.ShellQuote(append([]string{"mkdir", "-p"}, folders...)...) + "\n" + prelude
	}
	return files, prelude, nil
}

// A customProgram does not blame the submission for a command that the shell cannot start.
type customProgram struct{ *build.Pooled }

func (p customProgram) Entry(ctx context.Context, name string) (build.Runner, error) {
	runner, err := p.Pooled.Entry(ctx, name)
	runner.Fresh = p
	if runner.Typed != nil {
		runner.Typed.Fresh = customProgram{p.Typed()}
	}
	return runner, err
}

func (p customProgram) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	o, err := p.Pooled.Run(ctx, input)
	if err == nil && (o.Exit == 126 || o.Exit == 127) && shellComplaint.Match(o.Stderr) {
		err = cannotStart("--run", string(shellComplaint.Find(o.Stderr)))
	}
	return o, err
}
