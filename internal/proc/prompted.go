package proc

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Asked marks a place in an output. It is made of characters that Unicode keeps out of all text.
const Asked = "\uFDD0\uFDD1"

// unbuffer is the library with which stdbuf, of coreutils, changes the buffers of C's streams.
var unbuffer = sync.OnceValue(func() string {
	for _, folder := range []string{"/usr/libexec/*coreutils", "/usr/lib/*coreutils", "/usr/lib/*/coreutils"} {
		if found, _ := filepath.Glob(folder + "/libstdbuf.so"); len(found) > 0 {
			return found[0]
		}
	}
	return ""
})

// unbuffered adds to an environment what makes a program print at once, as it would on a terminal.
func unbuffered(env []string) []string {
	env = append(slices.Clip(env), "PYTHONUNBUFFERED=1", "_STDBUF_O=0")
	if unbuffer() == "" {
		return env
	}
	// AddressSanitizer would refuse to be loaded after it.
	added := map[string]string{"LD_PRELOAD": unbuffer(), "ASAN_OPTIONS": "verify_asan_link_order=0"}
	for _, variable := range env {
		if name, _, _ := strings.Cut(variable, "="); added[name] != "" {
			env = append(env, variable+":"+added[name])
		}
	}
	return append([]string{"LD_PRELOAD=" + added["LD_PRELOAD"], "ASAN_OPTIONS=" + added["ASAN_OPTIONS"]}, env...)
}

// converse gives each line only once it is asked for. The marks go through the program's own
// pipe, so that they follow all that it has printed.
func (r *run) converse(dog *Watchdog, exited <-chan struct{}) {
	stdout := r.pipes.stdout.theirs
	defer func() { _ = stdout.Close() }()
	pacer := &prompter{pacer: newPacer(r.tree, r.pipes.stdin)}
	for _, line := range append(slices.Collect(bytes.Lines(r.Stdin)), nil) {
		line, asked := pacer.awaitPrompt(line, exited)
		if !asked {
			return
		}
		_, _ = stdout.WriteString(Asked)
		if _, err := r.pipes.stdin.ours.Write(line); err != nil {
			return
		}
		dog.Excuse()
	}
}
