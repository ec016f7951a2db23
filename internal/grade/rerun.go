package grade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/umpire/umpire/internal/text"
)

// An Invocation is a command line in two parts, between which more flags can go.
type Invocation struct {
	// Head is the assignment and the flags that change how a case runs.
	Head []string
	// Target is a path, or "--" and a command.
	Target []string
}

// inlineLimit is the longest input that still makes a readable command.
const inlineLimit = 300

// rerun is a shell command that repeats one failure.
func (o Options) rerun(rule string, input []byte) string {
	command := func(flags ...string) string {
		return text.ShellQuote(slices.Concat([]string{"umpire", "check"}, o.Invocation.Head, []string{"--rule", rule}, flags, o.Invocation.Target)...)
	}
	switch {
	case len(input) <= inlineLimit:
		return "printf '" + printfFormat(input) + "' | " + command("--input", "-")
	case o.Input != nil:
		return "" // the user has just typed it
	default:
		return command("--seed", strconv.FormatUint(o.Seed, 10), "--cases", strconv.Itoa(o.Cases))
	}
}

// printfFormat is what POSIX printf, within single quotes, turns back into input.
func printfFormat(input []byte) string {
	var b strings.Builder
	for i, c := range input {
		switch {
		case c == '\n':
			b.WriteString(`\n`)
		case c == '\t':
			b.WriteString(`\t`)
		case c == '\r':
			b.WriteString(`\r`)
		case c == '%':
			b.WriteString("%%")
		case c < ' ' || c > '~' || c == '\'' || c == '\\' || (c == '-' && i == 0):
			fmt.Fprintf(&b, `\%03o`, c)
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}
