package build

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
)

// A Job is one run of a program.
type Job struct {
	Args  []string
	Stdin []byte
	// Prompted is as in proc.Spec.
	Prompted bool
	// Arranged says that the caller has prepared the folder. Otherwise the job starts in a clean one.
	Arranged bool
	// File, if set, takes the place of lang.InputFile in the program's own command.
	File string
}

// Spec fills the job into the command that starts a program.
func (j Job) Spec(s proc.Spec) proc.Spec {
	s.Argv, s.Stdin, s.Prompted = slices.Concat(s.Argv, j.Args), j.Stdin, j.Prompted
	if j.File != "" {
		s.Argv, _ = lang.WithInputFile(s.Argv, j.File)
	}
	return s
}

// A Host runs a program, in fresh processes or on a fast path. It lends a Place to one
// caller at a time, and may be asked from several goroutines.
type Host func(ctx context.Context, use func(Place) error) error

// A Place is a box in which the program can be run, any number of times.
type Place struct {
	Box *sandbox.Box
	// Run leaves the files in the box as the program left them.
	Run func(Job) (conformance.Outcome, error)
}

// ErrDeclined is the error of a fast path for a job that it cannot run just as a fresh process would.
var ErrDeclined = errors.New("only a fresh process can tell")

// Or returns a host that does all over again with fresh what h has declined. It is nil if h is.
func (h Host) Or(fresh Host) Host {
	if h == nil {
		return nil
	}
	return func(ctx context.Context, use func(Place) error) error {
		if err := h(ctx, use); !errors.Is(err, ErrDeclined) {
			return err
		}
		return fresh(ctx, use)
	}
}

// Fed returns the subject that gives each case to one run of an entry, as its input. It is nil if h is.
func (h Host) Fed(e lang.Entry) conformance.Subject {
	if h == nil {
		return nil
	}
	return fed{h, e}
}

type fed struct {
	host  Host
	entry lang.Entry
}

func (f fed) Run(ctx context.Context, input []byte) (got conformance.Outcome, err error) {
	err = f.host(ctx, func(p Place) (err error) {
		j := Job{Stdin: input, Prompted: f.entry.Prompted}
		if i := f.entry.Invocation; i != nil && i.Filed {
			j = Job{Arranged: true, File: filepath.Join(p.Box.Dir(), trace.InputName)}
			err = p.Box.Arrange(ctx, true, []sandbox.Change{
				{Name: trace.InputName, Data: input}, {Name: TempFolder, Type: fs.ModeDir},
			})
		}
		if j.Args = f.entry.Invocation.Arguments(j.File); err == nil {
			got, err = p.Run(j)
		}
		return err
	})
	return got, err
}

// Afresh makes a Host of a pool. In each job, run is given the way to start a process.
func Afresh(pool *sandbox.Pool, run func(context.Context, Starter, Job) (conformance.Outcome, error)) Host {
	return func(ctx context.Context, use func(Place) error) error {
		return pool.Lend(ctx, func(box *sandbox.Box) error {
			goOn := func(ctx context.Context, s proc.Spec) (proc.Result, error) {
				s.Env = append(slices.Clip(s.Env), "TMPDIR="+filepath.Join(box.Dir(), TempFolder))
				return box.RunOn(ctx, s)
			}
			return use(Place{box, func(j Job) (conformance.Outcome, error) {
				if j.Arranged {
					return run(ctx, goOn, j)
				}
				return run(ctx, box.Run, j)
			}})
		})
	}
}

// A Starter runs a process in a box.
type Starter func(context.Context, proc.Spec) (proc.Result, error)
