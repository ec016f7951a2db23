package python

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build"
	"github.com/umpire/umpire/internal/lang/wire"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/sandbox"
	"github.com/umpire/umpire/internal/source"
)

var (
	//go:embed server.py
	serverSource []byte
	//go:embed rerun.py
	rerunSource []byte
)

// The states of a reply, as in server.py.
const (
	done     = iota
	littered // done, and the working folder has changed
)

const (
	maxErrorOutput = 128 << 10
	// maxSetbacks bounds how many more cases may be left to a fresh run than are served.
	maxSetbacks = 3
)

// warm runs cases in fork servers, each in a box of its own, and afresh where they fail.
type warm struct {
	fresh  *build.Pooled
	config sandbox.Config
	files  map[string][]byte
	argv   []string
	limits proc.Limits
	// follows says that a server takes, as a case's argument, the processor to work on. To wake another one twice
	// for each case can cost as much as a quick case itself.
	follows bool

	mu       sync.Mutex
	all      map[*forker]bool // true while idle
	setbacks int
	closed   bool
}

// A forker is one fork server.
type forker struct {
	box      *sandbox.Box
	server   *sandbox.Server
	littered bool
}

// installServer gives the program a folder with the fork server in it.
func installServer(ctx context.Context, python *interpreter, fresh *build.Pooled, level sandbox.Level) error {
	scripts, err := python.compiled(ctx,
		source.File{Path: "server.py", Data: serverSource}, source.File{Path: "umpire_rerun.py", Data: rerunSource})
	if err != nil {
		return err
	}
	if fresh.Folder, err = sandbox.TempDir(level); err != nil {
		return err
	}
	return build.Install(filepath.Join(fresh.Folder, "tools"), scripts...)
}

// newWarm takes the command that starts a server.
func newWarm(fresh *build.Pooled, config sandbox.Config, files map[string][]byte, argv []string) *warm {
	limits := fresh.Spec.Limits.OrDefault()
	if limits.Processes > 0 {
		limits.Processes++ // the server
	}
	return &warm{fresh: fresh, config: config, files: files, argv: argv, limits: limits, all: map[*forker]bool{}}
}

// newForking serves a program's main through server.py.
func newForking(fresh *build.Pooled, config sandbox.Config, files map[string][]byte, p *plan) *warm {
	config.Read = append([]string{fresh.Folder}, config.Read...)
	paced := ""
	if fresh.Spec.Prompted {
		paced = proc.Asked
	} else if fresh.Spec.Paced {
		paced = "paced"
	}
	return newWarm(fresh, config, files, append([]string{
		fresh.Spec.Argv[0], filepath.Join(fresh.Folder, "tools", "server.pyc"),
		p.argument(), strconv.Itoa(fresh.Spec.Limits.OrDefault().Output), paced, p.root, strings.Join(p.preload, " "),
		lists.Either(p.selfContained(), "rerun", ""),
	}, p.helpers...))
}

// Run is the fast path for a case that is the program's input.
func (w *warm) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	return build.Host(w.lend).Or(w.fresh.Host()).Fed(lang.Entry{}).Run(ctx, input)
}

// lend is a build.Host.
func (w *warm) lend(ctx context.Context, use func(build.Place) error) error {
	f := w.take(ctx)
	if f == nil {
		return build.ErrDeclined
	}
	sound, blameless := true, false
	release := context.AfterFunc(ctx, func() { f.server.Close() })
	err := use(build.Place{Box: f.box, Run: func(j build.Job) (conformance.Outcome, error) {
		unwatch := f.server.Watch(w.limits)
		leave := func() {}
		if w.follows {
			var processor int
			processor, leave = proc.Stay()
			j.Args = []string{strconv.Itoa(processor)}
		}
		outcome, err := f.exchange(j, w.limits.Output)
		leave()
		breach := unwatch()
		sound, blameless = err == nil && breach == proc.Breach{}, breach.Abort == proc.Timeout
		if blameless {
			return conformance.Outcome{Exit: 128 + 9, Abort: conformance.Timeout, Detail: breach.Detail}, nil
		} else if !sound {
			return outcome, build.ErrDeclined
		}
		if outcome.Abort == "" && j.Prompted && !bytes.Contains(outcome.Stdout, []byte(proc.Asked)) {
			sound = false // it may have read past sys.stdin
			return outcome, build.ErrDeclined
		}
		return outcome, w.fresh.Excuse(ctx, outcome)
	}})
	interrupted := !release()
	w.giveBack(f, sound && !interrupted, interrupted || blameless)
	if interrupted {
		return ctx.Err()
	}
	return err
}

// take returns nil if there is no server to be had.
func (w *warm) take(ctx context.Context) *forker {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed || w.setbacks >= maxSetbacks || ctx.Err() != nil {
		return nil
	}
	for f, idle := range w.all {
		if idle {
			w.all[f] = false
			return f
		}
	}
	f, err := w.start(ctx)
	if err != nil {
		w.setbacks++ // the fresh run reports whatever is really wrong
		return nil
	}
	w.all[f] = false
	return f
}

func (w *warm) start(ctx context.Context) (*forker, error) {
	box, err := sandbox.StartWith(ctx, w.config, w.files)
	if err != nil {
		return nil, err
	}
	server, err := box.Serve(context.WithoutCancel(ctx), w.argv, w.limits)
	if err != nil {
		return nil, errors.Join(err, box.Close())
	}
	return &forker{box: box, server: server}, nil
}

// giveBack keeps a sound server, and ends any other with all that it started.
func (w *warm) giveBack(f *forker, sound, blameless bool) {
	if !sound {
		_ = f.close()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if sound {
		w.all[f], w.setbacks = true, max(w.setbacks-1, -maxSetbacks)
		return
	}
	delete(w.all, f)
	if !blameless {
		w.setbacks++
	}
}

func (w *warm) close() (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
	for f := range w.all {
		err = errors.Join(err, f.close())
	}
	clear(w.all)
	return err
}

func (f *forker) close() error {
	f.server.Close()
	return f.box.Close()
}

func (f *forker) exchange(j build.Job, maxOutput int) (o conformance.Outcome, err error) {
	if f.littered && !j.Arranged {
		if err := f.box.Reset(); err != nil {
			return o, err
		}
	}
	var request wire.Message
	request.Text(string(j.Stdin), strings.Join(append([]string{""}, j.Args...), "\x00"))
	if _, err := f.server.Write(request); err != nil {
		return o, err
	}
	var state, exit, printed, complained int
	reply := wire.Reader{From: f.server, Room: math.MaxInt}
	reply.Numbers(&state, &exit, &printed, &complained)
	if state != done && state != littered || printed > maxOutput || complained > maxErrorOutput {
		return o, build.ErrDeclined
	}
	f.littered = f.littered || state == littered
	return build.Ended(exit, reply.Take(printed), reply.Take(complained)), reply.Err
}
