package custom

import (
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/text"
)

// What the run command needs for cases that have arguments and files.

const arguments = `"$@"`

// withArguments is the run command with a place for a case's arguments.
func (c *custom) withArguments() string {
	if strings.Contains(c.run, arguments) {
		return c.run
	}
	return strings.TrimRight(c.run, "; \t\n") + " " + arguments
}

// start is the run command in a form that arguments can follow, and a pipe can lead to.
func (c *custom) start() string {
	if !strings.ContainsAny(c.run, ";&|<>$#()\n") {
		return c.run
	}
	return text.ShellQuote("sh", "-c", c.withArguments(), "sh")
}

// needed tells the program from the data beside it, in a language that we may not know.
func (c *custom) needed(r lang.Request, left leavings) func(name string) bool {
	given, words := workFiles(r), shellWords(c.run)
	return func(name string) bool {
		data, exists := left.files[name]
		if !exists {
			return slices.Contains(left.restored, name)
		}
		original, wasGiven := given[name]
		return !wasGiven || !bytes.Equal(original, data) || isNative(data) || bytes.HasPrefix(data, []byte("#!")) ||
			slices.ContainsFunc(words, func(word string) bool {
				return path.Base(word) == path.Base(name) || path.Ext(word) != "" && path.Ext(word) == path.Ext(name)
			})
	}
}

// A wandering program is started by a command that leaves the folder in which a case puts its files.
type wandering struct{ lang.Program }

func (w wandering) Open(ctx context.Context, e lang.Entry) (lang.Runners, error) {
	if e.Kind == lang.Runs {
		return lang.Runners{}, errors.New("the run command changes its folder, so the program would miss the files " +
			"of a case; take out cd, and start the program by its path, like build/program")
	}
	return w.Program.Open(ctx, e)
}
