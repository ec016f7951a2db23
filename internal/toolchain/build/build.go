// Package build is what the toolchains of all languages have in common.
package build

import (
	"context"
	"errors"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/submission"
)

// A Language builds programs. One value serves a whole run, from several goroutines.
type Language interface {
	// Name is the language as people write it: "Java", "C++".
	Name() string
	// Claims reports whether a file is source code in this language.
	Claims(path string) bool
	// Find describes the toolchain on this machine, or returns a *MissingError.
	Find(ctx context.Context) (string, error)
	// Build returns an *UnbuiltError if the submission is at fault. Any other error
	// means that it could not be judged.
	Build(ctx context.Context, r Request) (Program, error)
	Close() error
}

// A Request says what to build. Build changes nothing that it refers to.
type Request struct {
	Tree *submission.Tree
	// Provided files stand in for those that the submission lacks. Source files of
	// other languages among them are ignored.
	Provided []submission.File
	// Fixed are the paths of the provided files that also replace the submission's own.
	Fixed []string
	// Main, if set, is the path of the source file to start, such as "main.py".
	Main   string
	Limits proc.Limits
	Paced  bool
	// Fresh turns the fast paths off.
	Fresh bool
	// Vary is 0 for the conditions under which programs are judged. Each greater number
	// selects another hash seed and, where the language allows, other addresses and
	// another fill of unset memory.
	Vary int
	Java Java
}

// Java is what an assignment says of Java submissions.
type Java struct {
	// Main is the simple name of the class to start, if the submission or the
	// provided files have it. Otherwise the submission's own main is looked for.
	Main string
	// Classes are the simple names of the classes that the assignment asks for. With
	// the main class they decide which files are needed.
	Classes []string
	// Library says that nothing starts the submission's own main, so none is needed.
	Library bool
	// Called says that the Classes earn points by themselves, even if main is missing or broken.
	Called bool
	// JavaFX says that the program is the class that extends Application. It gets a
	// private display, and the harness gets the package umpire.fx.
	JavaFX bool
	// Facts keeps the syntax trees, for structure rules.
	Facts bool
	// Harness holds the assignment's own test programs, which Program.Entry can
	// start. They are compiled against the submission, and hidden from its author.
	Harness []submission.File
	Replace []Replacement
}

// A Program is a built submission.
type Program interface {
	// Toolchain names the compiler or interpreter, with its version.
	Toolchain() string
	// Repairs say in a sentence each what building changed or left out.
	Repairs() []string
	// Entry returns the program itself for "", and otherwise a harness class. It
	// returns an *UnbuiltError if that part of a partly built submission is missing.
	Entry(ctx context.Context, name string) (Runner, error)
	// Close ends every process and removes every file.
	Close() error
}

// A Runner runs one entry point in two ways. Nothing is started before the first case.
type Runner struct {
	// Fast may keep a process between cases. It is nil if there is no fast path.
	Fast conformance.Subject
	// Fresh starts a new process for each case, and has the last word.
	Fresh conformance.Subject
	// Serial says that Fast runs one case at a time, so that more jobs gain nothing.
	Serial bool
	// Typed, if set, runs the same program with its input paced, as from a keyboard. It is
	// nil for a harness or a driver, and where the request was paced already.
	Typed *Runner
}

// An UnbuiltError says that the submission does not compile, in the compiler's words.
type UnbuiltError struct {
	Words string
	// Toolchain names the compiler, with its version.
	Toolchain string
}

func (e *UnbuiltError) Error() string { return e.Words }

// ErrUnclear is wrapped by the error for a submission that could be one of several programs.
var ErrUnclear = errors.New("cannot tell what to judge")

// A MissingError says that the machine lacks a program.
type MissingError struct {
	What string
	// Install is the command that cures it.
	Install string
}

func (e *MissingError) Error() string {
	return e.What + " was not found; install it with: " + e.Install
}
