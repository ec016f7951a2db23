package fuzzer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/gen"
)

// The format of these tests is lines of a name and a score, and then END.

func validScores(s gen.Source) []byte {
	var b []byte
	s.List(0, 20, func(s gen.Source) {
		b = fmt.Appendf(b, "%s %d\n", gen.Pick(s, "ANN", "BOB"), s.Int(0, 999))
	})
	return append(b, "END\n"...)
}

func invalidScores(s gen.Source) ([]byte, string) {
	input := validScores(s)
	if gen.Bool(s) {
		return bytes.TrimSuffix(input, []byte("END\n")), "no end"
	}
	return append([]byte("ANN\n"), input...), "no score"
}

var (
	scores      = Inputs{Valid: validScores, Invalid: invalidScores}
	wellFormed  = regexp.MustCompile(`^([A-Z]+ \d+\n)*END\n$`)
	segfault    = conformance.Outcome{Abort: conformance.Crash, Detail: "signal SIGSEGV"}
	refusal     = conformance.Outcome{Exit: 1}
	defaultRuns = Options{Seed: 1, Cases: 1000}
)

type program func(ctx context.Context, input []byte) (conformance.Outcome, error)

func (p program) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	return p(ctx, input)
}

// parser is right, except that it ends with fault where trigger holds.
func parser(fault conformance.Outcome, trigger func([]byte) bool) program {
	return func(_ context.Context, input []byte) (conformance.Outcome, error) {
		switch {
		case trigger(input):
			return fault, nil
		case wellFormed.Match(input):
			return conformance.Outcome{}, nil
		}
		return refusal, nil
	}
}

func matching(pattern string) func([]byte) bool { return regexp.MustCompile(pattern).Match }

func mustRun(t *testing.T, s conformance.Subject, in Inputs, o Options) Report {
	t.Helper()
	report, err := Run(t.Context(), s, in, o)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func only(t *testing.T, r Report) Finding {
	t.Helper()
	if len(r.Findings) != 1 {
		t.Fatalf("got %d findings, want 1: %+v", len(r.Findings), r.Findings)
	}
	return r.Findings[0]
}

func TestCleanRefusalsAreNoFindings(t *testing.T) {
	told := 0
	o := Options{Cases: 400, Strict: true, Progress: func(int, int, int) { told++ }}
	got := mustRun(t, parser(segfault, func([]byte) bool { return false }), scores, o)
	want := Report{Valid: 100, Invalid: 100, Mutated: 200, Accepted: true}
	if diff := cmp.Diff(want, got); diff != "" || told != 400 {
		t.Errorf("progress was told %d times; report:\n%s", told, diff)
	}
}

func TestEachKindOfDamageIsFoundAndShrunkToItsMinimum(t *testing.T) {
	for _, c := range []struct {
		name    string
		trigger func([]byte) bool
		size    int
	}{
		{"empty input", func(b []byte) bool { return len(b) == 0 }, 0},
		{"NUL", matching(`\x00`), 1},
		{"invalid UTF-8", func(b []byte) bool { return !utf8.Valid(b) }, 1},
		{"huge number", matching(`\d{20}`), 20},
		{"negative number", matching(`-\d`), 2},
		{"long word", func(b []byte) bool { return bytes.Contains(b, bytes.Repeat([]byte("A"), 256)) }, 256},
		{"repeated line", matching(`END\nEND`), 7},
		{"truncation", matching(`BOB $`), 4},
		{"CR", matching(`\r\n`), 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := only(t, mustRun(t, parser(segfault, c.trigger), Inputs{Valid: validScores}, defaultRuns))
			if !f.Confirmed || !c.trigger(f.Input) || len(f.Input) != c.size {
				t.Errorf("got %q, confirmed %v; want %d bytes", f.Input, f.Confirmed, c.size)
			}
		})
	}
}

func TestSamplesStandInForAGenerator(t *testing.T) {
	const sample = "ANN 1\nBOB 2\nEND\n"
	in := Inputs{Samples: [][]byte{[]byte(sample)}}
	r := mustRun(t, parser(segfault, matching(`\x00`)), in, defaultRuns)
	if f := only(t, r); string(f.Input) != "\x00" || r.Valid != 1 || r.Mutated != 999 {
		t.Errorf("got %+v", r)
	}
	if string(in.Samples[0]) != sample {
		t.Errorf("the sample became %q", in.Samples[0])
	}
}

func twoPanics(stdin io.Reader, _ io.Writer) error {
	input, err := io.ReadAll(stdin)
	if bytes.Contains(input, []byte("BOB 9")) {
		panic(fmt.Sprintf("cannot score %q", input))
	}
	if !bytes.Contains(input, []byte("END")) {
		panic(fmt.Sprintf("no end in %d bytes", len(input)))
	}
	return err
}

func TestCrashesAreGroupedByPlaceAndKeepItWhenShrunk(t *testing.T) {
	var got []string
	for _, f := range mustRun(t, conformance.Func(twoPanics), scores, defaultRuns).Findings {
		got = append(got, fmt.Sprintf("%q on valid input: %v", f.Input, f.OnValid > 0))
	}
	slices.Sort(got)
	if diff := cmp.Diff([]string{`"" on valid input: false`, `"BOB 9" on valid input: true`}, got); diff != "" {
		t.Error(diff)
	}
}

func TestStrict(t *testing.T) {
	for _, c := range []struct {
		name    string
		subject program
		want    map[Signature]string
	}{
		{"accepts all", parser(conformance.Outcome{}, matching(``)), map[Signature]string{
			{Kind: Accepted, What: "no end"}:   "",
			{Kind: Accepted, What: "no score"}: "ANN\nEND\n",
		}},
		{"refuses high scores", parser(refusal, matching(`\d{3}`)), map[Signature]string{
			{Kind: Refused, What: "exit status 1"}: "ANN 100\nEND\n",
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			if r := mustRun(t, c.subject, scores, Options{Cases: 100}); len(r.Findings) > 0 {
				t.Errorf("without Strict: %+v", r.Findings)
			}
			got := map[Signature]string{}
			for _, f := range mustRun(t, c.subject, scores, Options{Cases: 100, Strict: true}).Findings {
				got[f.Signature] = string(f.Input)
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTheSeedDecidesAndJobsDoNot(t *testing.T) {
	subject := parser(conformance.Outcome{Abort: conformance.Flood}, matching(`BOB \d*7\n`))
	run := func(seed uint64, jobs int) Report {
		return mustRun(t, subject, scores, Options{Seed: seed, Cases: 1000, Jobs: jobs})
	}
	first := run(1, 1)
	if f := only(t, first); !first.CutShort || f.Count != leastStops {
		t.Errorf("the search went on after %d floods: %+v", leastStops, first)
	}
	if diff := cmp.Diff(first, run(1, 7), cmp.AllowUnexported(Signature{})); diff != "" {
		t.Error(diff)
	}
	if cmp.Equal(first, run(2, 1), cmp.AllowUnexported(Signature{})) {
		t.Error("another seed gave the same report")
	}
}

// hanging counts the runs that wait for the full limit, which is a little over the least wait here.
func hanging(trigger func([]byte) bool, fullWaits *atomic.Int32) program {
	return func(ctx context.Context, input []byte) (conformance.Outcome, error) {
		if !trigger(input) {
			return conformance.Outcome{}, nil
		}
		if _, hasty := ctx.Deadline(); hasty {
			<-ctx.Done()
			return conformance.Outcome{}, ctx.Err()
		}
		fullWaits.Add(1)
		time.Sleep(2 * leastWait)
		return conformance.Outcome{Abort: conformance.Timeout}, nil
	}
}

func TestAHangIsAwaitedInFullOnlyToFindAndToConfirmIt(t *testing.T) {
	var fullWaits atomic.Int32
	noEnd := func(input []byte) bool { return !bytes.Contains(input, []byte("END")) }
	f := only(t, mustRun(t, hanging(noEnd, &fullWaits), scores, Options{Cases: 24, Jobs: 1}))
	if !f.Confirmed || len(f.Input) != 0 || f.Count < 2 || fullWaits.Load() != 2 {
		t.Errorf("got %+v after %d full waits", f, fullWaits.Load())
	}
}

func TestAProgramThatAlwaysHangsEndsTheSearch(t *testing.T) {
	r := mustRun(t, hanging(matching(``), new(atomic.Int32)), scores, defaultRuns)
	if f := only(t, r); !f.Confirmed || !r.CutShort || r.Cases() != hopelessStops {
		t.Errorf("got %+v", r)
	}
}

func TestACrashThatDoesNotRepeatIsKeptUnconfirmed(t *testing.T) {
	var crashed atomic.Bool
	once := parser(segfault, func([]byte) bool { return !crashed.Swap(true) })
	f := only(t, mustRun(t, once, scores, Options{Cases: 10, Jobs: 1}))
	if f.Confirmed || !wellFormed.Match(f.Input) {
		t.Errorf("got %+v", f)
	}
}

func TestTimeOverridesCases(t *testing.T) {
	subject := parser(segfault, func([]byte) bool { return false })
	if r := mustRun(t, subject, scores, Options{Cases: 1000, Time: time.Nanosecond}); r.Cases() == 0 ||
		r.Cases() == 1000 {
		t.Errorf("ran %d cases", r.Cases())
	}
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := Options{Time: time.Hour, Progress: func(int, int, int) { cancel() }}
	r, err := Run(ctx, parser(segfault, matching(``)), scores, o)
	if f := only(t, r); !errors.Is(err, context.Canceled) || f.Confirmed {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestOurFailuresAreErrors(t *testing.T) {
	right := parser(segfault, func([]byte) bool { return false })
	missing := program(func(context.Context, []byte) (conformance.Outcome, error) {
		return conformance.Outcome{}, errors.New("no such program")
	})
	for _, c := range []struct {
		subject program
		in      Inputs
		o       Options
		want    string
	}{
		{missing, scores, defaultRuns, "no such program"},
		{right, Inputs{Valid: func(gen.Source) []byte { panic("slip") }}, defaultRuns, "a generator failed: slip"},
		{right, Inputs{}, defaultRuns, "no input"},
		{right, scores, Options{}, "nothing would run"},
	} {
		r, err := Run(t.Context(), c.subject, c.in, c.o)
		if err == nil || !strings.Contains(err.Error(), c.want) || len(r.Findings) > 0 {
			t.Errorf("got %+v, %v; want an error with %q", r, err, c.want)
		}
	}
}
