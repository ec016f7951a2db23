package proc

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// A program that is never seen to wait for its input gets it after this much work, or this many sleepy looks.
const (
	patientCPU   = time.Second
	patientLooks = 200
)

// A prompter is a pacer for a caller that must know just where the program stood when it
// asked. It does not take starting up, a long calculation or a pause for a request.
type prompter struct {
	*pacer
	// guessing says that this program cannot be seen to wait, so that patience would be wasted.
	guessing bool
}

// awaitPrompt returns what is left to give of a line, once the program asks for it.
func (p *prompter) awaitPrompt(line []byte, exited <-chan struct{}) (rest []byte, asked bool) {
	var began time.Duration
	for looks := 0; p.awaitRequest(exited); looks++ {
		if p.guessing || p.reader != "" && p.isReading(p.reader) {
			return line, true
		}
		now := p.tree.measure(0)
		if !now.awake && p.isPolling() {
			return line, true
		}
		if looks == 0 {
			began = now.cpu
		}
		p.guessing = looks >= patientLooks || now.cpu-began >= patientCPU
		time.Sleep(min(time.Duration(looks)*time.Millisecond/4, 5*time.Millisecond))
	}
	return nil, false
}

// isPolling reports whether some thread waits for several descriptors, of which the pipe may be one.
func (p *prompter) isPolling() bool {
	for _, member := range p.tree.members() {
		for _, dir := range member.threadDirs() {
			call := strings.Fields(readShort(dir + "/syscall"))
			if len(call) < 3 {
				continue
			}
			n := number(call[0])
			epoll, _ := os.ReadFile(fmt.Sprint(dir, "/fdinfo/", number(call[1])))
			if n == unix.SYS_PSELECT6 && number(call[1]) > 0 || n == unix.SYS_PPOLL && number(call[2]) > 0 ||
				bytes.Contains(epoll, fmt.Appendf(nil, " ino:%x ", p.id.inode)) {
				return true
			}
		}
	}
	return false
}
