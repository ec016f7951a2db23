// Package shell is the text of a case that writes files and runs a program, and of the
// transcript of what the program did.
//
// A case looks like a shell script, so that a student can paste it. No shell ever sees it here:
// it is read into plain names and contents, and whatever else a shell could do is refused.
package shell

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// Program stands in a case for whatever starts the program.
const Program = "./program"

// The limits on one case.
const (
	maxSteps     = 200
	maxBytes     = 16 << 20
	maxArguments = 64 << 10
	maxName      = 200
)

// A Case is what happens in one folder, in order.
type Case []Step

// A Step writes a file, makes a folder or runs the program.
type Step struct {
	// Name is that of the file. It ends in a slash for a folder, and is empty for a run.
	Name string
	Args []string
	// Data is the content of the file, or the run's standard input. For a run it is nil if
	// the program is not meant to read any.
	Data []byte
}

// IsRun reports whether the step runs the program.
func (s Step) IsRun() bool { return s.Name == "" }

// IsFolder reports whether the step makes a folder.
func (s Step) IsFolder() bool { return strings.HasSuffix(s.Name, "/") }

// Runs are the steps that run the program.
func (c Case) Runs() []Step { return lists.Where(c, Step.IsRun) }

// Write adds a step that writes a file or makes a folder, after one for the folder that it lies in.
func (c *Case) Write(name string, data []byte) error {
	step := Step{Name: strings.TrimPrefix(name, "./"), Data: data}
	bare := strings.TrimSuffix(step.Name, "/")
	top, _, _ := strings.Cut(bare, "/")
	clashes := func(s Step) bool {
		return !s.IsRun() && (strings.HasPrefix(s.Name, step.Name+"/") || strings.HasPrefix(step.Name, s.Name+"/"))
	}
	switch {
	case bare != path.Clean(bare) || top == "" || top == "." || top == ".." || strings.Contains(bare, "\x00"):
		return fmt.Errorf("%q is no name of a file in the program's folder; use one like in.txt or data/in.txt", name)
	case len(bare) > maxName:
		return fmt.Errorf("the name of a file may have at most %d bytes", maxName)
	case top == path.Base(Program):
		return fmt.Errorf("a file named %s would overwrite the program; choose another name", top)
	case slices.ContainsFunc(*c, clashes):
		return fmt.Errorf("%q uses one name for both a file and a folder; rename one of them", name)
	}
	folder := path.Dir(bare) + "/"
	made := slices.ContainsFunc(*c, func(s Step) bool { return strings.HasPrefix(s.Name, folder) })
	if folder != "./" && !made && !step.IsFolder() {
		*c = append(*c, Step{Name: folder})
	}
	return c.add(step)
}

// Run adds a step that runs the program.
func (c *Case) Run(args []string, stdin []byte) error {
	switch all := strings.Join(args, " "); {
	case strings.Contains(all, "\x00"):
		return errors.New("an argument cannot hold a zero byte")
	case len(all) > maxArguments:
		return fmt.Errorf("the arguments of a run may have at most %d KiB; put the rest in a file", maxArguments>>10)
	}
	return c.add(Step{Args: args, Data: stdin})
}

func (c *Case) add(s Step) error {
	*c = append(*c, s)
	if len(*c) > maxSteps || lists.Sum(*c, func(s Step) int { return len(s.Data) }) > maxBytes {
		return fmt.Errorf("a case may have at most %d files and runs, with %d MiB in all; make it smaller",
			maxSteps, maxBytes>>20)
	}
	return nil
}

// Lines writes the case for a program that start starts.
func (c Case) Lines(start string) string {
	var b strings.Builder
	for _, s := range c {
		switch {
		case s.IsFolder() && strings.HasPrefix(s.Name, "-"):
			b.WriteString("mkdir -p " + Quote("./"+s.Name))
		case s.IsFolder():
			b.WriteString("mkdir -p " + Quote(s.Name))
		case !s.IsRun():
			b.WriteString(Printf(s.Data) + " > " + Quote(s.Name))
		case len(s.Data) > 0:
			b.WriteString(Printf(s.Data) + " | " + s.Command(start))
		case s.Data != nil:
			b.WriteString(s.Command(start) + " < /dev/null")
		default:
			b.WriteString(s.Command(start))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Command is a run without its input.
func (s Step) Command(start string) string {
	return strings.Join(append([]string{start}, lists.Map(s.Args, Quote)...), " ")
}

// Quote writes a word so that a shell takes it as it is, and every character of it can be seen.
func Quote(word string) string {
	if text.Visible(word+".") == word+"." {
		return text.ShellQuote(word)
	}
	return "$'" + escape(word, "") + "'"
}

// Printf is the command that prints these bytes in any shell.
func Printf(data []byte) string {
	format := escape(string(data), "%")
	if strings.HasPrefix(format, "-") { // it would be an option
		return "printf -- '" + format + "'"
	}
	return "printf '" + format + "'"
}

// escape spells out what cannot stand between single quotes or cannot be seen, and writes the character twice twice.
func escape(s, twice string) string {
	var b strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		switch c := s[:size]; {
		case c == twice:
			b.WriteString(c + c)
		case r == '\n' || r == '\t' || r == '\r':
			b.WriteString(text.Visible(c))
		case r >= ' ' && r <= '~' && r != '\'' && r != '\\', r > '~' && text.Visible(c) == c:
			b.WriteString(c)
		default:
			for _, each := range []byte(c) {
				fmt.Fprintf(&b, `\%03o`, each)
			}
		}
		s = s[size:]
	}
	return b.String()
}
