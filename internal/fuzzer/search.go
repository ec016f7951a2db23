package fuzzer

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"
	"sync"
	"time"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/lang/trace"
	"github.com/umpire/umpire/internal/lists"
)

const (
	// maxExamples is how many cases of a group are kept, in case the smallest does not repeat.
	maxExamples = 3
	// A search by cases ends once leastStops of them, and one in stopShare of those
	// asked for, ran into a limit; or once the first hopelessStops all did.
	leastStops, stopShare, hopelessStops = 50, 20, 3
	// lag is how many cases may be under way. A case is planned from the results before those, so that
	// neither the number of jobs nor their speed decides anything.
	lag = 64
	// A traced run gets leastSteps, and more if an input that is worth keeping needs that.
	leastSteps, mostSteps = 2 << 20, 512 << 20
	// sweptInputs is how many of the first valid inputs get every word.
	sweptInputs = 3
)

// A group is a finding with the cases that it can be shrunk from, the smallest first.
type group struct {
	Finding
	examples []run
}

// A tally takes runs in the order of their cases, whichever job was quicker.
type tally struct {
	Report
	groups []*group
	// stops counts the runs that ended at a limit, spent the traced ones that were given up, and swept as above.
	stops, spent, swept int
	// slow has the edges of the spent runs that were tried again.
	slow corpus
}

// A ticket is a case's place in the queue. Its run and err are set when done is closed.
type ticket struct {
	make     func() testCase
	maxSteps int
	done     chan struct{}
	run      run
	err      error
}

var errLate = errors.New("the time is over")

func (f *fuzzer) search(ctx context.Context) (*tally, error) {
	var workers sync.WaitGroup
	defer workers.Wait()
	searching, cancel := context.WithCancel(ctx)
	defer cancel()
	work, start := make(chan *ticket, lag), time.Now()
	defer close(work)
	found, first := &tally{}, &ticket{}
	for range min(f.Jobs, lag) {
		workers.Go(func() {
			for t := range work {
				if t.err = errLate; f.Time == 0 || t == first || time.Since(start) < f.Time {
					t.run, t.err = f.runCase(searching, t)
				}
				close(t.done)
			}
		})
	}
	var queue []*ticket
	for planned := 0; !found.CutShort; queue = queue[1:] {
		// Only the samples and examples can say what to vary.
		ready := func() bool { return planned != len(f.fixed) || len(queue) == 0 }
		for ; len(queue) < lag && ready() && (f.Time > 0 || planned < f.Cases); planned++ {
			t := lists.Either(planned == 0, first, &ticket{})
			*t = ticket{make: f.plan(planned), maxSteps: f.maxSteps, done: make(chan struct{})}
			queue = append(queue, t)
			work <- t
		}
		if len(queue) == 0 {
			break
		}
		<-queue[0].done
		if err := queue[0].err; errors.Is(err, errLate) {
			break
		} else if err != nil {
			return found, err
		} else if err := f.take(ctx, found, queue[0].run); err != nil {
			return found, err
		}
		if f.Progress != nil {
			f.Progress(found.Cases(), found.Edges, len(found.groups))
		}
		found.CutShort = f.tooCostly(found)
	}
	return found, ctx.Err()
}

func (f *fuzzer) runCase(ctx context.Context, t *ticket) (_ run, err error) {
	defer catch(&err)
	return f.try(ctx, t.make(), t.maxSteps)
}

// tooCostly counts cases and not seconds, so that the end does not depend on the machine.
func (f *fuzzer) tooCostly(t *tally) bool {
	if f.Time > 0 || t.Cases() == f.Cases {
		return false
	}
	hopeless := t.stops == t.Cases() && t.stops >= hopelessStops
	return hopeless || t.stops >= max(leastStops, f.Cases/stopShare)
}

// take learns all that there is from a run.
func (f *fuzzer) take(ctx context.Context, t *tally, r run) (err error) {
	if r.parent != nil {
		const quickSteps, quickSize = 50_000, 4 << 10
		r.parent.spent += 1 + r.trace.Steps/quickSteps + len(r.Data)/quickSize
	}
	if r.trace.Spent {
		if r, err = f.secondLook(ctx, t, r); err != nil {
			return err
		}
	}
	if r.compared != nil {
		r.compared(r)
	}
	r.trace.Comparisons, r.compared = nil, nil
	if placeless(r.signature) {
		number, fatal := f.paths.of(r.trace.Hits, f.corpus.reached)
		if r.signature.path = number; fatal != nil {
			f.paths, r.signature.path = append(f.paths, fatal), len(f.paths)+1
		}
	}
	t.add(r)
	if r.trace.Survived || !r.trace.Spent && (r.failure == nil || r.failure.Outcome.Abort == "") {
		f.keep(t, r)
	}
	return nil
}

func (f *fuzzer) keep(t *tally, r run) {
	var kept *entry
	n := f.corpus.note(r.trace.Hits, len(r.Data), r.accepted)
	if f.corpus.walk(r, t.Cases()); f.corpus.taken > t.Edges {
		t.Edges, t.LastEdge = f.corpus.taken, t.Cases()
	}
	// A few examples each have something to give. Of many, as in a saved corpus, most are alike.
	const few = 16
	if r.fixed && t.Cases() <= few && f.Tracer != nil {
		n = newEdge
	}
	if n > nothingNew {
		kept = f.corpus.add(r, n)
	}
	// A long input is slow to study, and a shorter one is likely to follow.
	const long = 2 << 10
	if n > moreOften && len(f.leads.unstudied) < maxEntries && (r.fixed || r.Focus.To-r.Focus.From < long) {
		f.leads.unstudied = append(f.leads.unstudied, kept)
	}
	if (r.fixed || r.origin == valid) && len(r.Data) > 0 && t.swept < sweptInputs && (r.accepted || !t.Accepted) {
		t.swept++
		f.leads.sweep(kept, r.Input, maxFirstSweep)
	}
	if kept != nil && f.Keep != nil {
		f.Keep(r.Data)
	}
}

// secondLook runs without a tracer, and so without haste, some of the cases that were given up: the first few,
// those that went somewhere new, and then ever fewer. Most are the same hang, or merely slow.
func (f *fuzzer) secondLook(ctx context.Context, t *tally, r run) (run, error) {
	t.spent++
	unknown := lists.Without(r.trace.Hits, func(h trace.Hit) bool { return f.corpus.reached(h.Edge) })
	isNew := t.slow.note(unknown, 0, false) == newEdge
	if !isNew && !r.fixed && t.spent > hopelessStops && bits.OnesCount(uint(t.spent)) > 1 {
		return r, nil
	}
	again, err := f.try(ctx, r.testCase, 0)
	if again.trace = r.trace; again.failure == nil && (isNew || r.fixed) && f.maxSteps < mostSteps {
		f.maxSteps = max(f.maxSteps, 2*r.trace.Steps)
		again.compared = nil
		f.leads.waiting = append(f.leads.waiting, func() testCase { return again.testCase })
	}
	return again, err
}

func (t *tally) add(r run) {
	switch r.origin {
	case valid:
		t.Valid++
	case invalid:
		t.Invalid++
	case mutated:
		t.Mutated++
	case example:
		t.Examples++
	}
	t.Accepted = t.Accepted || r.accepted && (r.origin == valid || r.origin == example)
	if r.stopped() {
		t.stops++
	}
	if r.failure == nil {
		return
	}
	i := slices.IndexFunc(t.groups, func(g *group) bool { return g.is(r.signature) })
	if i < 0 && len(t.groups) == maxFindings {
		return
	} else if i < 0 {
		i, t.groups = len(t.groups), append(t.groups, &group{Finding: Finding{Signature: r.signature}})
	}
	t.groups[i].add(r)
}

// maxFindings bounds the memory and the shrinking for a program whose crashes all look different.
const maxFindings = 200

func (g *group) add(r run) {
	g.Count++
	if r.origin == valid {
		g.OnValid++
	}
	r.trace.Hits = nil
	g.examples = append(g.examples, r)
	// A wrong output says more on an input that is surely valid.
	doubt := func(r run) int { return lists.Either(g.Kind == conformance.WrongOutput && r.origin != valid, 1, 0) }
	slices.SortStableFunc(g.examples, func(a, b run) int { return cmp.Or(doubt(a)-doubt(b), len(a.Data)-len(b.Data)) })
	g.examples = g.examples[:min(len(g.examples), maxExamples)]
	g.show(g.examples[0])
}

func (g *group) show(r run) {
	g.Kind, g.What = r.signature.Kind, r.signature.What
	g.Input, g.Outcome, g.Mismatch = r.Data, r.failure.Outcome, r.failure.Mismatch
}
