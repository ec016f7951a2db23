package draft

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/cli/draft/clues"
	"github.com/umpire/umpire/internal/cli/draft/stdin"
	"github.com/umpire/umpire/internal/grade"
	"github.com/umpire/umpire/internal/grade/memo"
	"github.com/umpire/umpire/internal/grade/witness"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
	"github.com/umpire/umpire/internal/source"
	"github.com/umpire/umpire/internal/source/probe"
	"github.com/umpire/umpire/internal/source/shape"
	"github.com/umpire/umpire/internal/text"
)

// A case that takes the solution more steps or output than this is too large for a first course. The time limit is
// for solutions that take no probes.
const (
	mostSteps  = 100_000
	mostOutput = 64 << 10
	mostTime   = time.Second
)

// A bench runs the solution, with probes in it where the language allows.
type bench struct {
	*Draft
	probed lang.Program
	// stretches are those with a probe, and reads has the targets of each statement that reads, from 1.
	stretches []probe.Stretch
	reads     [][]clues.Target
	// plain answers as if there were no probes, and notes in reached what each input gets to.
	plain   conformance.Subject
	reached map[string][]int
	witness *witness.Witness
	// cases is how many make a round, and runs is what is left of the budget.
	cases, runs int
}

func newBench(ctx context.Context, d *Draft) (b *bench, err error) {
	b = &bench{Draft: d}
	// Probes must make no difference to the samples, whose answers may take any number of steps.
	for _, steps := range []int{mostSteps, 0, -1} {
		if err = b.probe(ctx, steps); err == nil || ctx.Err() != nil {
			break
		}
	}
	if err != nil {
		return b, err
	}
	b.witness = &witness.Witness{
		Route: b.Route, Solution: b.Solution.Files, Samples: b.Samples, Plain: b.plain,
		Varied: func(e lang.Entry) conformance.Subject { return opened{b.program, e} },
	}
	b.cases = 80
	if slices.ContainsFunc(b.Solution.Files, func(f source.File) bool { return source.JavaScript.IsCode(f.Path) }) {
		b.cases = 20 // each starts an interpreter
	}
	b.runs = 20 * b.cases
	return b, nil
}

// probe builds the solution with probes, or without any for negative steps.
func (b *bench) probe(ctx context.Context, steps int) (err error) {
	if b.probed != nil {
		_ = b.probed.Close() // it has been given up
	}
	b.reads, b.reached = nil, map[string][]int{}
	tree, stretches := probe.Insert(b.Solution, probe.Options{
		Library: b.Route.Dialect != nil, Steps: steps, Announce: b.announce,
	})
	if b.stretches = stretches; steps < 0 {
		tree, b.stretches = b.Solution, nil
	}
	if b.probed, err = b.build(ctx, tree, 1, proc.Limits{Time: mostTime, Output: mostOutput}); err != nil {
		return err
	}
	b.plain = memo.Subject(unprobed{b})
	for _, sample := range b.Samples {
		got, err := b.plain.Run(ctx, sample)
		want, wantErr := b.Run(ctx, sample)
		switch {
		case err != nil || wantErr != nil:
			return cmp.Or(err, wantErr)
		case got.Abort != "":
			return fmt.Errorf("the solution ends in a %s (%s) on the sample %s", got.Abort, got.Detail,
				grade.Quote(sample))
		case !witness.Alike(got, want):
			return fmt.Errorf("the solution's answer to the sample %s depends on chance", grade.Quote(sample))
		}
	}
	return nil
}

func (b *bench) announce(f *shape.File, s *shape.Statement) int {
	targets := clues.Reads(f, s)
	if targets == nil || b.Route.Dialect != nil {
		return 0
	}
	b.reads = append(b.reads, targets)
	return len(b.reads)
}

// opened is the quickest way through an entry.
type opened struct {
	lang.Program
	entry lang.Entry
}

func (o opened) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	runners, err := o.Open(ctx, o.entry)
	if err != nil {
		return conformance.Outcome{}, err
	}
	return runners.Quickest().Run(ctx, input)
}

const tooManySteps = "too many steps"

type unprobed struct{ *bench }

func (u unprobed) Run(ctx context.Context, input []byte) (conformance.Outcome, error) {
	got, err := opened{u.probed, u.Route.Entry()}.Run(ctx, input)
	u.reached[string(input)] = probe.Reached.In(got.Stdout)
	if len(probe.Spent.In(got.Stdout, got.Stderr)) > 0 {
		// Not a Timeout, which would be tried again each time.
		got.Abort, got.Detail = conformance.Crash, tooManySteps
	}
	got.Stdout = probe.Strip(got.Stdout)
	if d := u.Route.Dialect; d != nil && err == nil {
		if steps, results, err := d.Read(input, got.Stdout); err == nil {
			got.Stdout = d.Transcript(steps, results)
		}
	}
	return got, err
}

// trace watches the solution read each sample: a word at a time if it takes them so, and else a line at a time.
func (b *bench) trace(ctx context.Context) (samples []stdin.Sample, err error) {
	byWord := b.witness.ReadsWords(ctx)
	for _, input := range b.Samples {
		s, given := stdin.Sample{Input: input, ByWord: byWord}, input
		if byWord {
			given = witness.WordByWord(input)
		}
		if len(samples) < 10 && b.witness.Watches() {
			got, err := opened{b.probed, lang.Entry{Prompted: true}}.Run(ctx, given)
			if err != nil {
				return nil, err
			}
			s.Reads = lists.Map(bytes.Split(got.Stdout, []byte(proc.Asked)), b.read)
		}
		samples = append(samples, s)
	}
	return samples, nil
}

// read tells from what was printed before a request who has made it.
func (b *bench) read(printed []byte) (r stdin.Read) {
	if sites := probe.Announced.In(printed); len(sites) > 0 && sites[len(sites)-1] <= len(b.reads) {
		r.Targets = b.reads[sites[len(sites)-1]-1]
	}
	// A line that has been ended may be an answer, unless it asks.
	shown := text.Valid(probe.Strip(printed))
	line := strings.TrimSpace(shown)
	if line = line[strings.LastIndexByte(line, '\n')+1:]; !strings.HasSuffix(shown, "\n") ||
		strings.HasSuffix(line, ":") || strings.HasSuffix(line, "?") {
		r.Prompt = line
	}
	return r
}
