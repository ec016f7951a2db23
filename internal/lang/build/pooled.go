package build

import (
	"context"
	"errors"
	"os"
	"slices"
	"strconv"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

// Conditions adds to a box's settings what makes runs repeat, or differ as a request's Vary asks.
func Conditions(c sandbox.Config, vary int) sandbox.Config {
	seed := strconv.Itoa(vary)
	c.Env = append(slices.Clip(c.Env), "PYTHONHASHSEED="+seed, "PERL_HASH_SEED="+seed)
	c.FixedAddresses = vary == 0
	return c
}

// A Pooled is a subject that runs one command afresh for each case, in a pool of boxes.
type Pooled struct {
	Pool *sandbox.Pool
	Spec proc.Spec
	// Folder, if set, is removed by Close.
	Folder string
	// Excuse, if set, returns an error for a run that failed through the machine's fault.
	Excuse func(context.Context, conformance.Outcome) error
	// Examine, if set, may change the outcome of each run before it is judged.
	Examine func(context.Context, conformance.Outcome) conformance.Outcome
	ByHand  lang.ByHand
	// Anywhere, if set, stands in for a Spec that cannot be given arguments or started in scratch.
	Anywhere *proc.Spec
	// Provided and Needed are as in a Folder.
	Provided []source.File
	Needed   func(name string) bool
}

// Program returns the program whose main this runs. Closing that closes p.
func (p *Pooled) Program(about lang.Info) lang.Plain {
	main := lang.Runners{Fresh: p, ByHand: p.ByHand}
	if !p.Spec.Paced {
		main.Typed = &lang.Runners{Fresh: p.Typed()}
	}
	hosted := func(e lang.Entry) lang.Runners { return p.Hosted(e, nil) }
	return lang.Plain{About: about, Main: main, Hosted: hosted, End: p.Close}
}

// Hosted opens an entry that is so. Fast may be nil.
func (p *Pooled) Hosted(e lang.Entry, fast Host) lang.Runners {
	fresh := *p
	if p.Anywhere != nil && e.Kind == lang.Runs {
		fresh.Spec = *p.Anywhere
	}
	f := Folder{
		Dir: fresh.Spec.Dir, Files: p.Pool.Files(), Provided: p.Provided, Needed: p.Needed, Limits: p.Spec.Limits,
	}
	return f.Runners(e, fresh.Host(), fast)
}

// Host runs each job in a fresh process.
func (p *Pooled) Host() Host { return Afresh(p.Pool, p.run) }

// Typed returns the same subject with its input paced. Closing p closes it too.
func (p *Pooled) Typed() *Pooled {
	typed := *p
	typed.Spec.Paced = true
	return &typed
}

// Run runs one case.
func (p *Pooled) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	return p.run(ctx, p.Pool.Run, Job{Stdin: input})
}

func (p *Pooled) run(ctx context.Context, start Starter, j Job) (conformance.Outcome, error) {
	result, err := start(ctx, j.Spec(p.Spec))
	outcome := Outcome(result)
	if err == nil && p.Examine != nil {
		outcome = p.Examine(ctx, outcome)
	}
	if err == nil && p.Excuse != nil {
		err = p.Excuse(ctx, outcome)
	}
	return outcome, err
}

// Close ends the boxes.
func (p *Pooled) Close() error { return errors.Join(p.Pool.Close(), os.RemoveAll(p.Folder)) }

// Outcome puts a result in the engine's terms.
func Outcome(r proc.Result) conformance.Outcome {
	abort := conformance.Kind(r.Abort)
	return conformance.Outcome{Stdout: r.Stdout, Stderr: r.Stderr, Exit: r.Exit, Abort: abort, Detail: r.Detail}
}

// Ended is the outcome of a case that a fast path ran to its end, worded as that of a fresh run would be.
func Ended(exit int, stdout, stderr []byte) conformance.Outcome {
	got := conformance.Outcome{Stdout: stdout, Stderr: stderr, Exit: exit}
	if detail, crashed := proc.Crashed(exit, stderr); crashed {
		got.Abort, got.Detail = conformance.Crash, detail
	}
	return got
}
