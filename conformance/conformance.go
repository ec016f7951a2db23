// Package conformance runs a program on generated inputs, judges what it does,
// and shrinks each failure. It knows no assignment, language or points.
//
// A [Subject] is the program: see [Command] and [Func]. A [Check] pairs a
// generator with a [Judge]; [Diff] makes a judge of a reference. [Run] does the rest,
// and a [Trial] does the same for one case at a time.
//
// Throughout, an error means "could not judge". A wrong answer is a [Mismatch].
package conformance

import (
	"context"

	"github.com/umpire/umpire/gen"
)

// A Subject is a program under test. Run is called from several goroutines at
// once, and must return soon after ctx ends.
type Subject interface {
	Run(ctx context.Context, input []byte) (Outcome, error)
}

// An Outcome is what a program did with one input.
type Outcome struct {
	Stdout, Stderr []byte
	// Exit is the exit status of a program that ended by itself.
	Exit int
	// Abort is empty if the program ended in good order. Otherwise it is Crash,
	// Timeout, Flood or Overlimit, and Detail says more ("signal SIGSEGV").
	Abort  Kind
	Detail string
}

// A Kind sorts mismatches; shrinking keeps it. Judges may add their own.
type Kind string

// The kinds that the engine and the built-in subjects use.
const (
	WrongOutput Kind = "wrong-output"
	Crash       Kind = "crash"     // a signal, a panic or an uncaught exception
	Timeout     Kind = "timeout"   // stopped at the time limit
	Flood       Kind = "flood"     // stopped at the output limit
	Overlimit   Kind = "overlimit" // stopped at the limit on memory, processes or files
	Flaky       Kind = "flaky"     // a failure that would not repeat
)

// A Judge returns nil if got is acceptable for input. It is called from several
// goroutines at once. The engine itself fails a run that was stopped at a limit,
// so a judge sees only programs that exited or crashed. A mismatch that it finds
// in the output of a crashed program is reported as a Crash.
type Judge func(ctx context.Context, input []byte, got Outcome) (*Mismatch, error)

// A Mismatch says how an outcome is wrong.
type Mismatch struct {
	Kind Kind // WrongOutput if empty
	// Line is the line of the program's output at fault, from 1; 0 if none is.
	Line int
	// Want and Got are that line without its line end. Empty means that there is
	// no such line; a blank line is "\n".
	Want, Got   string
	Explanation string
	// Note marks a difference that is worth telling but is no failure.
	Note bool
}

// A Check tests one rule.
type Check struct {
	Rule string
	// Inputs are fixed cases, run before the generated ones. If one fails and a generated
	// case fails in the same way, the latter is reported, since it can be shrunk.
	Inputs [][]byte
	// Generate may be nil if there are Inputs.
	Generate func(gen.Source) []byte
	// Cases is the number of inputs to generate.
	Cases int
	Judge Judge
	// Admit, if set, is asked before an input is run, from several goroutines at once. An
	// input that it turns down is invalid, and is passed over. A check with no valid
	// input is not judged.
	Admit func(ctx context.Context, input []byte) (bool, error)
	// Random says that the program may answer one input in many ways, so that a
	// failure stands without being repeated. A Timeout or Overlimit must still
	// repeat, since a busy machine can cause one.
	Random bool
}

// Options tune a Run. The zero value is usable.
type Options struct {
	// Seed, the rule and a case's index decide that case, and nothing else does.
	Seed uint64
	// Jobs is how many cases run at once; 0 means one for each CPU.
	Jobs int
	// Fresh, if set, is a slower but more faithful form of the subject. A failure
	// that has to repeat must do so there.
	Fresh Subject
	// Progress, if set, is told each time n more generated cases are dealt with.
	// Calls do not overlap.
	Progress func(n int)
}

// A Status is the verdict on one check.
type Status string

// The statuses.
const (
	Pass      Status = "pass"
	Fail      Status = "fail"
	Note      Status = "note"       // only mismatches marked as notes were found
	NotJudged Status = "not-judged" // a flaky failure, or Result.Err
)

// A Result is what became of one check.
type Result struct {
	Rule   string
	Status Status
	// Cases counts the generated cases up to and including the first that failed.
	Cases int
	// Failure is nil for Pass, and when Err is set.
	Failure *Failure
	// Err is why the subject or the judge could not do its work.
	Err error
}

// A Failure is a mismatch with its proof.
type Failure struct {
	Mismatch
	Input []byte
	// Outcome has only the first 64 KiB of each stream if the run was stopped at a limit.
	Outcome Outcome
	// ShrinkRuns counts the runs spent on making Input small.
	ShrinkRuns int
}
