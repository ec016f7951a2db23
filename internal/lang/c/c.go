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
	plusOnly := errors.Is(err, errOnlyCPP)
	// What a course's flags refuse is not to get through without them.
	flagged := len(r.Recipe.C.Value) > 0 || l.plus && len(r.Recipe.CPP.Value) > 0
	meant := slices.ContainsFunc(sources, func(s lang.Source) bool {
		return onlyCPP().MatchString(source.CPP.Code(s.Data))
	})
	if (flagged || !build.Curable(err)) && !mixed && (!plusOnly || !meant) || len(sources) == 0 {
		return program, err
	}
	// Some editors compile every file as C++, whatever its name.
	program, plusErr := cmp.Or(l.cpp, l).buildWithAny(ctx, r, true)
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
	sources, data := lang.Sources(j.request, j.claims)
	j.includes, j.data = readIncludes(sources, data), data
	program := &lang.Extended{
		About:   lang.Info{Toolchain: j.version},
		Openers: map[lang.EntryKind]func(context.Context, lang.Entry) (lang.Runners, error){},
	}
	needs, calls := j.request.Needs, j.forCalls()
	if !needs.Library || calls == nil {
		program.NoMain = l.work(ctx, j, program, j.offerMain, func() []*unit { return j.linked })
	}
	if calls == nil && program.NoMain != nil {
		return nil, program.NoMain
	} else if calls == nil {
		return program, nil
	}
	err := l.work(ctx, calls.cJob, program, calls.offer, calls.inUse)
	if err != nil && program.Program == nil {
		return nil, cmp.Or(program.NoMain, err)
	} else if err != nil {
		program.Openers[lang.Calls] = func(context.Context, lang.Entry) (lang.Runners, error) {
			return lang.Runners{}, err
		}
	}
	program.About.Lacking = lang.Unbuilt(cmp.Or(program.NoMain, err))
	return program, nil
}

func (j *cJob) claims(file string) bool {
	return source.C.IsCode(file) || source.IsHeader(file) || j.plus && source.CPP.IsCode(file)
}

// work lets a job add its part to a program, on a bench of its own. The first part that builds gives the facts.
func (l *cFamily) work(
	ctx context.Context, j *cJob, program *lang.Extended,
	offer func(context.Context, *lang.Extended) error, inUse func() []*unit,
) error {
	if err := j.setUp(ctx); err != nil {
		return err
	}
	defer j.bench.Close()
	err := offer(ctx, program)
	if build.Curable(err) {
		plain := *j
		plain.calls, plain.table = false, nil
		return cmp.Or(l.selfTest(ctx, &plain), err)
	} else if err == nil && j.request.Needs.Syntax && program.Facts == nil {
		facts, err := j.study(ctx, inUse())
		program.Facts = func() (*syntax.Program, error) { return facts, err }
	}
	return err
}

func (j *cJob) offerMain(ctx context.Context, program *lang.Extended) error {
	b, err := j.build(ctx)
	if err != nil {
		return err
	}
	if program.Program, err = j.install(b); err == nil {
		program.About = program.Program.Info()
		program.About.Trace = j.buildTraced
		j.offerWorkshop(program, lang.Main, func(revised *cJob, code []byte) (lang.Program, error) {
			return revised.install(revised.binary(code))
		})
	}
	return err
}

func (j *cJob) install(b *build.Binary) (lang.Program, error) {
	plain, err := b.Install(j.config, j.version, j.request, j.data)
	if err != nil {
		return nil, err
	}
	return memcheck.Offer(plain, j.buildChecked), nil
}

// setUp gives the job a bench, which the caller must close, with the files on its shelf.
func (j *cJob) setUp(ctx context.Context) (err error) {
	if j.bench, err = build.NewWorkbench(ctx, j.config); err != nil {
		return err
	}
	j.dir, err = j.bench.Shelve("src", slices.Concat(lang.Files(j.includes.sources), j.data)...)
	if err == nil {
		j.prebuilt, err = j.bench.Shelve("provided",
			slices.Concat(j.providedObjects(), j.providedLibraries(), j.ours, j.standIns())...)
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
