package explain

import (
	"context"
	"strconv"
	"strings"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lang/shell"
	"github.com/umpire/umpire/internal/result"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// A stop is how a run came to a bad end, and where. Its file may lack the folders.
type stop struct {
	what, file string
	line       int
	// checked says that a sanitizer has found it, and what then says what the line does.
	checked bool
}

var (
	crashPlace   = text.Pattern(`(?m)^\s*(.*) at ([^\s:][^:\n]*):(\d+)(?: in .*)?$`)
	checkedPlace = text.Pattern(`^(?:(.*), line (\d+)|the program) (.*?)(?: in \S*\(.*| while .*)?$`)
	leakPlace    = text.Pattern(`allocated at (.*), line (\d+) w\w+ never freed`)
	exception    = text.Pattern(`^[\w.]+(:|$)`)
	particulars  = text.Pattern(`(?s)["'].*["']|\d+| at .*| in .*`)
)

const leaks = "allocates memory that is never freed"

// gist is what is alike in the stops of one sort, in any program.
func (s stop) gist() string { return particulars().ReplaceAllString(s.what, "") }

func crashAt(said string) stop {
	m := crashPlace().FindStringSubmatch(said)
	if m == nil {
		return stop{what: said}
	}
	line, _ := strconv.Atoi(m[3])
	return stop{what: m[1], file: m[2], line: line}
}

func checkedAt(sentence string) stop {
	s := stop{what: leaks, checked: true}
	m := leakPlace().FindStringSubmatch(sentence)
	if memcheck.Gist(sentence) != "leak" {
		if m = checkedPlace().FindStringSubmatch(sentence); m != nil {
			s.what = m[3]
		}
	}
	if m != nil {
		s.file = m[1]
		s.line, _ = strconv.Atoi(m[2])
	}
	return s
}

// howEnded is empty for a run that ended in good order.
func (r *Rule) howEnded(run cases.Run) stop {
	switch f := run.Failure; {
	case f == nil:
	case run.Got.Abort == memcheck.Kind:
		return checkedAt(run.Got.Detail)
	case run.Got.Abort == conformance.Crash:
		return crashAt(run.Got.Detail)
	case r.Route.Dialect != nil:
		_, results, err := r.Route.Dialect.Read(run.Input, run.Got.Stdout)
		if err == nil && f.Line > 0 && f.Line <= len(results) && results[f.Line-1].Thrown != nil {
			return crashAt(results[f.Line-1].Thrown.String())
		}
	case strings.Contains(f.Explanation, shell.Uncaught):
		return crashAt(f.Explanation)
	}
	return stop{}
}

func (s *Submission) stopOf(r *Rule) stop {
	if r.Proof.Kind != result.FailedTest {
		return r.howEnded(cases.Run{Input: r.Proof.Input, Got: r.Proof.Outcome, Failure: r.Proof})
	}
	// A test's message starts below its name, and its place may have a line to itself.
	var message string
	lines := text.Lines(r.Proof.Explanation)
	for i, line := range lines {
		if i > 0 && !strings.HasPrefix(lines[i-1], " ") {
			message = strings.TrimSpace(line)
		}
		if at := crashAt(line); s.own(at.file) != nil {
			if at.what == "" && exception().MatchString(message) {
				at.what = message
			}
			return at
		}
	}
	return stop{}
}

// sanitize runs the proof of a program in C or C++ under the sanitizers, and reports whether they found something.
func (s *Submission) sanitize(ctx context.Context, r *Rule) bool {
	w := s.workshop(r)
	if w == nil || !source.CPP.Takes(w.Language) || r.Route.MemorySafe || cases.Hung(r.Proof.Outcome) ||
		r.stop.line > 0 {
		return false
	}
	entry := r.Route.Entry()
	entry.MemorySafe = true
	runners, err := s.Program.Open(ctx, entry)
	if err != nil {
		return false
	}
	got, err := runners.Fresh.Run(ctx, r.Proof.Input)
	// A leak is never why an answer is wrong.
	if found := checkedAt(got.Detail); err == nil && got.Abort == memcheck.Kind && found.what != leaks {
		r.stop = found
		return true
	}
	return false
}
