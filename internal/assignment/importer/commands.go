package importer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/text"
)

// This file reads a test's shell commands into a case. It sets apart the commands that build and
// start the program, and leaves the rest to package shell.

// A script is what a test's commands come to.
type script struct {
	program
	steps shell.Case
	// lines are the commands for package shell.
	lines []string
	// removed are files that must not be there, and installs are commands that are not carried over.
	removed, installs []string
}

// maxCommands keeps the parser's stack small.
const maxCommands = 64 << 10

var (
	installs = text.Pattern(`^(sudo( -\S+)* )?(apt(-get)?|pip3?|python\S* -m pip|gem|bundle) |^npm (install|i|ci)\b`)
	builds   = text.Pattern(`^((gcc|g\+\+|clang|clang\+\+)(-\d+)?|cc|c\+\+|make|javac|rustc|ghc|(go|cargo) build)( |$)`)
)

// readScript reads the commands that prepare a test, and those whose output and exit status count.
// It has no steps if nothing starts the program.
func (o *original) readScript(setup, run string) (s script, err error) {
	if err := s.take(setup, false); err != nil {
		return s, err
	}
	if err := s.take(run, true); err != nil || s.start == "" {
		return s, err
	}
	var unread error
	reader := shell.Reader{IsProgram: func(word string) bool { return word == shell.Program }}
	reader.Open = func(name string) (data []byte) {
		if name = path.Clean(name); unread == nil && o.exists(name) && !slices.Contains(s.removed, name) {
			data, unread = o.read(name)
		}
		return data
	}
	if s.steps, err = reader.Parse([]byte(strings.Join(s.lines, "\n"))); unread != nil {
		return s, unread
	} else if err == nil && s.steps[len(s.steps)-1].IsRun() {
		return s, nil
	}
	// The culprit is the first line that is refused, or else the last, whose exit status would count.
	at := 0
	for ; at < len(s.lines)-1; at++ {
		if _, err := reader.Parse([]byte(strings.Join(s.lines[:at+1], "\n") + "\n" + shell.Program)); err != nil {
			break
		}
	}
	return s, beyond(strings.Replace(s.lines[at], shell.Program, s.start, 1))
}

func beyond(command string) error {
	return unfit(fmt.Sprintf("A case can only write files in its folder and then run the program, and `%s` does "+
		"more, or reads a file that is not there.", text.Clip(text.Squeeze(command), 100)))
}

func (s *script) take(commands string, counts bool) error {
	if len(commands) > maxCommands {
		return unfit("The commands are too long. Put their data in a file.")
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(commands), "")
	if err != nil {
		return unfit(fmt.Sprintf("A shell could not read the commands (%v).", err))
	}
	for _, whole := range file.Stmts {
		written := printed(whole)
		for i, statement := range conjuncts(whole) {
			// After a run, && would make the rest depend on its exit status.
			if i > 0 && s.start != "" {
				return beyond(written)
			}
			if err := s.takeStatement(statement, counts); err != nil {
				return err
			}
		}
	}
	return nil
}

// conjuncts splits a statement at each &&.
func conjuncts(s *syntax.Stmt) []*syntax.Stmt {
	if pair, ok := s.Cmd.(*syntax.BinaryCmd); ok && pair.Op == syntax.AndStmt && !s.Negated && !s.Background {
		return append(conjuncts(pair.X), conjuncts(pair.Y)...)
	}
	return []*syntax.Stmt{s}
}

func (s *script) takeStatement(statement *syntax.Stmt, counts bool) error {
	whole, last := printed(statement), statement
	if pair, ok := statement.Cmd.(*syntax.BinaryCmd); ok && pair.Op == syntax.Pipe {
		last = pair.Y
	}
	call, ok := last.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 {
		return beyond(whole)
	}
	words := lists.Map(call.Args, func(w *syntax.Word) string { return printed(w) })
	early := s.start == "" && last == statement
	switch start := startOf(words); {
	case early && installs().MatchString(whole):
		s.installs = append(s.installs, whole)
	case early && whole == "make clean": // each build starts clean
	case early && builds().MatchString(whole):
		s.build = strings.TrimPrefix(s.build+" && "+whole, " && ")
	case early && words[0] == "chmod" && slices.Contains(words, "+x"):
	case early && words[0] == "rm" && len(s.lines) == 0 && !strings.ContainsAny(whole, `$'"`):
		s.removed = append(s.removed, lists.Map(words[1:], path.Clean)...)
	case start == nil && startOf(strings.Fields(whole)) == nil:
		s.lines = append(s.lines, whole)
	case start == nil || !counts || s.start != "" && s.start != strings.Join(start, " "):
		return beyond(whole)
	default:
		s.start = strings.Join(start, " ")
		call.Args = call.Args[len(start)-1:]
		call.Args[0].Parts = []syntax.WordPart{&syntax.Lit{Value: shell.Program, ValuePos: call.Args[0].Pos()}}
		s.lines = append(s.lines, printed(statement))
	}
	return nil
}

func printed(node syntax.Node) string {
	var b strings.Builder
	_ = syntax.NewPrinter().Print(&b, node) // it prints whatever was parsed
	return strings.TrimSpace(b.String())
}
