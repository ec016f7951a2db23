// Package tabletennis holds the generators and judges of the table tennis assignment.
//
// An output is first read leniently into facts (read.go). Each rule then looks at a
// few aspects of those facts (aspects.go), and the wording rule at everything else.
package tabletennis

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/gen/tournament"
	"github.com/umpire/umpire/internal/assignment"
	"github.com/umpire/umpire/internal/builtin/tabletennis/generate"
	ref "github.com/umpire/umpire/ref/tabletennis"
)

// New makes the kit. The one setting is "separator".
func New(settings map[string]string) (*assignment.Kit, error) {
	separator := ref.Separator
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		if key != "separator" {
			return nil, fmt.Errorf("unknown setting %q: the only one is \"separator\"", key)
		}
		separator = settings[key]
	}
	if separator == "" || strings.ContainsFunc(separator, unicode.IsControl) {
		return nil, fmt.Errorf("setting separator = %q: give visible text, such as \"---\" or \"--->\"", separator)
	}
	return &assignment.Kit{
		Reference: func(in io.Reader, out io.Writer, _ uint64) error {
			t, err := ref.Parse(in)
			if err != nil {
				return err
			}
			return t.Report(out, separator)
		},
		Generators: generators(),
		Piped:      true,
		Invalid: func(s gen.Source) ([]byte, string) {
			input, cause := tournament.Invalid(s)
			return input, fmt.Sprint(cause)
		},
		Judges: judges(separator),
	}, nil
}

func generators() map[string]func(gen.Source) []byte {
	return map[string]func(gen.Source) []byte{
		"any":        formatted(tournament.Valid),
		"whole":      anyLayout,
		"wording":    mostlyEveryday,
		"bands":      formatted(generate.Bands),
		"rematches":  formatted(generate.Rematches),
		"totals":     formatted(generate.Totals),
		"names":      formatted(generate.Names),
		"full-field": formatted(generate.FullField),
		"numbering":  formatted(generate.Numbering),
		"empty":      formatted(generate.Empty),
		"large":      formatted(generate.Large),
		"range-ends": formatted(generate.RangeEnds),
		"spaces":     func(s gen.Source) []byte { return widened(s, generate.Totals(s).Format(), 2) },
		"huge-gap":   formatted(generate.HugeGap),
		"below-one":  formatted(generate.BelowOne),
		"other-case": formatted(generate.OtherCase),
		"non-ascii":  formatted(generate.NonASCII),
		"tabs":       replacing(" ", "\t"),
		"crlf":       replacing("\n", "\r\n"),
	}
}

func formatted(generate func(gen.Source) ref.Tournament) func(gen.Source) []byte {
	return func(s gen.Source) []byte { return generate(s).Format() }
}

func replacing(old, with string) func(gen.Source) []byte {
	return func(s gen.Source) []byte {
		return bytes.ReplaceAll(generate.Totals(s).Format(), []byte(old), []byte(with))
	}
}

// widened puts at least the given number of spaces between fields, in two widths by turns.
func widened(s gen.Source, input []byte, least int) []byte {
	gaps := [2]string{strings.Repeat(" ", s.Int(least, 4)), strings.Repeat(" ", s.Int(least, 9))}
	fields := bytes.Split(input, []byte(" "))
	wide := slices.Clone(fields[0])
	for i, field := range fields[1:] {
		wide = append(append(wide, gaps[i%len(gaps)]...), field...)
	}
	return wide
}

func anyLayout(s gen.Source) []byte {
	wide := s.Int(0, 4) == 4
	input := tournament.Valid(s).Format()
	if wide {
		return widened(s, input, 1)
	}
	return input
}

func mostlyEveryday(s gen.Source) []byte {
	if s.Int(0, 4) < 3 {
		return generate.Everyday(s).Format()
	}
	// The two kinds that most often tempt a program to print something else.
	return gen.Pick(s, anyLayout, formatted(generate.Empty))(s)
}
