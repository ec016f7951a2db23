package diagnose

import (
	"context"
	"slices"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/lists"
	"github.com/umpire/umpire/internal/proc"
)

// leastMarks is how many different wrong answers a program must share with a fault and with none of its rivals.
const leastMarks = 3

// A rival is a fault with what it does on an inquiry's sample.
type rival struct {
	assignment.Fault
	planted []behaviour
}

// settleForNearest looks for a fault that the program has together with a second slip, or in another form.
// It is for when no fault behaves just as the program does.
func (b *Bank) settleForNearest(ctx context.Context, q *inquiry, values cache.Values) {
	if proc.Stopped(q.symptom.Abort) {
		return
	}
	for _, r := range q.rivals {
		if slices.Contains(q.hints, r.Hint) || !q.resembles(ctx, r) {
			continue
		}
		s := b.lend(r.Fault, values)
		err := q.confirm(ctx, s)
		s.giveBack()
		q.doubtful = q.doubtful || err != nil
	}
	// A fault may have been passed over for a hang.
	q.doubtful = q.doubtful || q.hangs > 0
}

// resembles reports whether a fault accounts for most of what is wrong with the program. The program must fail
// every case that the fault fails, since a second slip does not mend the first. It must give the fault's very
// answer on half of all the cases that it fails itself, where a wider mistake would agree only now and then.
func (q *inquiry) resembles(ctx context.Context, r rival) bool {
	var failed, passed, echoed []int
	for i, b := range r.planted {
		if b.Rejected {
			failed = append(failed, i)
		} else {
			passed = append(passed, i)
		}
	}
	if len(q.marks(r, failed)) < leastMarks {
		return false
	}
	// The fault's failures come first, as they rule it out soonest.
	others := 0
	for n, i := range slices.Concat(failed, passed) {
		if q.hangs > 0 {
			return false
		}
		got, err := q.observe(ctx, i)
		switch want := r.planted[i]; {
		case err != nil:
			q.doubtful = true
			return false
		case want.Rejected && !got.Rejected:
			return false
		case want.Rejected && q.same(got, want):
			echoed = append(echoed, i)
		case got.Rejected:
			others++
		}
		if untried := max(len(failed)-n-1, 0); others > len(echoed)+untried {
			return false
		}
	}
	return len(q.marks(r, echoed)) >= leastMarks
}

// marks are a fault's different answers to some of the cases that it fails. Many mistakes lead to a crash,
// or to an answer that a fault with another hint gives too, so those tell nothing.
func (q *inquiry) marks(r rival, cases []int) []string {
	own := lists.Where(cases, func(i int) bool {
		return r.planted[i].Abort == "" && !slices.ContainsFunc(q.rivals, func(other rival) bool {
			return other.Hint != r.Hint && q.same(other.planted[i], r.planted[i])
		})
	})
	return lists.Set(lists.Map(own, func(i int) string { return r.planted[i].View }))
}
