package grade

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/fault"
	"github.com/umpire/umpire/internal/toolchain/build"
)

// mostHangs is how many of a rule's cases a fault may hang on before the rest go untried.
const mostHangs = 3

// A faultBank keeps the submissions of a class from doing the same work on a fault.
// It holds no program and no output: those are in the store.
type faultBank struct {
	mu       sync.Mutex
	accounts map[string]*faultAccount
}

type faultAccount struct {
	// The lock is held while the fault is built and run.
	sync.Mutex
	// err is why the fault cannot be built.
	err error
}

func (b *faultBank) account(name string) *faultAccount {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.accounts == nil {
		b.accounts = map[string]*faultAccount{}
	}
	if b.accounts[name] == nil {
		b.accounts[name] = &faultAccount{}
	}
	return b.accounts[name]
}

func (g *Grader) faultStore() fault.Store {
	a := g.Assignment
	return fault.OpenStore(fmt.Sprintf("%s %q %v", a.Hash, a.Settings, a.Limits))
}

// A specimen is a fault that is built only if the store cannot answer for it.
type specimen struct {
	assignment.Fault
	grader  *Grader
	store   fault.Store
	account *faultAccount
	program build.Program
}

// examine lends out a fault, and ends its processes afterwards.
func (g *Grader) examine(f assignment.Fault, store fault.Store, use func(*specimen) error) error {
	s := &specimen{Fault: f, grader: g, store: store, account: g.faults.account(f.Name)}
	s.account.Lock()
	defer s.account.Unlock()
	err := use(s)
	if s.program != nil {
		_ = s.program.Close() // the hint does not depend on it
	}
	return err
}

// behaviours returns what the inquiry's rule sees on the inputs, which key names. There
// are fewer if the fault keeps hanging.
func (s *specimen) behaviours(ctx context.Context, q *inquiry, key string, inputs [][]byte) ([]fault.Behaviour, error) {
	key = fmt.Sprintf("%q %q %s", s.Name, q.rule.ID, key)
	if kept := []fault.Behaviour(nil); s.store.Get(key, &kept) {
		return kept, nil
	}
	if err := s.build(ctx); err != nil {
		return nil, err
	}
	runner, err := Runner(ctx, s.program, q.rule.Entry)
	if err != nil {
		return nil, err
	}
	var seen []fault.Behaviour
	for hangs := 0; len(seen) < len(inputs) && hangs < mostHangs; {
		b, err := q.lens.Run(ctx, runner.Quickest(), inputs[len(seen)])
		if err != nil {
			return nil, err
		}
		if seen = append(seen, b); b.Hung() {
			hangs++
		}
	}
	if ctx.Err() == nil {
		s.store.Put(key, seen)
	}
	return seen, ctx.Err()
}

func (s *specimen) build(ctx context.Context) error {
	if s.program != nil || s.account.err != nil {
		return s.account.err
	}
	request := s.grader.Request(s.Tree, false)
	// A fault is the solution, which has time to spare, unless it hangs.
	request.Limits.Time = max(request.Limits.Time/3, time.Second)
	program, err := s.grader.Tools.Build(ctx, request)
	if err == nil {
		s.program = program
	} else if isUnbuilt(err) {
		s.account.err = err
	}
	return err
}
