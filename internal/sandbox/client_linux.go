package sandbox

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/proc"
)

// abandonLimit is how long an agent whose start was given up may take to clean up.
const abandonLimit = 10 * time.Second

// A client is our end of the line to an agent.
type client struct {
	agent  *exec.Cmd
	stderr bytes.Buffer
	line   *os.File
	post   *os.File // carries descriptors
	dir    string   // scratch, if it is a folder of the host
	deaf   chan struct{}

	sending sync.Mutex
	out     *gob.Encoder

	mu      sync.Mutex
	asked   int
	waiting map[int]chan answer
}

func startAgent(ctx context.Context, c Config) (backend, string, error) {
	if !initialised.Load() {
		// The agent would run the whole program again, and start an agent of its own.
		return nil, "", errors.New("sandbox.Init was not called: call it first in main or TestMain")
	}
	users := findUsers()
	plan, err := makePlan(c, users)
	if err != nil {
		return nil, "", err
	}
	proc.RaiseLimits()
	cl, err := launchAgent(c, users)
	if err != nil {
		return nil, "", withCure(c.Level, err)
	}
	plan.User = users.forAgent(cl.agent.Process.Pid)
	in := gob.NewDecoder(cl.line)
	var ready answer
	release := context.AfterFunc(ctx, cl.hangUp)
	err = cl.out.Encode(plan)
	if err == nil {
		closeSeal := func() {}
		if c.Display != "" {
			closeSeal = holdSealOpen(cl.post)
		}
		err = in.Decode(&ready)
		closeSeal() // before any program runs
	}
	if !release() {
		err = ctx.Err()
	} else if err == nil {
		err = ready.err()
	}
	if err != nil {
		// An agent that is stuck must not outlast a Ctrl-C.
		defer time.AfterFunc(abandonLimit, func() { _ = cl.agent.Process.Kill() }).Stop()
		return nil, "", errors.Join(err, cl.close())
	}
	dir := string(ready.Reply.Data)
	if c.Level != Namespaces {
		cl.dir = dir
	}
	go cl.listen(in)
	return cl, dir, nil
}

// withCure is for a failure to enter the level's namespaces.
func withCure(l Level, err error) error {
	if l != Namespaces || err == nil {
		return err
	}
	return fmt.Errorf("%w; this level needs user namespaces: "+
		"on Ubuntu set the sysctl kernel.apparmor_restrict_unprivileged_userns to 0, "+
		"elsewhere user.max_user_namespaces above 0; Docker refuses them by default", err)
}

func socketPair() (ours, theirs *os.File, err error) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	_ = unix.SetNonblock(fds[0], true) // so that Close interrupts a read
	return os.NewFile(uintptr(fds[0]), "sandbox"), os.NewFile(uintptr(fds[1]), "sandbox"), nil
}

func launchAgent(config Config, users userRange) (*client, error) {
	line, theirLine, lineErr := socketPair()
	defer theirLine.Close()
	post, theirPost, postErr := socketPair()
	defer theirPost.Close()
	c := &client{
		line: line, post: post, out: gob.NewEncoder(line), deaf: make(chan struct{}), waiting: map[int]chan answer{},
	}
	c.agent = &exec.Cmd{
		Path: "/proc/self/exe", Args: []string{agentName}, Env: append([]string{"GOMAXPROCS=2"}, config.agentEnv...),
		Dir:    "/",
		Stderr: &c.stderr, ExtraFiles: []*os.File{theirLine, theirPost},
		// A session of its own has no terminal, and outlives a Ctrl-C to clean up.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if config.Level == Namespaces {
		enterNamespaces(c.agent.SysProcAttr, users)
	}
	err := errors.Join(lineErr, postErr)
	if err == nil {
		err = c.agent.Start()
	}
	if err != nil {
		c.hangUp()
		return nil, fmt.Errorf("cannot start the sandbox: %w", err)
	}
	return c, nil
}

func (c *client) listen(in *gob.Decoder) {
	defer close(c.deaf)
	for {
		var a answer
		if in.Decode(&a) != nil {
			return
		}
		c.mu.Lock()
		caller := c.waiting[a.ID]
		delete(c.waiting, a.ID)
		c.mu.Unlock()
		caller <- a
	}
}

func (c *client) call(ctx context.Context, q request) (reply, error) {
	if err := ctx.Err(); err != nil {
		return reply{}, err
	}
	answered := make(chan answer, 1)
	c.mu.Lock()
	c.asked++
	id := c.asked
	c.waiting[id] = answered
	c.mu.Unlock()
	if err := c.send(question{ID: id, Request: q}); err != nil {
		return reply{}, fmt.Errorf("%w: %w", errClosed, err)
	}
	// Even a cancelled run is awaited, so that it is gone before the next.
	defer context.AfterFunc(ctx, func() { _ = c.send(question{ID: id, Cancel: true}) })()
	select {
	case a := <-answered:
		if a.Failure != "" && ctx.Err() != nil {
			return reply{}, ctx.Err()
		}
		return a.Reply, a.err()
	case <-c.deaf:
		return reply{}, errClosed
	}
}

func (c *client) send(q question) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	if q.Request.Op == opServe {
		if err := sendFiles(c.post, q.Request.pipes); err != nil {
			return err
		}
	}
	return c.out.Encode(q)
}

// hangUp is also all that the agent sees if we are killed.
func (c *client) hangUp() { _, _ = c.line.Close(), c.post.Close() }

func (c *client) close() error {
	c.hangUp()
	err := c.agent.Wait()
	if err == nil {
		return nil
	}
	if c.dir != "" {
		_, _ = os.RemoveAll(c.dir), removeScratchFolder(c.dir)
	}
	words, _, _ := strings.Cut(c.stderr.String(), "\n")
	return fmt.Errorf("the sandbox failed (%w) %s", err, words)
}
