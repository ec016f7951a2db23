package native

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// C returns the C toolchain.
func C(level sandbox.Level) build.Language {
	return &cFamily{level: level, cpp: &cFamily{level: level, plus: true}}
}

// CPP returns the C++ toolchain, which also compiles the C files of a C++ program.
func CPP(level sandbox.Level) build.Language { return &cFamily{level: level, plus: true} }

type cFamily struct {
	level sandbox.Level
	plus  bool
	// cpp is where C turns with files that it cannot compile.
	cpp   *cFamily
	found build.Memo[compiler]
	rest  build.Memo[[]*compiler]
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

// onlyCPP matches what shows a file to be meant as C++.
var onlyCPP = regexp.MustCompile(`#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|\busing\s+namespace\b|\bstd::`)

func (l *cFamily) Build(ctx context.Context, r build.Request) (build.Program, error) {
	program, err := l.buildWithAny(ctx, r, false)
	sources, _ := build.Sources(r, isC)
	mixed := errors.Is(err, errMixed)
	if !curable(err) && !mixed || len(sources) == 0 {
		return asProgram(program, err)
	}
	// Some editors compile every file as C++, whatever its name.
	program, plusErr := cmp.Or(l.cpp, l).buildWithAny(ctx, r, true)
	meant := slices.ContainsFunc(sources, func(s build.Source) bool {
		return onlyCPP.Match(notCode.ReplaceAll(s.Data, nil))
	})
	if plusErr == nil || meant && !mixed {
		return asProgram(program, plusErr)
	}
	return nil, cmp.Or(ctx.Err(), err)
}

func (l *cFamily) buildWithAny(ctx context.Context, r build.Request, allPlus bool) (*build.Pooled, error) {
	usual, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	others := func() []*compiler { return l.others(ctx, usual) }
	return buildWithAny(usual, others, func(cc *compiler) (*build.Pooled, error) {
		return l.buildWith(ctx, &cJob{compiler: cc, request: r, plus: l.plus, allPlus: allPlus})
	})
}

func (l *cFamily) buildWith(ctx context.Context, j *cJob) (_ *build.Pooled, err error) {
	claims := func(file string) bool { return isC(file) || isHeader(file) || l.plus && isCPP(file) }
	sources, data := build.Sources(j.request, claims)
	if j.bench, err = build.NewWorkbench(ctx, j.config); err != nil {
		return nil, err
	}
	defer j.bench.Close()
	j.includes = readIncludes(sources, data)
	if j.dir, err = j.bench.Shelve("src", slices.Concat(filesOf(j.includes.sources), data)...); err != nil {
		return nil, err
	}
	b, err := j.build(ctx)
	if curable(err) {
		err = cmp.Or(l.selfTest(ctx, j), err)
	}
	if err != nil {
		return nil, err
	}
	return b.install(j.config, j.version, j.request, data)
}

// selfTest tells a compiler that can build nothing from a submission that does not compile.
func (l *cFamily) selfTest(ctx context.Context, j *cJob) error {
	trivial, header := &unit{}, "stdio.h"
	if trivial.Path = "trivial.c"; l.plus {
		trivial.Path, header = "trivial.cpp", "cstdio"
	}
	argv := slices.Concat([]string{j.program}, j.options, j.dialects(trivial)[0], []string{"-", "-o", executableName()})
	_, err := j.bench.Compile(ctx, proc.Spec{
		Argv:  append(argv, "-pthread", "-lm"),
		Stdin: fmt.Appendf(nil, "#include <%s>\nint main(void) { return 0; }\n", header),
	})
	if words, refused := unbuilt(err); refused {
		return errors.Join(l.missing("a working "+l.Name()+" compiler"), errors.New(words))
	}
	return err
}
