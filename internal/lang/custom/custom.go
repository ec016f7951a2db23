// Package custom builds and runs programs with the user's own commands, for any other language.
package custom

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// workFolder holds the submission, apart from the caches that tools leave in their home.
const workFolder = "work"

// New returns a Builder that builds and runs with shell commands, in a writable copy
// of the submission. Each case starts from what the build left. buildCommand may be empty.
func New(level sandbox.Level, buildCommand, runCommand string) lang.Builder {
	return &custom{level: level, build: buildCommand, run: runCommand}
}

type custom struct {
	level      sandbox.Level
	build, run string
	found      build.Once[*shell]
	sanitizing build.Once[*sanitizing]
}

type shell struct {
	program string
	config  sandbox.Config
}

func (*custom) Close() error { return nil }

func (c *custom) String() string { return strings.TrimPrefix(c.build+" && "+c.run, " && ") }

// Fingerprint covers the programs that the commands name, with their libraries.
func (c *custom) Fingerprint(ctx context.Context) string {
	if sh, err := c.find(ctx); err == nil {
		return c.String() + build.Stamp(sh.config.Read...)
	}
	return c.String()
}

func (c *custom) find(ctx context.Context) (*shell, error) {
	return c.found.Get(func() (*shell, error) {
		tools := &build.Tools{Level: c.level}
		addScript(ctx, tools, c.build+"\n"+c.run)
		program := tools.Find(ctx, "sh")
		if program == "" || c.build != "" && tools.Find(ctx, "tar") == "" {
			return nil, build.Missing("sh or tar", build.Packages{
				Apt: "dash tar", Dnf: "bash tar", Pacman: "bash tar", Apk: "busybox", Mac: "xcode-select --install",
				Winget: "Git.Git",
			})
		}
		return &shell{program, tools.Config()}, ctx.Err()
	})
}

func (c *custom) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	sh, err := c.find(ctx)
	if err != nil {
		return nil, err
	}
	r, repairs := withMain(r)
	left := leavings{files: workFiles(r)}
	if c.build != "" {
		r, repairs = withoutExecutables(r, repairs)
		if left, err = c.buildInFolders(ctx, sh, &r, &repairs); err != nil {
			if unbuilt := lang.Unbuilt(err); unbuilt != nil {
				err = &lang.UnbuiltError{Words: unbuilt.Words, Toolchain: c.build}
			}
			return nil, err
		}
	}
	plain := c.pooled(sh, r, left).Program(lang.Info{Toolchain: c.String(), Repairs: repairs})
	checked := func(ctx context.Context) (*memcheck.Build, error) { return c.buildChecked(ctx, sh, r) }
	program := memcheck.Offer(plain, checked)
	if slices.Contains(programsOf(c.run, nil), "cd") {
		return wandering{program}, nil
	}
	return program, nil
}

// missingFolder matches the words of an assembler, a compiler or a linker that has nowhere to put its output.
var missingFolder = text.Pattern(`(?i)(?:can't create|open(?:ing)? (?:output|dependency) file) '?((?:[\w-]+/)+)[^/]*` +
	`No such file or directory`)

// buildInFolders makes the folders that a build turns out to expect. An empty folder, or one of object
// files, does not survive handing in.
func (c *custom) buildInFolders(ctx context.Context, sh *shell, r *lang.Request, repairs *[]string) (leavings, error) {
	const mostFolders = 4
	for made := 0; ; made++ {
		left, err := c.runBuild(ctx, sh, *r, nil)
		if lang.Unbuilt(err) == nil || made == mostFolders {
			return left, err
		}
		missing := missingFolder().FindStringSubmatch(lang.Unbuilt(err).Words)
		if missing == nil || slices.Contains(source.Paths(r.Tree.Files), missing[1]+".keep") {
			return left, err
		}
		r.Tree = &source.Tree{Files: append(slices.Clip(r.Tree.Files), source.File{Path: missing[1] + ".keep"})}
		*repairs = append(*repairs, fmt.Sprintf("Made the folder %s, which the build expects.", missing[1]))
	}
}

func (c *custom) pooled(sh *shell, r lang.Request, left leavings) *build.Pooled {
	pool := sandbox.NewPool(build.Conditions(sh.config, r.Vary), left.files)
	names := findableAfterCD(programsOf(c.run, left.files), left.files)
	spec := func(command string) proc.Spec {
		return proc.Spec{
			Argv: []string{sh.program, "-c", left.prelude + command, shellName},
			// A makefile may ask for LeakSanitizer, which fails every program where it cannot use ptrace.
			Env:    []string{"ASAN_OPTIONS=detect_leaks=0"},
			Dir:    workFolder,
			Limits: r.Limits,
			Paced:  r.Paced,
		}
	}
	return &build.Pooled{
		Pool: pool, Spec: spec(c.run), Anywhere: new(spec(c.withArguments())),
		Provided: r.Provided, Needed: c.needed(r, left),
		Excuse: func(ctx context.Context, o conformance.Outcome) error {
			if o.Exit != 126 && o.Exit != 127 { // what a shell ends with if it cannot start a program
				return nil
			}
			return sh.absent(ctx, pool.Run, left.prelude, "run", names, o.Stderr)
		},
		ByHand: lang.ByHand{Build: c.build, Start: c.start()},
	}
}

func isNative(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\x7fELF")) || bytes.HasPrefix(data, []byte("\xcf\xfa\xed\xfe"))
}

// withoutExecutables leaves out what the student has built at home, which make could take for up to date.
func withoutExecutables(r lang.Request, repairs []string) (lang.Request, []string) {
	stale, rest := lists.Split(r.Tree.Files, func(f source.File) bool {
		return isNative(f.Data) && !strings.Contains(f.Path, ".so") && !r.Untouched(f)
	})
	for _, f := range stale {
		repairs = append(repairs, fmt.Sprintf("Left out %s, which was compiled elsewhere.", f.Path))
	}
	r.Tree = &source.Tree{Files: rest}
	return r, repairs
}

// withMain gives the name that the assignment expects to the only file that could be meant.
func withMain(r lang.Request) (lang.Request, []string) {
	isMain := func(f source.File) bool { return f.Path == r.Main }
	alike := func(f source.File) bool { return path.Ext(f.Path) == path.Ext(r.Main) }
	files := slices.Clone(r.Tree.Files)
	at := slices.IndexFunc(files, alike)
	present := slices.ContainsFunc(slices.Concat(files, r.Provided), isMain)
	if r.Main == "" || present || at < 0 || slices.ContainsFunc(files[at+1:], alike) {
		return r, nil
	}
	repair := fmt.Sprintf("Took %s for %s.", files[at].Path, r.Main)
	files[at].Path = r.Main
	r.Tree = &source.Tree{Files: files}
	return r, []string{repair}
}

func workFiles(r lang.Request) map[string][]byte {
	files := map[string][]byte{}
	for _, f := range slices.Concat(r.Provided, r.Tree.Files) {
		files[path.Join(workFolder, f.Path)] = asScript(f)
	}
	return files
}

// asScript undoes the CRLF that would keep a script from starting.
func asScript(f source.File) []byte {
	if bytes.HasPrefix(f.Data, []byte("#!")) {
		return bytes.ReplaceAll(f.Data, []byte("\r\n"), []byte("\n"))
	}
	return f.Data
}

// shellName is how the shell that runs the user's commands signs its complaints.
const shellName = "umpire-sh"

// buildSpec builds, and prints what that leaves as an archive.
func (c *custom) buildSpec(sh *shell) proc.Spec {
	const script = `sh -c "$1" ` + shellName + ` >&2 || exit; cd .. && tar cf - ` + workFolder
	return proc.Spec{Argv: []string{sh.program, "-c", script, shellName, c.build}, Dir: workFolder}
}

// leavings are what a build leaves.
type leavings struct {
	files map[string][]byte
	// prelude has shell commands that restore the links and empty folders among the files.
	prelude string
	// restored are the names of those, and of the other folders.
	restored []string
	// dir is where it worked.
	dir string
}

// runBuild makes a plain build if s is nil.
func (c *custom) runBuild(ctx context.Context, sh *shell, r lang.Request, s *sanitizing) (left leavings, _ error) {
	bench, err := build.NewWorkbench(ctx, sh.config)
	if err != nil {
		return left, err
	}
	defer bench.Close()
	for name, data := range workFiles(r) {
		if err := bench.Put(name, data); err != nil {
			return left, err
		}
	}
	spec := c.buildSpec(sh)
	if s != nil {
		wrappers, err := s.shelve(bench)
		if err != nil {
			return left, err
		}
		spec.Argv[2] = "PATH=" + text.ShellQuote(wrappers) + `:"$PATH"; ` + spec.Argv[2]
	}
	result, err := bench.Compile(ctx, spec)
	if err != nil && result.Exit != 0 {
		err = c.blame(ctx, sh, bench, r, result, err)
	}
	if err != nil {
		return left, err
	}
	return unpack(result.Stdout, bench.Dir())
}

func unpack(archive []byte, scratch string) (left leavings, _ error) {
	left.files, left.dir = map[string][]byte{}, path.Join(scratch, workFolder)
	var folders []string
	for reader := tar.NewReader(bytes.NewReader(archive)); ; {
		h, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil || !filepath.IsLocal(h.Name) {
			return left, errors.Join(errors.New("cannot read what the build left"), err)
		}
		name := path.Clean(h.Name)
		folders = slices.DeleteFunc(folders, func(dir string) bool {
			return dir == "../"+path.Dir(name) && h.Typeflag != tar.TypeSymlink
		})
		switch h.Typeflag {
		case tar.TypeDir:
			folders, left.restored = append(folders, "../"+name), append(left.restored, name)
		case tar.TypeLink:
			left.files[name] = left.files[path.Clean(h.Linkname)]
		case tar.TypeSymlink:
			if inside, ok := strings.CutPrefix(h.Linkname, scratch+"/"); ok {
				h.Linkname = strings.Repeat("../", strings.Count(name, "/")) + inside
			}
			// An earlier run of the same case may have made it.
			left.prelude += text.ShellQuote("ln", "-sfn", "--", h.Linkname, "../"+name) + "\n"
			left.restored = append(left.restored, name)
		case tar.TypeReg:
			if left.files[name], err = io.ReadAll(io.LimitReader(reader, int64(len(archive)))); err != nil {
				return left, fmt.Errorf("cannot read what the build left: %w", err)
			}
		}
	}
	if len(folders) > 0 {
		left.prelude = text.ShellQuote(append([]string{"mkdir", "-p"}, folders...)...) + "\n" + left.prelude
	}
	return left, nil
}
