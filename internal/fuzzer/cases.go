package fuzzer

import (
	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice"
	"github.com/umpire/umpire/internal/choice/dice"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
	"github.com/umpire/umpire/internal/lists"
)

// An origin says how an input was made, and so what is known about it.
type origin string

const (
	valid   origin = "valid"
	invalid origin = "invalid"
	mutated origin = "mutated" // may be either
	example origin = "example" // so may this
)

type testCase struct {
	origin origin
	mutate.Input
	defect string // of an invalid input
	// record, if set, holds the choices from which generate makes the case.
	record   *choice.Record
	generate func(gen.Source) testCase

	// fixed says that it is a sample or an example.
	fixed bool
	// parent, if set, is charged with the cost of the run.
	parent *entry
	// compared, if set, asks for the run's comparisons, and is given them in the order of the cases.
	compared func(run)
}

// warmUp is how many cases a traced search deals as one without coverage does.
const warmUp = 2000

// originOf deals half of the cases to mutation, and most of them once the corpus has what the generators reach.
func (f *fuzzer) originOf(index int) origin {
	turns := lists.Either(f.Tracer != nil && index >= warmUp, 16, 4)
	switch {
	case index%4 == 0 && f.inputs.Valid != nil:
		return valid
	case index%turns == 1 && f.inputs.Invalid != nil:
		return invalid
	}
	return mutated
}

// plan settles all of a case that depends on the search so far. What it returns may run beside the search.
func (f *fuzzer) plan(index int) func() testCase {
	if index < len(f.fixed) {
		c := testCase{origin: lists.Either(index < len(f.inputs.Samples), valid, example), fixed: true}
		c.Input = mutate.Whole(f.fixed[index])
		return func() testCase { return c }
	}
	index -= len(f.fixed)
	o, roll := f.originOf(index), dice.New(f.Seed, "plan", index)
	if o == mutated && roll.Uniform(0, 1) == 0 {
		if lead := f.leads.next(&f.corpus, roll); lead != nil {
			return lead
		}
	}
	parent, known := f.corpus.pick(roll), f.leads.words
	if o == valid && parent != nil && parent.record != nil && roll.Uniform(0, 1) == 1 {
		return func() testCase {
			c := testCase{origin: valid, parent: parent, generate: f.generator(valid, nil, mutate.Material{})}
			choice.Draw(f.Seed, "vary", index, func(s gen.Source) []byte {
				c.Data, c.record = choice.Vary(parent.record, s, known.Numbers, f.inputs.Valid)
				return nil
			})
			c.Input = mutate.Whole(c.Data)
			return c
		}
	}
	format := lists.Either(roll.Uniform(1, 4) < 4, 0, roll.Uniform(0, len(f.formats)-1))
	material := mutate.Material{Format: f.formats[format], Words: known}
	material.Gentle = parent != nil && roll.Uniform(1, 4) <= lists.Either(parent.walker, 3, 1)
	if donor := f.corpus.any(roll); donor != nil {
		material.Donor = donor.Input
	}
	generate := f.generator(o, parent, material)
	return func() (c testCase) {
		_, record := choice.Draw(f.Seed, "fuzz", index, func(s gen.Source) []byte { c = generate(s); return nil })
		if o != mutated || parent == nil { // the choices of a mutation do little for shrinking
			c.record, c.generate = record, generate
		}
		return c
	}
}

// generator mutates the parent, or else a valid input.
func (f *fuzzer) generator(o origin, parent *entry, material mutate.Material) func(gen.Source) testCase {
	return func(s gen.Source) testCase {
		c, material := testCase{origin: o}, material
		victim := func(s gen.Source) {
			if f.inputs.Valid != nil && (len(f.inputs.Examples) == 0 || o == valid || gen.Bool(s)) {
				c.Data = f.inputs.Valid(s)
			} else {
				c.Data = gen.Pick(s, f.fixed...)
			}
		}
		switch {
		case o == valid:
			victim(s)
		case o == invalid:
			c.Data, c.defect = f.inputs.Invalid(s)
		case parent != nil:
			c.Input, c.parent = mutate.Mutate(s, parent.Input, material), parent
			return c
		default:
			// A list of one gives the victim a scope of its own, so that shrinking it
			// leaves the choices of the mutations where they are.
			s.List(1, 1, victim)
			material.Donor = mutate.Whole(gen.Pick(s, append([][]byte{c.Data}, f.fixed[:min(len(f.fixed), 64)]...)...))
			c.Input = mutate.Mutate(s, mutate.Whole(c.Data), material)
			return c
		}
		c.Input = mutate.Whole(c.Data)
		return c
	}
}
