package choice

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/umpire/umpire/gen"
)

// drawsBudget bounds the bytes that Draws hold. The first cases are the ones kept.
const drawsBudget = 48 << 20

// A drawing is the source that Draw gives to a generator.
type drawing struct {
	seeded
	draw
}

type draw struct {
	seed  uint64
	rule  string
	index int
}

type drawn struct {
	input  []byte
	record *Record
}

// Draws generate each case once for a whole class. Nobody may change an input or a record that they return.
type Draws struct {
	cases sync.Map // of drawn, by draw
	size  atomic.Int64
}

// Remember wraps a generator, which must be the only one that is drawn from under its rule. Nil stays nil.
func (d *Draws) Remember(generate func(gen.Source) []byte) func(gen.Source) []byte {
	if generate == nil {
		return nil
	}
	return func(source gen.Source) []byte {
		s, isDrawn := source.(*drawing)
		if !isDrawn {
			return generate(source)
		}
		if known, ok := d.cases.Load(s.draw); ok {
			s.record = known.(drawn).record
			return known.(drawn).input
		}
		input := generate(s)
		input = input[:len(input):len(input)] // so that appending copies it
		if d.size.Load() < drawsBudget {
			d.size.Add(int64(len(input) + s.record.size()))
			d.cases.Store(s.draw, drawn{input, s.record})
		}
		return input
	}
}

// size is about the bytes that a record takes.
func (r *Record) size() int {
	size := int(unsafe.Sizeof(*r)) + cap(r.ints)*int(unsafe.Sizeof(number{}))
	for _, l := range r.lists {
		for _, element := range l {
			size += element.size()
		}
	}
	return size
}
