package rust

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/text"
)

// A compiler is one installation of rustc.
type compiler struct {
	program, linker, version string
	// minor is the 75 of 1.75.
	minor int
	box   sandbox.Config
	works build.Once[*build.Binary]
}

func (c *compiler) String() string { return "Rust " + c.version }

// oldest is the first release that has all of our flags.
const oldest = 59

// quiet keeps rustup from fetching a toolchain when it is asked for one.
var quiet = []string{"RUSTUP_AUTO_INSTALL=0"}

// meet returns nil if a program is no rustc that we can use.
func (t *toolchain) meet(ctx context.Context, program string) *compiler {
	// A proxy of rustup needs its settings, which no box can read. The real compiler is in the system root.
	root, err := build.Ask(ctx, quiet, program, "--print", "sysroot")
	actual := build.Existing(root, "bin/rustc", "bin/rustc.exe")
	tools := &build.Tools{Level: t.level}
	if err != nil || len(actual) == 0 || !tools.Add(ctx, actual[0]) {
		return nil
	}
	c := &compiler{program: actual[0]}
	answer, _ := build.Ask(ctx, quiet, c.program, "--version")
	if _, err := fmt.Sscanf(answer, "rustc 1.%d", &c.minor); err != nil || c.minor < oldest {
		return nil
	}
	c.version = strings.Fields(answer)[1]
	for _, name := range []string{"cc", "gcc", "clang"} {
		// The link may lead through /etc/alternatives.
		if found := tools.Find(ctx, name); found != "" && !strings.Contains(found, "ccache") {
			c.linker, _ = filepath.EvalSymlinks(found)
			break
		}
	}
	c.box = tools.Config()
	return c
}

func (t *toolchain) find(ctx context.Context) (*compiler, error) {
	return t.found.Get(func() (*compiler, error) {
		for _, program := range append(build.Executables("rustc"), installed()...) {
			if c := t.meet(ctx, program); c != nil {
				return c, nil
			}
		}
		what := fmt.Sprintf("Rust 1.%d or later, in a folder that the sandbox can read,", oldest)
		missing := build.Missing(what, build.Packages{
			Apt: "rustc", Dnf: "rust", Pacman: "rust", Apk: "rust", Mac: "brew install rust", Winget: "Rustlang.Rustup",
		})
		return nil, cmp.Or[error](ctx.Err(), missing)
	})
}

var rustcName = text.Pattern(`^rustc$`)

func rustupHome() string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup"))
}

func installed() []string {
	return build.Installed(rustcName(), slices.Concat(
		build.Existing(rustupHome(), "toolchains/stable-*/bin", "toolchains/1.*/bin"),
		build.Existing("/usr/lib", "rust-*/bin"),
	)...)
}

// others returns the newest Rust, unless that is the usual one.
func (t *toolchain) others(ctx context.Context, usual *compiler) []*compiler {
	newest, err := t.newest.Get(func() (*compiler, error) {
		newest := usual
		for _, program := range installed() {
			if c := t.meet(ctx, program); c != nil && c.minor > newest.minor {
				newest = c
			}
		}
		return newest, ctx.Err()
	})
	if err != nil || newest == usual {
		return nil
	}
	return []*compiler{newest}
}

func (t *toolchain) Find(ctx context.Context) (string, error) {
	c, err := t.find(ctx)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s (%s)", c, c.program), nil
}

func (t *toolchain) Fingerprint(context.Context) string {
	settings := build.Existing(rustupHome(), "settings.toml")
	return os.Getenv("RUSTUP_TOOLCHAIN") + build.Stamp(slices.Concat(installed(), build.Executables("cc"), settings)...)
}
