package proc

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A tree is a process and all that provably stem from it: its group, the children
// of members, and orphans that bear its mark or have its pipes as their streams.
type tree struct {
	root    int
	group   int // the root's own, unless it was started in another
	started time.Time
	mark    string   // a variable in its environment, if not empty
	streams []fileID // by descriptor
	partner process  // as it was at the start; zero if there is none

	mu        sync.Mutex
	known     map[int]int64 // the birth of each member at the last look
	strangers map[int]bool
	finished  bool // the root's number may be another's by now
}

func startTree(cmd *exec.Cmd, start func(*exec.Cmd) error, p *pipes) (*tree, error) {
	t := &tree{started: time.Now()}
	for _, each := range p.all() {
		t.streams = append(t.streams, idOfFile(each.ours))
	}
	if cmd.Env == nil {
		t.mark = "UMPIRE_RUN=" + rand.Text()
		cmd.Env = append(cmd.Environ(), t.mark)
	}
	// Pdeathsig would fire when the starting thread ends, and kill a correct program.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := start(cmd); err != nil {
		return nil, err
	}
	t.root = cmd.Process.Pid
	t.group = cmp.Or(cmd.SysProcAttr.Pgid, t.root)
	return t, nil
}

func (t *tree) joinPartner(pid int) {
	if pid != 0 {
		t.partner, _ = readProcess(procDir(pid))
	}
}

// finish waits for the root and ends the rest. It reaps the root last, so that its
// number stays ours until then.
func (t *tree) finish(cmd *exec.Cmd) error {
	for errors.Is(unix.Waitid(unix.P_PID, t.root, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
		continue
	}
	t.kill()
	t.mu.Lock()
	t.finished = true
	t.mu.Unlock()
	return cmd.Wait()
}

// kill repeats until it finds nobody alive, since members may be forking, but does
// not wait long for a process that is slow to die.
func (t *tree) kill() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.finished {
		return
	}
	for pause := 100 * time.Microsecond; pause < time.Second; pause *= 2 {
		// Look first: killing a parent hides whose its children were.
		alive := slices.DeleteFunc(t.look(), process.dead)
		killGroup(t.group)
		if len(alive) == 0 {
			return
		}
		for _, p := range alive {
			p.kill()
		}
		time.Sleep(pause)
	}
}

// kill takes a handle first, and then checks that the number has not been reused.
func (p process) kill() {
	handle, err := os.FindProcess(p.pid)
	if err != nil {
		return
	}
	if now, ok := readProcess(procDir(p.pid)); ok && now.born == p.born {
		_ = handle.Kill()
	}
	_ = handle.Release()
}

func (t *tree) members() []process {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.finished {
		return nil
	}
	return t.look()
}

// look finds the members. It finds none without a usable /proc.
func (t *tree) look() []process {
	if !procIsOurs() {
		return nil
	}
	root, ok := readProcess(procDir(t.root))
	if !ok {
		return nil
	}
	strangers := map[int]bool{}
	var undecided []process
	for _, pid := range t.candidates() {
		if t.strangers[pid] {
			strangers[pid] = true
		} else if p, ok := readProcess(procDir(pid)); ok && pid != t.root {
			strangers[pid] = p.born < root.born
			if !strangers[pid] {
				undecided = append(undecided, p)
			}
		}
	}
	t.strangers = strangers
	return t.adopt(root, undecided)
}

// candidates spares a young tree the listing of every process: its members can
// only have the few numbers that were given out since it began.
func (t *tree) candidates() []int {
	newest := newestPID()
	if newest < t.root || newest > t.root+500 || time.Since(t.started) > time.Second {
		return numbered("/proc")
	}
	var pids []int
	for pid := t.root + 1; pid <= newest; pid++ {
		if !errors.Is(unix.Tgkill(pid, pid, 0), unix.ESRCH) { // a process, not a thread
			pids = append(pids, pid)
		}
	}
	return pids
}

// adopt returns root and those of the others that belong to it.
func (t *tree) adopt(root process, others []process) []process {
	members, known := []process{root}, map[int]int64{root.pid: root.born}
	take := func(belongs func(process) bool) bool {
		before := len(members)
		others = slices.DeleteFunc(others, func(p process) bool {
			if !belongs(p) {
				return false
			}
			members, known[p.pid] = append(members, p), p.born
			return true
		})
		return len(members) > before
	}
	take(func(p process) bool {
		born, seen := t.known[p.pid]
		return p.group == t.group || (seen && born == p.born) || t.marked(p, root)
	})
	for take(func(p process) bool { _, child := known[p.parent]; return child }) {
		continue
	}
	t.known = known
	return members
}

// marked recognises a member that has left the group and lost its parent.
func (t *tree) marked(p, root process) bool {
	if p.parent == root.parent && p.session == root.session {
		return false // another run of ours, and not worth a closer look
	}
	for fd, id := range t.streams {
		if holds(procDir(p.pid), fd, id) {
			return true
		}
	}
	return t.mark != "" && p.hasVariable(t.mark)
}

// measure takes the costly exact measure of memory only if the rough one is over the limit.
func (t *tree) measure(memoryLimit int64) usage {
	var u usage
	members := t.members()
	for _, p := range members {
		u.cpu += p.cpu
		if !p.dead() {
			u.processes++
			u.pids = append(u.pids, p.pid)
			u.memory += p.resident
			u.awake = u.awake || p.awake()
		}
	}
	if t.partner.pid != 0 {
		if p, ok := readProcess(procDir(t.partner.pid)); ok && p.born == t.partner.born {
			u.cpu += p.cpu - t.partner.cpu
			u.awake = u.awake || p.awake()
		}
	}
	if memoryLimit > 0 && u.memory > memoryLimit && u.processes > 1 {
		u.memory = 0
		for _, p := range members {
			u.memory += p.share()
		}
	}
	return u
}
