package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/text"
)

// inlineLimit is the longest input that still makes a readable command.
const inlineLimit = 300

// A checkLine is an `umpire check` in two parts, between which more flags can go.
type checkLine struct {
	// head is the assignment and the flags that change how a case runs.
	head []string
	// target is a path, or "--" and a command.
	target []string
}

// rerun makes the commands that repeat the failures of a run with these options.
func (c checkLine) rerun(o grade.Options) grade.Rerun {
	return func(rule string, input []byte) string {
		with := func(flags ...string) string {
			argv := slices.Concat([]string{"umpire", "check"}, c.head, []string{"--rule", rule}, flags, c.target)
			return text.ShellQuote(argv...)
		}
		switch {
		case len(input) <= inlineLimit:
			return shell.Printf(input) + " | " + with("--input", "-")
		case o.Input != nil:
			return "" // the user has just typed it
		default:
			return with("--seed", strconv.FormatUint(o.Seed, 10), "--cases", strconv.Itoa(o.Cases))
		}
	}
}

// rerunInClass does the same for each submission of a class, given its path.
func rerunInClass(o grade.Options, assignment string, flags []string) func(path string) grade.Rerun {
	return func(path string) grade.Rerun {
		return checkLine{append([]string{notAFlag(assignment)}, flags...), []string{notAFlag(path)}}.rerun(o)
	}
}

func notAFlag(path string) string {
	if strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}
