// Package lang says what a built program can do, whatever its language. Graders ask for
// things in these terms, and never find out which language they are speaking to.
//
// A Toolchain builds a Request into a Program. Opening one of the program's entries gives the
// Runners that run cases. A Set holds the toolchains of one run, and picks the one that suits
// a submission. The rest of this package chooses, for all languages alike, which of the
// student's and the assignment's files make up the program.
//
// # Adding a language
//
// Describe its files in source.Languages, write a Toolchain in a folder below this one, and
// list that in package all, which alone may import it. Package build has what toolchains
// share: finding a compiler, running it in a sandbox, and running what it made.
package lang

import (
	"context"
	"errors"
	"strings"

	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A Builder makes programs. One value serves a whole run, from several goroutines, and
// starts nothing before it is needed.
type Builder interface {
	// Build returns an *UnbuiltError only if the submission is at fault, since that costs the
	// student every point. Any other error means that it could not be judged. All work on the
	// student's code, compiling too, must happen in a sandbox.
	Build(ctx context.Context, r Request) (Program, error)
	// Fingerprint changes whenever something is installed that could change what Build does.
	// A class is then judged again. It is asked for on every run, so it must be cheap.
	Fingerprint(ctx context.Context) string
	// Close ends the servers that building has started.
	Close() error
}

// A Toolchain is the Builder of one language.
type Toolchain interface {
	Builder
	Language() *source.Language
	// Find describes the compiler or interpreter on this machine, or returns a *MissingError.
	Find(ctx context.Context) (string, error)
}

// A Request says what to build. Build changes nothing that it refers to.
type Request struct {
	Tree *source.Tree
	// Provided files stand in for those that the submission lacks. Source files of
	// other languages among them are ignored.
	Provided []source.File
	// Fixed are the paths of the provided files that also replace the submission's own.
	Fixed []string
	// InPlace says that commands build it, which expect each file where the student has put it.
	InPlace bool
	// Main, if set, is the path of the source file to start, such as "main.py".
	Main   string
	Limits proc.Limits
	// Paced programs get their input a line at a time, as from a keyboard.
	Paced bool
	// Fresh turns the fast paths off.
	Fresh bool
	// Own says that the code is the assignment's, so that it may share a process with more of that.
	// It gets no Workshop.
	Own bool
	// Vary is 0 for the conditions under which programs are judged. Each greater number
	// selects another hash seed and, where the language allows, other addresses and
	// another fill of unset memory.
	Vary   int
	Needs  Needs
	Recipe Recipe
}

// Needs say what the assignment will ask of the program besides running its main. A toolchain
// whose programs can do no more than that ignores them.
type Needs struct {
	// Start is the simple name of the class to start, if the submission or the
	// provided files have it. Otherwise the submission's own main is looked for.
	Start string
	// Classes are the simple names of the classes that the assignment asks for. With
	// Start they decide which files are needed.
	Classes []string
	// Library says that nothing starts the submission's own main, so none is needed.
	Library bool
	// Called says that the Classes earn points by themselves, even if main is missing or broken.
	Called bool
	// Windowed says that the program opens windows, which a harness works on a private display.
	Windowed bool
	// Syntax says that Program.Syntax will be called.
	Syntax bool
	// Harness holds the assignment's own test programs. They are compiled against
	// the submission, and hidden from its author.
	Harness []source.File
	Replace []Replacement

	// Language is that of the assignment's calls and tests, or nil if it has none. Only a program in
	// that language offers their entries.
	Language *source.Language
	// Solution is set with Language. It tells what the submission is to define, and must stay out of every box.
	Solution []source.File
	// Words are all those of the assignment's scripts, samples and tests. What the solution defines
	// under another name is its own affair.
	Words map[string]bool
	// Tests holds the assignment's unit tests.
	Tests []source.File
}

// A Replacement changes the student's code for the harness alone.
type Replacement struct {
	// Name is that of the methods whose bodies, or the variables whose values, are replaced in Class.
	Class, Name string
	// With is one line that has Original once.
	With string
}

// Original stands in a Replacement for the student's own code.
const Original = "$original"

// An UnbuiltError says that the submission does not compile, in the compiler's words.
type UnbuiltError struct {
	Words string
	// Toolchain names the compiler, with its version.
	Toolchain string
}

func (e *UnbuiltError) Error() string { return e.Words }

// Unbuilt returns nil unless err blames the submission.
func Unbuilt(err error) *UnbuiltError {
	unbuilt, _ := errors.AsType[*UnbuiltError](err)
	return unbuilt
}

// ErrUnclear is wrapped by the error for a submission that could be one of several programs.
var ErrUnclear = errors.New("cannot tell what to judge")

// A MissingError says that the machine lacks a program.
type MissingError struct {
	What string
	// Install is the command that installs it.
	Install string
}

func (e *MissingError) Error() string {
	return e.What + " was not found; install it with: " + e.Install
}

// MaxWords bounds the bytes that are kept of what a tool said.
const MaxWords = 6 << 10

// Words makes what a tool said fit for an error.
func Words(said string) string {
	return text.Clip(text.Valid([]byte(strings.TrimSpace(said))), MaxWords)
}
