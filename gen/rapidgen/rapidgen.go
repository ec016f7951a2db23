// Package rapidgen lets the property testing library [rapid] drive and shrink a generator.
// Import it only in tests, since rapid registers command-line flags.
package rapidgen

import (
	"pgregory.net/rapid"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/choice/dice"
)

// Of makes a rapid generator of one of ours.
func Of[T any](generate func(gen.Source) T) *rapid.Generator[T] {
	return rapid.Custom(func(t *rapid.T) T {
		return rapid.Just(generate(source{t})).Draw(t, "end") // Custom must draw, and generate need not
	})
}

type source struct{ t *rapid.T }

func (s source) Int(lo, hi int) int {
	dice.CheckBounds("Int", lo, hi)
	// An offset, because IntRange shrinks toward 0 and a Source toward lo.
	return lo + int(rapid.UintMax(uint(hi-lo)).Draw(s.t, "offset"))
}

func (s source) List(least, most int, each func(gen.Source)) {
	dice.CheckBounds("List", least, most)
	element := Of(func(s gen.Source) struct{} {
		each(s)
		return struct{}{}
	})
	rapid.SliceOfN(element, least, most).Draw(s.t, "list")
}
