// Package c builds programs in C and C++ with GCC or Clang.
package c

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// New returns the C toolchain.
func New(level sandbox.Level) lang.Toolchain {
	return &cFamily{level: level, cpp: &cFamily{level: level, plus: true}}
}

// NewCPP returns the C++ toolchain, which also compiles the C files of a C++ program.
func NewCPP(level sandbox.Level) lang.Toolchain { return &cFamily{level: level, plus: true} }

type cFamily struct {
	level sandbox.Level
	plus  bool
	// cpp is where C turns with files that it cannot compile.
	cpp   *cFamily
	found build.Once[*compiler]
	rest  build.Once[[]*compiler]
}

func (*cFamily) Close() error { return nil }

func (l *cFamily) Language() *source.Language {
	if l.plus {
		return source.CPP
	}
	return source.C
}

func (l *cFamily) Find(ctx context.Context) (string, error) {
	cc, err := l.find(ctx)
	if err != nil {
		return "", err
	}
	return cc.version + " (" + cc.program + ")", nil
}

// onlyCPP matches what shows a file to be meant as C++.
var onlyCPP = text.Pattern(`#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|\busing\s+namespace\b|\bstd::`)

func (l *cFamily) Build(ctx context.Context, r lang.Request) (lang.Program, error) {
	program, err := l.buildWithAny(ctx, r, false)
	sources, _ := lang.Sources(r, source.C.IsCode)
	mixed := errors.Is(err, errMixed)
	if !build.Curable(err) && !mixed || len(sources) == 0 {
		return program, err
	}
	// Some editors compile every file as C++, whatever its name.
	program, plusErr := cmp.Or(l.cpp, l).buildWithAny(ctx, r, true)
	meant := slices.ContainsFunc(sources, func(s lang.Source) bool {
		return onlyCPP().MatchString(source.CPP.Code(s.Data))
	})
	if plusErr == nil || meant && !mixed {
		return program, plusErr
	}
	return nil, cmp.Or(ctx.Err(), err)
}

func (l *cFamily) buildWithAny(ctx context.Context, r lang.Request, allPlus bool) (lang.Program, error) {
	usual, err := l.find(ctx)
	if err != nil {
		return nil, err
	}
	others := func() []*compiler { return l.others(ctx, usual) }
	return build.WithAny(usual, others, func(cc *compiler) (lang.Program, error) {
		return l.buildWith(ctx, &cJob{compiler: cc, request: r, plus: l.plus, allPlus: allPlus})
	})
}

func (l *cFamily) buildWith(ctx context.Context, j *cJob) (_ lang.Program, err error) {
	claims := func(file string) bool {
		return source.C.IsCode(file) || source.IsHeader(file) || l.Language().IsCode(file)
	}
	sources, data := lang.Sources(j.request, claims)
	if j.bench, err = build.NewWorkbench(ctx, j.config); err != nil {
		return nil, err
	}
	defer j.bench.Close()
	j.includes = readIncludes(sources, data)
	if j.dir, err = j.bench.Shelve("src", slices.Concat(lang.Files(j.includes.sources), data)...); err != nil {
		return nil, err
	}
	b, err := j.build(ctx)
	if build.Curable(err) {
		err = cmp.Or(l.selfTest(ctx, j), err)
	}
	if err != nil {
		return nil, err
	}
	return b.Install(j.config, j.version, j.request, data)
}

// selfTest tells a compiler that can build nothing from a submission that does not compile.
func (l *cFamily) selfTest(ctx context.Context, j *cJob) error {
	trivial, header := &unit{}, "stdio.h"
	trivial.Path = "trivial.c"
	if l.plus {
		trivial.Path, header = "trivial.cpp", "cstdio"
	}
	argv := slices.Concat([]string{j.program}, j.options, j.dialects(trivial)[0],
		[]string{"-", "-o", build.ExecutableName()})
	_, err := j.bench.Compile(ctx, proc.Spec{
		Argv:  append(argv, "-pthread", "-lm"),
		Stdin: fmt.Appendf(nil, "#include <%s>\nint main(void) { return 0; }\n", header),
	})
	if unbuilt := lang.Unbuilt(err); unbuilt != nil {
		return errors.Join(l.missing("a working "+l.Language().Name+" compiler"), errors.New(unbuilt.Words))
	}
	return err
}
