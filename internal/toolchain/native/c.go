package native

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// C returns the C toolchain.
func C(level sandbox.Level) build.Language { return &cFamily{level: level} }

// CPP returns the C++ toolchain, which also compiles the C files of a C++ program.
func CPP(level sandbox.Level) build.Language { return &cFamily{level: level, plus: true} }

type cFamily struct {
	level sandbox.Level
	plus  bool
	found build.Memo[compiler]
}

type compiler struct {
	program, version string
	// nm lists an object's symbols.
	nm     string
	config sandbox.Config
}

func hasExtension(file string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

func isC(file string) bool   { return hasExtension(file, ".c") }
func isCPP(file string) bool { return hasExtension(file, ".cpp", ".cc", ".cxx", ".c++") }

func isHeader(file string) bool {
	return hasExtension(file, ".h", ".hpp", ".hh", ".hxx", ".tpp", ".ipp", ".inl")
}

func (*cFamily) Close() error { return nil }

func (l *cFamily) Name() string {
	if l.plus {
		return "C++"
	}
	return "C"
}

func (l *cFamily) Claims(file string) bool {
	if l.plus {
		return isCPP(file) || isHeader(file)
	}
	return hasExtension(file, ".c", ".h")
}

func (l *cFamily) Find(ctx context.Context) (string, error) {
	cc, err := l.find(ctx)
	if err != nil {
		return "", err
	}
	return cc.version + " (" + cc.program + ")", nil
}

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

func (l *cFamily) find(ctx context.Context) (*compiler, error) {
	return l.found.Get(func() (*compiler, error) {
		names := []string{"gcc", "cc", "clang"}
		if l.plus {
			names = []string{"g++", "c++", "clang++"}
		}
		for _, program := range build.Executables(names...) {
			k := &kit{level: l.level}
			if strings.Contains(program, "ccache") || !k.add(ctx, program) {
				continue
			}
			if version, err := build.Ask(ctx, nil, program, "--version"); err == nil {
				version, _, _ = strings.Cut(version, "\n")
				nm := k.find(ctx, "nm") // and with it the assembler and the linker
				return &compiler{program: program, version: version, nm: nm, config: k.config()}, nil
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return nil, l.missing("a " + l.Name() + " compiler")
	})
}

func (l *cFamily) Build(ctx context.Context, r build.Request) (build.Program, error) {
	cc, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	sources, data := build.Sources(r, func(file string) bool { return isC(file) || isHeader(file) || l.plus && isCPP(file) })
	bench, err := build.NewWorkbench(ctx, cc.config)
	if err != nil {
		return nil, err
	}
	defer bench.Close()
	j := &cJob{compiler: cc, bench: bench, includes: readIncludes(sources, data)}
	if j.dir, err = bench.Shelve("src", slices.Concat(filesOf(j.includes.sources), data)...); err != nil {
		return nil, err
	}
	b, err := j.build(ctx)
	if _, refused := unbuilt(err); refused {
		if broken := l.selfTest(ctx, j); broken != nil {
			return nil, broken
		}
	}
	if err != nil {
		return nil, err
	}
	return b.install(cc.config, cc.version, r, data)
}

// selfTest tells a compiler that can build nothing from a submission that does not compile.
func (l *cFamily) selfTest(ctx context.Context, j *cJob) error {
	language, header := "c", "stdio.h"
	if l.plus {
		language, header = "c++", "cstdio"
	}
	_, err := j.bench.Compile(ctx, proc.Spec{
		Argv:  []string{j.program, "-x", language, "-", "-o", executableName(), "-pthread", "-lm"},
		Stdin: fmt.Appendf(nil, "#include <%s>\nint main(void) { return 0; }\n", header),
	})
	if words, refused := unbuilt(err); refused {
		return errors.Join(l.missing("a working "+l.Name()+" compiler"), errors.New(words))
	}
	return err
}
