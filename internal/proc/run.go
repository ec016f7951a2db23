package proc

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"
)

// A run is one started program.
type run struct {
	Spec
	cmd   *exec.Cmd
	pipes *pipes
	tree  *tree
	began time.Time
	fed   atomic.Bool // the input has been written and closed

	mu     sync.Mutex
	breach Breach // the first reason to stop
}

func start(s Spec, p *pipes) (*run, error) {
	cmd := exec.Command(s.Argv[0], s.Argv[1:]...)
	cmd.Args[0], cmd.Env, cmd.Dir = cmp.Or(s.Alias, s.Argv[0]), s.Env, s.Dir
	if s.Prompted {
		cmd.Env = unbuffered(cmd.Environ())
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = p.stdin.theirs, p.stdout.theirs, p.stderr.theirs
	if s.Start == nil {
		s.Start = (*exec.Cmd).Start
	}
	t, err := startTree(cmd, func(cmd *exec.Cmd) error {
		if len(s.MoreEnv) > 0 { // only now, when the tree has been marked
			cmd.Env = append(cmd.Environ(), s.MoreEnv...)
		}
		return startWith(s, cmd)
	}, p)
	if err != nil {
		return nil, err
	}
	t.joinPartner(s.Partner)
	for _, each := range p.all() {
		marked, watched := s.Prompted && each == p.stdout, looksAtReadEnd && (s.Paced || s.Prompted) && each == p.stdin
		if !marked && !watched {
			_ = each.theirs.Close()
		}
	}
	return &run{Spec: s, cmd: cmd, pipes: p, tree: t, began: time.Now()}, nil
}

func (r *run) supervise(ctx context.Context, interval time.Duration) (Result, error) {
	defer r.pipes.close()
	defer context.AfterFunc(ctx, func() { r.stop(Breach{Err: ctx.Err()}) })()
	dog := watch(r.tree, account{limits: r.Limits, based: true, check: r.Check, held: r.heldUp}, interval, r.stop)
	stdout := &capture{head: r.Limits.Output, limit: r.Limits.Output, name: "output"}
	stderr := errorCapture(max(r.Limits.Output, stderrLimit))
	exited := make(chan struct{})
	var copying sync.WaitGroup
	copying.Go(func() { r.feed(dog, exited) })
	copying.Go(func() {
		r.collect(r.pipes.stdout.ours, stdout, dog)
		if r.Prompted { // a mark must not wait for room in a pipe that nobody reads
			_ = r.pipes.stdout.ours.Close()
		}
	})
	copying.Go(func() { r.collect(r.pipes.stderr.ours, stderr, dog) })

	err := r.tree.finish(r.cmd)
	dog.Stop()
	close(exited)
	r.pipes.interrupt()
	copying.Wait()
	if r.cmd.ProcessState == nil {
		return Result{}, fmt.Errorf("waiting for %q: %w", r.Argv[0], err)
	}
	return r.result(stdout.bytes(), stderr.bytes())
}

// stop ends the run early. Only the first reason counts.
func (r *run) stop(b Breach) {
	r.mu.Lock()
	if r.breach == (Breach{}) {
		r.breach = b
	}
	r.mu.Unlock()
	r.tree.kill()
}

func (r *run) result(stdout, stderr []byte) (Result, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.breach.Err != nil {
		return Result{}, r.breach.Err
	}
	state := r.cmd.ProcessState
	exit, signal := exitStatus(state)
	result := Result{
		Stdout: stdout, Stderr: stderr, Exit: exit, CPU: state.UserTime() + state.SystemTime(),
		Abort: r.breach.Abort, Detail: r.breach.Detail,
	}
	if result.Abort == "" && clockStretch > 1 && min(result.CPU, time.Since(r.began)) > r.Limits.Time {
		result.Abort, result.Detail = Timeout, "over "+r.Limits.Time.String()
	}
	if result.Abort != "" {
		return result, nil
	}
	if detail, ok := Crashed(exit, stderr); ok {
		result.Abort, result.Detail = Crash, detail
	} else if signal != "" {
		result.Abort, result.Detail = Crash, "signal "+signal
	} else {
		return result, nil
	}
	if err := blameLimits(r.Limits, result.Detail); err != nil {
		return Result{}, err
	}
	return result, nil
}

// heldUp reports whether the program may be waiting for us: for input that we have yet to
// write, or for us to read its output. On a busy machine that can take long.
func (r *run) heldUp() bool {
	starved := !r.fed.Load() && unread(r.pipes.stdin.ours) == 0
	return starved || unread(r.pipes.stdout.ours) > 0 || unread(r.pipes.stderr.ours) > 0
}

// feed ignores write errors: a program is free to leave its input unread.
func (r *run) feed(dog *Watchdog, exited <-chan struct{}) {
	stdin := r.pipes.stdin.ours
	defer r.fed.Store(true)
	defer func() { _ = stdin.Close() }()
	if r.Prompted {
		r.converse(dog, exited)
		return
	}
	if !r.Paced {
		for rest := r.Stdin; len(rest) > 0; dog.Excuse() {
			n, err := stdin.Write(rest[:min(len(rest), chunk)])
			if err != nil {
				return
			}
			rest = rest[n:]
		}
		return
	}
	pacer := newPacer(r.tree, r.pipes.stdin)
	for line := range bytes.Lines(r.Stdin) {
		if _, err := stdin.Write(line); err != nil {
			return
		}
		dog.Excuse()
		if !pacer.awaitRequest(exited) {
			return
		}
	}
}

func (r *run) collect(pipe *os.File, c *capture, dog *Watchdog) {
	readAll(pipe, func(data []byte) bool {
		before := c.total
		c.add(data)
		if before/chunk != c.total/chunk {
			dog.Excuse() // the pipe may have been full
		}
		if c.total > c.limit {
			r.stop(Flooded(c.limit, c.name))
		}
		return c.total <= c.limit
	})
}
