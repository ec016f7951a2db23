// Package gen is the vocabulary of input generators.
//
// A generator is a function of a [Source] and of nothing else. The engine records
// the choices that it makes, and shrinks a failing input by running the generator
// again on fewer and lower choices, so every shrunk input is still a valid one.
//
// To shrink well, make the lowest choice the plainest, and draw everything that
// belongs to one element inside that element's List callback.
package gen

// A Source answers a generator's questions. Its distributions are not promised,
// except that every answer within the bounds can occur.
type Source interface {
	// Int returns a number from lo to hi inclusive. It shrinks toward lo.
	Int(lo, hi int) int
	// List calls each from min to max times. It shrinks by dropping elements.
	// The callback must draw from the Source that it is given.
	List(min, max int, each func(Source))
}

// Bool shrinks toward false.
func Bool(s Source) bool { return s.Int(0, 1) == 1 }

// Pick returns one of the items, which must not be empty. It shrinks toward the first.
func Pick[T any](s Source, items ...T) T { return items[s.Int(0, len(items)-1)] }
