//go:build !linux

package proc

import (
	"bytes"
	"os"
	"sync/atomic"
	"time"
)

// This file is for the systems that do not show what a process is doing.

// A program that is asleep cannot be told here from one that waits for a processor. So it is stopped only after
// several times its limit by the clock, and one that has ended is judged by its CPU time.
const clockStretch = 4

// A look is what can be known of a tree.
type look struct {
	// awaited says that the program is waiting for us.
	awaited atomic.Bool
}

func (l *look) measure(int64) usage { return usage{awake: l.awaited.Load()} }

func (*look) joinPartner(int) {}

// unread cannot tell here.
func unread(*os.File) int { return -1 }

// A pacer sees when a program has taken a line, but not when it asks for the next. Java goes on reading for as long
// as more is there, so the pacer leaves it a moment. That grows with the time that the program has needed to wake.
type pacer struct {
	tree  *tree
	stdin pipe
	// lines counts those that have been taken, and lag is the longest that one has lain unread of late.
	lines int
	lag   time.Duration
}

func newPacer(t *tree, stdin pipe) *pacer { return &pacer{tree: t, stdin: stdin} }

func (p *pacer) awaitRequest(exited <-chan struct{}) bool {
	const least, most = 5 * time.Millisecond, 500 * time.Millisecond
	if !p.awaitTaken(exited) {
		return false
	}
	return p.pause(min(least+4*p.lag, most), exited)
}

func (p *pacer) awaitTaken(exited <-chan struct{}) bool {
	began := time.Now()
	taken := awaitEmpty(p.stdin, exited)
	waited := time.Since(began)
	if p.lines++; p.lines == 1 {
		waited /= 16 // which was mostly the program's start
	}
	p.lag = max(waited, p.lag*3/4)
	return taken
}

func (p *pacer) pause(span time.Duration, exited <-chan struct{}) bool {
	p.tree.awaited.Store(true)
	defer p.tree.awaited.Store(false)
	select {
	case <-exited:
		return false
	case <-time.After(span):
		return true
	}
}

// A prompter must know just where a program stood when it asked. It offers the first byte of a line: once that has
// been taken, the program has asked, and it cannot go on without the rest.
type prompter struct{ *pacer }

func (p *prompter) awaitPrompt(line []byte, exited <-chan struct{}) (rest []byte, asked bool) {
	const patience, start = 200 * time.Millisecond, 2 * time.Second
	first := p.lines == 0
	if !first && !p.awaitRequest(exited) {
		return nil, false
	}
	if len(bytes.TrimRight(line, "\r\n")) > 0 {
		_, err := p.stdin.ours.Write(line[:1])
		return line[1:], err == nil && p.awaitTaken(exited)
	}
	// An empty line has nothing to offer, and neither has the end of the input.
	if first {
		p.lines++
		return line, p.pause(start, exited)
	}
	return line, p.pause(min(patience+16*p.lag, start), exited)
}
