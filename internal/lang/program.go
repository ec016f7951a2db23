package lang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/syntax"
)

// A Program is a built submission. Its methods may be called from several goroutines.
// Most toolchains need not implement it: a Plain will do.
type Program interface {
	Info() Info
	// Open returns what runs cases through an entry. It returns an *UnbuiltError if that part
	// of a partly built submission is missing, and an error for a kind that Info does not offer.
	Open(ctx context.Context, e Entry) (Runners, error)
	// Syntax returns the facts that structure rules are checked against, or errors.ErrUnsupported.
	Syntax() (*syntax.Program, error)
	// Close ends every process and removes every file.
	Close() error
}

// Info is what building found out.
type Info struct {
	// Toolchain names the compiler or interpreter, with its version.
	Toolchain string
	// Repairs say in a sentence each what building changed or left out.
	Repairs []string
	// Entries are the kinds that Open knows besides Main and Runs. Rules that need another are not judged.
	Entries []EntryKind
	// Driven says that the program's main is in a provided file, which uses the submission's code.
	Driven bool
	// Lacking and LeftOut are nil unless the program was built only in part. Lacking tells of the
	// classes that were asked for and are missing or broken, and LeftOut of any class that is broken.
	Lacking, LeftOut *UnbuiltError
	// Workshops are optional. That of Main serves Runs too.
	Workshops map[EntryKind]*Workshop
	// Trace, if set, builds the program's main again for the fuzzer, given an invocation or nil. It returns
	// nil for a command that turns out to be an ordinary one.
	Trace func(context.Context, *Invocation) (*trace.Program, error)
}

// Offers reports whether the program can be opened by entries of a kind.
func (i Info) Offers(kind EntryKind) bool { return kind.IsOwn() || slices.Contains(i.Entries, kind) }

// An Entry is a way into a program. The zero value is its own main.
type Entry struct {
	Kind EntryKind
	// Name says which one, where a kind has several.
	Name string
	// MemorySafe asks for runs that end at an error in the use of memory. A language that
	// allows no such errors ignores it.
	MemorySafe bool
	// Prompted asks for runs whose output shows where the program asked for input: see proc.Spec.
	Prompted bool
	// Invocation, if set, says how Main is started.
	Invocation *Invocation
}

// Hosted reports whether an entry starts the program's own main, but needs more of it than an output for an input.
func (e Entry) Hosted() bool {
	return e.Kind == Runs || e.Kind == Main && (e.Prompted || e.Invocation != nil)
}

// An EntryKind says what is started, and so what a case's input and output are.
type EntryKind string

// The kinds of entry.
const (
	// Main starts the program itself, with the input on its standard input.
	Main EntryKind = ""
	// Runs starts the program itself too. It takes shell lines, and its output is their
	// transcript: see package shell.
	Runs EntryKind = "runs"
	// Harness starts the test program of that Name among Needs.Harness. If a run ends in good
	// order, its Detail is CutShort or SummedUp where one of them applies.
	Harness EntryKind = "harness"
	// Calls starts the toolchain's own driver. It takes the steps of a snippet, and its
	// output is their transcript: see package snippet.
	Calls EntryKind = "calls"
	// Tests runs unit tests among Needs.Tests.
	Tests EntryKind = "tests"
)

// IsOwn reports whether the kind starts the program's own main.
func (k EntryKind) IsOwn() bool { return k == Main || k == Runs }

// What the run of a harness can say of its end.
const (
	// CutShort says that the program ended the process before the harness had finished.
	CutShort = "the program ended, as System.exit does, before the assignment's tests had finished"
	// SummedUp says that the harness shared its output with the program, and had the last word.
	SummedUp = "the assignment's tests finished"
)

// Runners are the ways to run cases through one entry. Nothing is started before the first case.
type Runners struct {
	// Fresh starts a new process for each case, and has the last word.
	Fresh conformance.Subject
	// Fast may keep a process between cases, and is nil if there is no such fast path. It must
	// hand to a fresh process any case that it cannot run just as that would.
	Fast conformance.Subject
	// Serial says that Fast runs one case at a time, so that more jobs gain nothing.
	Serial bool
	// Typed, if set, runs the same program with its input paced, as from a keyboard. It is
	// nil for any entry but Main, and where the request was paced already.
	Typed *Runners
	// Untidied, if set, runs the same program beside the student's own data files, which Runs leaves out.
	Untidied *Runners
	// ByHand says how a student can do what these do.
	ByHand ByHand
}

// ByHand are the shell commands that build a program and start it, in the folder of its source code.
// Build is empty if there is nothing to build, and Start can be followed by arguments.
type ByHand struct{ Build, Start string }

// Wrap puts something before both Fresh and Fast.
func (r Runners) Wrap(wrap func(conformance.Subject) conformance.Subject) Runners {
	r.Fresh = wrap(r.Fresh)
	if r.Fast != nil {
		r.Fast = wrap(r.Fast)
	}
	return r
}

// Quickest is the fast path if there is one.
func (r Runners) Quickest() conformance.Subject {
	if r.Fast != nil {
		return r.Fast
	}
	return r.Fresh
}

// Confirming is the fast path, except that a fresh process decides any run that ends
// badly there. It suits programs that are expected to work, such as a solution.
func (r Runners) Confirming() conformance.Subject {
	if r.Fast == nil {
		return r.Fresh
	}
	return confirming(r)
}

type confirming Runners

func (c confirming) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := c.Fast.Run(ctx, input)
	if ctx.Err() != nil || (err == nil && got.Abort == "") {
		return got, err
	}
	return c.Fresh.Run(ctx, input)
}

// A Plain is a Program that can only be started by its main. An Extended adds other entries.
type Plain struct {
	About Info
	Main  Runners
	// Hosted opens the entries that are so.
	Hosted func(Entry) Runners
	// End, if set, is what Close does.
	End func() error
}

// An Extended is a Program with more to offer. Its Program may be nil if it has no main.
type Extended struct {
	Program
	// About takes the place of the Program's. Its Entries follow from Openers.
	About Info
	// NoMain says why there is no Program.
	NoMain  error
	Openers map[EntryKind]func(context.Context, Entry) (Runners, error)
	// Facts, if set, is what Syntax does.
	Facts func() (*syntax.Program, error)
	// Ends are called by Close.
	Ends []func() error
}

// Info implements Program, as do the methods below.
func (x *Extended) Info() Info {
	info := x.About
	info.Entries = slices.Sorted(maps.Keys(x.Openers))
	return info
}

func (x *Extended) Open(ctx context.Context, e Entry) (Runners, error) {
	if open := x.Openers[e.Kind]; open != nil {
		return open(ctx, e)
	} else if x.Program == nil {
		return Runners{}, cmp.Or(x.NoMain, errors.New("the assignment runs no main program"))
	}
	return x.Program.Open(ctx, e)
}

func (x *Extended) Syntax() (*syntax.Program, error) {
	if x.Facts == nil {
		return nil, errors.ErrUnsupported
	}
	return x.Facts()
}

func (x *Extended) Close() (err error) {
	for _, end := range x.Ends {
		err = errors.Join(err, end())
	}
	if x.Program != nil {
		err = errors.Join(err, x.Program.Close())
	}
	return err
}

// Command makes a program of a command that the user trusts, which runs outside the sandbox.
func Command(o conformance.CommandOptions, argv ...string) Plain {
	main := Runners{Fresh: o.Command(argv...)}
	if !o.Paced {
		o.Paced = true
		main.Typed = &Runners{Fresh: o.Command(argv...)}
	}
	return Plain{Main: main}
}

// Info implements Program, as do the methods below.
func (p Plain) Info() Info { return p.About }

func (p Plain) Open(_ context.Context, e Entry) (Runners, error) {
	if e.Hosted() {
		runners := p.Hosted(e)
		runners.ByHand = p.Main.ByHand
		return runners, nil
	} else if e.Kind != Main {
		const onlyJava = "the assignment's test program %s can only run against Java code, not with %s"
		return Runners{}, fmt.Errorf(onlyJava, cmp.Or(e.Name, "("+string(e.Kind)+")"), p.About.Toolchain)
	}
	return p.Main, nil
}

func (Plain) Syntax() (*syntax.Program, error) { return nil, errors.ErrUnsupported }

func (p Plain) Close() error {
	if p.End == nil {
		return nil
	}
	return p.End()
}

// WithRepairs returns the same program with another list of repairs.
func WithRepairs(p Program, repairs []string) Program { return repaired{p, repairs} }

type repaired struct {
	Program
	repairs []string
}

func (r repaired) Info() Info {
	info := r.Program.Info()
	info.Repairs = r.repairs
	return info
}
