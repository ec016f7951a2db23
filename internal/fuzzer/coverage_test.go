package fuzzer

import (
	"bytes"
	"context"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/lang/trace"
)

// A tracedProgram notes what it does in the trace, as real ones do in the scenarios.
type tracedProgram func(input []byte, t *trace.Trace) conformance.Outcome

func (p tracedProgram) Trace(_ context.Context, r trace.Request) (got conformance.Outcome, t trace.Trace, _ error) {
	got = p(r.Input, &t)
	if t.Spent = t.Steps > r.MaxSteps; t.Spent {
		got, t.Steps = conformance.Outcome{}, r.MaxSteps
	}
	return got, t, nil
}

func (p tracedProgram) Run(_ context.Context, input []byte) (conformance.Outcome, error) {
	return p(input, &trace.Trace{}), nil
}

func (p tracedProgram) search(t *testing.T, in Inputs, o Options) Report {
	o.Tracer = p
	return mustRun(t, p, in, o)
}

func examples(input string) Inputs { return Inputs{Examples: [][]byte{[]byte(input)}} }

func TestComparisonsAreSolvedThroughArithmetic(t *testing.T) {
	for name, derive := range map[string]func(int64) int64{
		"a line":     func(n int64) int64 { return 7*n + 16 },
		"a quotient": func(n int64) int64 { return n / 60 },
		"a mask":     func(n int64) int64 { return n ^ 0x5a5a },
	} {
		const secret = 76543
		p := tracedProgram(func(input []byte, t *trace.Trace) conformance.Outcome {
			n, _ := strconv.ParseInt(string(input), 10, 32)
			t.Hits = []trace.Hit{{Edge: 1, Times: 1}}
			t.Comparisons = []trace.Comparison{{Width: 4, Numbers: [2]int64{derive(n), derive(secret)}, Constant: true}}
			if derive(n) == derive(secret) {
				return segfault
			}
			return conformance.Outcome{}
		})
		if r := p.search(t, examples("12"), Options{Cases: 1000}); len(r.Findings) != 1 {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

// staircase takes an edge for each ANN who leads a list of valid scores, and refuses all else.
func staircase(input []byte, t *trace.Trace) conformance.Outcome {
	if !wellFormed.Match(input) {
		return refusal
	}
	for line := range bytes.Lines(input) {
		if t.Hits = append(t.Hits, trace.Hit{Edge: len(t.Hits), Times: 1}); !bytes.HasPrefix(line, []byte("ANN")) {
			break
		}
	}
	return conformance.Outcome{Exit: len(t.Hits) / 19}
}

func TestChoicesAreVariedTowardNewCodeAndStayValid(t *testing.T) {
	o := Options{Cases: 2000, Strict: true, Jobs: 1}
	if blind := mustRun(t, tracedProgram(staircase), Inputs{Valid: validScores}, o); len(blind.Findings) > 0 {
		t.Fatal("18 in a row need no coverage")
	}
	first := tracedProgram(staircase).search(t, Inputs{Valid: validScores}, o)
	want := string(bytes.Repeat([]byte("ANN 0\n"), 18)) + "END\n"
	if f := only(t, first); f.Kind != Refused || string(f.Input) != want {
		t.Errorf("got %+v", f)
	}
	o.Jobs = 5
	again := tracedProgram(staircase).search(t, Inputs{Valid: validScores}, o)
	if diff := cmp.Diff(first, again, cmp.AllowUnexported(Signature{})); diff != "" {
		t.Error(diff)
	}
}

func TestASlowProgramGetsTheStepsThatItNeedsAndIsNoHang(t *testing.T) {
	p := tracedProgram(func(input []byte, t *trace.Trace) conformance.Outcome {
		t.Steps, t.Hits = 10*leastSteps, []trace.Hit{{Edge: 1, Times: 1}}
		if bytes.Contains(input, []byte{0}) {
			return segfault
		}
		return conformance.Outcome{}
	})
	r := p.search(t, examples("a b"), Options{Cases: 500})
	if f := only(t, r); string(f.Input) != "\x00" || r.Edges != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestTheCorpusIsBoundedInMemoryAndOnDisk(t *testing.T) {
	var c corpus
	shelf := Shelf{Dir: filepath.Join(t.TempDir(), "corpus"), Files: maxEntries - 2}
	if err := os.Mkdir(shelf.Dir, 0o777); err != nil {
		t.Fatal(err)
	}
	large := make([]byte, mutate.MaxInput)
	for i := range maxEntries + 100 {
		data := large[:crc32.ChecksumIEEE([]byte(strconv.Itoa(i)))%100]
		if i > maxEntries {
			data = large
		}
		if c.add(run{testCase: testCase{Input: mutate.Whole(data)}}, newEdge); i < 10 && shelf.Keep(data) != nil {
			t.Fatal("cannot save")
		}
		if len(c.entries) > maxEntries || c.size > maxCorpusSize {
			t.Fatalf("%d entries of %d bytes", len(c.entries), c.size)
		}
	}
	if saved, err := ReadInputs(shelf.Dir, false); len(saved) != 2 {
		t.Errorf("a folder with room for 2 took %d, %v", len(saved), err)
	}
}
