package fuzzer

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// maxExamples is how many cases of a group are kept, in case the first does not repeat.
	maxExamples = 3
	// A search by cases ends once leastStops of them, and one in stopShare of those
	// asked for, ran into a limit; or once the first hopelessStops all did.
	leastStops, stopShare, hopelessStops = 50, 20, 3
	// leadPerJob bounds how far the jobs get ahead of a slow case, and so the memory held.
	leadPerJob = 16
)

// A group is a finding with the cases that it can be shrunk from.
type group struct {
	Finding
	examples []run
}

// A tally takes runs in the order of their cases, whichever job was quicker.
type tally struct {
	Report
	groups []*group
	stops  int
}

// A ticket is a case's place in the queue. Its run and err are set when done is closed.
type ticket struct {
	done chan struct{}
	run  run
	err  error
}

func (f *fuzzer) search(ctx context.Context) (*tally, error) {
	var running sync.WaitGroup
	defer running.Wait()
	searching, cancel := context.WithCancel(ctx)
	defer cancel()
	queue := make(chan *ticket, leadPerJob*f.Jobs)
	running.Go(func() { f.deal(searching, queue, &running) })

	found := &tally{}
	for next := range queue {
		<-next.done
		if next.err != nil {
			return found, next.err
		}
		found.add(next.run)
		if f.Progress != nil {
			f.Progress()
		}
		found.CutShort = f.tooCostly(found)
		if found.CutShort {
			break
		}
	}
	return found, ctx.Err()
}

// deal starts the cases in order, at most Jobs at once, and queues a ticket for each.
func (f *fuzzer) deal(ctx context.Context, queue chan<- *ticket, running *sync.WaitGroup) {
	defer close(queue)
	busy := make(chan struct{}, f.Jobs)
	start := time.Now()
	for index := 0; ; index++ {
		busy <- struct{}{}
		if !f.wanted(index, time.Since(start)) {
			return
		}
		next := &ticket{done: make(chan struct{})}
		select {
		case queue <- next:
		case <-ctx.Done():
			return
		}
		running.Go(func() {
			next.run, next.err = f.runCase(ctx, index)
			close(next.done)
			<-busy
		})
	}
}

func (f *fuzzer) wanted(index int, elapsed time.Duration) bool {
	if f.Time > 0 {
		return index == 0 || elapsed < f.Time
	}
	return index < f.Cases
}

func (f *fuzzer) runCase(ctx context.Context, index int) (_ run, err error) {
	defer catch(&err)
	return f.try(ctx, f.inputs.draw(f.Seed, index))
}

// tooCostly counts cases and not seconds, so that the end does not depend on the machine.
func (f *fuzzer) tooCostly(t *tally) bool {
	if f.Time > 0 || t.Cases() == f.Cases {
		return false
	}
	hopeless := t.stops == t.Cases() && t.stops >= hopelessStops
	return hopeless || t.stops >= max(leastStops, f.Cases/stopShare)
}

func (t *tally) add(r run) {
	switch r.origin {
	case valid:
		t.Valid++
	case invalid:
		t.Invalid++
	case mutated:
		t.Mutated++
	}
	if r.stopped() {
		t.stops++
	}
	if r.failure == nil {
		return
	}
	i := slices.IndexFunc(t.groups, func(g *group) bool { return g.Signature == r.signature })
	if i < 0 {
		i = len(t.groups)
		first := Finding{Signature: r.signature, Input: r.input, Outcome: r.failure.Outcome}
		t.groups = append(t.groups, &group{Finding: first})
	}
	t.groups[i].add(r)
}

func (g *group) add(r run) {
	g.Count++
	if r.origin == valid {
		g.OnValid++
	}
	if len(g.examples) < maxExamples {
		g.examples = append(g.examples, r)
	}
}
