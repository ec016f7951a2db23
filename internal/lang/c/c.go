// Package c builds programs in C and C++ with GCC or Clang.
package c

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/syntax"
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
	// What a course's flags refuse is not to get through without them.
	flagged := len(r.Recipe.C.Value) > 0 || l.plus && len(r.Recipe.CPP.Value) > 0
	if (flagged || !build.Curable(err)) && !mixed || len(sources) == 0 {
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
	var refused bool
	others := func() []*compiler {
		if refused && len(setting(r, l.plus).Value) > 0 { // another compiler warns of other things
			return nil
		}
		return l.others(ctx, usual)
	}
	return build.WithAny(usual, others, func(cc *compiler) (lang.Program, error) {
		j := &cJob{compiler: cc.withFolders(r.Recipe), request: r, plus: l.plus, allPlus: allPlus}
		program, err := l.buildWith(ctx, j)
		refused = lang.Unbuilt(err) != nil
		return program, err
	})
}

func (l *cFamily) buildWith(ctx context.Context, j *cJob) (lang.Program, error) {
	claims := func(file string) bool {
		return source.C.IsCode(file) || source.IsHeader(file) || l.Language().IsCode(file)
	}
	sources, data := lang.Sources(j.request, claims)
	j.includes, j.data = readIncludes(sources, data), data
	if err := j.setUp(ctx); err != nil {
		return nil, err
	}
	defer j.bench.Close()
	b, err := j.build(ctx)
	if build.Curable(err) {
		err = cmp.Or(l.selfTest(ctx, j), err)
	}
	if err != nil {
		return nil, err
	}
	plain, err := b.Install(j.config, j.version, j.request, data)
	if err != nil {
		return nil, err
	}
	program := &lang.Extended{Program: memcheck.Offer(plain, j.buildChecked), About: plain.Info()}
	if j.request.Needs.Syntax {
		facts, err := j.study(ctx, j.linked)
		program.Facts = func() (*syntax.Program, error) { return facts, err }
	}
	return program, nil
}

// setUp gives the job a bench, which the caller must close, with the files on its shelf.
func (j *cJob) setUp(ctx context.Context) (err error) {
	if j.bench, err = build.NewWorkbench(ctx, j.config); err != nil {
		return err
	}
	j.dir, err = j.bench.Shelve("src", slices.Concat(lang.Files(j.includes.sources), j.data)...)
	if err == nil {
		j.prebuilt, err = j.bench.Shelve("provided", append(j.providedObjects(), j.providedLibraries()...)...)
	}
	if err != nil {
		j.bench.Close()
	}
	return err
}

// selfTest tells a compiler that can build nothing from a submission that does not compile.
func (l *cFamily) selfTest(ctx context.Context, j *cJob) error {
	trivial, header := &unit{}, "stdio.h"
	trivial.Path = "trivial.c"
	if l.plus {
		trivial.Path, header = "trivial.cpp", "cstdio"
	}
	argv := slices.Concat([]string{j.program}, j.options, j.ownDialects(trivial)[0],
		[]string{"-", "-o", build.ExecutableName()})
	_, err := j.bench.Compile(ctx, proc.Spec{
		Argv:  append(argv, "-pthread", "-lm"),
		Stdin: fmt.Appendf(nil, "#include <%s>\nint main(void) { return 0; }\n", header),
	})
	if unbuilt := lang.Unbuilt(err); unbuilt != nil {
		return errors.Join(l.missing("a working "+l.Language().Name+" compiler"), errors.New(unbuilt.Words))
	}
	return cmp.Or(err, j.tryFlags(ctx, trivial))
}

// tryFlags blames the course's flags if a program that does nothing cannot be built with them.
func (j *cJob) tryFlags(ctx context.Context, trivial *unit) error {
	flags := setting(j.request, j.plus)
	if len(flags.Value) == 0 {
		return nil
	}
	// With the provided files alone, since the student's could spoil a header that a flag names.
	course := *j
	trivial.Data = []byte("int main(void) { return 0; }\n")
	var err error
	course.dir, err = j.bench.Shelve("course", append(slices.Clip(j.request.Provided), trivial.File)...)
	if err != nil {
		return err
	}
	if err = course.compile(ctx, trivial); err == nil && trivial.object == "" {
		err = &lang.UnbuiltError{Words: trivial.refusal}
	} else if err == nil {
		_, err = course.link(ctx, []*unit{trivial})
	}
	if lang.Unbuilt(err) == nil {
		return err
	}
	said, _, _ := strings.Cut(err.Error(), "\n")
	return flags.Faulty(fmt.Sprintf("with these flags %s cannot build even an empty program (%s); "+
		"correct them, or install what they name", filepath.Base(j.program), said))
}
