package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// color says whether standard output may be coloured.
func (a *app) color() bool { return isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" }

// progress shows a bar on standard error if that is a terminal. A total of -1 means
// that there is none. The caller reports work with advance, and calls erase before it prints.
func (a *app) progress(label string, total int) (advance func(n int), erase func()) {
	if !isTerminal(a.stderr) || total == 0 {
		return func(int) {}, func() {}
	}
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(a.stderr),
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWidth(24),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(80*time.Millisecond),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
	)
	// A bar that cannot be drawn is no reason to stop judging.
	return func(n int) { _ = bar.Add(n) }, func() { _ = bar.Finish() }
}

// statusLine returns what shows one line on standard error, in place of the last, if that is a terminal. The
// caller shows an empty one before it prints.
func (a *app) statusLine() (show func(line string)) {
	if !isTerminal(a.stderr) {
		return func(string) {}
	}
	shown := 0
	return func(line string) {
		if width, _, err := term.GetSize(int(a.stderr.(*os.File).Fd())); err == nil && width > 0 {
			line = line[:min(len(line), width-1)]
		}
		_, _ = fmt.Fprintf(a.stderr, "\r%-*s\r", shown, line)
		shown = len(line)
	}
}
