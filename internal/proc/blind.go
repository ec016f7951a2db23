//go:build !linux

package proc

import (
	"os"
	"time"
)

// measure sees a tree that is always asleep, so that the wall clock is counted.
func (t *tree) measure(int64) usage { return usage{} }

func (t *tree) joinPartner(int) {}

// unread cannot tell here.
func unread(*os.File) int { return -1 }

// A pacer cannot see here whether a program is reading, so it pauses instead:
// longest after the first line, while the program starts.
type pacer struct{ pause time.Duration }

func newPacer(*tree, *os.File) *pacer { return &pacer{pause: 500 * time.Millisecond} }

func (p *pacer) awaitRequest(exited <-chan struct{}) bool {
	select {
	case <-exited:
		return false
	case <-time.After(p.pause):
		p.pause = max(p.pause/4, 20*time.Millisecond)
		return true
	}
}

type prompter struct{ *pacer }

func (p *prompter) awaitPrompt(exited <-chan struct{}) bool { return p.awaitRequest(exited) }
