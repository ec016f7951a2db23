package fuzzer

import (
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
)

// An origin says how an input was made, and so what is known about it.
type origin string

const (
	valid   origin = "valid"
	invalid origin = "invalid"
	mutated origin = "mutated" // may be either
)

type testCase struct {
	origin origin
	input  []byte
	defect string         // of an invalid input
	record *choice.Record // nil for a sample
}

// originOf deals half of the cases to mutation. Samples gain nothing from running twice.
func (in Inputs) originOf(index int) origin {
	switch turn := index % 4; {
	case turn == 0 && in.Valid != nil:
		return valid
	case turn == 1 && in.Invalid != nil:
		return invalid
	}
	return mutated
}

func (in Inputs) draw(seed uint64, index int) testCase {
	if index < len(in.Samples) {
		return testCase{origin: valid, input: in.Samples[index]}
	}
	index -= len(in.Samples)
	c := testCase{origin: in.originOf(index)}
	_, c.record = choice.Draw(seed, "fuzz", index, func(s gen.Source) []byte {
		c.input, c.defect = in.generate(c.origin, s)
		return c.input
	})
	return c
}

func (in Inputs) generate(o origin, s gen.Source) (input []byte, defect string) {
	switch o {
	case valid:
		return in.Valid(s), ""
	case invalid:
		return in.Invalid(s)
	}
	// A list of one gives the victim a scope of its own, so that shrinking it
	// leaves the choices of the mutations where they are.
	s.List(1, 1, func(s gen.Source) {
		if in.Valid != nil {
			input = in.Valid(s)
		} else {
			input = gen.Pick(s, in.Samples...)
		}
	})
	return mutate(s, input), ""
}
