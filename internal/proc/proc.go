// Package proc runs a program under limits and ends every process that it started.
//
// On Linux the time limit counts the CPU time of the whole process tree, plus the
// time in which all of it slept, so that a busy machine fails nobody. Elsewhere it
// counts CPU time and a quarter of the wall clock, and memory and processes are not limited.
package proc

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// Limits bound one run.
type Limits struct {
	Time      time.Duration // 0 means 3 seconds
	Output    int           // bytes of standard output; 0 means 8 MiB
	Memory    int64         // resident bytes of the whole tree; 0 means no limit
	Processes int           // alive at once, not counting threads; 0 means no limit
}

// OrDefault fills in the limits that are 0.
func (l Limits) OrDefault() Limits {
	l.Time, l.Output = cmp.Or(l.Time, 3*time.Second), cmp.Or(l.Output, 8<<20)
	return l
}

const maxStack = 1 << 30

// Stack is the size of each thread's stack on Linux. It lies a little under the limit on
// memory, so that endless recursion is a crash.
func (l Limits) Stack() int64 {
	const margin = 8 << 20
	return min(max(cmp.Or(l.Memory, 512<<20)-margin, margin), maxStack)
}

// A Spec says what to run.
type Spec struct {
	Argv []string
	// Alias, if set, is what the program is told that it is called.
	Alias string
	// Env is the whole environment. Nil means ours, plus a variable that marks the tree.
	Env []string
	// MoreEnv adds to that, outside a sandbox.
	MoreEnv []string
	Dir     string
	Stdin   []byte
	// Paced feeds Stdin as a person would type it: each line once it is asked for.
	Paced bool
	// Prompted is Paced, and also puts Asked into the output wherever the program asks for input.
	Prompted bool
	Limits   Limits
	// FixedAddresses turns the randomising of addresses off, where the machine allows that.
	FixedAddresses bool
	// Partner, if not 0, is a process outside the tree that works for it, such as its X
	// server. Its time counts as the program's own, in place of the program's wait for it.
	Partner int
	// Start, if set, is called instead of the command's own Start. It may adjust
	// SysProcAttr, which is not nil. A stream that it replaces is not fed or captured.
	// On Linux, a Pgid that it sets must name a group with no other live members.
	Start func(*exec.Cmd) error
	// Check, if set, is one more limit. It is asked at every look at the tree, with
	// the numbers of its processes where these are known.
	Check func(pids []int) Breach
}

// An Abort says why a program did not end in good order.
type Abort string

// The aborts, spelled as the kinds of package conformance.
const (
	Crash     Abort = "crash"
	Timeout   Abort = "timeout"
	Flood     Abort = "flood"
	Overlimit Abort = "overlimit"
)

// Stopped reports whether a run was ended at a limit, given its Abort or its conformance.Kind.
func Stopped[A ~string](abort A) bool { return abort != "" && Abort(abort) != Crash }

// A Result is what a program did.
type Result struct {
	// Stdout is cut at the output limit. A long Stderr loses its middle.
	Stdout, Stderr []byte
	// Exit is the exit status, or 128+n after signal n.
	Exit   int
	Abort  Abort
	Detail string // one line, set with Abort
	// CPU is that of the program and of the children that it waited for.
	CPU time.Duration
}

// Run runs a program until it exits or breaks a limit, then ends what is left of
// its tree. An error is never the program's fault: it could not be started, ctx
// ended, the machine was too busy (ErrStarved), or our own hard limits are too low.
func Run(ctx context.Context, s Spec) (Result, error) {
	r, err := launch(ctx, s)
	if err != nil {
		return Result{}, err
	}
	return r.supervise(ctx, pollInterval)
}

func launch(ctx context.Context, s Spec) (*run, error) {
	if len(s.Argv) == 0 {
		return nil, errors.New("no command to run: name a program")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.Limits = s.Limits.OrDefault()
	pipes, err := openPipes()
	if err != nil {
		return nil, fmt.Errorf("cannot run %q: %w", s.Argv[0], err)
	}
	r, err := start(s, pipes)
	if err != nil {
		pipes.close()
		return nil, fmt.Errorf("cannot run %q: %w", s.Argv[0], explainStart(s, err))
	}
	return r, nil
}

// A Program runs one command on an input. It may be called from several goroutines.
type Program func(ctx context.Context, stdin []byte) (Result, error)

// Prepare makes a Program of a Spec without Stdin, searching PATH only once.
func Prepare(template Spec) Program {
	template.Argv = slices.Clone(template.Argv)
	if len(template.Argv) > 0 {
		// A failed search is left for Run to repeat and explain.
		if cmd := exec.Command(template.Argv[0]); cmd.Err == nil {
			template.Argv[0] = cmd.Path
		}
	}
	return func(ctx context.Context, stdin []byte) (Result, error) {
		s := template
		s.Stdin = stdin
		return Run(ctx, s)
	}
}

// explainStart adds the cure to the usual reasons why a command does not start.
func explainStart(s Spec, err error) error {
	name := s.Argv[0]
	switch {
	case s.Dir != "" && !exists("", s.Dir):
		return fmt.Errorf("its working folder %s does not exist", s.Dir)
	case errors.Is(err, exec.ErrDot), errors.Is(err, exec.ErrNotFound) && exists(s.Dir, name):
		return fmt.Errorf("%w; for the file in this folder, write ./%s", exec.ErrNotFound, name)
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%w; check the spelling, or install it", exec.ErrNotFound)
	case !errors.As(err, new(*fs.PathError)):
		return err
	case errors.Is(err, fs.ErrNotExist) && exists(s.Dir, name):
		return errors.New("its interpreter is missing; check its #! line, which must not end in CRLF")
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%w; check the path, or build it first", fs.ErrNotExist)
	case errors.Is(err, syscall.EACCES):
		return fmt.Errorf("%w; it must be an executable file (chmod +x)", fs.ErrPermission)
	case errors.Is(err, syscall.ENOEXEC):
		return errors.New("it is not a program for this machine; " +
			"a script needs a #! line, or its interpreter named first")
	}
	return err
}

func exists(dir, path string) bool {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	_, err := os.Stat(path)
	return err == nil
}

// HoldStarts delays the start of every process while a file that may be run is written. A child
// inherits the open file for a moment, in which Linux refuses to run it ("text file busy").
func HoldStarts() (release func()) {
	syscall.ForkLock.RLock()
	return syscall.ForkLock.RUnlock
}
