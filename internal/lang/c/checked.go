package c

import (
	"context"
	"slices"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/sandbox"
)

// FindSanitizer describes what memory_safe works with at a level, or says why it does not work.
func FindSanitizer(ctx context.Context, level sandbox.Level) (string, error) {
	cc, err := (&cFamily{level: level}).find(ctx)
	if err == nil {
		_, err = memcheck.Prepare(ctx, cc.config, cc.program, cc.clang)
	}
	if err != nil {
		return "", err
	}
	return "the sanitizers of " + cc.program, nil
}

// buildChecked builds again, with the sanitizers, the files that a job has linked.
func (j cJob) buildChecked(ctx context.Context) (_ *memcheck.Build, err error) {
	j.checker, err = j.prepared.Get(func() (*memcheck.Checker, error) {
		return memcheck.Prepare(ctx, j.config, j.program, j.clang)
	})
	if err != nil {
		return nil, err
	}
	if err := j.setUp(ctx); err != nil {
		return nil, err
	}
	defer j.bench.Close()
	code, err := j.sanitized(ctx, nil, memcheck.LinkOptions())
	if err != nil {
		return nil, err
	}
	pooled, err := j.binary(code).Pooled(j.checker.Config(j.config), j.request, j.data)
	if err != nil {
		return nil, err
	}
	return &memcheck.Build{
		Checker: j.checker, Pooled: pooled, Request: j.request, Root: j.dir, Modules: pooled.Spec.Argv,
	}, nil
}

// sanitized compiles the linked units again, and links them with the checker's runtime.
func (j *cJob) sanitized(ctx context.Context, forCompiler, forLinker []string) ([]byte, error) {
	// Common variables are not guarded, so they are allowed only if the program does not link without.
	code, err := j.linkChecked(ctx, forCompiler, []string{"-fno-common"}, forLinker)
	if lang.Unbuilt(err) != nil {
		// Nor can inline functions count on optimising here. The plain build has shown that no other name clashes.
		return j.linkChecked(ctx, forCompiler, []string{"-fcommon", "-Dinline="}, append(forLinker, "-Wl,-z,muldefs"))
	}
	return code, err
}

func (j *cJob) linkChecked(ctx context.Context, forCompiler, forC, forLinker []string) ([]byte, error) {
	options := memcheck.CompileOptions(j.clang)
	units := lists.Map(j.linked, func(u *unit) *unit { return new(*u) })
	for _, u := range units {
		extra := slices.Concat(options, forCompiler)
		if !j.isPlus(u) {
			extra = append(extra, forC...)
		}
		if err := j.compile(ctx, u, extra...); err != nil {
			return nil, err
		} else if u.object == "" {
			return nil, &lang.UnbuiltError{Words: u.refusal}
		}
	}
	dir, err := j.bench.Shelve("runtime", j.checker.Runtime)
	if err != nil {
		return nil, err
	}
	return j.link(ctx, units, slices.Concat(options, forLinker, []string{dir + "/" + j.checker.Runtime.Path})...)
}

func (j *cJob) binary(code []byte) *build.Binary {
	return &build.Binary{
		Code: code, Entry: j.linked[0].Path, Libraries: j.sharedLibraries(), LibraryPath: j.libraryPath,
		ByHand: j.byHand(j.linked),
	}
}
