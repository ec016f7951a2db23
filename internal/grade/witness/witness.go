// Package witness asks a solution whether an input is one that it was written for.
//
// It looks only at what the solution does, so it works in any language. Whatever the solution also does on a sample
// is its habit, and no objection: some read to the end of any input, and some trip a sanitizer on their own tests.
package witness

import (
	"bytes"
	"context"
	"crypto/sha256"
	"regexp"
	"runtime"
	"slices"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/form"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lang/build/memcheck"
	"github.com/umpire/umpire/internal/lang/snippet"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/text"
)

// An Objection says what the solution does with an input, in words that follow "the solution". It is empty if
// the input seems valid.
type Objection string

// The objections.
const (
	Crashes  Objection = "crashes"
	Hangs    Objection = "hangs or passes a limit"
	Fails    Objection = "exits with a status other than 0"
	Nonsense Objection = "answers with nan, infinity or the limit of a type"
	Short    Objection = "asks for more input"
	Unread   Objection = "leaves some of the input unread"
	Silent   Objection = "prints no answer"
	Unsafe   Objection = "trips a sanitizer"
	Unsteady Objection = "gives an answer that depends on chance"
)

// A Witness may be asked from several goroutines.
type Witness struct {
	Route form.Route
	// Solution is the source code, and Samples are inputs that are known to be valid.
	Solution []source.File
	Samples  [][]byte
	// Plain gives the solution's answers. Varied opens a build of it with another lang.Request.Vary.
	Plain  conformance.Subject
	Varied func(lang.Entry) conformance.Subject

	glance, gaze view
	// byWord says that the solution does not mind how its input is cut into lines. Each word then gets a line,
	// which shows whether it is read.
	byWord bool
}

// A view remembers the habits that it has seen on the samples, and its verdicts.
type view struct {
	mu       sync.Mutex
	habits   []Objection
	learnt   bool
	verdicts sync.Map
}

type look func(context.Context, []byte) ([]Objection, error)

// Glance judges by the solution's answer alone, which grading needs anyway.
func (w *Witness) Glance(ctx context.Context, input []byte) (Objection, error) {
	return w.glance.judge(ctx, input, w.Samples, w.answer, nil)
}

// Examine also watches the solution read, and runs it under the sanitizers. That takes two more runs.
func (w *Witness) Examine(ctx context.Context, input []byte) (Objection, error) {
	if o, err := w.Glance(ctx, input); o != "" || err != nil {
		return o, err
	}
	return w.gaze.judge(ctx, input, w.Samples, w.conduct, w.tryWords)
}

func (v *view) judge(
	ctx context.Context, input []byte, samples [][]byte, at look, prepare func(context.Context),
) (Objection, error) {
	if err := v.learn(ctx, samples, at, prepare); err != nil {
		return "", err
	}
	key := sha256.Sum256(input)
	if known, ok := v.verdicts.Load(key); ok {
		return known.(Objection), nil
	}
	all, err := at(ctx, input)
	if err != nil {
		return "", err
	}
	all = append(slices.DeleteFunc(all, func(o Objection) bool { return slices.Contains(v.habits, o) }), "")
	v.verdicts.Store(key, all[0])
	return all[0], nil
}

func (v *view) learn(ctx context.Context, samples [][]byte, at look, prepare func(context.Context)) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.learnt {
		return nil
	} else if prepare != nil {
		prepare(ctx)
	}
	for _, sample := range samples {
		seen, err := at(ctx, sample)
		if err != nil {
			return err
		}
		// Without an answer nobody can be judged, whatever the samples do.
		v.habits = append(v.habits, slices.DeleteFunc(seen, func(o Objection) bool {
			return o == Crashes || o == Hangs
		})...)
	}
	v.learnt = true
	return nil
}

var nonsense = text.Pattern(`(?:^|[^\w.])(?:nan|NaN|inf|Infinity|214748364[78]|922337203685477580[78]|` +
	`1\.79769\d*[eE]\+?308|undefined)\b`)

func (w *Witness) answer(ctx context.Context, input []byte) (all []Objection, _ error) {
	got, err := w.Plain.Run(ctx, input)
	switch {
	case err != nil:
		return nil, err
	case proc.Stopped(got.Abort):
		return []Objection{Hangs}, nil
	case got.Abort != "" || w.breaksDown(input, got.Stdout):
		return []Objection{Crashes}, nil
	case got.Exit != 0:
		all = append(all, Fails)
	}
	if nonsense().Match(got.Stdout) && !nonsense().Match(input) {
		all = append(all, Nonsense)
	}
	return all, nil
}

// breaksDown reports whether a call stops, or throws an exception that the solution does not throw on purpose.
func (w *Witness) breaksDown(input, transcript []byte) bool {
	if w.Route.Dialect == nil {
		return false
	}
	_, results, err := w.Route.Dialect.Read(input, transcript)
	return err != nil || slices.ContainsFunc(results, func(r snippet.Result) bool {
		if r.Thrown == nil {
			return r.Ends()
		}
		meant := regexp.MustCompile(`\b(raise|throw)\b[^\n;(]*\b` + regexp.QuoteMeta(r.Thrown.Classes[0]) + `\b`)
		return !slices.ContainsFunc(w.Solution, func(f source.File) bool { return meant.Match(f.Data) })
	})
}

// Watches reports whether the solution can be seen to read.
func (w *Witness) Watches() bool { return w.Route.Console && runtime.GOOS == "linux" }

func (w *Witness) watched() conformance.Subject {
	return w.Varied(lang.Entry{Kind: w.Route.Starts, Name: w.Route.Name, Prompted: w.Watches() || w.Route.Prompted})
}

func (w *Witness) tryWords(ctx context.Context) {
	w.byWord = w.Watches() && len(w.Samples) > 0 && !slices.ContainsFunc(w.Samples, func(sample []byte) bool {
		_, same, err := w.rerun(ctx, sample, WordByWord(sample))
		return !same || err != nil
	})
}

// ReadsWords reports whether the solution takes the samples a word at a time.
func (w *Witness) ReadsWords(ctx context.Context) bool {
	return w.gaze.learn(ctx, w.Samples, w.conduct, w.tryWords) == nil && w.byWord
}

// WordByWord puts each word of an input on a line.
func WordByWord(input []byte) []byte {
	return []byte(text.EndLine(string(bytes.Join(bytes.Fields(input), []byte("\n")))))
}

// incidental matches the marks of requests for input, and the line at which a call has thrown.
var incidental = text.Pattern(proc.Asked + `|, at ["'][^"']*["']`)

// Alike reports whether two builds of a solution have given the same answer.
func Alike(a, b conformance.Outcome) bool {
	return a.Abort == b.Abort &&
		bytes.Equal(incidental().ReplaceAll(a.Stdout, nil), incidental().ReplaceAll(b.Stdout, nil))
}

// rerun gives the varied build some input, and reports whether it answers as the plain one does to the original.
func (w *Witness) rerun(ctx context.Context, original, given []byte) (got conformance.Outcome, same bool, _ error) {
	want, err := w.Plain.Run(ctx, original)
	if err != nil {
		return got, false, err
	}
	got, err = w.watched().Run(ctx, given)
	return got, Alike(got, want), err
}

func (w *Witness) conduct(ctx context.Context, input []byte) (all []Objection, _ error) {
	given := input
	if w.byWord {
		given = WordByWord(input)
	}
	got, same, err := w.rerun(ctx, input, given)
	if !same && w.byWord && err == nil {
		given = input
		got, same, err = w.rerun(ctx, input, given)
	}
	if err != nil {
		return nil, err
	}
	if w.Watches() {
		all = reading(given, got.Stdout)
	}
	if !same {
		all = append(all, Unsteady)
	}
	if w.isUnsafe(ctx, input) {
		all = append(all, Unsafe)
	}
	return all, ctx.Err()
}

// reading compares the lines that a run has asked for with those that there are.
func reading(input, output []byte) (all []Objection) {
	asked := bytes.Count(output, []byte(proc.Asked))
	switch {
	case asked > len(text.Lines(string(input))):
		all = append(all, Short)
	case asked < len(text.Lines(string(bytes.TrimRight(input, " \t\r\n")))):
		all = append(all, Unread)
	}
	answer := output[bytes.LastIndex(output, []byte(proc.Asked))+1:]
	if len(bytes.TrimSpace(bytes.TrimPrefix(answer, []byte(proc.Asked[1:])))) == 0 {
		all = append(all, Silent)
	}
	return all
}

// isUnsafe is false on a machine without the sanitizers.
func (w *Witness) isUnsafe(ctx context.Context, input []byte) bool {
	if !slices.ContainsFunc(w.Solution, func(f source.File) bool {
		return source.C.Claims(f.Path) || source.CPP.Claims(f.Path)
	}) {
		return false
	}
	got, err := w.Varied(lang.Entry{Kind: w.Route.Starts, MemorySafe: true}).Run(ctx, input)
	return err == nil && got.Abort == memcheck.Kind && memcheck.Gist(got.Detail) != "leak"
}
