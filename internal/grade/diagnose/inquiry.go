package diagnose

import (
	"context"
	"slices"

	"github.com/umpire/umpire/internal/grade/cases"
	"github.com/umpire/umpire/internal/proc"
)

// glimpse is how many cases a program that passes no rule gets to show some behaviour.
const glimpse = 4

// An inquiry looks for the fault behind one rule's failure.
type inquiry struct {
	Failure

	// symptom is what the program does on the failing input.
	symptom behaviour
	sample  [][]byte
	// seen is the student on the sample, as far as has been needed.
	seen  map[int]behaviour
	hangs int

	// stub says that the failure is no evidence of any fault. It may still get the hint of another rule's.
	stub bool
	// rivals are the faults that name the rule, and that were run on the whole sample.
	rivals []rival
	// hints are those of the faults that match.
	hints []string
	// doubtful says that some fault could not be compared.
	doubtful bool
}

// inquire returns nil unless the failure is one that a fault could explain.
func inquire(ctx context.Context, f Failure, works bool) *inquiry {
	q := &inquiry{Failure: f, seen: map[int]behaviour{}}
	var err error
	q.symptom, err = q.rejection(f.Input, f.Outcome)
	if err != nil || !q.shows(ctx) {
		return nil
	}
	if q.draw(ctx) != nil || !works && !q.telling(ctx) {
		return nil
	}
	q.stub = q.constant(ctx)
	return q
}

func (q *inquiry) draw(ctx context.Context) (err error) {
	q.sample, err = cases.Valid(ctx, q.Sample, SampleSeed, cases.Count(q.Sample))
	return err
}

// shows reports whether the rule's view tells the failure from the solution. If it does
// not, a fault that looks the same may fail for quite another reason.
func (q *inquiry) shows(ctx context.Context) bool {
	if q.symptom.Abort != "" {
		return true
	}
	want, err := q.Solution.Run(ctx, q.Input)
	if err != nil {
		return false
	}
	right, err := q.rejection(q.Input, want)
	return err == nil && !q.same(right, q.symptom)
}

// consider compares the student with one fault, the cheapest evidence first.
func (q *inquiry) consider(ctx context.Context, s *specimen) error {
	if q.doubtful || len(q.hints) > 1 || slices.Contains(q.hints, s.Hint) {
		return nil
	}
	planted, err := s.onSample(ctx, q)
	if err != nil {
		return err
	}
	if (s.Rule == q.Rule.ID || s.Rule == "") && len(planted) == len(q.sample) {
		q.rivals = append(q.rivals, rival{s.Fault, planted})
	}
	if same, err := q.sameOnSample(ctx, planted); !same || err != nil {
		return err
	}
	return q.confirm(ctx, s)
}

// confirm takes a fault's hint if the fault does what the program does on the failing input.
func (q *inquiry) confirm(ctx context.Context, s *specimen) error {
	last, err := s.behaviours(ctx, q, "input "+string(q.Input), [][]byte{q.Input})
	if err == nil && q.same(last[0], q.symptom) {
		q.hints = append(q.hints, s.Hint)
	}
	return err
}

func (q *inquiry) sameOnSample(ctx context.Context, planted []behaviour) (bool, error) {
	// Waiting for the student to hang is only worth it if the fault hangs too.
	if slices.ContainsFunc(planted, behaviour.hung) != q.symptom.hung() &&
		(q.symptom.hung() || len(planted) < len(q.sample)) {
		return false, nil
	}
	for i, want := range planted {
		got, known := q.seen[i]
		if !known && q.hangs > 0 && want.hung() {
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
		if !q.same(want, got) {
			return false, nil
		}
	}
	return true, nil
}

// telling is false of a program that only ever crashes, hangs or keeps silent. All of
// those look alike, whatever the cause, so no fault need be built for it.
func (q *inquiry) telling(ctx context.Context) bool {
	if proc.Stopped(q.symptom.Abort) {
		return false
	}
	for i := range min(len(q.sample), glimpse) {
		got, err := q.observe(ctx, i)
		if err != nil || got.hung() {
			return false
		} else if got.Abort == "" && !got.Silent {
			return true
		}
	}
	return false
}

// observe runs the program on a case of the sample, unless it has been.
func (q *inquiry) observe(ctx context.Context, i int) (behaviour, error) {
	if got, known := q.seen[i]; known {
		return got, nil
	}
	got, err := q.watch(ctx, q.Program, q.sample[i])
	if err != nil {
		return got, err
	}
	q.seen[i] = got
	if got.hung() {
		q.hangs++
	}
	return got, nil
}
