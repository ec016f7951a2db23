package c

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/proc"
)

//go:embed runtime/tracer.c
var tracerSource []byte

// buildTraced builds again, with the sanitizers and their coverage, the files that a job has linked.
func (j cJob) buildTraced(ctx context.Context, i *lang.Invocation) (*trace.Program, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("C and C++ are traced on Linux alone") //nolint:staticcheck // a name
	}
	code, err := j.linkTraced(ctx)
	if unbuilt := lang.Unbuilt(err); unbuilt != nil {
		said, _, _ := strings.Cut(unbuilt.Words, "\n")
		return nil, fmt.Errorf("it does not build with the sanitizers (%s); see `umpire doctor`", said)
	} else if err != nil {
		return nil, err
	}
	// The sanitizer itself needs memory. Leaks cannot be sought in a sandbox, which forbids ptrace.
	memory := cmp.Or(j.request.Limits.Memory, 512<<20)
	j.request.Limits.Memory = 2*memory + 512<<20
	options := fmt.Sprint("detect_leaks=0:handle_abort=1:handle_sigill=1:print_stacktrace=1:allow_addr2line=1:",
		"allocator_may_return_null=1:max_allocation_size_mb=", memory>>20)
	config := j.config
	config.Env = slices.Concat(config.Env, trace.SanitizerEnv(options))
	pooled, err := j.binary(code).Pooled(config, j.request, j.data)
	if err != nil {
		return nil, err
	}
	p := trace.Serve(trace.Server{
		Config: pooled.Pool.Config(), Files: pooled.Pool.Files(), Limits: j.request.Limits, Filed: i != nil && i.Filed,
		Argv: build.Job{Args: i.Arguments(trace.InputName)}.Spec(pooled.Spec).Argv,
	}, options, pooled.Host().Fed(lang.Entry{Invocation: i}))
	p.End = pooled.Close
	return p, nil
}

func (j *cJob) linkTraced(ctx context.Context) (_ []byte, err error) {
	if err := j.setUp(ctx); err != nil {
		return nil, err
	}
	defer j.bench.Close()
	j.checker = &memcheck.Checker{}
	j.checker.Runtime.Path = "tracer.o"
	argv := []string{j.program, "-x", "c", "-", "-c", "-w", "-O2", "-fno-builtin", "-fno-strict-aliasing", "-o", "made"}
	if _, err := j.bench.Compile(ctx, proc.Spec{Argv: argv, Stdin: tracerSource}); err != nil {
		return nil, err
	}
	if j.checker.Runtime.Data, err = j.bench.Fetch("made"); err != nil {
		return nil, err
	}
	// A comparison of texts is seen only if it stays a call. Parsers shift bytes into sign bits, and read them at any
	// alignment, with no harm.
	options := strings.Fields("-fsanitize-coverage=trace-pc,trace-cmp -fno-builtin " +
		"-fno-sanitize=shift-base,alignment -fno-sanitize-recover=all " +
		"-fsanitize-recover=signed-integer-overflow,shift-exponent")
	if j.clang { // which would leave out the blocks that it can infer
		options = append(options, "-fsanitize-coverage=no-prune")
	}
	linker := "-Wl,-z,now,--wrap=main"
	for _, deferred := range []string{"add_overflow", "sub_overflow", "mul_overflow", "shift_out_of_bounds"} {
		linker += ",--wrap=__ubsan_handle_" + deferred
	}
	return j.sanitized(ctx, options, []string{"-no-pie", "-ldl", linker})
}
