package grade

import (
	"context"
	"slices"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/fault"
	"github.com/umpire/umpire/internal/result"
)

// glimpse is how many cases a program that passes no rule gets to show some behaviour.
const glimpse = 4

// An inquiry looks for the fault behind one rule's failure.
type inquiry struct {
	rule    assignment.Rule
	lens    fault.Lens
	failure *result.Failure
	student conformance.Subject
	// works says that the student passes some graded rule.
	works bool

	counterexample []byte
	symptom        fault.Behaviour
	sample         [][]byte
	// seen is the student on the sample, as far as has been needed.
	seen  map[int]fault.Behaviour
	hangs int

	// hints are those of the faults that match.
	hints []string
	// doubtful says that some fault could not be compared.
	doubtful bool
}

// consider compares the student with one fault, the cheapest evidence first.
func (q *inquiry) consider(ctx context.Context, s *specimen) error {
	if q.doubtful || len(q.hints) > 1 || slices.Contains(q.hints, s.Hint) {
		return nil
	}
	planted, err := s.behaviours(ctx, q, "sample", q.sample)
	if err != nil {
		return err
	}
	if same, err := q.sameOnSample(ctx, planted); !same || err != nil {
		return err
	}
	last, err := s.behaviours(ctx, q, "input "+string(q.counterexample), [][]byte{q.counterexample})
	if err == nil && q.lens.Same(last[0], q.symptom) {
		q.hints = append(q.hints, s.Hint)
	}
	return err
}

func (q *inquiry) sameOnSample(ctx context.Context, planted []fault.Behaviour) (bool, error) {
	// Waiting for the student to hang is only worth it if the fault hangs too.
	if slices.ContainsFunc(planted, fault.Behaviour.Hung) != q.symptom.Hung() && (q.symptom.Hung() || len(planted) < len(q.sample)) {
		return false, nil
	}
	for i, want := range planted {
		got, known := q.seen[i]
		if !known && q.hangs > 0 && want.Hung() {
			continue
		} else if !known && q.hangs >= mostHangs {
			q.doubtful = true
			return false, nil
		} else if !known {
			var err error
			if got, err = q.observe(ctx, i); err != nil {
				return false, err
			}
		}
		if !q.lens.Same(want, got) {
			return false, nil
		}
	}
	return true, nil
}

// telling is false of a program that only ever crashes, hangs or keeps silent. All of
// those look alike, whatever the cause, so no fault need be built for it.
func (q *inquiry) telling(ctx context.Context) bool {
	if q.works {
		return true
	} else if q.symptom.Abort != "" && q.symptom.Abort != conformance.Crash {
		return false
	}
	for i := range min(len(q.sample), glimpse) {
		got, err := q.observe(ctx, i)
		if err != nil || got.Hung() {
			return false
		} else if got.Abort == "" && !got.Silent {
			return true
		}
	}
	return false
}

func (q *inquiry) observe(ctx context.Context, i int) (fault.Behaviour, error) {
	got, err := q.lens.Run(ctx, q.student, q.sample[i])
	if err != nil {
		return got, err
	}
	if q.seen == nil {
		q.seen = map[int]fault.Behaviour{}
	}
	if q.seen[i] = got; got.Hung() {
		q.hangs++
	}
	return got, nil
}
