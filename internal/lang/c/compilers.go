package c

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/text"
)

type compiler struct {
	program, version string
	major            int
	clang            bool
	// options are for compiling and linking alike.
	options []string
	// nm lists an object's symbols.
	nm     string
	config sandbox.Config
	// libraryPath lists the folders of a course's shared libraries.
	libraryPath []string
	prepared    *build.Once[*memcheck.Checker]
}

func (c *compiler) String() string { return c.version }

func (l *cFamily) missing(what string) error {
	p := build.Packages{
		Apt: "gcc libc6-dev", Dnf: "gcc", Pacman: "gcc", Apk: "build-base",
		Mac: "xcode-select --install", Winget: "BrechtSanders.WinLibs.POSIX.UCRT",
	}
	if l.plus {
		p.Apt, p.Dnf = "g++", "gcc-c++"
	}
	return build.Missing(what, p)
}

// meet returns nil if a program is no compiler that a box can run.
func (l *cFamily) meet(ctx context.Context, program string) *compiler {
	tools := &build.Tools{Level: l.level}
	if strings.Contains(program, "ccache") || !tools.Add(ctx, program) {
		return nil
	}
	version, err := build.Ask(ctx, nil, program, "--version")
	if err != nil {
		return nil
	}
	cc := &compiler{program: program, clang: strings.Contains(version, "clang")}
	cc.prepared = new(build.Once[*memcheck.Checker])
	cc.version, _, _ = strings.Cut(version, "\n")
	if number := versionNumber().FindStringSubmatch(cc.version); number != nil {
		cc.major, _ = strconv.Atoi(number[1])
	}
	const pattern = "-ftrivial-auto-var-init=pattern"
	if fillsStack {
		cc.options = plainStack
	} else if _, err := build.Ask(ctx, nil, program, pattern, "-fsyntax-only", "-x", "c", "-"); err == nil {
		cc.options = []string{pattern}
	}
	tools.Find(ctx, "as")
	tools.Find(ctx, "ld")
	cc.nm, cc.config = tools.Find(ctx, "nm"), tools.Config()
	return cc
}

var (
	versionNumber = text.Pattern(`(?:\)|version) (\d+)\.\d`)
	cName         = text.Pattern(`^(gcc|cc|clang)(-\d+)?$`)
	cppName       = text.Pattern(`^(g|c|clang)\+\+(-\d+)?$`)
)

// find returns the usual compiler, which is the first on PATH that a box can run.
func (l *cFamily) find(ctx context.Context) (*compiler, error) {
	return l.found.Get(func() (*compiler, error) {
		names := []string{"gcc", "cc", "clang"}
		if l.plus {
			names = []string{"g++", "c++", "clang++"}
		}
		for _, program := range append(build.Executables(names...), l.installed()...) {
			if cc := l.meet(ctx, program); cc != nil {
				return cc, ctx.Err()
			}
		}
		return nil, cmp.Or(ctx.Err(), l.missing("a "+l.Language().Name+" compiler"))
	})
}

func (l *cFamily) installed() []string {
	places := build.Existing("/opt", "gcc*/bin", "rh/gcc-toolset-*/root/usr/bin")
	if l.plus {
		return build.Installed(cppName(), places...)
	}
	return build.Installed(cName(), places...)
}

// others returns the newest GCC and the newest Clang, unless that is the usual compiler.
func (l *cFamily) others(ctx context.Context, usual *compiler) []*compiler {
	found, _ := l.rest.Get(func() ([]*compiler, error) { // there are none once ctx has ended
		newest := map[bool]*compiler{usual.clang: usual}
		for _, program := range l.installed() {
			if cc := l.meet(ctx, program); cc != nil && (newest[cc.clang] == nil || cc.major > newest[cc.clang].major) {
				newest[cc.clang] = cc
			}
		}
		all := []*compiler{newest[false], newest[true]}
		if clang := newest[true]; clang != nil && l.plus { // its own library may be newer than GCC's
			own := *clang
			own.version, own.options = own.version+" with libc++", append(slices.Clip(own.options), "-stdlib=libc++")
			all = append(all, &own)
		}
		return slices.DeleteFunc(all, func(cc *compiler) bool { return cc == nil || cc == usual }), ctx.Err()
	})
	return found
}

// Fingerprint covers the folders that gain an entry when a library is installed.
func (l *cFamily) Fingerprint(context.Context) string {
	paths := build.Existing("/usr", "include", "include/*-linux-*", "local/include", "lib/llvm-*/include",
		"lib/gcc/*/*", "lib/llvm-*/lib/clang/*/lib/linux", "bin/addr2line") // for the sanitizers
	for _, program := range l.installed() {
		paths = append(paths, program, filepath.Join(program, "..", "..", "include"))
	}
	return build.Stamp(paths...)
}
