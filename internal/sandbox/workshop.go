package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/umpire/umpire/internal/proc"
)

// A lane starts one process tree at a time.
type lane interface {
	start(*exec.Cmd) error
	// release returns once nothing is left of the tree.
	release()
}

// A workshop is the inside of a box: it runs programs and keeps their scratch folder.
type workshop struct {
	scratch  *scratch
	env      []string
	fixed    bool // addresses
	display  *display
	takeLane func() (lane, error)
	life     context.Context
	end      context.CancelFunc
	busy     sync.WaitGroup

	mu      sync.Mutex
	servers map[int]*resident
	served  int
}

type resident struct {
	*proc.Resident
	gone chan struct{}
	dog  *proc.Watchdog
}

type openLane struct{}

func (openLane) start(cmd *exec.Cmd) error { return cmd.Start() }
func (openLane) release()                  {}

func openUnconfined(c Config) (backend, string, error) {
	temp := tempFor(None)
	dir, err := makeScratchFolder(temp, tag(temp))
	if err != nil {
		return nil, "", err
	}
	s, err := openScratch(dir, c.ScratchSize, sameUser)
	if err != nil {
		return nil, "", errors.Join(err, removeScratchFolder(dir))
	}
	w := newWorkshop(c, s, func() (lane, error) { return openLane{}, nil })
	if c.Display != "" {
		if err := w.openDisplay(c.Display, openLane{}.start); err != nil {
			return nil, "", errors.Join(err, w.close())
		}
	}
	return w, s.dir, nil
}

// PathVariable is the PATH of a box whose tools lie in these folders and the system's. Without a
// sandbox, ours comes first.
func PathVariable(level Level, tools ...string) string {
	var dirs []string
	if level == None {
		dirs = filepath.SplitList(os.Getenv("PATH"))
	}
	dirs = append(dirs, tools...)
	if runtime.GOOS != "windows" {
		dirs = append(dirs, "/usr/bin", "/bin")
	}
	return "PATH=" + strings.Join(dirs, string(filepath.ListSeparator))
}

func newWorkshop(c Config, s *scratch, takeLane func() (lane, error)) *workshop {
	env := []string{"HOME=" + s.dir, "TMPDIR=" + s.dir, "LANG=C.UTF-8", PathVariable(c.Level)}
	if runtime.GOOS == "windows" {
		env = append(env, "TEMP="+s.dir, "TMP="+s.dir, "USERPROFILE="+s.dir)
	}
	w := &workshop{scratch: s, env: append(env, c.Env...), takeLane: takeLane, servers: map[int]*resident{}}
	w.fixed = c.FixedAddresses
	w.life, w.end = context.WithCancel(context.Background())
	return w
}

func (w *workshop) call(ctx context.Context, q request) (r reply, err error) {
	w.mu.Lock()
	if w.life.Err() != nil {
		w.mu.Unlock()
		return r, errClosed
	}
	w.busy.Add(1)
	w.mu.Unlock()
	defer w.busy.Done()
	switch q.Op {
	case opRun:
		r.Result, err = w.run(ctx, q)
	case opPut:
		err = w.scratch.put(q.Name, q.Data)
	case opFetch:
		r.Data, err = w.scratch.fetch(q.Name)
	case opReset:
		err = w.scratch.reset()
	case opArrange:
		err = w.scratch.arrange(q.Keep, q.Changes)
	case opChanges:
		r.Changes, err = w.scratch.changes(q.Name, q.Most)
	case opServe:
		r.Server, err = w.serve(q)
	case opDismiss:
		r.Result, err = w.dismiss(q.Server)
	default:
		b := w.watch(q)
		r.Result.Abort, r.Result.Detail, err = b.Abort, b.Detail, b.Err
	}
	return r, err
}

func (w *workshop) close() error {
	w.mu.Lock()
	w.end()
	w.mu.Unlock()
	w.busy.Wait()
	return w.scratch.remove()
}

func (w *workshop) spec(q request) (proc.Spec, error) {
	s := proc.Spec{
		Argv: slices.Clone(q.Argv), Alias: q.Alias, Env: slices.Concat(w.env, q.Env), Dir: q.Name,
		Stdin: q.Data, Paced: q.Paced, Prompted: q.Prompted,
		Limits: q.Limits, Check: w.scratch.check, FixedAddresses: w.fixed,
	}
	if w.display != nil {
		s.Partner = w.display.pid
	}
	if !filepath.IsAbs(s.Dir) {
		s.Dir = filepath.Join(w.scratch.dir, s.Dir)
	}
	if len(s.Argv) == 0 || filepath.Base(s.Argv[0]) != s.Argv[0] {
		return s, nil
	}
	var search string
	for _, variable := range s.Env {
		if value, ok := strings.CutPrefix(variable, "PATH="); ok {
			search = value
		}
	}
	for _, dir := range filepath.SplitList(search) {
		if path, err := exec.LookPath(filepath.Join(dir, s.Argv[0])); err == nil && filepath.IsAbs(dir) {
			s.Argv[0] = path
			return s, nil
		}
	}
	return s, fmt.Errorf("cannot run %q: %w (%s); install it, or give its full path",
		s.Argv[0], exec.ErrNotFound, search)
}

func (w *workshop) run(ctx context.Context, q request) (proc.Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(w.life, cancel)()
	err := w.scratch.arrange(q.Keep, nil)
	if err := cmp.Or(w.scratch.room(tally{}), err); err != nil {
		return proc.Result{}, err
	}
	s, err := w.spec(q)
	if err != nil {
		return proc.Result{}, err
	}
	l, err := w.takeLane()
	if err != nil {
		return proc.Result{}, err
	}
	s.Start = l.start
	result, err := proc.Run(ctx, s)
	l.release()
	b := w.scratch.checkAfterRun(result.Stderr)
	if err == nil && b.Abort != "" {
		result.Abort, result.Detail = b.Abort, b.Detail
		_ = w.scratch.reset() // to leave other boxes room; the next run reports a failure
	} else if result.Abort != proc.Overlimit {
		err = cmp.Or(err, b.Err)
	}
	if err = cmp.Or(err, w.display.failure()); err != nil {
		return proc.Result{}, err // what the program did is then no evidence
	}
	return result, nil
}

func (w *workshop) serve(q request) (int, error) {
	s, err := w.spec(q)
	if err := cmp.Or(err, w.scratch.room(tally{})); err != nil {
		return 0, err
	}
	l, err := w.takeLane()
	if err != nil {
		return 0, err
	}
	s.Start = func(cmd *exec.Cmd) error {
		if runtime.GOOS == "windows" {
			cmd.Stdin, cmd.Stdout = q.pipes[0], q.pipes[1]
		} else {
			cmd.Stdin, cmd.Stdout, cmd.ExtraFiles = nil, nil, q.pipes
		}
		return l.start(cmd)
	}
	started, err := proc.Reside(w.life, s)
	if err != nil {
		l.release()
		return 0, err
	}
	r := &resident{Resident: started, gone: make(chan struct{})}
	w.busy.Go(func() {
		_, _ = r.Wait()
		l.release()
		close(r.gone)
	})
	w.mu.Lock()
	defer w.mu.Unlock()
	w.served++
	w.servers[w.served] = r
	return w.served, nil
}

// watch begins or ends the watch over a case, and returns the server's breach so far.
func (w *workshop) watch(q request) proc.Breach {
	w.mu.Lock()
	defer w.mu.Unlock()
	r := w.servers[q.Server]
	if r == nil {
		return proc.Breach{}
	}
	r.unwatch()
	if q.Op == opWatch {
		r.dog = r.Watch(q.Limits)
	} else if b := w.scratch.check(nil); b.Abort != "" {
		r.Stop(b)
	}
	return r.Breach()
}

func (r *resident) unwatch() {
	if r.dog != nil {
		r.dog.Stop()
	}
}

func (w *workshop) dismiss(id int) (proc.Result, error) {
	const killed = 128 + 9
	w.mu.Lock()
	r := w.servers[id]
	delete(w.servers, id)
	w.mu.Unlock()
	r.unwatch()
	r.Stop(proc.Breach{})
	<-r.gone
	result, err := r.Wait()
	if result.Abort == proc.Crash && result.Exit == killed {
		result.Abort, result.Detail = "", ""
	}
	return result, err
}
