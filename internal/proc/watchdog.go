package proc

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

const pollInterval = 30 * time.Millisecond

// ErrStarved means that a program got too little CPU to tell whether it would finish.
var ErrStarved = errors.New("the machine is too busy to time the program: use fewer jobs, or try again later")

// A Breach is a reason to stop a program: Abort and Detail, or else Err.
type Breach struct {
	Abort  Abort
	Detail string
	Err    error
}

// usage is one look at a process tree.
type usage struct {
	cpu       time.Duration
	awake     bool // some thread is running, or waiting for a CPU or a disk
	memory    int64
	processes int
	pids      []int
}

// A Watchdog holds a process tree to its limits on time, memory and processes.
type Watchdog struct {
	tree     *tree
	stop     func(Breach)
	interval time.Duration
	excused  atomic.Bool

	mu      sync.Mutex
	timer   *time.Timer
	polled  time.Time
	account account
	stopped bool
	breach  Breach
}

func watch(t *tree, a account, interval time.Duration, stop func(Breach)) *Watchdog {
	w := &Watchdog{tree: t, stop: stop, interval: interval, polled: time.Now(), account: a}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.timer = time.AfterFunc(interval, w.poll)
	return w
}

// Excuse says that the program may just have been waiting for the caller, so that
// its sleep since the last poll is not counted.
func (w *Watchdog) Excuse() { w.excused.Store(true) }

// Stop ends the watch and returns its breach, which is zero if there was none.
// When it returns, the stop function is not running and will not be called.
func (w *Watchdog) Stop() Breach {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopped = true
	w.timer.Stop()
	return w.breach
}

func (w *Watchdog) poll() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.stopped {
		return
	}
	held := w.account.held != nil && w.account.held()
	u, now := w.tree.measure(w.account.limits.Memory), time.Now()
	if w.excused.Swap(false) || held {
		u.awake = true
	}
	w.breach, w.polled = w.account.charge(u, now.Sub(w.polled)), now
	if w.breach != (Breach{}) {
		w.stop(w.breach)
		return
	}
	w.timer.Reset(w.interval)
}

// An account adds up what a tree has used.
type account struct {
	limits        Limits
	check         func(pids []int) Breach
	held          func() bool // if set, it says that the program may be waiting for us
	based         bool        // baseline is known
	baseline, cpu time.Duration
	asleep, wall  time.Duration
	suspect       bool // the last look was over a limit
}

func (a *account) charge(u usage, elapsed time.Duration) Breach {
	if !a.based {
		a.based, a.baseline, a.cpu = true, u.cpu, u.cpu
	}
	// A late poll means that we were starved or suspended, and saw nothing of that time.
	a.wall += min(elapsed, time.Second)
	if !u.awake {
		a.asleep += max(0, min(elapsed, 2*pollInterval)-max(0, u.cpu-a.cpu))
	}
	a.cpu = u.cpu

	// One look is no snapshot: it can count twice a child that is being spawned or reaped.
	b := a.judge(u)
	confirmed := a.suspect
	a.suspect = b != (Breach{})
	if !confirmed {
		return Breach{}
	}
	return b
}

func (a *account) judge(u usage) Breach {
	switch l := a.limits; {
	case l.Memory > 0 && u.memory > l.Memory:
		return Breach{Abort: Overlimit, Detail: "over " + size(l.Memory) + " of memory"}
	case l.Processes > 0 && u.processes > l.Processes:
		return Breach{Abort: Overlimit, Detail: fmt.Sprintf("over %d processes", l.Processes)}
	case a.cpu-a.baseline+a.asleep/clockStretch > l.Time:
		return Breach{Abort: Timeout, Detail: "over " + l.Time.String()}
	case (a.wall-time.Minute)/40 > l.Time:
		return Breach{Err: ErrStarved}
	case a.check != nil:
		return a.check(u.pids)
	}
	return Breach{}
}
