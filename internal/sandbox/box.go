package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/umpire/umpire/internal/proc"
)

// A Config says what the programs in a box may use.
type Config struct {
	Level Level
	// Read lists the files and folders that can be read and executed, at the same
	// paths, beside the system's programs and libraries. Each must exist. What was
	// given to Hide, and umpire itself, is cut out of them.
	Read []string
	// Env adds to, or overrides, HOME, TMPDIR, PATH and LANG.
	Env []string
	// ScratchSize bounds the bytes written to scratch; 0 means 64 MiB.
	ScratchSize int64
	// Display, if set, is the path of Xvfb. The box then has an X server of its own,
	// which is the only socket that its programs can reach.
	Display string
	// FixedAddresses turns the randomising of addresses off, where the machine allows that.
	FixedAddresses bool

	// Tests play lesser kernels with these.
	olderABI  int // by this many versions of Landlock
	noSeccomp bool
	// agentEnv lets a test reach the agent.
	agentEnv []string
}

var errClosed = errors.New("the sandbox is closed")

// A backend carries out requests: a workshop in this process, or one in an agent.
type backend interface {
	call(context.Context, request) (reply, error)
	close() error
}

// A Box runs one submission's programs. It may be used from several goroutines.
type Box struct {
	backend backend
	dir     string
	turn    chan struct{} // held during a Run
	close   func() error
}

// Start makes a box, which lives until Close: ctx bounds only the start.
func Start(ctx context.Context, c Config) (*Box, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	c, err := c.complete()
	if err != nil {
		return nil, err
	}
	b := &Box{turn: make(chan struct{}, 1)}
	if c.Level == None {
		b.backend, b.dir, err = openUnconfined(c)
	} else {
		b.backend, b.dir, err = startAgent(ctx, c)
	}
	if err != nil {
		return nil, err
	}
	b.close = sync.OnceValue(b.backend.close)
	return b, nil
}

func (c Config) complete() (Config, error) {
	if c.Level < None || c.Level > User {
		return c, fmt.Errorf("there is no sandbox %s", c.Level)
	}
	if c.Display != "" && c.Level == Namespaces { // elsewhere the server sees all files while it starts
		c.Read = append(slices.Clip(c.Read), c.Display, keymaps)
	}
	c.ScratchSize = cmp.Or(c.ScratchSize, defaultScratchSize)
	read := make([]string, len(c.Read))
	for i, path := range c.Read {
		_, err := os.Stat(path)
		if err == nil {
			read[i], err = filepath.Abs(path)
		}
		if err != nil {
			return c, fmt.Errorf("cannot share a path with the sandbox: %w", err)
		}
	}
	c.Read = read
	return c, nil
}

// Dir is the scratch folder as programs see it, and their default working folder.
// It need not exist outside: use Put and Fetch.
func (b *Box) Dir() string { return b.dir }

// Put writes a file, whose name may have folders, that is in scratch from now on
// and at the start of every run.
func (b *Box) Put(name string, data []byte) error {
	_, err := b.backend.call(context.Background(), request{Op: opPut, Name: name, Data: data})
	return err
}

// Fetch reads a regular file, never a link, that the last run left in scratch.
// If there is none, the error is fs.ErrNotExist.
func (b *Box) Fetch(name string) ([]byte, error) {
	r, err := b.backend.call(context.Background(), request{Op: opFetch, Name: name})
	return r.Data, err
}

// Reset leaves in scratch only what was Put.
func (b *Box) Reset() error {
	_, err := b.backend.call(context.Background(), request{Op: opReset})
	return err
}

// Run resets scratch and runs a program as proc.Run does, one at a time. Spec.Env adds
// to the box's environment, a bare command is sought in the box's PATH, and a relative
// Dir lies in scratch. Spec.Start and Spec.Check are not used.
func (b *Box) Run(ctx context.Context, s proc.Spec) (proc.Result, error) { return b.run(ctx, s, false) }

// RunOn is Run in scratch as it is.
func (b *Box) RunOn(ctx context.Context, s proc.Spec) (proc.Result, error) {
	return b.run(ctx, s, true)
}

func (b *Box) run(ctx context.Context, s proc.Spec, keep bool) (proc.Result, error) {
	select {
	case b.turn <- struct{}{}:
		defer func() { <-b.turn }()
	case <-ctx.Done():
		return proc.Result{}, ctx.Err()
	}
	r, err := b.backend.call(ctx, request{
		Op: opRun, Argv: s.Argv, Alias: s.Alias, Env: s.Env, Name: s.Dir, Data: s.Stdin, Limits: s.Limits,
		Paced: s.Paced, Prompted: s.Prompted, Keep: keep,
	})
	return r.Result, err
}

// Close ends everything in the box and removes scratch. The CPU time spent in the
// box then counts as that of our children.
func (b *Box) Close() error { return b.close() }

// StartWith is Start for a box in which these files, by name, have been Put.
func StartWith(ctx context.Context, c Config, files map[string][]byte) (*Box, error) {
	box, err := Start(ctx, c)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := box.Put(name, files[name]); err != nil {
			return nil, errors.Join(err, box.Close())
		}
	}
	return box, nil
}
