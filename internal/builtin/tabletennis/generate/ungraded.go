package generate

import (
	"strings"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/ref/tabletennis"
)

// These generators go where the handout is silent, so they may only lead to notes.

// HugeGap has differences above MaxRating.
func HugeGap(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 3, func(s gen.Source) {
		b.twins(plainRating, (plainRating+MaxRating+s.Int(1, MaxRating))*gen.Pick(s, 1, -1))
	})
	return b.done()
}

// BelowOne has players whose loss takes them below 1.
func BelowOne(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 3, func(s gen.Source) {
		rating := s.Int(1, 7)
		b.twins(rating, -rating)
	})
	return b.done()
}

// OtherCase has lines whose names differ from listed ones in case alone.
func OtherCase(s gen.Source) tabletennis.Tournament {
	t := FullField(s)
	for i := range t.Lines {
		t.Lines[i].Name = strings.ToLower(t.Lines[i].Name)
	}
	return t
}

// NonASCII has names in other alphabets.
func NonASCII(s gen.Source) tabletennis.Tournament {
	var b builder
	s.List(1, 4, func(s gen.Source) {
		rating := midRating(s)
		b.line(0, b.player(gen.Pick(s, "MÜLLER", "ÅSA", "ŁUKASZ", "马龙"), rating), anyMatch(s).result(rating))
	})
	return b.done()
}
