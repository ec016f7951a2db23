// Package rust builds programs in Rust.
package rust

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// New returns the Rust toolchain. It calls rustc itself, so that no submission can reach a
// registry or run a build script.
func New(level sandbox.Level) lang.Toolchain { return &toolchain{level: level} }

type toolchain struct {
	level         sandbox.Level
	found, newest build.Once[*compiler]
}

func (*toolchain) Language() *source.Language { return source.Rust }
func (*toolchain) Close() error               { return nil }

func (t *toolchain) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	usual, err := t.find(ctx)
	if err != nil {
		return nil, err
	}
	p, err := newProject(r)
	if err != nil {
		return nil, err
	}
	return build.WithAny(usual,
		func() []*compiler { return t.others(ctx, usual) },
		func(c *compiler) (lang.Program, error) {
			b, err := c.build(ctx, p)
			if lang.Unbuilt(err) != nil {
				err = cmp.Or(c.selfTest(ctx), err)
			}
			if err != nil {
				return nil, err
			}
			return b.Install(sandbox.Config{Level: t.level}, c.String(), r, p.data)
		})
}

// selfTest tells a compiler that can build nothing from a submission that does not compile.
func (c *compiler) selfTest(ctx context.Context) error {
	_, err := c.works.Get(func() (*build.Binary, error) {
		trivial := lang.Source{File: source.File{Path: "trivial.rs", Data: []byte("fn main() {}\n")}}
		return c.build(ctx, &project{sources: []lang.Source{trivial}, entry: trivial})
	})
	if unbuilt := lang.Unbuilt(err); unbuilt != nil {
		return fmt.Errorf("%s builds nothing on this machine; install it again, with a C compiler for linking: %s",
			c, unbuilt.Words)
	}
	return err
}

// build tries the editions in turn. If all fail, the error is that of the first.
func (c *compiler) build(ctx context.Context, p *project) (*build.Binary, error) {
	bench, err := build.NewWorkbench(ctx, c.box)
	if err != nil {
		return nil, err
	}
	defer bench.Close()
	dir, err := bench.Shelve("src", slices.Concat(p.data, lang.Files(p.sources))...)
	if err != nil {
		return nil, err
	}
	editions, repairs := c.editions(p.cargo)
	var verdict error
	for _, edition := range editions {
		err := c.compile(ctx, bench, p, dir, edition)
		if err == nil {
			b := &build.Binary{Entry: p.entry.Path, Repairs: slices.Concat(p.repairs, repairs), Driven: p.driven}
			b.ByHand = p.byHand(edition)
			b.Code, err = bench.Fetch(build.ExecutableName())
			return b, err
		}
		unbuilt := lang.Unbuilt(err)
		if unbuilt == nil {
			return nil, err
		}
		verdict = cmp.Or(verdict, p.lacking(unbuilt.Words), c.tooOld(p, unbuilt.Words), err)
	}
	return nil, verdict
}

func (p *project) byHand(edition string) string {
	rustc := func(words ...string) string {
		return text.ShellQuote(append([]string{"rustc", "--edition", edition}, words...)...)
	}
	if library, name := p.libraryOf(p.entry); name != "" {
		return rustc("--crate-type", "rlib", "--crate-name", name, library.Path) + " && " +
			rustc("--extern", name+"=lib"+name+".rlib", "-o", "program", p.entry.Path)
	}
	return rustc("-o", "program", p.entry.Path)
}

const libraryName = "libown.rlib"

func (c *compiler) compile(ctx context.Context, bench *build.Workbench, p *project, dir, edition string) error {
	// The checks are those of "cargo run". Without any optimising, Rust is many times slower than C.
	common := []string{
		c.program, "--edition", edition, "--cap-lints", "allow", "--color", "never",
		"--remap-path-prefix", dir + string(filepath.Separator) + "=",
		"-Copt-level=1", "-Ccodegen-units=1", "-Cstrip=debuginfo",
	}
	common = append(common, p.cargo.flags()...)
	if c.linker != "" && runtime.GOOS == "linux" {
		common = append(common, "-Clinker="+c.linker)
	}
	run := func(root string, flags ...string) error {
		argv := slices.Concat(common, flags, []string{filepath.Join(dir, root)})
		_, err := bench.Compile(ctx, proc.Spec{Argv: argv, Env: p.cargo.environment()})
		return err
	}
	flags := []string{"--crate-type", "bin", "--crate-name", "umpire_program", "-o", build.ExecutableName()}
	if library, name := p.libraryOf(p.entry); name != "" {
		if err := run(library.Path, "--crate-type", "rlib", "--crate-name", name, "-o", libraryName); err != nil {
			return err
		}
		archive, err := bench.Fetch(libraryName)
		if err != nil {
			return err
		}
		shelved, err := bench.Shelve("lib", source.File{Path: libraryName, Data: archive})
		if err != nil {
			return err
		}
		flags = append(flags, "--extern", name+"="+filepath.Join(shelved, libraryName))
	}
	return run(p.entry.Path, flags...)
}
