package diagnose

import (
	"context"
	"fmt"
	"sync"

	"github.com/umpire/umpire/conformance"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/disk/cache"
	"github.com/umpire/umpire/internal/lang"
	"github.com/umpire/umpire/internal/source"
)

// mostHangs is how many of a rule's cases a fault may hang on before the rest go untried.
const mostHangs = 3

// A Bank holds an assignment's faults, and keeps the submissions of a class from doing the
// same work on one. It holds no program and no output: those are in the cache.
type Bank struct {
	Assignment *assignment.Assignment
	// Build builds the solution with a fault in it.
	Build func(context.Context, *source.Tree) (lang.Program, error)
	// Values opens the cache of this assignment.
	Values func() cache.Values

	accounts sync.Map // of *account, by the fault's name
}

type account struct {
	// The lock is held while the fault is built and run.
	sync.Mutex
	// err is why the fault cannot be built.
	err error
}

// A specimen is a fault that is built only if the cache cannot answer for it.
type specimen struct {
	assignment.Fault
	bank    *Bank
	values  cache.Values
	account *account
	program lang.Program
}

// lend waits until nobody else has the fault.
func (b *Bank) lend(f assignment.Fault, values cache.Values) *specimen {
	held, _ := b.accounts.LoadOrStore(f.Name, &account{})
	s := &specimen{Fault: f, bank: b, values: values, account: held.(*account)}
	s.account.Lock()
	return s
}

func (s *specimen) giveBack() {
	defer s.account.Unlock()
	if s.program != nil {
		_ = s.program.Close() // the hint does not depend on it
	}
}

// Prepare fills the cache with what each fault does on the sample of its own rule. That is all that most hints need.
func (b *Bank) Prepare(ctx context.Context, sampleOf func(assignment.Rule) conformance.Check) {
	values := b.Values()
	for _, f := range b.suspects(Student{}) {
		rule, err := b.Assignment.Rule(f.Rule)
		if err != nil || rule.Random {
			continue
		}
		q := &inquiry{Failure: Failure{Rule: rule, Sample: sampleOf(rule)}}
		if q.draw(ctx) == nil {
			s := b.lend(f, values)
			_, _ = s.onSample(ctx, q) // whoever needs it will try again
			s.giveBack()
		}
	}
}

func (s *specimen) onSample(ctx context.Context, q *inquiry) ([]behaviour, error) {
	return s.behaviours(ctx, q, "sample", q.sample)
}

// behaviours returns what the inquiry's rule sees on the inputs, which key names. There
// are fewer if the fault keeps hanging.
func (s *specimen) behaviours(ctx context.Context, q *inquiry, key string, inputs [][]byte) ([]behaviour, error) {
	key = fmt.Sprintf("%q %q %s", s.Name, q.Rule.ID, key)
	var seen []behaviour
	if s.values.Get(key, &seen) {
		return seen, nil
	}
	if err := s.build(ctx); err != nil {
		return nil, err
	}
	runners, err := s.program.Open(ctx, q.Rule.Route.Entry())
	if err != nil {
		return nil, err
	}
	for hangs := 0; len(seen) < len(inputs) && hangs < mostHangs; {
		b, err := q.watch(ctx, runners.Quickest(), inputs[len(seen)])
		if err != nil {
			return nil, err
		}
		seen = append(seen, b)
		if b.hung() {
			hangs++
		}
	}
	if ctx.Err() == nil {
		s.values.Put(key, seen)
	}
	return seen, ctx.Err()
}

func (s *specimen) build(ctx context.Context) (err error) {
	if s.program != nil || s.account.err != nil {
		return s.account.err
	}
	s.program, err = s.bank.Build(ctx, s.Tree)
	if lang.Unbuilt(err) != nil {
		s.account.err = err
	}
	return err
}
