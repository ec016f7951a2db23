package memcheck

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
)

// A Build is a submission that has been built with a Checker.
type Build struct {
	*Checker
	// Pooled runs it, in boxes of the Checker's Config.
	Pooled  *build.Pooled
	Request lang.Request
	// Root is the folder in which the compiler saw the submission's files.
	Root string
	// Modules are the paths in a box of the programs and shared libraries that were built.
	Modules []string

	mu    sync.Mutex
	lines map[frame][]place
}

// Offer returns the plain program, with a checked build behind its MemorySafe entries. That is made
// when one is first opened, and is nil for a submission in which there is nothing to check.
func Offer(plain lang.Program, rebuild func(context.Context) (*Build, error)) lang.Program {
	return &program{Program: plain, rebuild: rebuild}
}

type program struct {
	lang.Program

	mu sync.Mutex
	// rebuild is nil once it has given build and err.
	rebuild func(context.Context) (*Build, error)
	build   *Build
	err     error
}

func (p *program) checked(ctx context.Context) (*Build, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.rebuild == nil {
		return p.build, p.err
	}
	b, err := p.rebuild(ctx)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	} else if lang.Unbuilt(err) != nil { // not wrapped, since the plain build has shown the code to be sound
		err = fmt.Errorf("the program builds, but not with the sanitizers that memory_safe needs; "+
			"mark this rule by hand\n%s", err.Error())
	} else if b != nil {
		b.Pooled.Examine, b.lines = b.examine, map[frame][]place{}
	}
	p.rebuild, p.build, p.err = nil, b, err
	return b, err
}

func (p *program) Open(ctx context.Context, e lang.Entry) (lang.Runners, error) {
	plain, err := p.Program.Open(ctx, e)
	if err != nil || !e.MemorySafe {
		return plain, err
	}
	b, err := p.checked(ctx)
	if err != nil {
		return lang.Runners{}, err
	} else if b == nil {
		return plain, nil
	}
	usual, err := b.Pooled.Program(p.Info()).Open(ctx, e)
	if err != nil {
		return usual, err
	}
	heavy, err := forHeavyCases(*b.Pooled).Program(p.Info()).Open(ctx, e)
	return fair(usual, plain, heavy), err
}

func (p *program) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.build == nil {
		return p.Program.Close()
	}
	return errors.Join(p.Program.Close(), p.build.Pooled.Close())
}

// forHeavyCases allows for the most that the sanitizers, and the lack of optimising, are known to cost.
func forHeavyCases(p build.Pooled) *build.Pooled {
	l := p.Spec.Limits.OrDefault()
	l.Time *= 40
	if l.Memory > 0 {
		l.Memory = 6*l.Memory + 1<<30
	}
	p.Spec.Limits, p.Spec.Env = l, append(slices.Clip(p.Spec.Env), "UMPIRE_HEAVY_CASE=1")
	return &p
}

func fair(usual, plain, heavy lang.Runners) lang.Runners {
	usual.Fresh = fairRuns{usual.Fresh, plain.Fresh, heavy.Fresh}
	if usual.Typed != nil {
		usual.Typed = new(fair(*usual.Typed, *plain.Typed, *heavy.Typed))
	}
	return usual
}

// fairRuns never hold a crash or a limit against a program unless its plain build meets one too.
type fairRuns struct{ usual, plain, heavy conformance.Subject }

func (f fairRuns) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	conclusive := func(o conformance.Outcome) bool { return o.Abort == "" || o.Abort == Kind }
	if got, err := f.usual.Run(ctx, input); err != nil || conclusive(got) {
		return got, err
	}
	if got, err := f.plain.Run(ctx, input); err != nil || got.Abort != "" {
		return got, err
	}
	got, err := f.heavy.Run(ctx, input)
	if err == nil && !conclusive(got) {
		err = fmt.Errorf("the program runs a case to its end, but not with the sanitizers that memory_safe needs "+
			"(%s); give this rule smaller cases, or mark it by hand", got.Detail)
	}
	return got, err
}
