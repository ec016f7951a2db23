package memo

import (
	"sync"
	"sync/atomic"
)

// A table keeps the first things that are put in it, up to the budget. They are what most submissions share.
type table[T any] struct {
	values sync.Map
	size   atomic.Int64
}

func (t *table[T]) get(key digest) (value T, known bool) {
	held, known := t.values.Load(key)
	value, _ = held.(T)
	return value, known
}

func (t *table[T]) put(key digest, value T, size int) {
	if t.size.Add(int64(size+overhead)) <= budget/4 {
		t.values.Store(key, value)
	}
}

// Views remembers, during a run, what the rules see of outputs. Hints and groups ask for the same ones.
type Views struct{ seen table[string] }

type viewer = func(input, output []byte) (string, error)

// View spares a rule's view the outputs that it has seen before.
func (v *Views) View(rule string, view viewer) viewer {
	return func(input, output []byte) (string, error) {
		key := digestOf([]byte(rule), input, output)
		if seen, known := v.seen.get(key); known {
			return seen, nil
		}
		seen, err := view(input, output)
		if err == nil {
			v.seen.put(key, seen, len(seen))
		}
		return seen, err
	}
}
