package proc

import (
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// A program that waits in poll or epoll is taken to be asking once it has been
	// seen asleep this many times in a row.
	quietLooks = 3
	// A program that spins until there is input gets it after this much CPU time.
	spinAllowance = 5 * clockTick
)

// Linux shows what a process is doing, so these have no part to play: see blind.go.
const clockStretch, looksAtReadEnd = 1, false

// A pacer tells when a program wants its next line. An empty pipe is not enough:
// Java, having read a line, goes on reading for as long as more is available.
// Packet pipes and terminals do not help, since both report all that is queued.
type pacer struct {
	tree   *tree
	pipe   *os.File
	id     fileID
	reader string // the /proc folder of the thread that asked last
}

func newPacer(t *tree, stdin pipe) *pacer {
	return &pacer{tree: t, pipe: stdin.ours, id: idOfFile(stdin.ours)}
}

// awaitRequest returns true once the program has taken all that was written and
// asks for more, and false if it exits first.
func (p *pacer) awaitRequest(exited <-chan struct{}) bool {
	var w wait
	for pause := 10 * time.Microsecond; ; pause = min(pause*3/2, 5*time.Millisecond) {
		select {
		case <-exited:
			return false
		default:
		}
		if unread(p.pipe) == 0 {
			if p.reader != "" && p.isReading(p.reader) {
				return true
			}
			// The search is slow, so the last reader gets a moment to come back.
			if (p.reader == "" || pause > 200*time.Microsecond) && (p.findReader() || w.over(p.tree.measure(0))) {
				return true
			}
		}
		// time.Sleep would round up to a millisecond.
		span := unix.NsecToTimespec(int64(pause))
		_ = unix.Nanosleep(&span, nil)
	}
}

// unread counts the bytes in a pipe.
func unread(pipe *os.File) (n int) {
	control(pipe, func(fd int) { n, _ = unix.IoctlGetInt(fd, unix.TIOCINQ) })
	return n
}

func (p *pacer) findReader() bool {
	for _, member := range p.tree.members() {
		for _, dir := range member.threadDirs() {
			if p.isReading(dir) {
				p.reader = dir
				return true
			}
		}
	}
	return false
}

// isReading reports whether a thread is blocked in reading our pipe.
func (p *pacer) isReading(threadDir string) bool {
	call := strings.Fields(readShort(threadDir + "/syscall")) // its number and arguments, or "running"
	if len(call) < 2 {
		return false
	}
	n := number(call[0])
	return (n == unix.SYS_READ || n == unix.SYS_READV) && holds(threadDir, int(number(call[1])), p.id)
}

// A wait guesses that a program is asking when no thread can be seen to. It goes by
// what the program does and not by the clock, which a busy machine would upset.
type wait struct {
	looks, quiet int
	firstCPU     time.Duration
}

func (w *wait) over(u usage) bool {
	w.looks++
	if w.looks == 1 {
		w.firstCPU = u.cpu
	}
	w.quiet++
	if u.awake {
		w.quiet = 0
	}
	return w.quiet >= quietLooks || u.cpu-w.firstCPU >= spinAllowance
}
