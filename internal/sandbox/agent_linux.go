package sandbox

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strconv"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/umpire/umpire/internal/proc"
)

const (
	agentName = "umpire-sandbox"
	lineFD    = 3
	postFD    = 4
)

var initialised atomic.Bool

// Init must be called first in main and in TestMain. It does not return in a
// process that was started as the agent of a box.
func Init() {
	if len(os.Args) != 1 || os.Args[0] != agentName {
		initialised.Store(true)
		return
	}
	if err := runAgent(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func runAgent() error {
	_ = unix.SetNonblock(lineFD, true)
	line := os.NewFile(lineFD, "line")
	in, out := gob.NewDecoder(line), gob.NewEncoder(line)
	var p plan
	if err := in.Decode(&p); err != nil {
		return err
	}
	w, err := buildBox(p)
	if err != nil {
		return out.Encode(answerWith(0, reply{}, err))
	}
	if out.Encode(answer{Reply: reply{Data: []byte(w.scratch.dir)}}) == nil {
		answerAll(w, in, out)
	}
	return w.close()
}

// answerAll returns when the line is closed.
func answerAll(w *workshop, in *gob.Decoder, out *gob.Encoder) {
	var cancels sync.Map
	var sending sync.Mutex
	for {
		var q question
		if in.Decode(&q) != nil {
			return
		}
		if q.Cancel {
			if cancel, ok := cancels.Load(q.ID); ok {
				cancel.(context.CancelFunc)()
			}
			continue
		}
		var err error
		if q.Request.Op == opServe {
			q.Request.pipes, err = receivePipes(postFD)
		}
		ctx, cancel := context.WithCancel(context.Background())
		cancels.Store(q.ID, cancel)
		go func() {
			var r reply
			if err == nil {
				r, err = w.call(ctx, q.Request)
			}
			cancels.Delete(q.ID)
			cancel()
			for _, f := range q.Request.pipes {
				_ = f.Close()
			}
			sending.Lock()
			defer sending.Unlock()
			_ = out.Encode(answerWith(q.ID, r, err)) // a dead line ends the loop above
		}()
	}
}

func buildBox(p plan) (*workshop, error) {
	if err := prepareSelf(p); err != nil {
		return nil, err
	}
	s, err := makeScratch(p)
	if err != nil {
		return nil, err
	}
	// Programs of our own user must not open our memory or descriptors.
	err = errors.Join(s.resize(s.limit), unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0))
	all := &lanes{plan: p, scratch: s.dir}
	w := newWorkshop(p.Config, s, all.take)
	if err == nil && p.Config.Display != "" {
		err = all.openDisplay(w)
	}
	if err == nil {
		err = all.add() // now, so that what the kernel lacks shows at the start
	}
	if err != nil {
		return nil, errors.Join(err, w.close())
	}
	return w, nil
}

// prepareSelf sets what programs inherit from the agent.
func prepareSelf(p plan) error {
	inherited, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		return err
	}
	for _, entry := range inherited {
		if fd, _ := strconv.Atoi(entry.Name()); fd > 2 {
			unix.CloseOnExec(fd)
		}
	}
	// If the machine runs out of memory, let it be a box that dies. Not every kernel has this.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	unix.Umask(0o022)
	proc.RaiseLimits() // before we set those of the box
	if _, err := setSoftLimit(unix.RLIMIT_NOFILE, proc.OpenFiles); err != nil {
		return err
	}

	// Only a closed line ends the agent. Handlers, unlike ignoring, are not inherited.
	deafTo := []os.Signal{unix.SIGHUP, unix.SIGINT, unix.SIGTERM, unix.SIGTSTP, unix.SIGTTIN, unix.SIGTTOU}
	if p.Config.Level == Namespaces && p.User == sameUser {
		// Programs can send process 1 any signal that the Go runtime handles.
		deafTo = append(deafTo, unix.SIGQUIT, unix.SIGILL, unix.SIGTRAP, unix.SIGABRT, unix.SIGBUS,
			unix.SIGFPE, unix.SIGSEGV, unix.SIGSYS, unix.Signal(16)) // SIGSTKFLT, where it exists
	}
	signal.Notify(make(chan os.Signal, 1), deafTo...)
	return errors.Join(
		unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}),
		unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0),
	)
}

func makeScratch(p plan) (s *scratch, err error) {
	dir := scratchMount
	if p.Config.Level == Namespaces {
		err = withCure(Namespaces, buildRoot(p))
	} else {
		dir, err = makeScratchFolder(p.Temp, p.Tag)
	}
	if err != nil {
		return nil, err
	}
	if s, err = openScratch(dir, p.Config.ScratchSize, p.User); err != nil {
		return nil, errors.Join(err, removeScratchFolder(dir))
	}
	s.mounted = p.Config.Level == Namespaces
	s.resize = func(allowance int64) error {
		// The kernel's limits lie a little beyond ours, so that a breach can be seen.
		allowance += 1 << 20
		if s.mounted {
			// Each file is rounded up to a page.
			size := allowance + int64(len(s.seeds)*os.Getpagesize())
			if err := unix.Mount("", dir, "", unix.MS_REMOUNT|tmpfsFlags, fmt.Sprint("size=", size)); err != nil {
				return fmt.Errorf("sizing scratch: %w", err)
			}
		}
		_, err := setSoftLimit(unix.RLIMIT_FSIZE, uint64(allowance))
		return err
	}
	return s, nil
}

// setSoftLimit goes no higher than the hard limit.
func setSoftLimit(resource int, value uint64) (old uint64, err error) {
	var limit unix.Rlimit
	if err := unix.Getrlimit(resource, &limit); err != nil {
		return 0, err
	}
	old, limit.Cur = limit.Cur, min(value, limit.Max)
	return old, unix.Setrlimit(resource, &limit)
}
