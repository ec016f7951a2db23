// Package dice gives the random answers of every seeded source of choices.
package dice

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
)

// Dice use the raw generator alone, whose stream Go promises never to change.
type Dice struct{ rng *rand.ChaCha8 }

// New returns the dice that seed, rule and index stand for.
func New(seed uint64, rule string, index int) Dice {
	return Dice{rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, "%d\x00%s\x00%d", seed, rule, index)))}
}

// Uniform returns a number from lo to hi inclusive.
func (d Dice) Uniform(lo, hi int) int {
	span := uint64(hi) - uint64(lo) + 1
	if span == 0 {
		return int(d.rng.Uint64())
	}
	return lo + int(d.rng.Uint64()%span)
}

// Draw favours the ends of a wide range, where bugs live. A narrow range stays
// even, so that generators can use it for weights.
func (d Dice) Draw(lo, hi int) int {
	const narrow, endOdds = 100, 32
	if uint64(hi)-uint64(lo) > narrow {
		switch d.Uniform(1, endOdds) {
		case 1:
			return lo
		case 2:
			return hi
		}
	}
	return d.Uniform(lo, hi)
}

// CheckBounds panics, in the name of a source's method, if there is no number from lo to hi.
func CheckBounds(method string, lo, hi int) {
	if lo > hi {
		panic(fmt.Sprintf("gen: %s(%d, %d): the lower bound is above the upper", method, lo, hi))
	}
}
